// What stays a guess in one way of taking a table's rows.
import { sumOf } from '../../common/numbers';
import { usualMarkup } from './adjusted-totals';
import { type Amounts, Origin } from './amounts';
import type { Closing } from './closing';
import { type Entry, everyEntry, everySum, slackOf } from './entry';
import type { StatedTotal } from './reading';
import type { RowFacts } from './row-facts';
import { rowNamed, rowsNamed } from './row-names';
import { percentsAt } from './shares';
import { hintsIn, namesPart, Totalness } from './words';

/** It repeats the sum that closed the page before. */
const isBroughtForward = ({ members = [] }: Entry): boolean =>
  members.length === 1 && members[0]?.members !== undefined;

/** Figures that are no sums, in a column whose others are. A total below them all has settled that. */
function unsummedBeside(
  { rows, origins, columns, values }: Amounts,
  closing: Closing,
  stated?: StatedTotal,
): number[] {
  if (!origins.includes(Origin.stray)) return [];
  const entries = everyEntry([
    ...closing.counted,
    ...closing.claims,
    ...closing.income,
    ...closing.echoes,
  ]);
  const sums = new Set(entries.filter(({ members }) => members).map(({ row }) => row));
  const summed = new Set(
    [...sums].filter((row) => origins[row] === Origin.stray).map((row) => columns[row]),
  );
  const last = closing.counted.reduce((most, entry) => Math.max(most, entry.last), 0);
  if (summed.size === 0 || (stated?.row ?? -1) >= last) return [];
  return rows.filter(
    (row) =>
      origins[row] === Origin.stray &&
      summed.has(columns[row]) &&
      !sums.has(row) &&
      values[row] !== 0,
  );
}

/** A row just below the total, whose figure in any column is that total and the figure above it. */
function furtherTotal(
  { table, labels }: RowFacts,
  stated: StatedTotal | undefined,
): number | undefined {
  const { figures } = table;
  if (stated?.row === undefined) return undefined;
  const { row: total, amount } = stated;
  const isOfCosts = (row: number): boolean =>
    !hintsIn(labels[row] ?? '').has('balance') && !hintsIn(labels[row] ?? '').has('income');
  return [total + 2, total + 3, total + 4].find(
    (row) =>
      isOfCosts(row) &&
      isOfCosts(row - 1) &&
      table.columns.some((column) => {
        const between = [total + 1, total + 2, total + 3].filter((at) => at < row);
        const added = sumOf(between, (at) => figures.at(at, column) || 0);
        return added > 0 && Math.abs(amount + added - figures.at(row, column)) < 0.011;
      }),
  );
}

/** A last row that may be the total with tax, though it is not called a total. */
function mayBeGross(
  { labels }: RowFacts,
  { outside }: Closing,
  stated?: StatedTotal,
): Entry | undefined {
  const last = outside.at(-1);
  if (!last || stated?.row === undefined || last.row < stated.row) return undefined;
  const label = labels[last.row] ?? '';
  const hints = hintsIn(label);
  const isBudget = hints.has('planned') && !/\s/.test(label);
  if (isBudget || hints.has('income') || hints.has('outcome')) return undefined;
  const percent = usualMarkup(last.own, stated.amount);
  const off = Math.abs(stated.amount * (1 + percent / 100) - last.own);
  return percent > 0 && off <= slackOf(last.own, 2, 1) ? last : undefined;
}

type Doubt = string | false | undefined;

interface Case {
  readonly facts: RowFacts;
  readonly amounts: Amounts;
  readonly closing: Closing;
  readonly stated: StatedTotal | undefined;
  readonly isMet: boolean;
}

const entriesNamed = (facts: RowFacts, entries: readonly Entry[]): string =>
  rowsNamed(
    facts,
    entries.map(({ row }) => row),
  );

