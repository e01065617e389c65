import { messageOf } from '../../common/text';
import { descriptorOf, providerThat } from '../../providers/catalogue';
import type { Run, RunOptions } from '../../research/run';
import { createRun } from '../../research/run-changes';
import { briefOf } from '../../research/steps/brief';
import type { WorkflowRequest } from '../../research/workflow';
import { today } from '../../text/calendar';
import { regionOfLocale } from '../../text/currencies';
import type { NodeId } from '../../tree/node';
import { rootOf } from '../../tree/tree';
import type { App } from '../app';
import type { ChatAction } from '../chat/message';
import type { WorkflowEntry } from '../feature';
import { NO_SUCH_WORKFLOW, searchRefusal } from './availability';
import { STORY_NAME } from './sample-marks';

export interface Start {
  readonly text: string;
  /** The selected branch unless given. */
  readonly destination?: NodeId | null;
  readonly selection?: readonly NodeId[];
  readonly followsUp?: Run;
  readonly extras?: WorkflowRequest['extras'];
  readonly options?: RunOptions;
  /** Buttons under the card, such as one that redirects a wrong guess. */
  readonly actions?: readonly ChatAction[];
}

export type Started = Run | { readonly refusal: string };

const OPEN_SETTINGS: ChatAction = { label: 'Settings', command: 'settings' };

function requestFor(app: App, start: Start): WorkflowRequest {
  const { tree, selection: selected } = app.project.peek();
  const { text, followsUp, extras, selection = selected.peek() } = start;
  const branch = selection.findLast((id) => id !== tree.rootId) ?? null;
  return {
    text: app.settings.hidingKeys(text),
    tree,
    selection,
    destination: start.destination === undefined ? branch : start.destination,
    shareTree: app.settings.research.value.shareTree,
    today: today(),
    locale: navigator.language,
    earlier: app.runs.ofProject.peek(),
    followsUp,
    settings: (section) => app.settings.stored(section),
    extras,
  };
}

function refuse(app: App, refusal: string, actions?: readonly ChatAction[]): Started {
  app.chat.post({ kind: 'assistant', text: refusal, actions });
  return { refusal };
}

/**
 * The one way to start research. It posts the run's card, or the reason why there is none, and
 * resolves when the run has finished or asks.
 */
export async function startWorkflow(
  app: App,
  workflow: WorkflowEntry | undefined,
  start: Start,
): Promise<Started> {
  app.layout.showChat();
  if (!workflow) return refuse(app, NO_SUCH_WORKFLOW);
  const opened = workflow.openInstead?.(app, start.text);
  if (opened) return { refusal: opened };
  const project = app.project.peek();
  const gathered = workflow.gather && (await workflow.gather(app, start.text).catch(messageOf));
  if (app.project.peek() !== project) return { refusal: 'Another project was opened meanwhile.' };
  if (typeof gathered === 'string') return refuse(app, gathered);
  const request = requestFor(app, gathered ? { ...start, extras: gathered } : start);
  const prepared = workflow.steps().prepare(request);
  if ('refusal' in prepared) return refuse(app, prepared.refusal);
  const isFiction = workflow.isInSample && rootOf(project.tree).name.includes(STORY_NAME);
  const sample = isFiction && { provider: providerThat('isFiction') };
  const asked = { ...prepared.options, ...sample, ...start.options };
  const switchedOff = searchRefusal(app, asked);
  if (switchedOff) return refuse(app, switchedOff, [OPEN_SETTINGS, ...(start.actions ?? [])]);

  const blocked = [...(asked.blockedDomains ?? []), ...app.settings.sourcePolicy.value.blocked];
  const run = createRun({
    projectId: app.project.peek().id,
    workflow: workflow.id,
    title: app.settings.hidingKeys(prepared.title),
    input: app.settings.hidingKeys(prepared.input),
    options: {
      country: regionOfLocale(navigator.language),
      ...asked,
      brief: app.settings.hidingKeys(briefOf(request)),
      blockedDomains: [...new Set(blocked)],
    },
  });
  const finished = app.runs.add(run).begin();
  app.chat.post({ kind: 'run', runId: run.id, actions: start.actions });
  return finished;
}

/** A follow-up that knows what was found, and lands in the same place. */
export function researchMore(app: App, run: Run, text: string): Promise<Started> {
  const destination = run.review?.choices.destination ?? run.report?.proposal?.destination;
  const workflow = app.workflow(run.workflow);
  const again = text === '' && workflow?.steps().more?.(run.input);
  if (again) return startWorkflow(app, workflow, { destination, followsUp: run, ...again });
  const { provider } = run.options;
  // The sample answers only its own question.
  const options = descriptorOf(provider).onlySearches ? { provider } : undefined;
  return startWorkflow(app, app.workflowFor('search'), {
    text,
    destination,
    followsUp: run,
    options,
  });
}
