import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { formatValue } from '../../fields/values';
import type { ValueChange } from '../../merge/preview-types';
import { PERCENT, UNIT_PRICE } from '../../tree/patterns';
import { Quotation } from '../fields/quotation';
import { Doubt } from '../report/report-body';

interface ValueChangeProps {
  change: ValueChange;
  /** A value is written only with its row. */
  rowTicked: boolean;
  onTick: (ticked: boolean) => void;
  /** Says whether a price is for one. */
  onPick: (key: string, isEach: boolean) => void;
}

function rivalInWords({ field, value }: NonNullable<ValueChange['rival']>): string {
  if (field === PERCENT.key) return `${formatValue(value)}%`;
  return `${field === UNIT_PRICE.key ? 'unit price' : 'cost'} of ${formatValue(value)}`;
}

/** The multiplication that a price enters, and the choice of counting it once instead. */
function Working({ change, onPick }: Pick<ValueChangeProps, 'change' | 'onPick'>): VNode | null {
  const name = useId();
  const { working, choice, note } = change.pricing ?? {};
  if (!choice) return working ? <p class="review-totals">{working}</p> : null;
  const isOpen = note !== undefined && change.doubt !== undefined && !change.ticked;
  return (
    <div class="price-choice" role="radiogroup" aria-label="What this price is for">
      {[true, false].map((isEach) => (
        <label key={isEach}>
          <input
            type="radio"
            name={name}
            checked={choice.isEach === isEach && !isOpen}
            onChange={() => onPick(choice.key, isEach)}
          />
          <span>{isEach ? `For one: ${choice.each}` : choice.whole}</span>
        </label>
      ))}
    </div>
  );
}

function conflictOf({ overwrites, editedMeanwhile, rival }: ValueChange): string | null {
  if (editedMeanwhile) return 'You edited this while the research ran.';
  if (rival) return `The present ${rivalInWords(rival)} stays unless you tick this.`;
  return overwrites ? 'The present value stays unless you tick this.' : null;
}

/** One value, before and after, with the sentence that supports it. */
export function ValueChangeRow({ change, rowTicked, onTick, onPick }: ValueChangeProps): VNode {
  const { label, before, after, overwrites, source, quote, doubt } = change;
  const ticked = change.ticked && rowTicked;
  const conflict = conflictOf(change);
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
              <Before class="value-before">{formatValue(before)}</Before>
              {overwrites ? ' → ' : ' + '}
            </>
          )}
          <span class="value-after">{formatValue(after)}</span>
        </span>
      </label>
      {(quote || source) && <Quotation quotation={isShown ? { source } : change} />}
      <Working change={change} onPick={onPick} />
      {doubt && <Doubt>{doubt}</Doubt>}
      {conflict && !ticked && <Doubt>{conflict}</Doubt>}
    </li>
  );
}
