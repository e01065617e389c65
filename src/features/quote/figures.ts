// The numbers of one passage, and which of them multiply: arithmetic tells a unit price from a total.
import { isMeasure } from '../../estimate/units';
import { locateDurations, locateNumbers, locatePrices } from '../../evidence/locate-figures';
import { overlaps, type Range } from '../../evidence/markdown';
import { packSizesOfRate } from '../../evidence/price-terms';
import { findDates } from '../../text/dates';
import { withNumberWordsAsDigits } from '../../text/number-words';
import { parseNumber } from '../../text/numbers';
import { findPrices } from '../../text/price';
import type { Passage } from './passages';
import type { QuoteText } from './quote-text';

export interface Figure extends Range {
  /** Without its sign. Not a number for a range or a code. */
  readonly value: number;
  readonly hasCurrency: boolean;
  /** It has a currency, or cents. */
  readonly looksLikeMoney: boolean;
}

/** quantity × unit price = total. */
export interface Product {
  readonly quantity: Figure;
  readonly unitPrice: Figure;
  readonly total: Figure;
}

/** A total that takes more than one product: three factors, a discount or an extra. */
export interface Working {
  readonly counts: readonly Figure[];
  readonly total: Figure;
}

const CLOCK = /\b\d\d?(?::\d\d){1,2}\b(?: [+-]\d{4})?/g;
const MOST_FACTORS = 12;
const MOST_COUNTS = 5;
const RATE_REACH = 16;
/** A line's total is rounded to the cent. */
const ROUNDING = 0.0051;

/** Without dates, times of day and percentages. */
export function figuresIn(
  { currency, decimal }: Pick<QuoteText, 'currency' | 'decimal'>,
  { text }: Pick<Passage, 'text'>,
): Figure[] {
  if (!/\d/.test(text)) return [];
  const prices = locatePrices(text, currency);
  const days = findDates(text).filter(({ precision }) => precision === 'day');
  const clocks = [...text.matchAll(CLOCK)].map(({ 0: time, index }) => ({
    start: index,
    end: index + time.length,
  }));
  const taken = [...prices, ...days, ...clocks];
  const bare = locateNumbers(text).filter(
    (number) => !taken.some((one) => overlaps(one, number)) && !/^ ?%/.test(text.slice(number.end)),
  );
  const figures = [
    ...prices.map((range) => {
      const found = findPrices(text.slice(range.start, range.end), { defaultCurrency: currency });
      const value = Math.abs(found.at(-1)?.amount ?? Number.NaN);
      return { ...range, value, hasCurrency: true, looksLikeMoney: true };
    }),
    ...bare.map(({ start, end }) => {
      // In a quote, "12 m" is twelve metres and no millions.
      const written = text.slice(start, end).replace(/ ?m$/, '');
      const range = { start, end: start + written.length };
      const value = parseNumber(written, decimal) ?? Number.NaN;
      return { ...range, value, hasCurrency: false, looksLikeMoney: /[.,]\d\d$/.test(written) };
    }),
  ];
  return figures.sort((a, b) => a.start - b.start);
}

/** "Two", "both", "dozen" and "x4". */
export function countsInWords({ text }: Passage): Figure[] {
  return [...text.matchAll(/(?<![\p{L}\d])x\d+\b|\p{L}{3,}/gu)].flatMap(({ 0: word, index }) => {
    const phrase = word.replace(/^(?:dozen|hundred)$/i, 'a $&').replace(/^both$/i, 'two');
    const value = Number(withNumberWordsAsDigits(phrase).replace(/^x/, ''));
    const range = { start: index, end: index + word.length };
    return value > 1 ? { ...range, value, hasCurrency: false, looksLikeMoney: false } : [];
  });
}

export function percentagesIn({ text }: Passage): (Range & { value: number })[] {
  return [...text.matchAll(/(\d{1,3}(?:[.,]\d{1,3})?) ?%/g)].map(
    ({ 0: all, 1: digits = '', index }) => ({
      start: index,
      end: index + all.length,
      value: Number(digits.replace(',', '.')),
    }),
  );
}

/** "-286.00", "£-286", "(286.00)", "286.00-" or "286.00 CR". A dash that opens the line is a bullet. */
export function isDeducted({ text }: Passage, { start, end }: Range): boolean {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  const isBracketed = before.endsWith('| (') && after.startsWith(')');
  const holdsMinus = start > 0 && /^\D*[-−–]\p{Sc}?\d/u.test(text.slice(start, end));
  return isBracketed || holdsMinus || / [-−–]$/.test(before) || /^(?:-| ?CR)(?:$| \|)/.test(after);
}

export const moneyRank = ({ hasCurrency, looksLikeMoney }: Figure): number =>
  Number(hasCurrency) + Number(looksLikeMoney);

