import type { VNode } from 'preact';
import { getOwn } from '../../common/records';
import { grouped } from '../../common/text';
import { formatValue } from '../../fields/values';
import type { Suggestion } from '../../merge/proposal';
import type { Run } from '../../research/run';
import { Quotation } from '../fields/quotation';
import { Doubt } from '../report/report-body';

const MOST_SHOWN = 6;

function FoundValue({ suggestion, field }: { suggestion: Suggestion; field: string }): VNode {
  const { name, fields, evidence, fieldDoubts, seen } = suggestion;
  const before = formatValue(getOwn(seen, field) ?? undefined);
  const doubt = getOwn(fieldDoubts, field);
  return (
    <li>
      <p class="found-value">
        <bdi class="truncate">{name}</bdi>{' '}
        <bdi class="truncate">
          {before && `${before} → `}
          {formatValue(getOwn(fields, field))}
        </bdi>
      </p>
      <Quotation quotation={getOwn(evidence, field) ?? {}} />
      {doubt && <Doubt>{doubt}</Doubt>}
    </li>
  );
}

/** The first values of a run that fills cells, so that nobody accepts them unseen. */
export function FoundValues({ run }: { run: Run }): VNode | null {
  const found = (run.report?.proposal?.suggestions ?? [])
    .filter(({ confirms }) => !confirms)
    .flatMap((suggestion) =>
      Object.keys(suggestion.fields ?? {}).map((field) => ({ suggestion, field })),
    );
  if (run.state !== 'finished' || found.length === 0) return null;
  return (
    <ul class="found-values" aria-label="Values found">
      {found.slice(0, MOST_SHOWN).map((one) => (
        <FoundValue key={`${one.suggestion.key}:${one.field}`} {...one} />
      ))}
      {found.length > MOST_SHOWN && (
        <li class="muted">{grouped(found.length - MOST_SHOWN)} more in the report</li>
      )}
    </ul>
  );
}
