// Rows that give a percentage and leave its amount to the reader, as "Contingency | 10%" does.
import { sumOf } from '../../common/numbers';
import { tidy } from '../../text/arithmetic';
import { isFilled } from '../table/sheet';
import { type Amounts, Origin, type Source } from './amounts';
import type { Attempt } from './attempts';
import { everyEntry } from './entry';
import { Form } from './figures';
import type { Chosen } from './reading';
import { Totalness } from './words';

interface BareShare {
  readonly row: number;
  readonly column: number;
  readonly fraction: number;
}

const DEDUCTION = /^less\b|\b(?:discount|rebate|rabatt|nachlass|skonto|remise|descuento)\b/i;
/** More of them are a column of percentages. */
const MOST_SHARES = 12;

function bareSharesIn(
  { facts: { table, labels, totalness }, amounts }: Attempt,
  { costs, price }: Source,
  chosen: Chosen,
): BareShare[] {
  const { figures, sheet } = table;
  const columns = price === undefined ? costs : [...costs, price];
  const shares: BareShare[] = [];
  for (let row = table.start; row < sheet.rows.length && shares.length <= MOST_SHARES; row++) {
    if (amounts.origins[row] || !labels[row] || totalness[row] !== Totalness.none) continue;
    const [column, another] = columns.filter((one) => isFilled(sheet.rows[row]?.[one]));
    if (column === undefined || another !== undefined || table.headerRows.has(row)) continue;
    if (figures.formAt(row, column) !== Form.percent || (chosen[row] ?? 'line') !== 'line')
      continue;
    const written = figures.at(row, column);
    const fraction = DEDUCTION.test(labels[row] ?? '') ? -Math.abs(written) : written;
    if (fraction !== 0) shares.push({ row, column, fraction });
  }
  return shares.length > MOST_SHARES ? [] : shares;
}

/** `startOf` gives the first row that a percentage is of. */
function withShares(
  { amounts, closing }: Attempt,
  shares: readonly BareShare[],
  startOf: (row: number) => number,
): Amounts {
  const values = amounts.values.slice();
  const origins = amounts.origins.slice();
  const columns = amounts.columns.slice();
  const lines = everyEntry(closing.counted)
    .filter(({ members, lineCount }) => !members && lineCount > 0)
    .map(({ row }) => row);
  const worked: number[] = [];
  for (const { row, column, fraction } of shares) {
    const start = startOf(row);
    const above = [...lines, ...worked].filter((line) => start <= line && line < row);
    const base = sumOf(above, (line) => values[line] || 0);
    if (base === 0) continue;
    values[row] = tidy(base * fraction);
    origins[row] = Origin.cost;
    columns[row] = column;
    worked.push(row);
  }
  const rows = [...amounts.rows, ...worked].sort((a, b) => a - b);
  const unread = amounts.unread.filter((row) => !worked.includes(row));
  return { values, origins, columns, rows, unread, worked };
}

/** The amounts with each such row worked out, of all above it or of its section. The likelier comes first. */
export function waysToShare(plain: Attempt, source: Source, chosen: Chosen): Amounts[] {
  const shares = bareSharesIn(plain, source, chosen);
  if (shares.length === 0) return [];
  const { facts, amounts } = plain;
  const isShare = (row: number): boolean => shares.some((share) => share.row === row);
  const headingOver = (row: number): number =>
    facts.labels.findLastIndex(
      (label, at) => at < row && label !== '' && !amounts.origins[at] && !isShare(at),
    );
  const lastLine = amounts.rows.findLast((row) => facts.totalness[row] === Totalness.none) ?? 0;
  // Without a later section that has one too, a closing percentage is of the whole sheet.
  const isInSection = (row: number): boolean =>
    row < lastLine || shares.some((share) => share.row < headingOver(row));
  const starts = [
    (row: number): number => (isInSection(row) ? headingOver(row) : 0),
    (): number => 0,
    headingOver,
  ];
  return starts
    .map((startOf) => withShares(plain, shares, startOf))
    .filter(({ worked }) => worked?.length);
}
