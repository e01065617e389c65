// Which edits moved the finish: those to the chain of rows that sets it, and to their branches.
import { eachOf, type Steps } from '../common/steps';
import { mayBeTimed } from '../schedule/activity';
import type { NodeId, TreeNode } from '../tree/node';
import { DURATION, LIKELIHOOD, ORDERED_ON, START_KEY } from '../tree/patterns';
import { isRisk } from '../tree/risk';
import { nodeAt } from '../tree/tree';
import { pathTo } from '../tree/walk';
import { editedFields, editedParts } from './edits';
import type { PlanState } from './plan-state';

/**
 * The rows that set the finish, those without dates that their links pass through, and the branches
 * above them all, whose links and orders they share.
 */
function* chainOf({ tree, schedule }: PlanState): Steps<Set<NodeId>> {
  const chain = new Set<NodeId>();
  yield* eachOf(schedule.driversBehind(tree.rootId), (id) => chain.add(id));
  yield* eachOf(chain, (id) => {
    const { parent, dependencies = [] } = nodeAt(tree, id);
    if (parent !== null) chain.add(parent);
    for (const { on } of dependencies) if (tree.get(on) && !schedule.of(on)) chain.add(on);
  });
  return chain;
}

/** A Due date, or a status, places only some rows. */
function keysThatPlace({ schedule }: PlanState, id: NodeId): string[] {
  const keys = [DURATION.key, START_KEY, ORDERED_ON.key, ...schedule.network.basis.leadTimeKeys];
  const driver = schedule.of(id)?.driver.kind;
  if (driver === 'datesOnly') return [...keys, 'pmDueDate', 'eventDate'];
  return driver === 'actual' || driver === 'statusDate' ? [...keys, 'pmStatus'] : keys;
}

/** Whether a branch that the row lies in on this side only has a say in its dates, or in others'. */
function isPlacedByBranch({ tree, schedule }: PlanState, id: NodeId, other: PlanState): boolean {
  const shared = new Set(pathTo(other.tree, id).map((node) => node.id));
  const { basis, byId } = schedule.network;
  const hasSay = (node: TreeNode): boolean =>
    mayBeTimed(node, basis) ||
    isRisk(node) ||
    Boolean(node.alternatives || node.dependencies?.length || byId.get(node.id)?.hasSuccessors);
  const path = pathTo(tree, id);
  return (
    Boolean(path.at(-2)?.alternatives) || path.some((node) => !shared.has(node.id) && hasSay(node))
  );
}

function changesTime(past: PlanState, now: PlanState, before: TreeNode, after: TreeNode): boolean {
  const parts = editedParts(before, after);
  if (parts.some((part) => ['dependencies', 'alternatives', 'timing'].includes(part))) return true;
  const isRehoused = before.parent !== after.parent;
  if (
    isRehoused &&
    (isPlacedByBranch(past, after.id, now) || isPlacedByBranch(now, after.id, past))
  )
    return true;
  const keys = [past, now].flatMap((state) => keysThatPlace(state, after.id));
  if (isRisk(before) !== isRisk(after)) keys.push(LIKELIHOOD.key);
  return editedFields(before, after).some((key) => keys.includes(key));
}

/** False for a mere heading over the rows that matter. */
const hasOwnTime = ({ schedule }: PlanState, node: TreeNode): boolean =>
  !schedule.of(node.id) ||
  mayBeTimed(node, schedule.network.basis) ||
  Boolean(node.dependencies?.length);

function hasTurned(past: PlanState, now: PlanState, id: NodeId): boolean {
  const [was, is] = [past, now].map(({ schedule }) => schedule.network.byId.get(id));
  return was !== undefined && is !== undefined && was.isBranch !== is.isBranch;
}

/**
 * An edit to the present chain bears on the finish. One to the earlier chain does where the finish
 * has come forward, since otherwise another chain has taken over; so does a row cut out of it.
 */
export function* finishCauses(past: PlanState, now: PlanState, days: number): Steps<Set<NodeId>> {
  const causes = new Set<NodeId>();
  if (days === 0) return causes;
  const visit = (id: NodeId, countsEdits: boolean): void => {
    const [before, after] = [past.tree.get(id), now.tree.get(id)];
    if (before === after) return;
    if (before && after) {
      if (countsEdits && changesTime(past, now, before, after)) causes.add(id);
    } else if (before ? hasOwnTime(past, before) : after && hasOwnTime(now, after)) causes.add(id);
  };
  // A task that gains a timed row beneath it loses its own length, wherever that row then lies.
  const turned = new Set<NodeId>();
  for (const state of [now, past]) {
    const countsEdits = state === now || days < 0;
    yield* eachOf(yield* chainOf(state), (id) => {
      visit(id, countsEdits);
      if (countsEdits && hasTurned(past, now, id)) turned.add(id);
    });
  }
  yield* eachOf(turned, (id) => {
    visit(id, true);
    const children = [past, now].flatMap(({ tree }) => tree.get(id)?.children ?? []);
    for (const child of children) turned.add(child);
  });
  return causes;
}
