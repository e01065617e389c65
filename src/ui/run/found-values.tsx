import type { VNode } from 'preact';
import { formatValue } from '../../app/editing/tree-values';
import { grouped } from '../../common/text';
import type { Run } from '../../research/run';

const MOST_SHOWN = 6;

/** The first values of a run that fills cells, so that nobody accepts them unseen. */
export function FoundValues({ run }: { run: Run }): VNode | null {
  const suggestions = run.report?.proposal?.suggestions ?? [];
  const found = suggestions.filter(({ fields, confirms }) => fields && !confirms);
  if (run.state !== 'finished' || found.length === 0) return null;
  return (
    <ul class="found-values" aria-label="Values found">
      {found.slice(0, MOST_SHOWN).map(({ key, name, fields = {} }) => (
        <li key={key}>
          <bdi class="truncate muted">{name}</bdi>{' '}
          <bdi class="truncate">{Object.values(fields).map(formatValue).join(', ')}</bdi>
        </li>
      ))}
      {found.length > MOST_SHOWN && (
        <li class="muted">{grouped(found.length - MOST_SHOWN)} more in the report</li>
      )}
    </ul>
  );
}
