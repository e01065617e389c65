import { type ProposedEdit, prepareAsk, runAsk } from '../../assistant/ask/workflow';
import { NodeFinder } from '../../assistant/node-finder';
import { previewEdits } from '../../assistant/proposed-edits';
import { plain } from '../../assistant/wording/words';
import { clip, counted } from '../../common/text';
import { executeRun } from '../../research/engine';
import type { Report } from '../../research/report';
import type { RunOptions } from '../../research/run';
import { createRun } from '../../research/run-changes';
import { providerOrder, vendorsWithKeys } from '../../research/settings';
import { saved } from '../../storage/saver';
import { today } from '../../text/calendar';
import type { Tree } from '../../tree/tree';
import type { App } from '../app';
import { lockRun } from '../runs/locks';
import { type Answer, recordStep, type Said, tell } from './answer';
import { button, OPEN_SETTINGS, searchInstead } from './buttons';
import { openQuestions, waitingMessage } from './open-questions';

const EARLIER_TURNS = 4;
const LONGEST_TURN = 500;
const LONGEST_QUESTION = 4000;
const BY_MYSELF =
  'I can still add, rename, move, delete and find nodes, and give counts, totals, due dates and duplicates.';

/** No search is made, so a key serves even where it was not chosen for research. */
function providerOptions(app: App): RunOptions | undefined {
  const settings = app.settings.research.value;
  if (providerOrder(settings).length > 0) return {};
  const [vendor] = vendorsWithKeys(settings);
  return vendor && { provider: vendor.id };
}

function conversation(app: App): string {
  const turns = app.chat.thread
    .peek()
    .slice(0, -1)
    .flatMap((message) =>
      message.kind === 'user' || message.kind === 'assistant'
        ? `${message.kind}: ${clip(message.text, LONGEST_TURN)}`
        : [],
    );
  return turns.slice(-EARLIER_TURNS).join('\n');
}

const asList = (lines: readonly string[]): string => lines.map((line) => `• ${line}`).join('\n');

function withPreview(opening: string, edits: readonly ProposedEdit[], tree: Tree): Answer {
  const { lines, dropped } = previewEdits(edits, tree);
  const shown = asList(lines);
  const parts = [
    opening,
    shown && `Proposed changes:\n${shown}`,
    dropped > 0 && `I left out ${counted(dropped, 'change')} that did not fit the plan.`,
  ];
  const actions = [
    button('Apply changes', { do: 'apply', edits, shown }),
    button('Discard', { do: 'dismiss' }),
  ];
  return { text: parts.filter(Boolean).join('\n\n'), actions: shown ? actions : [] };
}

function answerFrom(report: Report | undefined, question: string, tree: Tree): Answer {
  if (report?.status !== 'complete') {
    const again = button('Try again', { do: 'ask', message: question });
    return { text: report?.message ?? 'Stopped.', actions: [again, OPEN_SETTINGS] };
  }
  const { text, actions = [] } = withPreview(report.summary, report.detail as ProposedEdit[], tree);
  return {
    text: text || 'The model gave no answer. Try other words.',
    actions: actions.length > 0 ? actions : [searchInstead(question)],
  };
}

function decline(app: App, reason: string, question: string): Said {
  const actions = [OPEN_SETTINGS, { label: 'Help', command: 'help' }, searchInstead(question)];
  return tell(app, { text: `${reason} ${BY_MYSELF}`, actions });
}

/** Puts a question about the plan to the model. It is a chat answer, not a research run. */
export async function askModel(app: App, question: string): Promise<Said> {
  const options = providerOptions(app);
  if (!options) return decline(app, 'That needs a model, so add an API key in Settings.', question);
  const settings = app.settings.research.value;
  if (!settings.shareTree) {
    return decline(
      app,
      'That needs a model, but Settings keep your plan out of requests.',
      question,
    );
  }

  const { id: projectId, tree, selection } = app.project.peek();
  const input = prepareAsk({
    question: clip(app.settings.hidingKeys(question), LONGEST_QUESTION),
    tree,
    selection: selection.peek(),
    mentioned: new NodeFinder(tree, [])
      .mentionsIn(plain(clip(question, LONGEST_TURN)))
      .find(({ node }) => node)?.node?.id,
    today: today(),
    conversation: conversation(app),
  });
  const run = createRun({ projectId, workflow: 'ask', title: question, input, options });
  const unlock = lockRun(run.id);
  const control = executeRun(run, runAsk, { settings });
  openQuestions(app).set(run.id, { projectId, control });
  const waiting = app.chat.post(waitingMessage(run.id, question));

  const { report } = await control.finished;
  const ended = openQuestions(app).get(run.id)?.ended;
  const answer = ended ? { text: 'Stopped.' } : answerFrom(report, question, tree);
  if (ended !== 'deleted') app.chat.replace(waiting, { kind: 'assistant', ...answer });
  openQuestions(app).delete(run.id);
  // Another tab reads the answer once the lock is free.
  void Promise.allSettled([saved()]).then(async () => (await unlock)?.());
  return { text: answer.text };
}

export function stopAsking(app: App, runId: string): Said {
  const question = openQuestions(app).get(runId);
  if (!question)
    return tell(app, { text: 'Another tab is answering that question. Stop it there.' });
  question.ended = 'stopped';
  question.control.cancel();
  return { text: 'Stopped.' };
}

/** Applies only what the user has seen: if the plan has moved on, it shows the preview anew. */
export function applyEdits(app: App, edits: readonly ProposedEdit[], shown: string): Said {
  const open = app.project.peek();
  const { lines, patch } = previewEdits(edits, open.tree);
  if (asList(lines) !== shown) {
    return tell(
      app,
      withPreview('The plan has changed since, so nothing was applied.', edits, open.tree),
    );
  }
  const step = recordStep(app, () => open.commit(patch));
  open.reveal(patch.changes.flatMap(([, after]) => after?.id ?? []));
  return tell(app, {
    text: `Applied ${counted(lines.length, 'change')}.`,
    actions: step ? [button('Undo', { do: 'undo', step })] : [],
  });
}
