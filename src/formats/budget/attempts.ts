// Tries ways of taking a table's rows as sums and lines, until one meets the sheet's total.
import { sumOf } from '../../common/numbers';
import { eachOf, type Steps } from '../../common/steps';
import { tidy } from '../../text/arithmetic';
import { type Amounts, amountsOf, Origin, type Source } from './amounts';
import { waysToShare } from './bare-shares';
import { Closer, type Closing } from './closing';
import { doubtsOf } from './doubts';
import { type Entry, everyEntry, everySum, lineEntry, SURE } from './entry';
import { FormulaSums } from './formula-sums';
import { addsUp, type Chosen, type StatedTotal } from './reading';
import type { RowFacts } from './row-facts';
import { rowsNamed } from './row-names';
import { statedTotal } from './stated-total';
import { type Effort, type Policy, SumFinder } from './sums';

/** One way of taking the rows as sums and lines. */
export interface Attempt {
  readonly facts: RowFacts;
  readonly amounts: Amounts;
  readonly closing: Closing;
  readonly total: number;
  readonly lineCount: number;
  readonly stated: StatedTotal | undefined;
  readonly doubts: readonly string[];
}

const USUAL: Policy = { threshold: SURE, isUpwardFirst: false };
/** Tried when the usual reading meets no total, and taken only if they do. */
const OTHER_POLICIES: readonly Policy[] = [
  { threshold: SURE, isUpwardFirst: true },
  { threshold: SURE, leastClaim: SURE, isUpwardFirst: false },
  { threshold: 5.5, isUpwardFirst: false },
  { threshold: 0, isUpwardFirst: true },
  { threshold: 0, isUpwardFirst: false },
  { threshold: -2, isUpwardFirst: true },
];
/** One chance in about 300, as a power of ten. */
const RARE = 2.5;
const LONG_LIST = 2_000;

function* attempt(
  facts: RowFacts,
  amounts: Amounts,
  entries: readonly Entry[],
  chosen: Chosen,
  policy: Policy,
  effort: Effort,
): Steps<Attempt> {
  const top = yield* new SumFinder(facts, amounts, chosen, policy, effort).find(entries);
  yield;
  const closing = new Closer(facts, amounts, chosen).close(top);
  yield;
  const total = tidy(sumOf(closing.counted, ({ own }) => own));
  const lineCount = sumOf(closing.counted, (entry) => entry.lineCount);
  const stated = statedTotal(facts, amounts, closing, total, lineCount);
  yield;
  const doubts = doubtsOf({ facts, amounts, closing, stated, isMet: addsUp({ stated, total }) });
  yield;
  return { facts, amounts, closing, total, lineCount, stated, doubts };
}

/** 4 for a reading that meets the sheet's total and leaves no doubt, down to 0 for one that misses it. */
export function standingOf(attempt: Attempt): number {
  if (attempt.lineCount === 0) return 0;
  if (!addsUp(attempt)) return attempt.stated ? 0 : 1;
  const isGrand = attempt.stated?.row !== undefined;
  if (attempt.doubts.length > 0) return isGrand ? 2.5 : 2;
  return isGrand ? 4 : 3;
}

function commonDivisor(a: number, b: number): number {
  return b === 0 ? a : commonDivisor(b, a % b);
}

/** The sums that only their figures speak for, unless a total or their rarity bears them out. */
function unsafeGuesses(attempt: Attempt): Entry[] {
  const { closing, stated, amounts } = attempt;
  const all = everySum([
    ...closing.counted,
    ...closing.outside,
    ...closing.income,
    ...closing.claims,
  ]);
  const guesses = [...new Set(all.filter(({ isGuess }) => isGuess))];
  const isWhole = addsUp(attempt) && closing.outside.length === 0;
  const isConfirmed =
    addsUp(attempt) && stated?.row !== undefined && !guesses.some(({ row }) => row === stated.row);
  if (guesses.length === 0 || isConfirmed) return [];
  // Among amounts that are all hundreds, 300 is one of three.
  const cents = amounts.rows.map((row) => Math.abs(Math.round((amounts.values[row] ?? 0) * 100)));
  const unit = cents.reduce(commonDivisor) / 100;
  const rarity = ({ stated: amount, members = [] }: Entry): number =>
    members.length > 1
      ? Math.log10((Math.abs(amount) / unit) * Math.min(members.length / 2, 5))
      : 0;
  if (isWhole && sumOf(guesses, rarity) >= RARE && guesses.every((guess) => rarity(guess) >= 1))
    return [];
  return guesses.filter((guess) => rarity(guess) < RARE + Math.log10(amounts.rows.length));
}

