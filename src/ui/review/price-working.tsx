import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { ValueChange } from '../../merge/preview-types';
import { type Ticks, tickChoice } from '../../merge/ticks';
import { useShown } from './use-shown';
import './review.css';

interface PriceWorkingProps {
  change: ValueChange;
  /** Says what the price is for. */
  onPick: (ticks: Ticks) => void;
}

/** The multiplication that a price enters, and the choice of counting it otherwise. */
export function PriceWorking({ change, onPick }: PriceWorkingProps): VNode | null {
  const name = useId();
  const show = useShown();
  const { working, choice, note } = change.pricing ?? {};
  if (!choice) return working ? <p class="review-totals">{show.sum(working)}</p> : null;
  const isOpen = note !== undefined && change.doubt !== undefined && !change.ticked;
  const { isEach, each, whole, isWholeFirst, readings = [] } = choice;
  const isOther = readings.some(({ isChosen }) => isChosen);
  const forAll = { words: whole, isChosen: isEach === false, ticks: tickChoice(choice, false) };
  const multiplied = [
    {
      words: each && `For one: ${each}`,
      isChosen: isEach === true && !isOther,
      ticks: tickChoice(choice, true),
    },
    ...readings.map(({ key, working, isChosen }) => ({
      words: working,
      isChosen,
      ticks: tickChoice(choice, true, key),
    })),
  ];
  const ordered = isWholeFirst ? [forAll, ...multiplied] : [...multiplied, forAll];
  const sums = ordered.filter(({ words }) => words);
  return (
    <div class="price-choice" role="radiogroup" aria-label="What this price is for">
      {sums.map(({ words, isChosen, ticks }, at) => (
        <label key={at}>
          <input
            type="radio"
            name={name}
            checked={isChosen && !isOpen}
            onChange={() => onPick(ticks)}
          />
          <span>{show.sum(words ?? '')}</span>
        </label>
      ))}
    </div>
  );
}
