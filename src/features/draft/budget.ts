// The budget in a sentence. It is the user's own only where our reading and the model's leave no doubt.
import { oneLine } from '../../common/text';
import { formatMoney, type Money } from '../../fields/money';
import type { Amount } from '../../text/amounts';
import type { CurrencyMark } from '../../text/currencies';
import { withNumberWordsAsDigits } from '../../text/number-words';
import { amountsAt, goesOnAfter, spanOf } from './pointed';
import type { Reply } from './reply';

export interface Budget {
  readonly money?: Money;
  /** The currency's sign or name in the sentence. */
  readonly mark?: CurrencyMark | null;
  /** Why the budget is a guess, or why there is none. */
  readonly note?: string;
}

const ENTER_IT = 'enter it under “Budget, rates and brief” once you have added the draft.';

/** Of a range, the upper end. */
function soleAmount(amounts: readonly Amount[]): Amount | undefined {
  const marked = amounts.filter(({ mark }) => mark);
  const ends = (marked.length > 0 ? marked : amounts).filter(({ opensRange }) => !opensRange);
  return ends.length === 1 && !ends[0]?.per ? ends[0] : undefined;
}

/** "KD 45.500" is 45.5 or 45,500. Nobody means 90 by a budget of "$90,000". */
function twoReadings({ value, numeral }: Amount, words: string, sentence: string): string {
  const [low = value, high = value] = (['.', ','] as const)
    .map((decimal) => soleAmount(amountsAt(words, sentence, { decimal }))?.value ?? value)
    .sort((one, other) => one - other);
  const mayBeFraction = numeral.scale > 1 && numeral.digits.includes('.');
  if (low === high || (value === high && !mayBeFraction)) return '';
  return ` Its figure can be read two ways: ${low.toLocaleString('en')} or ${high.toLocaleString('en')}.`;
}

function withoutBudget(words: string, sentence: string): Budget {
  if (spanOf(words, sentence))
    return { note: `“${words}” gives no one total. If there is a budget, ${ENTER_IT}` };
  const inDigits = withNumberWordsAsDigits(sentence);
  if (amountsAt(inDigits, inDigits, {}).some(({ mark }) => mark))
    return { note: `Your sentence names an amount. If that is the budget, ${ENTER_IT}` };
  return words
    ? { note: 'The model gave a budget that is not in your sentence. It is left out.' }
    : {};
}

export function budgetOf(reply: Reply, sentence: string, defaultCurrency: string): Budget {
  const words = oneLine(reply.budget);
  if (!spanOf(words, sentence)) return withoutBudget(words, sentence);
  const written = amountsAt(words, sentence, { defaultCurrency });
  const inDigits = withNumberWordsAsDigits(words);
  const found = written.length > 0 ? written : amountsAt(inDigits, inDigits, { defaultCurrency });
  const ours = soleAmount(found);
  const { budgetTotal } = reply;
  const amount = typeof budgetTotal === 'number' && budgetTotal > 0 ? budgetTotal : ours?.value;
  const mark = ours?.mark ?? found.find((one) => one.mark)?.mark;
  if (!amount) return { mark, ...withoutBudget(words, sentence) };
  const money = { amount, currency: mark?.currency ?? defaultCurrency };
  const twoWays = ours ? twoReadings(ours, words, sentence) : '';
  const isAlone = ours && written.length === 1 && !goesOnAfter(ours, words, sentence);
  if (isAlone && mark && amount === ours.value && !twoWays) return { money, mark };
  const note = `The budget is a guess: “${words}” is taken as ${formatMoney(money)} in all.${twoWays}`;
  return { money, mark, note };
}
