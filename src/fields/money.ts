import { remembered } from '../common/remembered';
import { oneLine } from '../common/text';
import defer * as typed from '../text/typed-price';
import type { FieldKind, FieldLimits, Reading, ReadingOptions, RecordShape } from './kind';
import { outOfBounds, plainNumber, refusal } from './kind';

export interface Money {
  /** What a budget counts: of a range, its likely value, or else its upper end. */
  readonly amount: number;
  /** ISO 4217. */
  readonly currency: string;
  /** The unit of a rate, such as "user/mo". A rate counts only with a quantity or a term. */
  readonly per?: string;
  /** Set on a range. */
  readonly low?: number;
  /** Set on a range that has a likely value. */
  readonly high?: number;
  /** Shown, and never added or taken off. */
  readonly tax?: 'included' | 'excluded';
}

export function isMoney(value: unknown): value is Money {
  return typeof value === 'object' && value !== null && 'amount' in value && 'currency' in value;
}

export const isZeroAmount = (value: unknown): boolean => isMoney(value) && value.amount === 0;

const MOST_DECIMALS = 4;

/** By currency. Without `least`, the decimals are the currency's minor unit. */
const formatsWith = (least?: number): ((currency: string) => Intl.NumberFormat | undefined) =>
  remembered((currency) => {
    if (!/^[A-Z]{3}$/.test(currency)) return undefined;
    const decimals = { minimumFractionDigits: least, maximumFractionDigits: MOST_DECIMALS };
    return new Intl.NumberFormat('en', {
      style: 'currency',
      currency,
      ...(least !== undefined && decimals),
    });
  });

const wholeFormat = formatsWith(0);
const statedFormat = formatsWith(2);
const minorUnitFormat = formatsWith();

/** As it was stated, since a unit price may be a fraction of a cent. */
export function formatAmount(amount: number, currency: string): string {
  const format = Number.isInteger(amount) ? wholeFormat(currency) : statedFormat(currency);
  return format?.format(amount) ?? `${amount.toLocaleString('en')} ${currency}`;
}

const LEAST_SHOWN = 0.005;

/** For what was worked out: to the currency's minor unit. */
export function formatRounded(amount: number, currency: string): string {
  const whole = Math.round(amount);
  if (Math.abs(amount - whole) < LEAST_SHOWN) return formatAmount(whole + 0, currency);
  return minorUnitFormat(currency)?.format(amount) ?? formatAmount(amount, currency);
}

/** The figure that `formatRounded` shows. */
export function roundedAmount(amount: number, currency: string): number {
  const format = !Number.isInteger(amount) && minorUnitFormat(currency);
  if (!format) return amount;
  const digits = format
    .formatToParts(amount)
    .filter(({ type }) => ['minusSign', 'integer', 'decimal', 'fraction'].includes(type));
  return Number(digits.map(({ value }) => value).join('')) + 0;
}

const TAX_WORDS = { included: ' incl. tax', excluded: ' excl. tax' } as const;

function spanOf({ amount, low, high }: Money, show: (amount: number) => string): string {
  if (low === undefined) return show(amount);
  const range = `${show(low)}–${show(high ?? amount)}`;
  return high === undefined ? range : `${show(amount)} (${range})`;
}

const termsOf = ({ per, tax }: Money): string =>
  `${per ? `/${per}` : ''}${tax ? TAX_WORDS[tax] : ''}`;

export function formatMoney(value: Money): string {
  return spanOf(value, (amount) => formatAmount(amount, value.currency)) + termsOf(value);
}

/** For a price that was multiplied: to the currency's minor unit. */
export function formatSum(value: Money): string {
  return spanOf(value, (amount) => formatRounded(amount, value.currency)) + termsOf(value);
}

/** The signs that are written bare for one currency, though others have them too. */
const SHARED_SIGNS = [
  { sign: '$', owner: 'USD', bare: /(?<![A-Z])\$(?=\d)/g, full: 'US$' },
  { sign: '¥', owner: 'JPY', bare: /(?<![A-Z])¥(?=\d)/g, full: 'JP¥' },
  { sign: '£', owner: 'GBP', bare: /(?<![A-Z])£(?=\d)/g, full: 'GBP\u00a0' },
] as const;

/** The sign of another currency that would pass for this one's. */
export const signLike = remembered((currency) => {
  if (!/^[A-Z]{3}$/.test(currency)) return undefined;
  const style = { style: 'currency', currency, currencyDisplay: 'narrowSymbol' } as const;
  const atHome = new Intl.NumberFormat('en', style).format(1);
  return SHARED_SIGNS.find(({ sign, owner }) => owner !== currency && atHome.includes(sign));
});

