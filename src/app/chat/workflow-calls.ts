import type { WorkflowCall } from '../../assistant/intent/workflow-choice';
import { NodeFinder } from '../../assistant/node-finder';
import { SELECT_FIRST, whichNode } from '../../assistant/replies/reply';
import type { NodeSlot } from '../../assistant/requests/request';
import { unquote } from '../../assistant/wording/words';
import type { NodeId } from '../../tree/node';
import type { App } from '../app';
import { answerOf } from '../runs/result';
import { startWorkflow } from '../runs/start';
import { type Answer, type Said, tell } from './answer';
import { button } from './buttons';
import { offerToDraft } from './draft-offer';
import { blurFocus, focusOf, setFocus } from './focus';
import type { ChatAction } from './message';

/** The nodes that a slot names, or what to ask first. Nothing is spent on a guess. */
function resolve(app: App, call: WorkflowCall, slot: NodeSlot): NodeId[] | Answer {
  const { tree, selection } = app.project.peek();
  const picked = call.picked?.[slot];
  const words = call[slot];
  if (picked !== undefined && tree.get(picked)) return [picked];
  if (words === undefined) return [];
  const match = new NodeFinder(tree, selection.peek(), focusOf(app.project.peek()).nodes).find(
    words,
  );
  const ids = match.nodes.map(({ id }) => id);
  if (match.fit === 'selection') return ids.length > 0 ? ids : SELECT_FIRST;
  // A destination that the plan lacks is made when the findings are accepted.
  if (ids.length === 1 || (ids.length === 0 && slot === 'parent')) return ids;
  const { text, options } = whichNode(words, match, tree);
  const actions = options.map(({ label, id }) =>
    button(label, { do: 'workflow', call: { ...call, picked: { ...call.picked, [slot]: id } } }),
  );
  return { text, actions };
}

/** For a workflow that the message did not name. */
function otherReadings(app: App, { workflow }: WorkflowCall, message: string): ChatAction[] {
  return app.workflow(workflow)?.role === 'draft'
    ? [button('Search the web instead', { do: 'web', message })]
    : [button('Analyze my tree instead', { do: 'tree', message }), ...offerToDraft(app, message)];
}

/** `message` is what the user typed, for the button that reads it the other way after all. */
export async function callWorkflow(app: App, call: WorkflowCall, message?: string): Promise<Said> {
  const nodes = resolve(app, call, 'node');
  if ('text' in nodes) return tell(app, nodes);
  const parents = resolve(app, call, 'parent');
  if ('text' in parents) return tell(app, parents);
  const newBranch = parents.length === 0 && call.parent ? unquote(call.parent) : undefined;
  if (nodes.length > 0) setFocus(app.project.peek(), { nodes, isSpoken: true });
  else blurFocus(app.project.peek());

  const started = await startWorkflow(app, app.workflow(call.workflow), {
    text: call.text,
    selection: nodes.length > 0 ? nodes : undefined,
    destination: newBranch ? null : parents.at(-1),
    extras: newBranch ? { newBranch } : undefined,
    actions: message ? otherReadings(app, call, message) : undefined,
  });
  return answerOf(started);
}
