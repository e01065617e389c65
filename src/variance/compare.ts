// How a plan differs from an earlier state of itself, and which rows made the difference.

import { sortedInSteps } from '../common/sorted';
import { eachOf, type Steps } from '../common/steps';
import { unmoved } from '../common/unmoved';
import { exchangeOf } from '../estimate/rates';
import { tidy } from '../text/arithmetic';
import { daysBetween } from '../text/calendar';
import type { NodeId, ProjectInfo, TreeNode } from '../tree/node';
import { sharedEnds } from '../tree/patch';
import { projectOf, type Tree } from '../tree/tree';
import { inOutlineOrder } from '../tree/walk';
import { isEdited } from './edits';
import { finishCauses } from './finish-causes';
import { countedFrom, type PlanState } from './plan-state';

export interface RowChange {
  readonly id: NodeId;
  /**
   * 'changed' is also a row that nobody edited and that adds another amount to the total, such as
   * a percentage. A row that was both edited and moved is 'changed'.
   */
  readonly kind: 'added' | 'removed' | 'changed' | 'moved';
  readonly before: TreeNode | undefined;
  readonly after: TreeNode | undefined;
  readonly isMoved: boolean;
  /** Its part of the change in total. */
  readonly effect: number;
  readonly movesFinish: boolean;
}

export interface Difference {
  readonly past: PlanState;
  readonly now: PlanState;
  /** What one unit of the earlier currency is in the present one, or `undefined` without a rate. */
  readonly rate: number | undefined;
  /** Now minus then, in the present currency, and the sum of the rows' effects. It needs `rate`. */
  readonly cost: number | undefined;
  /** In calendar days. 0 unless both have dates. */
  readonly finishDays: number;
  /** The largest effect first, then what moved the finish, then in outline order. */
  readonly changes: readonly RowChange[];
}

/** The present rate, or else the one that was known then. */
export function rateBetween(past: ProjectInfo, now: ProjectInfo): number | undefined {
  const back = exchangeOf(past).get(now.currency);
  return exchangeOf(now).get(past.currency) ?? (back && 1 / back);
}

const FINEST = 1e8;

/** Without the noise that a subtraction of nearly equal amounts leaves. */
export function amountBetween(past: number, now: number): number {
  return past === now ? 0 : tidy(Math.round((now - tidy(past)) * FINEST) / FINEST);
}

/** The fewest rows whose moving among their siblings explains the new order. */
function* reorderedIn(past: Tree, now: Tree): Steps<Set<NodeId>> {
  const lists: [TreeNode, TreeNode][] = [];
  yield* eachOf(now.nodes(), (after) => {
    const before = after.children.length > 1 && past.get(after.id);
    if (before && before.children !== after.children) lists.push([before, after]);
  });
  const reordered = new Set<NodeId>();
  for (const [before, after] of lists) {
    const [head, tail] = sharedEnds(before.children, after.children);
    const was = before.children.slice(head, before.children.length - tail);
    const is = after.children.slice(head, after.children.length - tail);
    const kept = yield* unmoved(was, is);
    yield* eachOf(is, (id) => {
      if (!kept.has(id) && past.get(id)?.parent === after.id) reordered.add(id);
    });
    yield;
  }
  return reordered;
}

/** By their places, since reading each record at every comparison takes twice as long. */
function* byWeight(changes: readonly RowChange[]): Steps<RowChange[]> {
  const sizes = changes.map(({ effect }) => Math.abs(effect));
  const moves = changes.map(({ movesFinish }) => Number(movesFinish));
  const falling = (figures: number[], a: number, b: number): number =>
    (figures[b] as number) - (figures[a] as number);
  const order = (a: number, b: number): number => falling(sizes, a, b) || falling(moves, a, b);
  const places = yield* sortedInSteps(
    changes.map((_, place) => place),
    order,
  );
  return places.map((place) => changes[place] as RowChange);
}

export function* differenceOf(saved: PlanState, now: PlanState): Steps<Difference> {
  const past = yield* countedFrom(saved, now.schedule.assumedStart);
  const rate = rateBetween(projectOf(past.tree), projectOf(now.tree));
  const lacksDates = past.schedule.isEmpty || now.schedule.isEmpty;
  const finishDays = lacksDates ? 0 : daysBetween(past.schedule.finishDay, now.schedule.finishDay);
  const causes = yield* finishCauses(past, now, finishDays);
  const reordered = yield* reorderedIn(past.tree, now.tree);

  const changes: RowChange[] = [];
  function note(id: NodeId, before: TreeNode | undefined, after: TreeNode | undefined): void {
    const was = past.amounts.of(before) ?? 0;
    const is = now.amounts.of(after) ?? 0;
    const effect = rate ? amountBetween(was * rate, is) : 0;
    let kind: RowChange['kind'] = after ? 'added' : 'removed';
    let isMoved = false;
    if (before && after) {
      isMoved = before.parent !== after.parent || reordered.has(id);
      const hasEdits = isEdited(before, after);
      if (!hasEdits && !isMoved && effect === 0) return;
      kind = isMoved && !hasEdits ? 'moved' : 'changed';
    }
    changes.push({ id, kind, before, after, isMoved, effect, movesFinish: causes.has(id) });
  }

  let kept = 0;
  yield* eachOf(inOutlineOrder(now.tree), ({ node: after }) => {
    const before = past.tree.get(after.id);
    if (before) kept++;
    note(after.id, before, after);
  });
  if (kept < past.tree.size) {
    yield* eachOf(inOutlineOrder(past.tree), ({ node: before }) => {
      if (!now.tree.get(before.id)) note(before.id, before, undefined);
    });
  }
  const cost = rate && amountBetween(past.total * rate, now.total);
  return { past, now, rate, cost, finishDays, changes: yield* byWeight(changes) };
}
