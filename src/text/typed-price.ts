import { type Amount, findAmounts, type PriceOptions } from './amounts';
import { evaluate, SIGN, tidy } from './arithmetic';
import { withoutExponents } from './numbers';
import { foldSigns } from './patterns';
import { type Price, readPrice } from './price';

export interface TypedPrice extends Price {
  readonly low?: number;
  readonly high?: number;
  readonly tax?: 'included' | 'excluded';
}

export interface PriceTyped {
  readonly price: TypedPrice;
  readonly isWorkedOut?: boolean;
  /** The text holds a number that is no part of the price. */
  readonly hasStrayNumber?: boolean;
  /** Words beside the price that were not read, and may have changed its meaning. */
  readonly unread?: string;
}

type Read = PriceTyped | { readonly cause: string };

const TAX =
  /[\s,]*\(?(?:(?<![a-z])(?<included>inc|incl|including|with)|\+|(?<![a-z])(?:ex|exc|excl|excluding|plus|before))\.? ?(?:tax|vat|gst)\)?$/i;
const WITH_RANGE = /^([^()]+)\(([^()]+)\)([^()]*)$/;
const UNFINISHED = /^[\d.,]+ ?[*×@]$|^[*×@=]/;
const DASH = /^\s?(?:[-–—]|to)\s?$/;

const TIMES = /[*×@]|(?<!\p{L})x(?!\p{L})/iu;
const DAY = /^\d\d?\/\d\d?\/(?:19|20)\d\d$|^(?:19|20)\d\d\/\d\d?\/\d\d?$/;
/** Three figures, or two of which the first is too large for a fraction. */
const SLASHES_ALONE = /^[^-+*×x/]+(?:\/[^-+*×x/]+){2,}$|^\D*\d(?:[\d,.]{2,}|\d*k) ?\/[^-+*×x/]+$/i;

const CREDIT =
  /^(?:(?:credit|less|minus|omit)(?: of|:)? |[–—] ?)(?=\D{0,4}\d)| (?:credit|discount|rebate)$/i;
/** In rupees it is a crore. */
const LEDGER_CREDIT = /(?<=^[^₹A-Za-z]*\d) ?CR$/;
const SAYS_NOTHING =
  /\b(?:about|approx(?:imately)?|around|roughly|circa|ca?|est(?:imated?)?|each|ea|apiece|only|between|from|(?:per |a |\/ ?)(?:unit|piece|pc|item))\b/gi;

function unreadIn(text: string, amounts: readonly Amount[]): string | undefined {
  const [start, end] = [amounts[0]?.start ?? 0, amounts.at(-1)?.end ?? text.length];
  const around = `${text.slice(0, start)} ${text.slice(end)}`.replace(SAYS_NOTHING, ' ');
  return around.match(/[\p{L}\p{N}]+/gu)?.join(' ');
}

const amountsIn = (text: string, options: PriceOptions): Amount[] =>
  findAmounts(foldSigns(text), options);

function readSum(text: string, options: PriceOptions): PriceTyped | null {
  const amount = evaluate(foldSigns(text), (operand) => {
    const [only] = amountsIn(operand, options);
    if (!only || only.start > 0 || only.end < operand.length || only.per) return null;
    return only.value;
  });
  if (amount === null) return null;
  const currencies = foldSigns(text)
    .split(SIGN)
    .flatMap((operand) => amountsIn(operand.trim(), options)[0]?.mark?.currency ?? []);
  // Money adds to money, but does not multiply it.
  const terms = text.split(/[-+]/).length;
  if (currencies.length > terms || new Set(currencies).size > 1) return null;
  return { price: { amount, currency: currencies[0] ?? null }, isWorkedOut: true };
}

function readPlain(text: string, options: PriceOptions): Read | null {
  const amounts = amountsIn(text, options);
  const [first, second] = amounts;
  const isPair = first && second && amounts.length === 2;
  if (isPair && first.value > second.value && DASH.test(text.slice(first.end, second.start))) {
    return { cause: 'is a range that falls. Put its low end first, or start with = to subtract.' };
  }
  const read = UNFINISHED.test(text) ? null : readPrice(text, options);
  if (!read) return null;
  const unread = unreadIn(text, amounts);
  if (!read.isRange) return { price: read.price, hasStrayNumber: amounts.length > 1, unread };
  if (new Set(text.match(/\p{Sc}/gu)).size > 1) return { cause: 'has its ends in two currencies.' };
  if (!isPair || read.price.amount < 0) return { cause: 'is not a range like $55–$90.' };
  const ends = first.value < second.value && { low: first.value };
  return { price: { ...read.price, amount: second.value, ...ends }, unread };
}

