import type { VNode } from 'preact';
import { formatValue } from '../../fields/values';
import type { ValueChange } from '../../merge/preview-types';
import type { Ticks } from '../../merge/ticks';
import { PERCENT, UNIT_PRICE } from '../../tree/patterns';
import { Quotation } from '../fields/quotation';
import { Doubt } from '../report/report-body';
import { PriceWorking } from './price-working';
import { type Shown, useShown } from './use-shown';

interface ValueChangeProps {
  change: ValueChange;
  /** A value is written only with its row. */
  rowTicked: boolean;
  onTick: (ticked: boolean) => void;
  /** Says what a price is for. */
  onPick: (ticks: Ticks) => void;
}

function rivalInWords({ field, value }: NonNullable<ValueChange['rival']>, show: Shown): string {
  if (field === PERCENT.key) return `${formatValue(value)}%`;
  return `${field === UNIT_PRICE.key ? 'unit price' : 'cost'} of ${show.value(value)}`;
}

function conflictOf(
  { overwrites, editedMeanwhile, rival }: ValueChange,
  show: Shown,
): string | null {
  if (editedMeanwhile) return 'You edited this while the research ran.';
  if (rival) return `The present ${rivalInWords(rival, show)} stays unless you tick this.`;
  return overwrites ? 'The present value stays unless you tick this.' : null;
}

/** One value, before and after, with the sentence that supports it. */
export function ValueChangeRow({ change, rowTicked, onTick, onPick }: ValueChangeProps): VNode {
  const { label, before, after, overwrites, source, quote, doubt } = change;
  const show = useShown();
  const ticked = change.ticked && rowTicked;
  const conflict = conflictOf(change, show);
  const isShown = !change.marked && typeof after === 'string' && after.includes(quote ?? '');
  const Before = overwrites && ticked ? 'del' : 'span';
  return (
    <li class="value-change">
      <label>
        <input
          type="checkbox"
          checked={ticked}
          onChange={(event) => onTick(event.currentTarget.checked)}
        />
        <span dir="auto">
          <span class="muted">{label} </span>
          {before !== undefined && (
            <>
              <Before class="value-before">{show.value(before)}</Before>
              {overwrites ? ' → ' : ' + '}
            </>
          )}
          <span class="value-after">{show.after(change) || 'the sum of its rows'}</span>
        </span>
      </label>
      {(quote || source) && <Quotation quotation={isShown ? { source } : change} />}
      <PriceWorking change={change} onPick={onPick} />
      {doubt && <Doubt>{doubt}</Doubt>}
      {conflict && !ticked && <Doubt>{conflict}</Doubt>}
    </li>
  );
}
