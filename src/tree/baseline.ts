import { eachOf, type Steps } from '../common/steps';
import type { NodeId, TreeNode } from './node';
import type { Change } from './patch';
import { sameData } from './three-way';
import { layOver } from './tree';

/** A named state of a plan, to compare with later. */
export interface Baseline {
  readonly id: string;
  readonly name: string;
  /** Milliseconds since 1970. */
  readonly savedAt: number;
}

/** The id of one that the app saved unasked begins so, in storage and in files alike. */
export const AUTOMATIC = 'automatic-';

/** The latest that the user saved, or else the latest. The list has the oldest first. */
export const usualBaseline = (list: readonly Baseline[]): Baseline | undefined =>
  list.findLast(({ id }) => !id.startsWith(AUTOMATIC)) ?? list.at(-1);

/** By id, the record that a node had, or `null` where there was no such node. */
export type PastRecords = ReadonlyMap<NodeId, TreeNode | null>;

/**
 * In a list of links, each holds what it has otherwise than the next one, and the last what it has
 * otherwise than the plan. So a change is held once, however many baselines came before it.
 */
export interface BaselineLink {
  readonly baseline: Baseline;
  readonly records: PastRecords;
}

/** The links that are wanted. Each takes over what it needs from those that go. */
export function linksWhere(
  links: readonly BaselineLink[],
  isWanted: (baseline: Baseline) => boolean,
): BaselineLink[] {
  const kept: BaselineLink[] = [];
  for (const link of links) {
    const previous = kept.at(-1);
    if (isWanted(link.baseline)) kept.push(link);
    else if (previous && link.records.size > 0) {
      const records = new Map(link.records);
      for (const [id, record] of previous.records) records.set(id, record);
      kept[kept.length - 1] = { ...previous, records };
    }
  }
  return kept;
}

/** For what is done to every node of the plan without an edit, such as hiding keys. */
export function* mapRecords(
  links: readonly BaselineLink[],
  change: (record: TreeNode) => TreeNode,
): Steps<BaselineLink[]> {
  const changed: BaselineLink[] = [];
  for (const link of links) {
    const records = new Map<NodeId, TreeNode | null>();
    yield* eachOf(link.records, ([id, record]) => records.set(id, record && change(record)));
    changed.push({ ...link, records });
  }
  return changed;
}

export function* byId(nodes: Iterable<TreeNode>): Steps<Map<NodeId, TreeNode>> {
  const map = new Map<NodeId, TreeNode>();
  yield* eachOf(nodes, (node) => map.set(node.id, node));
  return map;
}

/** A baseline, with the changes that lead to it from the next one or from the plan. */
export interface StepBack {
  readonly baseline: Baseline;
  readonly changes: readonly Change[];
}

/** The last link first, and without what was edited and then put back. */
export function* stepsBack(
  plan: Iterable<TreeNode>,
  links: readonly BaselineLink[],
): Steps<StepBack[]> {
  const nodes = yield* byId(links.some(({ records }) => records.size > 0) ? plan : []);
  const steps: StepBack[] = [];
  for (const { baseline, records } of links.toReversed()) {
    const changes: Change[] = [];
    yield* eachOf(records, ([id, record]) => {
      const later = nodes.get(id) ?? null;
      if (!sameData(later, record)) changes.push([later, record]);
    });
    yield* layOver(nodes, records);
    steps.push({ baseline, changes });
  }
  return steps;
}
