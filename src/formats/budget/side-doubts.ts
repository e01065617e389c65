// Parts of a sheet that may be its money coming in, where nothing else has set them apart.
import { eachOf, type Steps } from '../../common/steps';
import { fold } from '../../text/fold';
import { meetsOneTotal, type SheetReading, type Span } from './reading';
import { rowNamed } from './row-names';
import { withoutTotalWord } from './words';

/** Whole labels, since "Load in" and "Financing fees" are costs. */
const COMING_IN = /^(?:(?:cash|money|paid) )?in(?:flows?|comings?|goings?)?$/;
const GOING_OUT = /^(?:(?:cash|money|paid) )?out(?:flows?|goings?)?$/;
const MAY_BE_FUNDS =
  /^(?:financing|contributions|sources|grants|donations|(?:paid(?: for)?|funded|financed|covered) by)$|\bmoney (?:comes|is coming) from$/;

interface Part extends Span {
  readonly row: number;
  total: number;
  readonly amounts: number[];
}

/** The outermost sections, with the amounts that count in them. */
function* partsOf({ sections, kinds, amounts }: SheetReading): Steps<Part[]> {
  const widest = new Map<number, Part>();
  yield* eachOf(sections, ([row, { first, last }]) => {
    if (last > (widest.get(first)?.last ?? -1))
      widest.set(first, { row, first, last, total: 0, amounts: [] });
  });
  const parts: Part[] = [];
  let open: Part | undefined;
  yield* eachOf(kinds.entries(), ([row, kind]) => {
    if (!open || row > open.last) open = widest.get(row);
    const amount = amounts[row];
    if (!open || kind !== 'line' || !amount) return;
    if (open.amounts.length === 0) parts.push(open);
    open.amounts.push(amount);
    open.total += amount;
  });
  return parts;
}

/** As sources and uses do. Two rooms with the same lines are only alike. */
function balances([one, other, third]: readonly Part[]): boolean {
  if (!one || !other || third || Math.abs(one.total - other.total) > 0.005) return false;
  return (
    one.amounts.length + other.amounts.length > 3 &&
    one.amounts.some((amount, at) => amount !== other.amounts[at])
  );
}

export function* sideDoubts(reading: SheetReading): Steps<string[]> {
  const { kinds, labels, sheet, lineCount, choices } = reading;
  if (lineCount === 0 || meetsOneTotal(reading) || choices.kinds) return [];
  const named = (row: number): string => rowNamed({ labels, table: { sheet } }, row);
  const wordsAt = (row: number): string => fold(withoutTotalWord(labels[row] ?? ''));
  const rows: { comingIn?: number; goingOut?: number; funds?: number } = {};
  yield* eachOf(kinds.entries(), ([row, kind]) => {
    if (kind !== 'section' && kind !== 'subtotal') return;
    if (COMING_IN.test(wordsAt(row))) rows.comingIn ??= row;
    if (GOING_OUT.test(wordsAt(row))) rows.goingOut ??= row;
  });
  const parts = yield* partsOf(reading);
  yield* eachOf(parts, ({ row, amounts }) => {
    if (amounts.length < lineCount && MAY_BE_FUNDS.test(wordsAt(row))) rows.funds ??= row;
  });
  const { comingIn, goingOut, funds } = rows;
  if (comingIn !== undefined && goingOut !== undefined && !kinds.includes('uncounted'))
    return [`${named(comingIn)} and ${named(goingOut)} are opposites, and both count as costs`];
  if (funds !== undefined) return [`${named(funds)} may be income, and counts as a cost`];
  if (!balances(parts)) return [];
  const both = parts.map(({ row }) => named(row)).join(' and ');
  return [`${both} come to the same, so one may pay for the other. Both count as costs`];
}
