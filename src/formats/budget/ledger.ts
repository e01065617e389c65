// Says what each row is, once the way of taking them is settled.
import { sumOf } from '../../common/numbers';
import { eachOf, type Steps } from '../../common/steps';
import { counted } from '../../common/text';
import { tidy } from '../../text/arithmetic';
import { isFilled } from '../table/sheet';
import { Origin } from './amounts';
import type { Attempt } from './attempts';
import { type Entry, everyEntry, everySum } from './entry';
import type { Chosen, Ledger, RowKind, Share, Span } from './reading';
import { rowNamed, rowsNamed } from './row-names';
import { sharesIn } from './shares';
import { Totalness } from './words';

function remarksOf({ facts, closing, amounts }: Attempt, kinds: readonly RowKind[]): string[] {
  const { income, outside, counted: parts, isOutsideHarmless } = closing;
  const incomeLines = sumOf(income, ({ lineCount }) => lineCount);
  const asides = isOutsideHarmless
    ? outside.filter(({ own }) => own !== 0).map(({ row }) => row)
    : [];
  const gaps = amounts.rows.filter(
    (row) => amounts.origins[row] === Origin.gap && kinds[row] === 'uncounted',
  );
  const markups = parts.filter(({ markup, isMarkupGuessed }) => markup && !isMarkupGuessed);
  const worked = amounts.worked?.filter((row) => kinds[row] === 'line') ?? [];
  return [
    ...(worked.length > 0
      ? [`Read ${rowsNamed(facts, worked)} as a percentage of the rows above.`]
      : []),
    ...(incomeLines > 0
      ? [`Kept ${counted(incomeLines, 'row')} of income beside the costs, under “Not counted”.`]
      : []),
    ...(asides.length + gaps.length > 0
      ? [
          `As in the sheet’s total, the plan does not count ${rowsNamed(facts, [...asides, ...gaps])}.`,
        ]
      : []),
    ...markups.map(
      ({ row, markup }) =>
        `The total in ${rowNamed(facts, row)} has ${markup}% on top of the lines, so the plan has a row for that.`,
    ),
  ];
}

export function* ledgerOf(attempt: Attempt, chosen: Chosen): Steps<Ledger> {
  const { facts, closing, total, lineCount, stated, doubts } = attempt;
  const { table, labels, totalness } = facts;
  const amounts = attempt.amounts.values.slice();
  const kinds = Array<RowKind>(amounts.length).fill('skipped');
  const sums = new Map<number, Span>();
  const implied = new Map<number, Share>();
  const hasAmounts = lineCount > 0 || attempt.amounts.unread.length > 1;
  yield* eachOf(kinds.keys(), (row) => {
    const origin = attempt.amounts.origins[row];
    const isHeader = table.headerRows.has(row);
    if (
      row < table.start ||
      isHeader ||
      !table.columns.some((column) => isFilled(table.sheet.rows[row]?.[column]))
    )
      return;
    if (origin === Origin.stray) amounts[row] = Number.NaN;
    // A form's unused line, with only its number or a formula's nought.
    if (
      labels[row] === '' &&
      lineCount > 0 &&
      !amounts[row] &&
      (table.figures.counts[row] ?? 0) < 3
    )
      return;
    const isEmptyTotal = totalness[row] === Totalness.plain && hasAmounts;
    kinds[row] = origin === Origin.gap ? 'uncounted' : isEmptyTotal ? 'subtotal' : 'line';
  });
  function* mark(entries: readonly Entry[], kind: RowKind): Steps {
    yield* eachOf(
      everyEntry(entries),
      ({ row, first, last, own, stated: amount, members, markup, lineCount: lines }) => {
        if (!members && lines === 0) return;
        amounts[row] = members ? amount : own;
        kinds[row] = own === 0 && labels[row] === '' ? 'skipped' : kind;
        if (!members) return;
        sums.set(row, { first, last });
        const heads =
          first === row &&
          last > row &&
          (row === stated?.row ? !totalness[row] : totalness[row] !== Totalness.plain);
        kinds[row] = heads && labels[row] !== '' ? 'section' : 'subtotal';
        if (!markup || kind !== 'line') return;
        kinds[row] = 'line';
        amounts[row] = tidy(own - sumOf(members, (member) => member.own));
        implied.set(row, { first, last: row - 1, percent: markup, isImplied: true });
      },
    );
  }
  yield* mark(
    closing.claims.filter((claim) => claim.lineCount === 0),
    'line',
  );
  yield* mark(closing.counted, 'line');
  yield* mark([...closing.income, ...closing.outside], 'uncounted');
  for (const { row } of closing.echoes) kinds[row] = 'subtotal';
  for (const [row, kind] of Object.entries(chosen)) kinds[Number(row)] = kind;
  const shares = yield* sharesIn(facts, attempt.amounts, amounts, kinds, sums);
  const stale = everySum(closing.counted).filter(
    ({ row, members, stated: amount }) =>
      members &&
      row !== stated?.row &&
      Math.abs(amount - sumOf(members, (one) => one.stated)) > 0.011,
  );
  const causes =
    stale.length > 0
      ? [
          `The subtotal in ${rowsNamed(
            facts,
            stale.map(({ row }) => row),
          )} is not the sum of its lines.`,
        ]
      : [];
  const remarks = remarksOf(attempt, kinds);
  return {
    kinds,
    amounts,
    sums,
    shares: new Map([...shares, ...implied]),
    total,
    lineCount,
    stated,
    doubts,
    causes,
    remarks,
  };
}
