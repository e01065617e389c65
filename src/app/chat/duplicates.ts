import { signal } from '@preact/signals';
import { named, nameOf, placeOf, quoted } from '../../assistant/replies/reply';
import { oncePer } from '../../common/remembered';
import { counted } from '../../common/text';
import { isBlank } from '../../fields/values';
import { findDuplicateGroups } from '../../merge/duplicate-groups';
import { mergeNodes } from '../../merge/merge-nodes';
import { fieldOf, fieldText, type NodeId, type TreeNode } from '../../tree/node';
import { fieldsOf } from '../../tree/patterns';
import { nodeAt, projectOf, type Tree } from '../../tree/tree';
import { isWithin } from '../../tree/walk';
import type { App } from '../app';
import { showUndoToast } from '../editing/undo-toast';
import type { Project } from '../project/project';
import { type Said, tell } from './answer';

type Pair = readonly [NodeId, NodeId];

interface Search {
  readonly project: Project;
  readonly stop: AbortController;
  /** Absent while the search is going. */
  readonly pairs?: readonly Pair[];
  readonly complete: boolean;
}

/** One node of a pair, as the pane shows it. */
export interface PairSide {
  readonly id: NodeId;
  readonly name: string;
  readonly place: string;
  readonly facts: readonly string[];
  /** False when it lies inside the other. */
  readonly canBeKept: boolean;
}

interface DuplicatesView {
  readonly state: 'idle' | 'searching' | 'done';
  /** The first of those that are still to settle. */
  readonly pairs: readonly (readonly [PairSide, PairSide])[];
  readonly count: number;
  readonly complete: boolean;
}

const MOST_SHOWN = 30;
const MOST_FACTS = 4;

const search = oncePer((_: App) => signal<Search | null>(null));

function sideOf(tree: Tree, node: TreeNode, other: NodeId): PairSide {
  const values = fieldsOf(projectOf(tree))
    .filter(({ key }) => !isBlank(fieldOf(node, key)))
    .map(({ key, label }) => `${label}: ${fieldText(node, key)}`);
  const facts = [
    ...values.slice(0, MOST_FACTS),
    node.children.length > 0 ? counted(node.children.length, 'child', 'children') : '',
    node.description,
  ];
  return {
    id: node.id,
    name: nameOf(node),
    place: placeOf(tree, node),
    facts: facts.filter(Boolean),
    canBeKept: !isWithin(tree, node.id, other),
  };
}

/** A merged pair drops out because one of its nodes is gone, so an undo brings it back. */
export function duplicatesFound(app: App): DuplicatesView {
  const current = search(app).value?.project === app.project.value ? search(app).value : null;
  const tree = app.project.value.liveTree;
  if (!current?.pairs) {
    return { state: current ? 'searching' : 'idle', pairs: [], count: 0, complete: true };
  }
  const open = current.pairs.filter((pair) => pair.every((id) => tree.get(id)));
  const pairs = open
    .slice(0, MOST_SHOWN)
    .map(([a, b]) => [sideOf(tree, nodeAt(tree, a), b), sideOf(tree, nodeAt(tree, b), a)] as const);
  return { state: 'done', pairs, count: open.length, complete: current.complete };
}

export async function findDuplicates(app: App): Promise<readonly Pair[]> {
  const open = app.project.peek();
  search(app).peek()?.stop.abort();
  const stop = new AbortController();
  search(app).value = { project: open, stop, complete: false };
  const { groups, complete } = await findDuplicateGroups(open.tree, stop.signal);
  const pairs = groups.flatMap(({ nodes: [first, ...others] }) =>
    first ? others.map((other): Pair => [first.id, other.id]) : [],
  );
  if (!stop.signal.aborted) search(app).value = { project: open, stop, pairs, complete };
  return pairs;
}

export function showDuplicates(app: App): Promise<readonly Pair[]> {
  app.layout.openSidePane('duplicates');
  return findDuplicates(app);
}

/** The chat's answer. The pane opens only when there is something to settle. */
export async function reportDuplicates(app: App): Promise<Said> {
  const open = app.project.peek();
  const pairs = await findDuplicates(app);
  if (app.project.peek() !== open) return { text: 'Another project was opened meanwhile.' };
  if (pairs.length === 0) return tell(app, { text: 'I found no duplicates in this plan.' });
  app.layout.openSidePane('duplicates');
  const examples = pairs
    .slice(0, MOST_FACTS)
    .map((pair) => `• ${named(pair.flatMap((id) => open.tree.get(id) ?? []))}`);
  const heading = `I found ${counted(pairs.length, 'pair')} of possible duplicates:`;
  return tell(app, {
    text: [heading, ...examples, ...(pairs.length > MOST_FACTS ? ['…'] : [])].join('\n'),
    actions: [{ label: 'Review duplicates', command: 'find_duplicates' }],
  });
}

function changePairs(app: App, change: (pairs: readonly Pair[]) => Pair[]): void {
  const current = search(app).peek();
  if (current?.pairs) search(app).value = { ...current, pairs: change(current.pairs) };
}

export function keepBoth(app: App, a: NodeId, b: NodeId): void {
  changePairs(app, (pairs) => pairs.filter((pair) => !(pair.includes(a) && pair.includes(b))));
}

export function mergePair(app: App, keepId: NodeId, dropId: NodeId): void {
  const open = app.project.peek();
  const text = `Merged ${quoted(nodeAt(open.tree, dropId))} into ${quoted(nodeAt(open.tree, keepId))}`;
  open.edit('Merge duplicates', (draft) => mergeNodes(draft, keepId, dropId));
  // The rest of a larger group now pairs with the node that was kept.
  changePairs(app, (pairs) => [
    ...pairs,
    ...pairs.flatMap(([first, other]): Pair[] =>
      first === dropId && other !== keepId ? [[keepId, other]] : [],
    ),
  ]);
  showUndoToast(app, open, text);
}
