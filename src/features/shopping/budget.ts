import { findWords } from '../../evidence/find-words';
import type { Money } from '../../fields/money';
import { formatMoney } from '../../fields/money';
import { findAmounts } from '../../text/amounts';
import { isCurrencyCode } from '../../text/currencies';
import { withNumberWordsAsDigits } from '../../text/number-words';
import { foldSigns } from '../../text/patterns';
import { findPrices } from '../../text/price';

/** The most that the user will pay, and how surely their message says so. */
export interface BudgetReading {
  /** `null` applies no budget. */
  readonly limit: Money | null;
  /** How many items it must pay for together, where that is several. */
  readonly items?: number;
  /** The user's own words for it. */
  readonly words?: string;
  /** Shown wherever the budget is, until the user settles it. */
  readonly doubt?: string;
  /** An amount that the user may take instead. It is never applied unasked. */
  readonly guess?: Money;
}

/** A model's reading: words copied from the message, and what it takes them to come to. */
interface StatedBudget {
  readonly words: string;
  readonly amount: number;
  readonly currency?: string;
  readonly items?: number;
}

interface Message {
  readonly goal: string;
  readonly surroundings: string;
  readonly currency: string;
}

const GRAND = /(?<=\S) grand\b/gi;

const inDigits = (text: string): string =>
  foldSigns(withNumberWordsAsDigits(text.replace(GRAND, ' thousand')));

const moneyOf = ({ amount, currency, per }: Money): Money => ({
  amount,
  currency,
  ...(per && { per }),
});

const highest = (amounts: readonly Money[]): Money | undefined =>
  amounts.filter(({ amount }) => amount > 0).sort((a, b) => b.amount - a.amount)[0];

const moneyIn = (text: string, currency: string): Money[] =>
  findPrices(inDigits(text), { defaultCurrency: currency }).map(moneyOf);

/** The amounts in some words of a message, whose currency may stand just outside those words. */
function moneyAt(message: string, words: string, currency: string): Money[] {
  const text = inDigits(message);
  const places = findWords(text, inDigits(words));
  return findPrices(text, { defaultCurrency: currency })
    .filter((price) => places.some(({ start, end }) => price.start < end && start < price.end))
    .map(moneyOf);
}

/** No model read the message, so no budget applies. Its highest amount is offered. */
export function unreadBudget(message: string, currency: string): BudgetReading {
  return {
    limit: null,
    doubt: 'Your budget could not be read, so none is applied.',
    guess: highest(moneyIn(message, currency)),
  };
}

/** The words must be the user's, and the top of a range counts. Any disagreement is shown. */
function readLimit(stated: StatedBudget, { goal, surroundings, currency }: Message): BudgetReading {
  const words = stated.words.trim();
  if (words === '' && stated.amount <= 0) return { limit: null };
  const message = [goal, surroundings].find((text) => findWords(text, words).length > 0);
  if (message === undefined) return unreadBudget(goal, currency);

  const marked = highest(moneyAt(message, words, currency));
  const bare = findAmounts(inDigits(words)).map(({ value }) => ({ amount: value, currency }));
  const parsed = marked ?? highest(bare);
  const code = stated.currency?.trim().toUpperCase() ?? '';
  const named = isCurrencyCode(code) ? code : (parsed?.currency ?? currency);
  const byModel = highest([{ amount: stated.amount, currency: named }]);
  if (parsed?.amount !== stated.amount || parsed.currency !== named) {
    // A bare figure may be part of a phrase that only the model knows, such as "2 large" or "300 loonies".
    const [limit, guess] = marked || !byModel ? [parsed, byModel] : [byModel, parsed];
    if (!limit) return unreadBudget(goal, currency);
    return { limit, words, guess, doubt: `Check that “${words}” means ${formatMoney(limit)}.` };
  }
  const top = highest(moneyIn(goal, currency).filter((one) => one.currency === parsed.currency));
  if (!top || top.amount <= parsed.amount) return { limit: parsed, words };
  const doubt = `Your message also names ${formatMoney(top)}.`;
  return { limit: parsed, words, doubt, guess: top };
}

/** With the number of items that share it, which the message must write too. */
export function readBudget(stated: StatedBudget, message: Message): BudgetReading {
  const reading = readLimit(stated, message);
  const { items = 1 } = stated;
  if (!reading.limit || !Number.isInteger(items) || items <= 1) return reading;
  const written = findAmounts(inDigits(`${message.goal}\n${message.surroundings}`));
  if (written.some(({ value }) => value === items)) return { ...reading, items };
  const doubts = [reading.doubt, `Check that the budget is for ${items} items together.`];
  return { ...reading, items, doubt: doubts.filter(Boolean).join(' ') };
}