/** These hold even where the lines meet the sheet's total. */
function aboutTheTotal({ facts, amounts, closing, stated, isMet }: Case): Doubt[] {
  const omitted = closing.isOutsideHarmless ? [] : closing.outside.filter(({ own }) => own !== 0);
  const most = Math.abs(stated?.amount ?? 0) * 1.0001;
  const larger = closing.claims.find(
    (claim) =>
      isMet &&
      claim.isStale &&
      amounts.origins[claim.row] !== Origin.stray &&
      Math.abs(claim.stated) > most,
  );
  const beside = unsummedBeside(amounts, closing, stated);
  const further = isMet ? furtherTotal(facts, stated) : undefined;
  const netted = closing.counted.find(
    ({ row, members }) =>
      members &&
      !facts.totalness[row] &&
      hintsIn(facts.labels[row] ?? '').has('balance') &&
      members.filter(({ own }) => own < 0).length > 1,
  );
  const guessed = everySum(closing.counted).find(({ isMarkupGuessed }) => isMarkupGuessed);
  const gross = closing.isOutsideHarmless && mayBeGross(facts, closing, stated);
  return [
    guessed &&
      `${rowNamed(facts, guessed.row)} was taken as the total with ${guessed.markup}% on top, though the sheet gives no such percentage`,
    gross &&
      `${rowNamed(facts, gross.row)} may be the total with a percentage on top, and is not counted`,
    omitted.length > 0 &&
      `the sheet’s total leaves out ${entriesNamed(facts, omitted)}, and so does the plan`,
    larger &&
      `${rowNamed(facts, larger.row)} states a larger total, which the lines do not explain`,
    beside.length > 0 &&
      `the amount in ${rowsNamed(facts, beside)} stands among the subtotals, and is not counted`,
    further !== undefined &&
      `${rowNamed(facts, further)} adds something to the total, and the plan does not`,
    netted &&
      `${rowNamed(facts, netted.row)} sets income against costs, and so does the plan’s total`,
  ];
}

function aboutIncome({ facts, closing }: Case): Doubt {
  const { counted: parts, income, echoes, namesExpenses } = closing;
  if (income.length > 0) {
    return (
      !namesExpenses && `${entriesNamed(facts, income)} was taken as income, and is not counted`
    );
  }
  const whole = sumOf(parts, ({ own }) => own);
  const differences =
    parts.length > 1 ? parts.slice(0, 3).map(({ own }) => Math.abs(whole - 2 * own)) : [];
  const balance = echoes.find(({ stated }) =>
    differences.some((one) => Math.abs(one - Math.abs(stated)) < 0.011),
  );
  return (
    balance &&
    `${rowNamed(facts, balance.row)} sets one part against the rest, so a part may be income. All are counted`
  );
}

/** Lines that no sum includes. */
function aboutLooseLines({ facts, amounts, closing, stated }: Case): Doubt {
  const loose = closing.counted.filter(({ members, own }) => !members && own !== 0);
  const unsure = loose.filter(
    ({ row, own }, at) =>
      facts.totalness[row] !== Totalness.none &&
      amounts.origins[row] !== Origin.product &&
      Math.abs(own) >= Math.abs((loose[at - 1] ?? loose[at + 1])?.own ?? 0),
  );
  if (unsure.length > 0)
    return `${entriesNamed(facts, unsure)} may be a total, and counts as a line`;
  const lastSum = closing.counted.findLast(({ members }) => members);
  if (!lastSum || loose.length === 0 || stated || isBroughtForward(lastSum)) return undefined;
  return `no subtotal includes ${entriesNamed(facts, loose)}, and the sheet has no total of everything`;
}

/** Parts that may be budgets of their own. */
function aboutParts({ facts, closing: { counted: parts } }: Case): Doubt {
  if (parts.length < 2) return undefined;
  const unlike = [...facts.table.headerRows].filter(([, isLike]) => !isLike);
  if (unlike.some(([row]) => parts.some(({ first }) => row < first && first <= row + 2))) {
    return 'the sheet has tables with different headers, and no total of them all. All are counted';
  }
  const sums = parts.filter(({ members }) => members);
  const isWhole = ({ members = [], row }: Entry): boolean =>
    members.some((member) => member.members) &&
    !namesPart(facts.labels[row] ?? '') &&
    (facts.totalness[row] === Totalness.plain ||
      members.some((one) => percentsAt(facts, one.row).length > 0));
  return (
    sums.some(isWhole) &&
    `${entriesNamed(facts, sums)} are added together, though the sheet does not add them`
  );
}

/** These matter only where no one total settles them. */
function withoutOneTotal(given: Case): Doubt[] {
  const { facts, amounts, closing, isMet } = given;
  const stale = closing.counted.filter(
    ({ isStale, own, stated }) => isMet && isStale && Math.abs(own - stated) > 1,
  );
  return [
    aboutIncome(given),
    stale.length > 0 && `${entriesNamed(facts, stale)} is not the sum of its lines`,
    aboutLooseLines(given) || aboutParts(given),
    amounts.unread.length > 0 &&
      `the amount in ${rowsNamed(facts, amounts.unread)} is not a plain figure`,
  ];
}

export function doubtsOf(given: Case): string[] {
  const isSettled = given.isMet && given.stated?.row !== undefined;
  const doubts = [...aboutTheTotal(given), ...(isSettled ? [] : withoutOneTotal(given))];
  return doubts.filter((doubt) => typeof doubt === 'string');
}
