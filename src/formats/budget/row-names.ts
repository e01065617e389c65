import { clip } from '../../common/text';
import { rowNumber } from './formulas';
import type { RowFacts } from './row-facts';

const SHOWN_ROWS = 3;

interface Labelled extends Pick<RowFacts, 'labels'> {
  readonly table: Pick<RowFacts['table'], 'sheet'>;
}

export function rowNamed({ labels, table }: Labelled, row: number): string {
  const label = labels[row] ? ` (“${clip(labels[row], 40)}”)` : '';
  return `row ${rowNumber(table.sheet, row)}${label}`;
}

export function rowsNamed(facts: Labelled, rows: readonly number[]): string {
  const more = rows.length > SHOWN_ROWS ? ` and ${rows.length - SHOWN_ROWS} more` : '';
  return (
    rows
      .slice(0, SHOWN_ROWS)
      .map((row) => rowNamed(facts, row))
      .join(', ') + more
  );
}
