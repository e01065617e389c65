// The items that add nothing to the total because they have no price at all.
import { type Steps, someOf } from '../common/steps';
import { counted } from '../common/text';
import { isMoney } from '../fields/money';
import { quantityOf } from '../fields/quantity';
import { isBlank } from '../fields/values';
import { readDuration } from '../text/durations';
import { isDraft } from '../tree/drafted';
import type { NodeId, TreeNode } from '../tree/node';
import { DURATION, NOT_COUNTED_LABEL, QUANTITY } from '../tree/patterns';
import { isRisk } from '../tree/risk';
import { nodeAt, projectOf, type Tree, type TreeReader } from '../tree/tree';
import { headlineOf } from './headline';
import { hasLine, measureOf } from './line';
import { candidatesOf } from './options';
import type { Totals } from './totals';

/** Both in outline order. No row of either is among those that `Totals.leftOut` counts. */
export interface Unpriced {
  /** They plainly wait for a price: each has a quantity, or is a draft. */
  readonly waiting: readonly NodeId[];
  /** These may as well be notes, or tasks that cost nothing. */
  readonly others: readonly NodeId[];
}

/** Of the filter that shows the waiting rows. */
export const NO_PRICE_YET = 'No price yet';

export const noPriceYet = (rows: number): string =>
  `${counted(rows, 'row has', 'rows have')} no price yet`;

/** What a document says of them, or ''. */
export function unpricedWords({ waiting, others }: Unpriced): string {
  if (waiting.length + others.length === 0) return '';
  const row = waiting.length > 0 ? 'other row' : 'row';
  const counts = [
    waiting.length > 0 && noPriceYet(waiting.length),
    others.length > 0 && `${counted(others.length, `${row} has`, `${row}s have`)} no amount`,
  ];
  const them = waiting.length + others.length === 1 ? 'it' : 'them';
  return `${counts.filter(Boolean).join(', and ')}. The total holds nothing for ${them}.`;
}

function isMilestone({ fields }: TreeNode): boolean {
  const duration = fields[DURATION.key];
  // Reading a duration is slow, and most have a digit that settles it.
  if (typeof duration !== 'string' || /[1-9]/.test(duration)) return false;
  return readDuration(duration)?.high.every(({ value }) => value === 0) ?? false;
}

/** A sheet's income, and its rows outside its total, have their amounts in a column of their own. */
function asideTest(whole: TreeReader): (id: NodeId) => boolean {
  const column = projectOf(whole).columns?.find(({ label }) => label === NOT_COUNTED_LABEL);
  return (id) => column !== undefined && isMoney(whole.get(id)?.fields[column.key]);
}

const NO_ROWS: readonly NodeId[] = [];

/** The rows to look at in this one's place, or `undefined` where it is itself an unpriced item. */
function rowsWithin(totals: Totals, node: TreeNode): readonly NodeId[] | undefined {
  const { id, children, fields, alternatives } = node;
  if (isRisk(node)) return NO_ROWS;
  const options = alternatives ? totals.optionsOf(node) : NO_ROWS;
  if (options.length > 0) return options;
  // A lump sum covers all that lies under it.
  if (hasLine(node, totals.field)) return NO_ROWS;
  if (children.length === 0) return undefined;
  if (totals.of(id).length > 0 || totals.leftOut(id) > 0) return candidatesOf(node);
  if (children.every((child) => isRisk(nodeAt(totals.tree, child)))) {
    // A task with its risks, or else only their heading.
    const isItem = [QUANTITY, DURATION].some(({ key }) => !isBlank(fields[key]));
    return isItem ? undefined : NO_ROWS;
  }
  // One price would settle an open choice, or a thing with a quantity and details beneath it.
  const isOpen = alternatives && candidatesOf(node) === children;
  return isOpen || !isBlank(fields[QUANTITY.key]) ? undefined : candidatesOf(node);
}

function hasMeasuredOption(tree: TreeReader, { alternatives, children }: TreeNode): boolean {
  if (!alternatives) return false;
  return children.some((id) => !isBlank(nodeAt(tree, id).fields[QUANTITY.key]));
}

const ROWS_PER_STEP = 512;

/**
 * None in a plan without amounts. The tree must not change meanwhile. Where the totals are of a
 * copy without the plan's own columns, `whole` is the plan with them.
 */
export function* unpricedRows(
  totals: Totals,
  whole: TreeReader = totals.tree,
  topId: NodeId = whole.rootId,
): Steps<Unpriced> {
  const { tree } = totals;
  const isAside = asideTest(whole);
  const waiting: NodeId[] = [];
  const others: NodeId[] = [];
  const pending = headlineOf(totals) ? [[topId].values()] : [];
  let steps = 0;
  for (let level = pending.at(-1); level; level = pending.at(-1)) {
    if (++steps % ROWS_PER_STEP === 0) yield;
    const { value: id } = level.next();
    if (id === undefined) {
      pending.pop();
      continue;
    }
    if (isAside(id)) continue;
    const node = nodeAt(tree, id);
    const within = rowsWithin(totals, node);
    if (within?.length) pending.push(within.values());
    if (within || isMilestone(node)) continue;
    const quantity = measureOf(tree, node, QUANTITY.key);
    if (quantity !== undefined && quantityOf(quantity)?.count === 0) continue;
    const waits = quantity !== undefined || isDraft(node) || hasMeasuredOption(tree, node);
    (waits ? waiting : others).push(id);
  }
  return { waiting, others };
}

/** The waiting rows alone. A plan in which no row can wait is spared the slower walk. */
export function* waitingRows(
  totals: Totals,
  tree: Tree,
  topId: NodeId = tree.rootId,
): Steps<readonly NodeId[]> {
  const mayWait =
    totals.uses(QUANTITY.key) || (yield* someOf(tree.nodes(), ({ drafted }) => drafted));
  return mayWait ? (yield* unpricedRows(totals, tree, topId)).waiting : NO_ROWS;
}
