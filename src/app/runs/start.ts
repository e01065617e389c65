import type { Run, RunOptions } from '../../research/run';
import { createRun } from '../../research/run-changes';
import type { WorkflowRequest } from '../../research/workflow';
import { today } from '../../text/calendar';
import { regionOfLocale } from '../../text/currencies';
import type { NodeId } from '../../tree/node';
import { workflowById } from '../../workflows/registry';
import { showChat } from '../chat/composer';
import type { ChatAction } from '../chat/message';
import { postMessage } from '../chat/thread';
import { hidingKeys } from '../keys';
import { project } from '../project';
import { researchSettings, storedSection } from '../settings';
import { searchRefusal } from './availability';
import { beginRun } from './control';
import { sourcePolicy } from './sources';
import { projectRuns } from './store';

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

function requestFor(start: Start): WorkflowRequest {
  const { tree, selection: selected } = project.peek();
  const { text, followsUp, extras, selection = selected.peek() } = start;
  const branch = selection.findLast((id) => id !== tree.rootId) ?? null;
  return {
    text: hidingKeys(text),
    tree,
    selection,
    destination: start.destination === undefined ? branch : start.destination,
    shareTree: researchSettings.value.shareTree,
    today: today(),
    locale: navigator.language,
    earlier: projectRuns.peek(),
    followsUp,
    settings: storedSection,
    extras,
  };
}

function refuse(refusal: string, actions?: readonly ChatAction[]): Started {
  postMessage({ kind: 'assistant', text: refusal, actions });
  return { refusal };
}

/**
 * The one way to start research. It posts the run's card, or the reason why there is none, and
 * resolves when the run has finished or asks.
 */
export async function startWorkflow(id: string, start: Start): Promise<Started> {
  showChat();
  const workflow = workflowById(id);
  if (!workflow) return refuse(`There is no workflow called “${id}”.`);
  const prepared = workflow.prepare(requestFor(start));
  if ('refusal' in prepared) return refuse(prepared.refusal);
  const asked = { ...prepared.options, ...start.options };
  const switchedOff = searchRefusal(asked);
  if (switchedOff) return refuse(switchedOff, [OPEN_SETTINGS, ...(start.actions ?? [])]);

  const blocked = [...(asked.blockedDomains ?? []), ...sourcePolicy.value.blocked];
  const run = createRun({
    projectId: project.peek().id,
    workflow: id,
    title: hidingKeys(prepared.title),
    input: hidingKeys(prepared.input),
    options: {
      country: regionOfLocale(navigator.language),
      ...asked,
      blockedDomains: [...new Set(blocked)],
    },
  });
  const finished = beginRun(run);
  postMessage({ kind: 'run', runId: run.id, actions: start.actions });
  return finished;
}

/** A follow-up that knows what was found, and lands in the same place. */
export function researchMore(run: Run, text: string): Promise<Started> {
  const destination = run.review?.choices.destination ?? run.report?.proposal?.destination;
  const again = text === '' && workflowById(run.workflow)?.more?.(run.input);
  if (again) return startWorkflow(run.workflow, { destination, followsUp: run, ...again });
  const { provider } = run.options;
  // The sample answers only its own question.
  const options = provider === 'wikipedia' ? { provider } : undefined;
  return startWorkflow('research', { text, destination, followsUp: run, options });
}
