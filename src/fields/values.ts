import { chance } from './chance';
import { checkbox } from './checkbox';
import { date } from './date';
import { datetime } from './datetime';
import { duration } from './duration';
import type {
  FieldKind,
  FieldLimits,
  PlainValue,
  Reading,
  ReadingOptions,
  RecordShape,
} from './kind';
import type { Money } from './money';
import { besideCurrency, isMoney, money, price } from './money';
import { number } from './number';
import { asFraction, quantity } from './quantity';
import { select } from './select';
import { text } from './text';
import { textarea } from './textarea';

/** By the `type` in a field's definition, in the order in which they are offered. */
export const FIELD_KINDS = {
  select,
  text,
  textarea,
  money,
  price,
  number,
  quantity,
  chance,
  duration,
  date,
  datetime,
  checkbox,
} as const;

export type FieldType = keyof typeof FIELD_KINDS;
export const FIELD_TYPES = Object.keys(FIELD_KINDS) as FieldType[];

/** Dates are YYYY-MM-DD strings; durations and choices are text. */
export type FieldValue = PlainValue | Money;

export const kindOf = ({ type }: { readonly type: FieldType }): FieldKind => FIELD_KINDS[type];

/** What a column that the user adds can hold. */
export const OFFERED_TYPES: readonly { value: FieldType; label: string }[] = FIELD_TYPES.flatMap(
  (type) => {
    const label = FIELD_KINDS[type].offeredAs;
    return label ? { value: type, label } : [];
  },
);

const RECORD_TYPES = FIELD_TYPES.filter((type) => FIELD_KINDS[type].record);

/** The type that suits a value for which there is no definition. */
export function typeOfValue(value: FieldValue): FieldType {
  const ofRecord = RECORD_TYPES.find((type) => FIELD_KINDS[type].record?.is(value));
  if (ofRecord || typeof value === 'string') return ofRecord ?? 'textarea';
  return typeof value === 'number' ? 'number' : 'checkbox';
}

function shapeOf(value: FieldValue | undefined): RecordShape<FieldValue> | undefined {
  return typeof value === 'object' ? FIELD_KINDS[typeOfValue(value)].record : undefined;
}

/** Turns typed, imported or researched text into a field's value. Blank text gives '', or no tick. */
export function readValue(
  written: string,
  field: FieldLimits & { readonly type: FieldType },
  options: ReadingOptions,
): Reading {
  const kind = kindOf(field);
  if (written.trim() === '') return { value: kind.input === 'tick' ? false : '' };
  return kind.parse(written.trim(), field, options);
}

export function formatValue(value: FieldValue | undefined): string {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  return value === undefined ? '' : (shapeOf(value)?.format(value) ?? String(value));
}

/** For people who read a plan in `currency`: no other passes for it, and a third is "1/3". */
export function shownValueIn(value: FieldValue | undefined, currency: string): string {
  if (isMoney(value)) return besideCurrency(formatValue(value), currency);
  return (typeof value === 'string' && asFraction(value)) || formatValue(value);
}

/** For files, where it must read back: "1250.5 EUR/mo". */
export function valueText(value: FieldValue): string {
  return shapeOf(value)?.exactText(value) ?? formatValue(value);
}

/** For typing in again. A fourth decimal tells 1.125 from a thousand and more. */
export const amountText = (value: FieldValue): string =>
  valueText(value).replace(/\.\d{3}(?!\d)/g, '$&0');

export function plainValue(value: FieldValue): PlainValue {
  return shapeOf(value)?.plain(value) ?? (value as PlainValue);
}

/** 0 is a value, and so is an amount of 0. */
export function isBlank(value: FieldValue | undefined): boolean {
  return typeof value === 'string' ? value.trim() === '' : value === undefined;
}

export function sameValue(a: FieldValue | undefined, b: FieldValue | undefined): boolean {
  const shape = shapeOf(a);
  return shape?.is(a) && shape.is(b) ? shape.same(a, b) : a === b;
}
