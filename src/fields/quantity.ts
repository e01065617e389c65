import { remembered } from '../common/remembered';
import { grouped, oneLine } from '../common/text';
import defer * as arithmetic from '../text/arithmetic';
import defer * as numberWords from '../text/number-words';
import defer * as numbers from '../text/numbers';
import defer * as patterns from '../text/patterns';
import type { FieldKind, FieldLimits, Reading, ReadingOptions } from './kind';
import { outOfBounds, plainNumber, refusal } from './kind';

/** A field holds it as a number, or with its unit as text: "2,400 sq ft". */
export interface Quantity {
  readonly count: number;
  /** As the user wrote it, or ''. */
  readonly unit: string;
}

const HELD = /^(-?\d+(?:,\d{3})*(?:\.\d+)?(?:e[+-]\d+)?) (\D.*)$/;

const readHeld = remembered((text: string): Quantity | undefined => {
  const [, count, unit] = HELD.exec(text) ?? [];
  return count && unit ? { count: Number(count.replaceAll(',', '')), unit } : undefined;
});

/** `undefined` for whatever else a file has put in the field. */
export function quantityOf(value: unknown): Quantity | undefined {
  if (typeof value === 'number') return { count: value, unit: '' };
  return typeof value === 'string' ? readHeld(value) : undefined;
}

export function formatQuantity({ count, unit }: Quantity): string {
  const numeral = String(count).replace(/\d+/, (whole) => grouped(Number(whole)));
  return unit ? `${numeral} ${unit}` : numeral;
}

/** The hours of a day and a week, and the days of a week and a month, with what divides them. */
const DENOMINATORS = [3, 6, 7, 11, 12, 14, 15, 21, 22, 24, 28, 30, 42, 56, 84, 168];
const ENDLESS = /^\d{1,3}\.\d{5}/;
/** Of the count. A converted span keeps eight digits. */
const CUT_OFF = 5e-8;

/** For people: a count whose decimals have no end is the fraction that it stands for, "1 3/7 weeks". */
export function shownQuantity(quantity: Quantity): string {
  const { count, unit } = quantity;
  const isIn = (parts: number): boolean =>
    Math.abs(Math.round(count * parts) / parts - count) <= count * CUT_OFF;
  const parts = ENDLESS.test(String(count)) ? DENOMINATORS.find(isIn) : undefined;
  const whole = Math.floor(count);
  const rest = parts ? Math.round((count - whole) * parts) % parts : 0;
  if (rest === 0) return formatQuantity(quantity);
  return [whole > 0 && grouped(whole), `${rest}/${parts}`, unit].filter(Boolean).join(' ');
}

/** The same of a field's value, or `undefined` where it needs no fraction. */
export function asFraction(value: unknown): string | undefined {
  const held = quantityOf(value);
  return held && ENDLESS.test(String(held.count)) ? shownQuantity(held) : undefined;
}

export const quantityValue = (quantity: Quantity): string | number =>
  quantity.unit ? formatQuantity(quantity) : quantity.count;

const LONGEST = 80;
/** The unit starts at the first letter that is neither the "x" of a product nor the "k" of 2k. */
const TYPED =
  /^((?:[-\d\s.,'+*/×÷()=]|x(?=[\s\d])|(?<=\d)k(?!\p{L}))+)(\p{L}(?:[\p{L}\p{M}²³./ -]|(?<=m|ft|yd)[23])*)?$/iu;
const SPOKEN = /^(?:about|approx\.?|[~≈x×]) ?(?=\d)|(?<=\d) ?[x×]$/gi;

const FRACTION = /(\d*) ?([¼-¾⅐-⅞])/;
/** "1 3/7", whose space parts no thousands. */
const MIXED_NUMBER = /^(\d{1,3}) ([1-9]\d?\/\d{1,3}|1\d\d\/168)(?![\d.,/])/;
const MULTIPLES = new Map(
  Object.entries({ doz: 12, dozen: 12, hundred: 100, thousand: 1e3, lakh: 1e5, million: 1e6 }),
);

const asSum = (_: string, whole: string, part: string): string =>
  `(${whole || 0}+${part.normalize('NFKD').replace('⁄', '/')})`;

function parse(text: string, field: FieldLimits, { decimal }: ReadingOptions): Reading {
  const start = numbers.withoutExponents(patterns.foldSigns(text.slice(0, LONGEST + 1)));
  const line = oneLine(start).replace(MIXED_NUMBER, asSum).replace(FRACTION, asSum);
  const inDigits = /\d/.test(line) ? line : numberWords.withNumberWordsAsDigits(line);
  const [, figure = '', unit = ''] = TYPED.exec(inDigits.replace(SPOKEN, '')) ?? [];
  const readNumber = (numeral: string): number | null => numbers.parseNumber(numeral, decimal);
  const stated = readNumber(figure);
  const count = stated ?? arithmetic.evaluate(figure, readNumber);
  if (count === null || Math.max(line.length, text.length) > LONGEST) {
    return refusal(text, 'is not a quantity. Write one like 4, 340 m² or 12 months.');
  }
  const [word = '', ...others] = unit.split(' ');
  const multiple = MULTIPLES.get(word.toLowerCase().replace(/[s.]$/, ''));
  const scaled = arithmetic.tidy(count * (multiple ?? 1));
  const rest = multiple ? others.join(' ') : unit;
  const quantity = { count: scaled, unit: rest.trim() };
  const guess = stated === null && { guess: `${text} is ${formatQuantity(quantity)}.` };
  return outOfBounds(text, scaled, field) ?? { value: quantityValue(quantity), ...guess };
}

export const quantity: FieldKind = {
  parse,
  rank: (text) => quantityOf(text)?.count ?? null,
  isProse: false,
  rollsUp: false,
  stored: 'numerals',
  fromPlain: plainNumber,
  fromExactText: (text) => (quantityOf(text) ? text : undefined),
  wordsWanted: () => 'a number with its unit',
  inProse: 'words',
  input: 'line',
  example: '4, 340 m² or 12 months',
  width: 110,
};
