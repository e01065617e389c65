// The rows that take part in the schedule and the links between them. It holds no dates.
import { clamp } from '../common/numbers';
import { inRanges, type Steps } from '../common/steps';
import type { Dependency, NodeId, TreeNode } from '../tree/node';
import { type NodeTable, tableOf } from '../tree/node-table';
import { isRisk } from '../tree/risk';
import { Tree, type TreeReader } from '../tree/tree';
import { branchOf } from '../tree/walk';
import {
  type Activity,
  activityReader,
  emptyList,
  LONGEST_MINUTES,
  mayBeTimed,
  ROLE,
  type Role,
  riskActivityOf,
} from './activity';
import type { Basis } from './basis';
import { MINUTES_IN_DAY } from './instants';
import { type Outline, outlineOf } from './outline';
import { type Cycle, sequenceOf } from './sequence';

export interface Link {
  readonly kind: 'edge';
  readonly from: Row;
  readonly to: Row;
  readonly dependency: Dependency;
  readonly leavesStart: boolean;
  readonly reachesFinish: boolean;
  /** It holds back the order, not the row. Without a lead time there is no order to hold. */
  readonly holdsOrder: boolean;
  /** In minutes of the lag's clock. */
  readonly lag: number;
  /** Where it is not 0, it stands in for `lag`. */
  readonly lagPercent: number;
  readonly isElapsed: boolean;
}

export interface Row {
  readonly id: NodeId;
  /** As the last patch left it. */
  node: TreeNode;
  /** Its place in `Network.rows`, and in every list of lengths and dates. */
  readonly index: number;
  readonly parent: Row | undefined;
  children: Row[];
  incoming: Link[];
  hasSuccessors: boolean;
  activity: Activity;
  /** The highest role of the row and of those under it. */
  role: Role;
  /** Its dates are those of its children. */
  isBranch: boolean;
  /** It lies in an option that was not chosen. */
  isRejected: boolean;
  /** It is a risk, or lies in one. Its role is `untimed`, so the plan's links pass through it. */
  readonly isRisk: boolean;
  /** Its children are options, and none is chosen. */
  isOpenChoice: boolean;
  /** False also where its options' own lead times replace the estimate on the group. */
  hasOrder: boolean;
}

export interface Network {
  readonly basis: Basis;
  /** In outline order, the root first. Empty for a plan without dates. */
  readonly rows: readonly Row[];
  readonly byId: Pick<ReadonlyMap<NodeId, Row>, 'get' | 'has'>;
  /** Twice a row's index to enter it, and one more to leave it, each after all that it needs. */
  readonly sequence: Int32Array;
  readonly cycles: readonly Cycle[];
  /** The rows that are risks or lie in one. */
  readonly riskRows: readonly Row[];
  /** Deleted rows that links still name. An undo may bring them back. */
  readonly missing: ReadonlySet<NodeId>;
}

export const wholeLag = (minutes: number): number =>
  clamp(Math.round(minutes), -LONGEST_MINUTES, LONGEST_MINUTES);

/** Shared by the many rows that have none, and never added to. */
const NOTHING = emptyList();

function added<Item>(list: Item[], item: Item): Item[] {
  if (list === NOTHING) return [item];
  list.push(item);
  return list;
}

/** Empty for a plan without dates. */
function nodesToRead(tree: TreeReader, basis: Basis): Steps<NodeTable> {
  if (!(tree instanceof Tree)) return tableOf(branchOf(tree, tree.rootId));
  for (const node of tree.nodesWithValues()) if (mayBeTimed(node, basis)) return tree.toTable();
  return tableOf([]);
}

/** By place, it marks the timed rows, both ends of every link, and the branches above them. */
function* rowsInvolved({ table, nodes, order, parents }: Outline, basis: Basis): Steps<Uint8Array> {
  const isInvolved = new Uint8Array(table.end);
  let count = 0;
  const involve = (place: number): void => {
    for (let at = place; at > 0 && !isInvolved[at]; at = parents[at] as number, count++) {
      isInvolved[at] = 1;
    }
  };
  yield* inRanges(nodes.length, (from, to) => {
    for (let at = from; at < to; at++) {
      if (mayBeTimed(nodes[at] as TreeNode, basis)) involve(order[at] as number);
    }
  });
  if (count === 0 || count === nodes.length) return isInvolved;
  yield* inRanges(nodes.length, (from, to) => {
    for (let at = from; at < to; at++) {
      for (const { on } of (nodes[at] as TreeNode).dependencies ?? NOTHING) {
        const place = table.positionOf(on);
        involve(order[at] as number);
        if (table.at(place)) involve(place);
      }
    }
  });
  return isInvolved;
}