function* lineEntries(amounts: Amounts, rows: readonly number[]): Steps<Entry[]> {
  const entries: Entry[] = [];
  yield* eachOf(rows, (row) => entries.push(lineEntry(amounts, row)));
  return entries;
}

/** The best way of taking the rows, under one source of amounts. */
export function* bestAttempt(
  facts: RowFacts,
  source: Source,
  times: number,
  chosen: Chosen,
  effort: Effort,
): Steps<Attempt> {
  const plain = yield* bestOf(facts, yield* amountsOf(facts, source, times), chosen, effort);
  // A total that the lines meet without a percentage shows that it is no cost.
  if (addsUp(plain) && plain.stated?.row !== undefined && !endsInSubtotal(plain)) return plain;
  let best: Attempt | undefined;
  for (const amounts of waysToShare(plain, source, chosen)) {
    const other = yield* bestOf(facts, amounts, chosen, effort);
    if (!best || standingOf(other) > standingOf(best)) best = other;
    if (addsUp(other) || !other.stated) break;
  }
  return best ?? plain;
}

/** Whether the only total is called a subtotal, which leaves room for more. */
const endsInSubtotal = ({ facts, stated }: Attempt): boolean =>
  /^(?:sub|zwischen|sous)/i.test(facts.labels[stated?.row ?? -1] ?? '');

function* bestOf(
  facts: RowFacts,
  amounts: Amounts,
  chosen: Chosen,
  effort: Effort,
): Steps<Attempt> {
  const rows = amounts.rows.filter(
    (row) => chosen[row] !== 'skipped' && chosen[row] !== 'uncounted',
  );
  const written = rows.filter((row) => amounts.origins[row] !== Origin.gap || chosen[row]);
  yield;
  const lines = yield* lineEntries(amounts, rows);
  // Formulas say the most. A cell that the sheet has left empty may be meant to count, or not.
  const starts = [
    lines,
    ...(written.length < rows.length ? [yield* lineEntries(amounts, written)] : []),
  ];
  if (facts.table.sheet.formulas?.size)
    starts.unshift(yield* new FormulaSums(facts, amounts, written, chosen).find());
  const [first = lines, ...others] = starts;
  let [best, start] = [yield* attempt(facts, amounts, first, chosen, USUAL, effort), first];
  for (const entries of others) {
    if (standingOf(best) === 4) break;
    const other = yield* attempt(facts, amounts, entries, chosen, USUAL, effort);
    const isBetter = standingOf(other) > Math.max(2, standingOf(best));
    const fillsGaps = entries === lines && written.length < rows.length && standingOf(best) === 1;
    if (isBetter || fillsGaps) [best, start] = [other, entries];
  }
  // A total below may have taken the sections' sums, in their own column, before they were found.
  const isUnplaced = ({ row, members }: Entry): boolean =>
    !members && amounts.origins[row] === Origin.stray;
  const hasStrays = amounts.origins.includes(Origin.stray);
  if (standingOf(best) === 4 && hasStrays && everyEntry(best.closing.counted).some(isUnplaced)) {
    const other = yield* attempt(
      facts,
      amounts,
      start,
      chosen,
      { ...USUAL, isUpwardFirst: true },
      effort,
    );
    if (standingOf(other) === 4 && other.total === best.total) best = other;
  }
  for (const policy of OTHER_POLICIES) {
    // In a long list that states no total, chance offers many sums and nothing to test them by.
    const isHopeless = !best.stated && rows.length > LONG_LIST;
    if (standingOf(best) === 4 || effort.isSpent || isHopeless) break;
    const other = yield* attempt(facts, amounts, start, chosen, policy, effort);
    if (standingOf(other) <= Math.max(policy.threshold < SURE ? 2.5 : 2, standingOf(best)))
      continue;
    const isStated = other.stated?.row !== undefined && unsafeGuesses(other).length === 0;
    if (policy.threshold >= 0 || isStated) best = other;
  }
  const unsafe = unsafeGuesses(best);
  if (unsafe.length === 0) return best;
  const plain = yield* attempt(
    facts,
    amounts,
    start,
    chosen,
    { ...USUAL, refusesGuesses: true },
    effort,
  );
  if (standingOf(plain) >= 3) return plain;
  const named = rowsNamed(
    facts,
    unsafe.map(({ row }) => row).sort((a, b) => a - b),
  );
  return {
    ...plain,
    doubts: [...plain.doubts, `${named} may be the sum of other rows, and counts as a line`],
  };
}
