import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { ValueChange } from '../../merge/preview-types';
import { type Ticks, tickChoice } from '../../merge/ticks';
import './review.css';

interface PriceWorkingProps {
  change: ValueChange;
  /** Says what the price is for. */
  onPick: (ticks: Ticks) => void;
}

/** The multiplication that a price enters, and the choice of counting it by the pack or once instead. */
export function PriceWorking({ change, onPick }: PriceWorkingProps): VNode | null {
  const name = useId();
  const { working, choice, note } = change.pricing ?? {};
  if (!choice) return working ? <p class="review-totals">{working}</p> : null;
  const isOpen = note !== undefined && change.doubt !== undefined && !change.ticked;
  const { isEach, each, whole, packs = [] } = choice;
  const isPack = packs.some(({ isChosen }) => isChosen);
  const readings = [
    {
      words: `For one: ${each}`,
      isChosen: isEach === true && !isPack,
      ticks: tickChoice(choice, true),
    },
    ...packs.map(({ key, working, isChosen }) => ({
      words: working,
      isChosen,
      ticks: tickChoice(choice, true, key),
    })),
    { words: whole, isChosen: isEach === false, ticks: tickChoice(choice, false) },
  ];
  return (
    <div class="price-choice" role="radiogroup" aria-label="What this price is for">
      {readings.map(({ words, isChosen, ticks }, at) => (
        <label key={at}>
          <input
            type="radio"
            name={name}
            checked={isChosen && !isOpen}
            onChange={() => onPick(ticks)}
          />
          <span>{words}</span>
        </label>
      ))}
    </div>
  );
}