function chosenOf({ alternatives, children }: TreeNode): NodeId | undefined {
  const chosen = alternatives?.chosen;
  return chosen && children.includes(chosen) ? chosen : undefined;
}

function rowOf(
  node: TreeNode,
  index: number,
  parent: Row | undefined,
  activity: Activity,
  inRisk: boolean,
): Row {
  return {
    id: node.id,
    node,
    index,
    parent,
    children: NOTHING,
    incoming: NOTHING,
    hasSuccessors: false,
    activity,
    role: activity.role,
    isBranch: false,
    isRejected: parent?.isRejected ?? false,
    isRisk: inRisk,
    isOpenChoice: node.alternatives !== undefined && !chosenOf(node),
    hasOrder: activity.leadTime !== undefined && !inRisk,
  };
}

/** From the leaves up. A row keeps its own duration or dates until a child says as much. */
export function settleRoles(rows: readonly Row[]): void {
  for (let index = rows.length - 1; index >= 0; index--) {
    const row = rows[index] as Row;
    for (const child of row.children) {
      if (child.isRejected || child.role === ROLE.untimed) continue;
      if (child.hasOrder && row.node.alternatives) row.hasOrder = false;
      if (child.role < row.role) continue;
      row.role = child.role;
      row.isBranch = true;
    }
  }
}

function linkOf(to: Row, from: Row, dependency: Dependency, { units }: Basis): Link {
  const { type = 'FS', lagDays = 0, lagPercent = 0, isElapsed = false } = dependency;
  return {
    kind: 'edge',
    from,
    to,
    dependency,
    leavesStart: type === 'SS' || type === 'SF',
    reachesFinish: type === 'FF' || type === 'SF',
    holdsOrder: dependency.isForOrder === true && to.hasOrder,
    lag: wholeLag(lagDays * (isElapsed ? MINUTES_IN_DAY : units.day)),
    lagPercent,
    isElapsed,
  };
}

function addChild(parent: Row, row: Row): void {
  parent.children = added(parent.children, row);
  const options = parent.node.alternatives;
  const isOption = options && !isRisk(row.node);
  if (isOption && !parent.isOpenChoice && options.chosen !== row.id) row.isRejected = true;
}

function addLinks(
  row: Row,
  { byId, basis }: Pick<Network, 'byId' | 'basis'>,
  missing: Set<NodeId>,
): void {
  const { dependencies } = row.node;
  if (!dependencies?.length) return;
  // A list that grows by itself takes room for 17.
  const links = new Array<Link>(dependencies.length);
  let count = 0;
  for (let nth = 0; nth < links.length; nth++) {
    const dependency = dependencies[nth] as Dependency;
    const from = byId.get(dependency.on);
    if (!from) missing.add(dependency.on);
    if (!from || from.isRejected || row.isRejected) continue;
    from.hasSuccessors = true;
    links[count++] = linkOf(row, from, dependency, basis);
  }
  row.incoming = count < links.length ? links.slice(0, count) : links;
}

/** It reads the tree in its first step only. */
export function* networkInSteps(tree: TreeReader, basis: Basis): Steps<Network> {
  const outline = yield* outlineOf(yield* nodesToRead(tree, basis), tree.rootId);
  const { table, nodes, order, parents } = outline;
  const isInvolved = yield* rowsInvolved(outline, basis);

  const activityOf = activityReader(basis);
  const rows: Row[] = [];
  const riskRows: Row[] = [];
  const indexAt = new Int32Array(table.end);
  const rowAt = (place: number): Row | undefined =>
    isInvolved[place] ? rows[indexAt[place] as number] : undefined;
  yield* inRanges(nodes.length, (from, to) => {
    for (let at = from; at < to; at++) {
      const place = order[at] as number;
      if (!isInvolved[place]) continue;
      const node = nodes[at] as TreeNode;
      const parent = rowAt(parents[place] as number);
      const inRisk = parent?.isRisk || isRisk(node);
      const activity = inRisk ? riskActivityOf(node, basis) : activityOf(node);
      const row = rowOf(node, rows.length, parent, activity, inRisk);
      if (parent) addChild(parent, row);
      if (inRisk) riskRows.push(row);
      indexAt[place] = row.index;
      rows.push(row);
    }
  });
  settleRoles(rows);

  const get = (id: NodeId): Row | undefined => rowAt(table.positionOf(id));
  const missing = new Set<NodeId>();
  const linked = {
    basis,
    rows,
    missing,
    byId: { get, has: (id: NodeId) => get(id) !== undefined },
  };
  yield* inRanges(rows.length, (from, to) => {
    for (let index = from; index < to; index++) addLinks(rows[index] as Row, linked, missing);
  });
  yield;
  return { ...linked, riskRows, ...sequenceOf(rows) };
}
