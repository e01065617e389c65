// What a quote says once, outside its lines, of the tax in all of its prices.
import { eachOf, type Steps } from '../../common/steps';
import { clip } from '../../common/text';
import { SPEAKS_OF_TAX } from '../../evidence/tax-basis';
import { isMoney, type Money } from '../../fields/money';
import type { QuotedValue } from '../../research/steps/quote-value';
import type { Subject } from './line';
import { doubting } from './line-doubts';
import type { Passage } from './passages';
import { MONEY, type QuoteText } from './quote-text';
import { type Checked, isTax } from './sums';
import { basisIn, onBasis } from './tax';

export interface StatedBasis {
  readonly tax?: Money['tax'];
  /** Why the quote contradicts itself. */
  readonly conflict?: string;
  /** Words about tax that settle nothing. They matter where the plan adds tax. */
  readonly unread?: string;
}

/** A tax number, or the title "Tax invoice". */
const LETTERHEAD = /\d{3}[ -]?\d{3}|\d\d-\d{7}|\btax (?:invoice|id)\b/i;
const HOLDS = /\bin[ck](?:l\w*)?\b/i;
const LONGEST_SHOWN = 80;

const shown = ({ text }: Passage): string => `“${clip(text.replace(/[.:]$/, ''), LONGEST_SHOWN)}”`;

/** `pointedAt` is where a model reads that the prices include tax. */
export function* statedBasis(
  quote: QuoteText,
  isItem: (passage: Passage) => boolean,
  { isGross, isNet }: Checked,
  pointedAt: Passage | undefined,
): Steps<StatedBasis> {
  const said: Partial<Record<'included' | 'excluded' | 'unread' | 'ofAmount', Passage>> = {};
  let addsTax = false;
  yield* eachOf(quote.passages, (passage) => {
    const { text } = passage;
    if (!SPEAKS_OF_TAX.test(text) || isItem(passage) || quote.isEarlier(passage)) return;
    if (quote.isHeader(passage)) return;
    if (MONEY.test(text.replace(/[\d.,]+ ?%|\b[A-Z]{3}\b/g, ''))) {
      addsTax ||= isTax(passage);
      if (HOLDS.test(text)) said.ofAmount ??= passage;
      return;
    }
    const basis = basisIn(text);
    if (basis) said[basis] ??= passage;
    else if (!LETTERHEAD.test(text) && !isTax(passage)) said.unread ??= passage;
  });
  const { included, excluded } = said;
  const against = (isNet && included) || (isGross && excluded);
  if (included && excluded)
    return { conflict: `The quote says both ${shown(included)} and ${shown(excluded)}.` };
  if (against) return { conflict: `The quote says ${shown(against)}, and its totals disagree.` };
  if (included || isGross) return { tax: 'included' };
  if (isNet) return excluded ? { tax: 'excluded' } : {};
  const unread = pointedAt ?? said.unread ?? (excluded || addsTax ? undefined : said.ofAmount);
  if (unread) return { unread: shown(unread) };
  return excluded ? { tax: 'excluded' } : {};
}

/** A price on the quote's basis, in doubt where the plan might tax it twice. */
export function taxedOnce(
  found: QuotedValue,
  { tax, conflict, unread }: StatedBasis,
  { taxedBy }: Subject,
): QuotedValue {
  const price = onBasis(found, tax);
  if (!isMoney(price.value) || price.value.tax === 'excluded') return price;
  if (price.value.tax) {
    const twice = `This price includes tax, and “${taxedBy}” in the plan would add it again.`;
    return doubting(price, taxedBy && twice);
  }
  if (conflict) return doubting(price, `${conflict} Check whether this price includes tax.`);
  const doubt = `The quote says ${unread}. Check that “${taxedBy}” in the plan should be added to this price.`;
  return doubting(price, unread && taxedBy && doubt);
}
