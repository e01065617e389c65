import { counted } from '../../common/text';
import { idsOf, type NodeId, type TreeNode } from '../../tree/node';
import { nodeAt, type TreeReader } from '../../tree/tree';
import { branchOf } from '../../tree/walk';
import { quoted } from '../replies/reply';
import type { EditAction, TreeRequest } from '../requests/request';
import { add, newParentOf } from './adding';
import { adjust } from './adjusting';
import { budget, percentage, rate } from './estimating';
import { postpone, reschedule } from './postponing';
import { type Edit, previewEdits, subjectsOf } from './preview';
import { clear, note, set } from './setting';
import { withPickedDay } from './short-dates';
import { type Doubt, type Focus, Refusal, type Stage, Turn } from './turn';

/** One way to read a message, as far as it has been read. */
export interface Orders {
  readonly requests: readonly TreeRequest[];
  readonly edits: readonly Edit[];
  /** What the edits will do, in words. */
  readonly lines: readonly string[];
  readonly doubts: readonly Doubt[];
  readonly remarks: readonly string[];
  /** The remark about the whole plan, which only a message's sole order makes. */
  readonly outcome?: string;
  /** Must be answered first. `at` is the place of its request. */
  readonly question?: { readonly at: number; readonly asked: Refusal };
  /** Why a part of the message cannot be done. */
  readonly refusals: readonly Refusal[];
  /** As the edits leave it. */
  readonly stage: Stage;
}

function rename(turn: Turn): Edit[] {
  const [node, ...others] = turn.subjects();
  const { name } = turn.request;
  if (others.length > 0) throw new Refusal('I can rename one node at a time. Name or select one.');
  if (!name) throw new Refusal(`Give the new name too, as in “rename ${node.name} to …”.`);
  const fence = { isAnnounced: true, mayRepeat: [node.name] };
  return [{ action: 'rename', node: node.id, name: turn.freeText(name, fence) }];
}

function neighbourOf(tree: TreeReader, node: TreeNode, step: number): NodeId | undefined {
  const siblings = tree.get(node.parent ?? '')?.children ?? [];
  return siblings[siblings.indexOf(node.id) + step];
}

/** As the keys do it: past the last sibling, a node goes on into the next branch. */
function oneStep(
  tree: TreeReader,
  node: TreeNode,
  direction: string,
): Pick<Edit, 'parent' | 'place'> {
  const home = nodeAt(tree, node.parent ?? node.id);
  if (direction === 'indent') return { parent: neighbourOf(tree, node, -1) };
  if (direction === 'outdent') return home.parent ? { parent: home.id, place: 'after' } : {};
  const step = direction === 'up' ? -1 : 1;
  const sibling = neighbourOf(tree, node, step);
  if (sibling) return { parent: sibling, place: step < 0 ? 'before' : 'after' };
  return { parent: neighbourOf(tree, home, step), place: step < 0 ? 'last' : 'first' };
}

function move(turn: Turn): Edit[] {
  const { end, place, value } = turn.request;
  const nodes = turn.subjects();
  const made = newParentOf(turn);
  const parent = made?.id ?? turn.parent()?.id;
  const edit = { action: 'move', nodes: idsOf(nodes) } as const;
  if (parent) return [...(made ? [made] : []), { ...edit, parent, place: place ?? end }];
  if (nodes[0].parent === null) throw new Refusal('The plan itself cannot move.');
  if (nodes.some((node) => node.parent !== nodes[0].parent)) turn.doubt();
  if (end) return [{ ...edit, parent: nodes[0].parent, place: end }];
  const direction = value?.toLowerCase() ?? '';
  const leader = (direction === 'down' && nodes.at(-1)) || nodes[0];
  const step = oneStep(turn.stage.tree, leader, direction);
  if (!step.parent) throw new Refusal('It cannot go any further.');
  return [{ ...edit, ...step }];
}

function swap(turn: Turn): Edit[] {
  const { tree } = turn.stage;
  const [first] = turn.subjects();
  const second = turn.parent() ?? first;
  const [one, other] =
    neighbourOf(tree, first, 1) === second.id ? [second, first] : [first, second];
  const next = neighbourOf(tree, one, 1);
  const gap = next ? { parent: next, place: 'before' as const } : { parent: one.parent ?? one.id };
  const forth: Edit = { action: 'move', node: one.id, parent: other.id, place: 'before' };
  if (neighbourOf(tree, other, 1) === one.id) return [forth];
  return [forth, { action: 'move', node: other.id, ...gap }];
}

