import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { ValueChange } from '../../merge/preview-types';
import './review.css';

interface PriceWorkingProps {
  change: ValueChange;
  /** Says whether the price is for one, as a tick under `key`. */
  onPick: (key: string, isEach: boolean) => void;
}

/** The multiplication that a price enters, and the choice of counting it once instead. */
export function PriceWorking({ change, onPick }: PriceWorkingProps): VNode | null {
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
