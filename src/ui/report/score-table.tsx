import type { VNode } from 'preact';
import type { ScoreRow } from '../../research/measure';
import { formatMeasure } from '../../research/measure';
import { DataTable } from '../kit';

interface ScoreTableProps {
  label: string;
  models: readonly string[];
  rows: readonly ScoreRow[];
}

export function ScoreTable({ label, models, rows }: ScoreTableProps): VNode {
  return (
    <DataTable class="score-table" label={label} headings={['Mean', ...models]}>
      <tbody>
        {rows.map(({ label, unit, values }) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            {values.map((value, at) => (
              <td key={at}>{formatMeasure(value, unit)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </DataTable>
  );
}
