// What a model read of an offer besides its price. Its reading stands: a guard only asks the user to look.

import { clauseAt } from '../../evidence/clauses';
import { findWords } from '../../evidence/find-words';
import type { Money } from '../../fields/money';
import { isMoney } from '../../fields/money';
import { doubtAbout } from '../../research/steps/guards';
import { type NumberedAnswer, withTitles } from '../../research/steps/numbered-answer';
import type { PlanContext } from '../../research/steps/plan-context';
import { isQuoted, quoteValue } from '../../research/steps/quote-value';
import type { ValueReference } from '../../research/steps/selection';
import { standsIn } from '../../research/steps/stands-in';
import { NOT_TO_BE_HAD } from '../../research/steps/vocabulary';
import type { Owner } from '../../research/steps/whose';
import { findAmounts } from '../../text/amounts';
import { withNumberWordsAsDigits } from '../../text/number-words';
import { foldSigns } from '../../text/patterns';
import { FREE_WORDS } from '../../text/price-labels';
import type { Listing } from './detail';
import type { SelectedOffer } from './offer-selection';

type Read<Key extends keyof Listing> = Pick<Listing, Key> & { readonly doubt?: string };

const STOCK_FIELD = { key: 'stock', label: 'Stock', type: 'text' } as const;
const DELIVERY_FIELD = { key: 'delivery', label: 'Delivery', type: 'money' } as const;
const FREE = new RegExp(FREE_WORDS, 'i');

/** The words as their sentence or its titles have them, unless it denies them. */
export function wordsAt(
  numbered: NumberedAnswer,
  { sentence, words }: ValueReference,
): string | undefined {
  const found = numbered.sentence(sentence);
  const text = found ? withTitles(found) : '';
  const [place] = findWords(text, words);
  return place && standsIn(words, text) ? text.slice(place.start, place.end) : undefined;
}

export function stockOf(
  numbered: NumberedAnswer,
  { status, sentence: number, words }: SelectedOffer['stock'],
  owner: Owner,
): Read<'stock' | 'stockEvidence'> {
  if (status === 'unknown') return { stock: status };
  const sentence = numbered.sentence(number);
  const [marked] = findWords(sentence?.text ?? '', words);
  if (!sentence || !marked) {
    const doubt = 'The model took it for out of stock, in words that the answer does not have.';
    return { stock: 'unknown', doubt: status === 'out of stock' ? doubt : undefined };
  }
  const stockEvidence = { quote: sentence.text, marked, source: sentence.sources[0] };
  if (status !== 'in stock') return { stock: status, stockEvidence };
  const { start, end } = clauseAt(sentence.text, marked.start);
  const [contrary] = NOT_TO_BE_HAD.exec(sentence.text.slice(start, end)) ?? [];
  const guarded = contrary
    ? `The sentence says “${contrary}”.`
    : doubtAbout({ numbered, sentence, marked, field: STOCK_FIELD, owner });
  return { stock: status, stockEvidence, doubt: guarded && `Check its stock. ${guarded}` };
}

/** "New" without its words is merely unknown, which counts the same. Wear is never dropped. */
export function conditionOf(
  numbered: NumberedAnswer,
  { status, ...reference }: SelectedOffer['condition'],
): Read<'condition'> {
  if (wordsAt(numbered, reference)) return { condition: status };
  if (status === 'new' || status === 'unknown') return { condition: 'unknown' };
  const doubt = `The model took it for ${status}, in words that the answer does not have.`;
  return { condition: status, doubt };
}

export function deliveryOf(
  numbered: NumberedAnswer,
  { delivery: reference }: SelectedOffer,
  price: Money,
  context: PlanContext,
): Read<'delivery'> {
  // Free delivery adds nothing.
  if (!/\p{Nd}/u.test(reference.words)) return {};
  const wanted = { field: DELIVERY_FIELD, name: '', question: '' };
  const found = quoteValue(numbered, reference, wanted, context);
  const charge = isQuoted(found) && found.evidence ? found.value : undefined;
  if (!isMoney(charge) || charge.currency !== price.currency || charge.per)
    return { doubt: 'The model saw a delivery charge that could not be read. None is counted.' };
  const isSuspect = FREE.test(reference.words) || charge.amount === price.amount;
  return { delivery: charge, doubt: isSuspect ? 'Check its delivery charge.' : undefined };
}

/** How many items the price buys, where its words give one count above one. */
export function packOf(numbered: NumberedAnswer, { pack }: SelectedOffer): number | undefined {
  const words = foldSigns(withNumberWordsAsDigits(wordsAt(numbered, pack) ?? ''));
  const [count, another] = findAmounts(words);
  const isCount = count && !another && !count.mark && Number.isInteger(count.value);
  return isCount && count.value > 1 ? count.value : undefined;
}