/** The product of which a figure is a part. Of two factors, the price looks more like money, or comes later. */
export function productWith(figures: readonly Figure[], part: Range): Product | undefined {
  const near = figures.slice(-MOST_FACTORS).toReversed();
  const products = near.flatMap((total) =>
    near.flatMap((unitPrice) =>
      near
        .filter((quantity) => new Set([quantity, unitPrice, total]).size === 3)
        .filter((quantity) => !quantity.hasCurrency && quantity.value > 0)
        .filter((quantity) => moneyRank(quantity) <= moneyRank(unitPrice))
        .filter((quantity) => Math.abs(quantity.value * unitPrice.value - total.value) < ROUNDING)
        .map((quantity) => ({ quantity, unitPrice, total })),
    ),
  );
  return products
    .filter(({ unitPrice, total }) => moneyRank(total) >= moneyRank(unitPrice))
    .find((product) => Object.values(product).some((figure) => overlaps(figure, part)));
}

/** Where the factors of a text's last figure begin. The quote's decimal mark is not known yet. */
export function startOfClosingProduct(text: string): number | undefined {
  for (const decimal of ['.', ','] as const) {
    const figures = figuresIn({ currency: undefined, decimal }, { text });
    const last = figures.at(-1);
    const product = last && productWith(figures, last);
    if (product && product.total === last)
      return Math.min(product.quantity.start, product.unitPrice.start);
  }
  return undefined;
}

function subsetsOf([first, ...rest]: readonly Figure[]): Figure[][] {
  return first ? subsetsOf(rest).flatMap((set) => [set, [first, ...set]]) : [[]];
}

/** The 1,000 of "£640 per thousand". */
function lotPricedAt({ text }: Passage, price: Figure): number | undefined {
  const [, per] =
    /(?:\bper |\/ ?)(\S+)/.exec(text.slice(price.start, price.end + RATE_REACH)) ?? [];
  return per ? packSizesOfRate(text, price, per).find(({ isRate }) => isRate)?.count : undefined;
}

/** How a line's last amount follows from a price, its counts and a discount, if `part` is that amount or that price. */
export function workingWith(quote: QuoteText, passage: Passage, part: Range): Working | undefined {
  const figures = [...countsInWords(passage), ...figuresIn(quote, passage)].slice(-MOST_FACTORS);
  const amounts = figures.filter(({ looksLikeMoney }) => looksLikeMoney);
  const total = amounts.pop();
  if (!total) return undefined;
  const shares = percentagesIn(passage)
    .filter(({ end }) => end <= total.start)
    .map(({ value }) => 1 - value / 100);
  for (const price of amounts.filter((one) => overlaps(one, part) || overlaps(total, part))) {
    const bare = figures.filter(
      (one) => !one.hasCurrency && one !== price && one.end <= total.start,
    );
    const lot = lotPricedAt(passage, price);
    const counts = subsetsOf(bare.slice(-MOST_COUNTS)).find((set) => {
      const gross = set.reduce((product, { value }) => product * value, price.value);
      const reductions = amounts.filter((one) => one.start > price.start && !set.includes(one));
      const nets = [
        ...(set.length > 1 ? [gross] : []),
        ...(set.length > 0 && lot ? [gross / lot] : []),
        ...shares.map((share) => gross * share),
        ...(set.length > 0
          ? reductions.flatMap(({ value }) => [gross - value, gross + value])
          : []),
      ];
      return nets.some((net) => Math.abs(net - total.value) < ROUNDING);
    });
    if (counts) return { counts, total };
  }
  return undefined;
}

/** A quantity with the unit of measure that follows it, as "24 m²" does in two cells. */
export function withUnit({ text }: Passage, figure: Range): { marked: Range; unit: string } {
  const [whole = '', unit = ''] =
    /^(?: \|)? ?((?:sq\.? ?)?\p{L}{1,8}[²³23]?)(?=$|[ ,.])/u.exec(text.slice(figure.end)) ?? [];
  const marked = { start: figure.start, end: figure.end };
  if (!unit || !isMeasure(unit)) return { marked, unit: '' };
  return { marked: { ...marked, end: figure.end + whole.length }, unit };
}

/** What can be picked by hand: each number, and each length of time whole. */
export function choicesIn(quote: QuoteText, passage: Passage): (Range & { isTime: boolean })[] {
  const figures = figuresIn(quote, passage);
  if (figures.length === 0) return [];
  const prices = figures.filter(({ hasCurrency }) => hasCurrency);
  const times = locateDurations(passage.text).filter(
    (time) => !prices.some((price) => overlaps(price, time)),
  );
  const others = figures.filter((figure) => !times.some((time) => overlaps(time, figure)));
  return [
    ...times.map((time) => ({ ...time, isTime: true })),
    ...others.map(({ start, end }) => ({ start, end, isTime: false })),
  ].sort((a, b) => a.start - b.start);
}
