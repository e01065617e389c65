import defer * as prices from '../text/price';
import type { FieldKind, FieldLimits, Reading, ReadingOptions, RecordShape } from './kind';
import { outOfBounds, plainNumber, refusal } from './kind';

export interface Money {
  readonly amount: number;
  /** ISO 4217. */
  readonly currency: string;
  /** The unit of a rate, such as "user/mo". Rates stay out of one-off totals. */
  readonly per?: string;
}

export function isMoney(value: unknown): value is Money {
  return typeof value === 'object' && value !== null && 'amount' in value && 'currency' in value;
}

export const isZeroAmount = (value: unknown): boolean => isMoney(value) && value.amount === 0;

const formats = new Map<string, Intl.NumberFormat>();

export function formatAmount(amount: number, currency: string): string {
  if (!/^[A-Z]{3}$/.test(currency)) return `${amount.toLocaleString('en')} ${currency}`;
  const digits = Number.isInteger(amount) ? 0 : 2;
  const key = `${currency}${digits}`;
  const format =
    formats.get(key) ??
    new Intl.NumberFormat('en', {
      style: 'currency',
      currency,
      minimumFractionDigits: digits,
      maximumFractionDigits: 4,
    });
  formats.set(key, format);
  return format.format(amount);
}

export function formatMoney({ amount, currency, per }: Money): string {
  return `${formatAmount(amount, currency)}${per ? `/${per}` : ''}`;
}

const EXACT_TEXT = /^(-?\d+(?:\.\d+)?(?:e[+-]\d+)?) ([A-Z]{3})(?:\/(.+))?$/;

const record: RecordShape<Money> = {
  is: isMoney,
  format: formatMoney,
  exactText: ({ amount, currency, per }) => `${amount} ${currency}${per ? `/${per}` : ''}`,
  plain: ({ amount }) => amount,
  same: (a, b) => a.amount === b.amount && a.currency === b.currency && a.per === b.per,
};

function fromExactText(text: string): Money | undefined {
  const [, amount, currency, per] = EXACT_TEXT.exec(text) ?? [];
  return currency ? { amount: Number(amount), currency, ...(per && { per }) } : undefined;
}

function parse(text: string, field: FieldLimits, { currency, decimal }: ReadingOptions): Reading {
  const read = prices.readPrice(text, { defaultCurrency: currency, decimal });
  if (!read) return refusal(text, 'is not an amount. Write one like 1,200, €950 or $10/mo.');
  if (read.isRange) return refusal(text, 'is a range. Give one amount.');
  // Adding 0 takes the sign off "-0".
  const amount = read.price.amount + 0;
  const value = { ...read.price, amount, currency: read.price.currency ?? currency };
  return outOfBounds(text, value.amount, field) ?? { value };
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
  input: 'line',
  example: '1,200, €950 or $10/mo',
  width: 150,
  offeredAs: 'Amount of money',
};