/** Beside another dollar, a bare "$" would pass for that one. `amounts` are as this file writes them. */
export function besideCurrency(amounts: string, currency: string): string {
  const shared = signLike(currency);
  return shared ? amounts.replace(shared.bare, () => shared.full) : amounts;
}

const PARTS = ['amount', 'currency', 'per', 'low', 'high', 'tax'] as const;

const record: RecordShape<Money> = {
  is: isMoney,
  format: formatMoney,
  exactText: (value) => `${spanOf(value, String)} ${value.currency}${termsOf(value)}`,
  plain: ({ amount }) => amount,
  same: (a, b) => PARTS.every((part) => a[part] === b[part]),
};

const NUMERAL = String.raw`(-?\d+(?:\.\d+)?(?:e[+-]\d+)?)`;
const EXACT_TEXT = new RegExp(
  String.raw`^(?:${NUMERAL}–)?${NUMERAL}(?: \(${NUMERAL}–${NUMERAL}\))? ([A-Z]{3})(?:/(.+?))?(?: (in|ex)cl\. tax)?$`,
);

function fromExactText(text: string): Money | undefined {
  const [, from, amount, low = from, high, currency, per, tax] = EXACT_TEXT.exec(text) ?? [];
  if (!currency) return undefined;
  return {
    amount: Number(amount),
    currency,
    ...(per && { per }),
    ...(low && { low: Number(low) }),
    ...(high && { high: Number(high) }),
    ...(tax && { tax: tax === 'in' ? 'included' : 'excluded' }),
  };
}

const POINT_OR_THOUSANDS = /(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![\d.,])/;

/** With `isStrict`, a word that is not read refuses the text. Otherwise it is named. */
function parse(
  text: string,
  field: FieldLimits,
  options: ReadingOptions,
  isStrict: boolean = false,
): Reading {
  const { currency, decimal } = options;
  const read = typed.readTypedPrice(
    text,
    { defaultCurrency: currency, decimal },
    Boolean(options.today),
  );
  if (!read) return refusal(text, 'is not an amount. Write one like 1,200, €950 or $10/mo.');
  if ('cause' in read) return refusal(text, read.cause);
  // What a person types now can be put right at once. A file's "was $90, now $70" cannot.
  if (read.hasStrayNumber && options.today) {
    return refusal(text, 'has a number that is no part of the amount. Write one like 3 x $1,250.');
  }
  const unread = options.today && read.unread;
  if (unread && isStrict)
    return refusal(text, `is not a unit price: “${unread}” was not understood.`);
  // Adding 0 takes the sign off "-0".
  const amount = read.price.amount + 0;
  const value = { ...read.price, amount, currency: read.price.currency ?? currency };
  const isGuess = read.isWorkedOut || (options.today && !decimal && POINT_OR_THOUSANDS.test(text));
  const guess = (isGuess || unread) && noteOn(text, value, unread);
  return outOfBounds(text, amount, field) ?? (guess ? { value, guess } : { value });
}

function noteOn(text: string, value: Money, unread: string | undefined): string | undefined {
  const shown = formatMoney(value);
  if (unread) return `${text} is taken as ${shown}, without “${unread}”.`;
  return oneLine(shown) === oneLine(text) ? undefined : `${text} is ${shown}.`;
}

/** A unit price often has three decimals, so a typed 1.125 is no thousand, unless it is in euros. */
function parseUnitPrice(text: string, field: FieldLimits, options: ReadingOptions): Reading {
  const usual = parse(text, field, options, true);
  const isGuess = options.today && !options.decimal && POINT_OR_THOUSANDS.test(text);
  if (!isGuess || !('value' in usual) || !isMoney(usual.value)) return usual;
  return usual.value.currency === 'EUR' ? usual : parse(text, field, { ...options, decimal: '.' });
}

export const money: FieldKind = {
  parse,
  record,
  isProse: false,
  rollsUp: 'amounts',
  stored: 'numerals',
  fromPlain(value, currency) {
    const amount = plainNumber(value);
    return amount === undefined ? undefined : { amount, currency };
  },
  fromExactText,
  wordsWanted: () => 'a price, or both ends of a range',
  inProse: 'price',
  input: 'wrapping-line',
  example: '1,200, €950 or $55–$90',
  width: 150,
  offeredAs: 'Amount of money',
};

/** Money for one of something, which no branch adds up. */
export const price: FieldKind = {
  ...money,
  parse: parseUnitPrice,
  rollsUp: false,
  example: '$62.50/m² or $55–$90',
  width: 120,
  offeredAs: undefined,
};
