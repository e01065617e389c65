import type { VNode } from 'preact';
import { formatValue } from '../../app/evaluation/overview';
import type { ScoreRow } from '../../workflows/evaluation/scores';

interface ScoreTableProps {
  label: string;
  models: readonly string[];
  rows: readonly ScoreRow[];
}

export function ScoreTable({ label, models, rows }: ScoreTableProps): VNode {
  return (
    <table class="score-table" aria-label={label}>
      <thead>
        <tr>
          <th scope="col">Mean</th>
          {models.map((model, at) => (
            <th key={at} scope="col">
              {model}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ label, unit, values }) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            {values.map((value, at) => (
              <td key={at}>{formatValue(value, unit)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