function remove(turn: Turn): Edit[] {
  const { tree } = turn.stage;
  const nodes = turn.subjects(turn.parent());
  const root = nodes.find(({ parent }) => parent === null);
  if (!root) return [{ action: 'delete', nodes: idsOf(nodes) }];
  if (root.children.length === 0) throw new Refusal('The plan is already empty.');
  if (!turn.request.picked?.node) {
    const size = counted(branchOf(tree, root.id).length - 1, 'node');
    const choices = [{ label: 'Delete everything', picked: { node: root.id } }];
    turn.question = new Refusal(`Delete everything in the plan (${size})?`, false, choices);
    turn.doubt(turn.question.text, 1, 'node');
  }
  return [{ action: 'delete', nodes: [...root.children] }];
}

const eachNode =
  (action: Edit['action']) =>
  (turn: Turn): Edit[] =>
    turn.subjects().map(({ id }) => ({ action, node: id }));

const eachPair =
  (action: Edit['action']) =>
  (turn: Turn): Edit[] => {
    const others = turn.others();
    const { value } = turn.request;
    const pairsOf = ({ id }: TreeNode): Edit[] =>
      others.map((other) => ({ action, node: id, parent: other.id, ...(value && { value }) }));
    return turn.subjects().flatMap(pairsOf);
  };

function choose(turn: Turn): Edit[] {
  const [node, ...others] = turn.subjects(turn.parent());
  if (others.length > 0) throw new Refusal(`Choose one, such as ${quoted(node)}.`);
  return [{ action: 'choose', node: node.id }];
}

const READERS: Readonly<Record<EditAction, (turn: Turn) => Edit[]>> = {
  add,
  rename,
  move,
  swap,
  delete: remove,
  duplicate: (turn) =>
    eachNode('duplicate')(turn).map((edit) => ({ ...edit, id: turn.stage.newId() })),
  set: (turn) => (turn.request.isMove ? reschedule(turn) : set(turn)),
  adjust,
  note,
  clear,
  postpone,
  link: eachPair('link'),
  unlink: eachPair('unlink'),
  choose,
  alternatives: eachNode('alternatives'),
  percentage,
  budget,
  rate,
};

export const isEdit = ({ action }: TreeRequest): boolean => Object.hasOwn(READERS, action);

export function noOrders(stage: Stage): Orders {
  return { requests: [], edits: [], lines: [], doubts: [], remarks: [], refusals: [], stage };
}

/** The nodes that edits are about. A parent that was made only to hold them is not. */
export function touchedBy(edits: readonly Edit[]): NodeId[] {
  const holders = new Set(edits.flatMap(({ parent, place }) => (place ? [] : [parent])));
  const touched = edits.flatMap((edit) => (edit.id ? [edit.id] : subjectsOf(edit)));
  return [...new Set(touched)].filter((id) => !holders.has(id));
}

export function refused(orders: Orders, refusal: Refusal, weight: number): Orders {
  const { stage } = orders;
  return {
    ...orders,
    doubts: [...orders.doubts, { kind: 'wording', weight, text: refusal.text }],
    refusals: [...orders.refusals, refusal],
    stage: { ...stage, focus: { ...stage.focus, isUnsure: true } },
  };
}

/** Reads one more order, against the plan as the earlier ones leave it. */
export function withOrder(orders: Orders, request: TreeRequest): Orders {
  const { stage } = orders;
  const turn = new Turn(withPickedDay(request), stage);
  const requests = [...orders.requests, request];
  try {
    const edits = READERS[request.action as EditAction](turn);
    const { lines, refusals, patch, draft } = previewEdits(edits, stage.tree);
    if (refusals[0] && !turn.question) throw new Refusal(`Nothing changed. ${refusals[0]}`);
    const focus: Focus = { nodes: touchedBy(edits), holder: turn.holder, isSpoken: true };
    const asked = turn.question && { at: orders.requests.length, asked: turn.question };
    const outcome = orders.edits.length === 0 ? turn.outcome : undefined;
    const earlier = orders.remarks.filter((remark) => remark !== orders.outcome);
    return {
      requests,
      edits: [...orders.edits, ...edits],
      lines: [...orders.lines, ...lines.map(({ todo }) => todo)],
      doubts: [...orders.doubts, ...turn.doubts],
      remarks: [...earlier, ...turn.remarks, ...(outcome ? [outcome] : [])],
      outcome,
      question: orders.question ?? asked,
      refusals: orders.refusals,
      stage: {
        ...stage,
        tree: draft,
        scheduleAfter: (later: readonly Edit[]) => stage.scheduleAfter([...edits, ...later]),
        finder: stage.finder.after(draft, patch, focus.nodes),
        focus,
      },
    };
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    const weight = (refusal.isUnknown ? 5 : 2.9) + turn.doubts.length;
    return refused({ ...orders, requests }, refusal, weight);
  }
}