/** "100-120 x $50", of which one factor is a range. */
function readRangeTimes(text: string, options: PriceOptions): Read | null {
  const factors = text.split(TIMES).map((factor) => factor.trim().replace(/^\((.*)\)$/, '$1'));
  if (factors.length < 2) return null;
  const prices: TypedPrice[] = [];
  for (const factor of factors) {
    const read = /[+/]/.test(factor) ? null : readPlain(factor, options);
    if (!read || 'cause' in read || read.unread || read.hasStrayNumber) return null;
    if (read.price.per || read.price.amount < 0) return null;
    prices.push(read.price);
  }
  const currencies = prices.flatMap(({ currency }) => currency ?? []);
  const first = prices.findIndex(({ low }) => low !== undefined);
  // "3*500-600" is as likely a subtraction.
  const maySubtract = first > 0 && /\*[^(]*$/.test(text);
  if (first < 0 || maySubtract || currencies.length > 1) return null;
  const [low = 0, amount = 0] = (['low', 'amount'] as const).map((end) =>
    tidy(prices.reduce((product, price) => product * (price[end] ?? price.amount), 1)),
  );
  const price = { amount, currency: currencies[0] ?? null, ...(low < amount && { low }) };
  return { price, isWorkedOut: true };
}

/** "8000/9000/12000" is low, likely and high, as it is in a duration. */
function readThreePoints(text: string, options: PriceOptions): Read | null {
  const [low, likely, high, ...more] = text.split('/').map((part) => part.trim());
  if (!high || more.length > 0 || DAY.test(text)) return null;
  const points = [low, likely, high].map((part) => amountsIn(part ?? '', options));
  if (points.some((found) => found.length !== 1)) return null;
  const read = readLikely(`${likely} (${low}-${high})`, options);
  return read && 'price' in read && !read.unread ? { ...read, isWorkedOut: true } : null;
}

/** Without "=", dashes and slashes may be meant as a range, which must not be worked out. */
function readSigns(text: string, options: PriceOptions, isSaid: boolean): Read | null {
  const sum = readSum(text, options);
  if (text.startsWith('=')) return sum;
  const range = (isSaid ? readThreePoints(text, options) : null) ?? readRangeTimes(text, options);
  const asSum = range ? null : (sum ?? readSum(`=${text}`, options));
  if (!asSum) return range;
  const { amount } = asSum.price;
  const hasDash = /[\d\p{L}] ?-/u.test(foldSigns(text));
  const isMixed = hasDash && /[+*/×÷x]/i.test(text.slice(1));
  const isSliver = SLASHES_ALONE.test(text) && Math.abs(amount) < 1;
  const holdsRange = !sum && (isMixed || text.includes('/'));
  if (isSliver || holdsRange || (isMixed && amount < 0)) {
    return {
      cause:
        'may be a range or a sum. Write a range like $55–$90 or 80/90/120, or start a sum with =.',
    };
  }
  return sum;
}

function readLikely(text: string, options: PriceOptions): Read | null {
  const [, before, inside, after] = WITH_RANGE.exec(text) ?? [];
  const range = inside ? readPlain(inside, options) : null;
  if (!range || 'cause' in range || range.price.low === undefined) return null;
  const likely = readPlain(`${before?.trim()}${after}`, options);
  if (!likely || 'cause' in likely || likely.price.low !== undefined) return null;
  const { low, amount: high, ...unit } = range.price;
  const { amount, currency, per = unit.per } = likely.price;
  if ((currency && unit.currency && currency !== unit.currency) || (unit.per ?? per) !== per) {
    return { cause: 'has its range in another currency or unit.' };
  }
  if (amount < low || amount > high) return { cause: 'has its likely value outside its range.' };
  const price = { amount, currency: currency ?? unit.currency, ...(per && { per }), low, high };
  return { ...likely, price };
}

function readCredit(text: string, options: PriceOptions): Read | null {
  const rest = text.replace(CREDIT, '').replace(LEDGER_CREDIT, '');
  const read = rest === text ? null : readPlain(rest, options);
  if (!read || 'cause' in read) return read;
  if (read.price.low !== undefined) return { cause: 'is a range of credits. Give one amount.' };
  const price = { ...read.price, amount: -Math.abs(read.price.amount) };
  return { ...read, price, isWorkedOut: true };
}

/** A price, a sum, a range such as "$55–$90" or "$70 ($55–$90)", each with its tax basis if any. */
export function readTypedPrice(
  written: string,
  options: PriceOptions,
  isSaid: boolean = false,
): Read | null {
  const basis = TAX.exec(written.slice(-40));
  const text = withoutExponents(basis ? written.slice(0, -basis[0].length) : written);
  // A file's words are left as they were always read.
  const credit = isSaid ? readCredit(text, options) : null;
  const read =
    credit ??
    readSigns(text, options, isSaid) ??
    readLikely(text, options) ??
    readPlain(text, options);
  if (!basis || !read || 'cause' in read) return read;
  const tax = basis.groups?.included ? 'included' : 'excluded';
  return { ...read, price: { ...read.price, tax } };
}
