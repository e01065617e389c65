// Whether a quote's prices hold tax, as its own arithmetic shows.
import { overlaps, type Range } from '../../evidence/markdown';
import { MENTIONS_TAX, taxBasisOf } from '../../evidence/tax-basis';
import { isMoney, type Money } from '../../fields/money';
import type { QuotedValue } from '../../research/steps/quote-value';
import { type Figure, figuresIn, type Product, percentagesIn, productWith } from './figures';
import type { Place } from './line';
import { withValue } from './line-doubts';
import type { Passage } from './passages';
import type { QuoteText } from './quote-text';
import { isSameAmount, isTax } from './sums';

/** A line that ends in its amount with tax. */
export interface TaxedLine {
  readonly gross: Figure;
  /** The line's total before tax. Where only its factors are written, it has the place of the gross. */
  readonly net: Figure;
  readonly product?: Product;
}

/** “Fitting incl. VAT” heads no tax. */
const ANOTHER_PRICE = /\b(?:in|ex)[ck]?l?(?:uding)?\b/i;

/** Without a heading or a word beside it, an addition is tax only in a quote that states one. */
function isTaxAt(quote: QuoteText, passage: Passage, { start, end }: Range): boolean {
  const { text, isTabular } = passage;
  if (!isTabular) {
    const beside = [
      /\S+ (?:(?:of|at) )?$/.exec(text.slice(0, start)),
      /^ \S+/.exec(text.slice(end)),
    ];
    return /\+|\b(?:plus|zzgl)\b/i.test(text.slice(0, start)) && MENTIONS_TAX.test(beside.join());
  }
  const heading = quote.headingOver(passage, start);
  if (heading) return MENTIONS_TAX.test(heading) && !ANOTHER_PRICE.test(heading);
  return MENTIONS_TAX.test(text) || quote.passages.some(isTax);
}

/** "6 | 400 | 480 | 2,880" and "6 | 400 | 20% | 2,880", where `part` is one of these figures. */
export function taxedLineAt(
  quote: QuoteText,
  passage: Passage,
  part: Range,
): TaxedLine | undefined {
  const figures = figuresIn(quote, passage);
  const [gross, last] = [figures.pop(), figures.at(-1)];
  if (!gross || !last) return undefined;
  const rate = percentagesIn(passage).findLast(({ end }) => end <= gross.start);
  const taxes = [
    { at: last, net: gross.value - last.value },
    ...(rate ? [{ at: rate, net: gross.value / (1 + rate.value / 100) }] : []),
  ];
  for (const { at, net: value } of taxes) {
    if (!(at.value > 0 && value > gross.value / 2)) continue;
    const before = figures.filter((one) => one !== at);
    const written = before.findLast((one) => isSameAmount(one.value, value));
    const unwritten = { ...gross, value: Math.round(value * 100) / 100 };
    const product = written ? undefined : productWith([...before, unwritten], gross);
    const net = written ?? (product?.total === unwritten ? unwritten : undefined);
    const isPart =
      passage.isTabular ||
      [gross, net, product?.unitPrice].some((one) => one && overlaps(one, part));
    if (net && isPart && isTaxAt(quote, passage, at)) return { gross, net, product };
  }
  return undefined;
}

/** What a heading or a remark, which has no figure, says of tax. */
export const basisIn = (words: string): Money['tax'] =>
  taxBasisOf({ before: words, leadIn: '', figure: '', after: '' });

/** What the heading of a price’s column says of tax. */
export function basisOver(quote: QuoteText, { passage, start }: Place): Money['tax'] {
  const heading = quote.headingOver(passage, start);
  return heading ? basisIn(heading) : undefined;
}

/** A basis that the price's own words give stays. */
export function onBasis(found: QuotedValue, tax: Money['tax']): QuotedValue {
  if (!tax || !isMoney(found.value) || found.value.tax) return found;
  return withValue(found, { ...found.value, tax });
}
