import type { Layout } from './layout';
import { isFigure, isFilled, type Row } from './sheet';

/** Without subtotals to go by, fewer would as likely be a list with a price missing. */
const FEWEST_SECTIONS = 2;
const FEWEST_LINES = 2;

/** The rows that open the table or follow a total row, which `rows` no longer has. */
function blockStarts(rows: readonly Row[], layout: Layout): Set<Row> {
  const kept = new Set(rows);
  return new Set(
    layout.rows.filter((row, at) => kept.has(row) && !kept.has(layout.rows[at - 1] ?? [])),
  );
}

/**
 * The top rows of a budget that has its sections' names on rows of their own, above their lines.
 * Empty for any other table.
 */
export function sectionRows(rows: readonly Row[], layout: Layout): Map<Row, 'heading' | 'line'> {
  const isBare = (row: Row): boolean =>
    isFilled(layout.cell(row, 'name')) && row.filter(isFilled).length === 1;
  const [first] = rows;
  if (!first || !isBare(first)) return new Map();
  const starts = [...blockStarts(rows, layout)];
  if (starts.slice(1).some(isBare)) {
    return new Map(starts.map((row) => [row, isBare(row) ? 'heading' : 'line']));
  }
  const headsLines = (at: number): boolean => {
    const lines = rows.slice(at + 1, at + 1 + FEWEST_LINES);
    return lines.length === FEWEST_LINES && lines.every((line) => line.some(isFigure));
  };
  const bare = rows.filter(isBare);
  const isSectioned =
    bare.length >= FEWEST_SECTIONS && rows.every((row, at) => !isBare(row) || headsLines(at));
  return new Map(isSectioned ? bare.map((row) => [row, 'heading']) : []);
}
