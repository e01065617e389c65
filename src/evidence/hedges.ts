// Whether a sentence gives its figure as a floor or as an estimate. It is read, and never stored.
import { isMoney } from '../fields/money';
import type { FieldValue } from '../fields/values';
import { findAmounts } from '../text/amounts';
import { anyOf, foldSigns, words } from '../text/patterns';
import type { Range } from './markdown';
import defer * as priceTerms from './price-terms';
import { isQuote } from './quotes';
import type { Source } from './source';

export type Hedge = 'lowest' | 'estimate';

const LOWEST = words(`from starting_at starts_at start_at beginning_at begins_at as_low_as
  as_little_as at_least upwards_of in_excess_of ab mindestens à_partir_de a_partir_de a_partire_da
  dès desde vanaf`);
const ROUGH = words('about around roughly approximately approx. approx circa ca.');
const ABOUT = [...words('just only'), ...ROUGH];
const BEFORE_LOWEST = new RegExp(`${anyOf(LOWEST)}:? (?:${anyOf(ABOUT)} )?$`, 'i');
const AFTER_LOWEST = /^(?:\+(?=[.,;)]|$)| (?:and up|upwards?|or more)\b(?! to)|から)/i;
/** Ends the words before a figure that somebody has estimated. */
const ESTIMATED = /\b(?:estimat\w+|geschätzt\w*|provisional)[^,;\d]{0,40}$/i;
/** Research says this of most prices. A vendor who does has not committed to one. */
const ROUGHLY = new RegExp(`${anyOf(ROUGH)} $`, 'i');
/** A quick look, which spares most sentences the search for their price. */
const MAY_HEDGE = new RegExp(
  `${anyOf(LOWEST)}|[+]|and up|upward|or more|から|estimat|geschätzt|provisional`,
  'i',
);
/** No such words stand further from their figure. */
const REACH = 80;

export function hedgeAt(text: string, marked: Range, value: FieldValue): Hedge | undefined {
  const before = text.slice(Math.max(0, marked.start - REACH), marked.start);
  if (BEFORE_LOWEST.test(before) || AFTER_LOWEST.test(text.slice(marked.end))) {
    const figure = foldSigns(text.slice(marked.start, marked.end));
    const isRange = findAmounts(figure).length > 1 && !(isMoney(value) && !value.low);
    if (!isRange) return 'lowest';
  }
  return ESTIMATED.test(before) ? 'estimate' : undefined;
}

interface Cited {
  readonly value: FieldValue;
  readonly quote: string;
  readonly marked?: Range;
  readonly source?: Source;
}

/** Of a price in the plan. One from an older result or from a sheet lacks the place of its words. */
export function hedgeOfPrice(cited: Cited | undefined): Hedge | undefined {
  if (!cited?.quote || !isMoney(cited.value)) return undefined;
  const isOffer = cited.source && isQuote(cited.source);
  const isRough = isOffer && ROUGHLY.test(cited.quote.slice(0, cited.marked?.start ?? 0));
  if (!MAY_HEDGE.test(cited.quote)) return isRough ? 'estimate' : undefined;
  const { value, quote, marked = priceTerms.placeOfPrice(quote, value) } = cited;
  return (marked && hedgeAt(quote, marked, value)) ?? (isRough ? 'estimate' : undefined);
}

export const HEDGE_WORDS: Readonly<Record<Hedge, { label: string; remark: string }>> = {
  lowest: { label: '“From” price', remark: 'A “from” price: yours may be more' },
  estimate: { label: 'Estimate', remark: 'Its source calls it an estimate' },
};
