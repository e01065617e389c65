import { isCountable } from '../common/numbers';
import type { Decimal } from '../text/numbers';
import type { FieldValue } from './values';

/** What a field's definition adds to its type. */
export interface FieldLimits {
  readonly label?: string;
  readonly options?: readonly string[];
  readonly min?: number;
  readonly max?: number;
}

export interface ReadingOptions {
  /** The currency of an amount that names none. */
  readonly currency: string;
  readonly decimal?: Decimal;
  readonly dayFirst?: boolean;
  /** Given only for what a person says now. A file's "tomorrow" was some other day. */
  readonly today?: string;
}

/** `guess` is a sentence for the user, where the text left something open. */
export type Reading = { value: FieldValue; guess?: string } | { problem: string };
export type PlainValue = string | number | boolean;

/** For a type whose value is a record. Any field may hold one, since files bring what they like. */
export interface RecordShape<Value> {
  is(value: unknown): value is Value;
  format(value: Value): string;
  /** Without rounding or an ambiguous sign, so that it reads back. */
  exactText(value: Value): string;
  /** What a program that knows nothing of such records gets. */
  plain(value: Value): PlainValue;
  same(a: Value, b: Value): boolean;
}

/** Everything that depends on a field's type. */
export interface FieldKind {
  /** The text is trimmed, and not empty. */
  parse(text: string, field: FieldLimits, options: ReadingOptions): Reading;
  readonly record?: RecordShape<FieldValue>;
  /** Where a value that is text sorts, if not by its letters. */
  rank?(text: string, field: FieldLimits): number | null;
  /** Two wordings of it may agree, as two figures or choices cannot. */
  readonly isProse: boolean;
  /** Amounts show as totals on branches; numbers are summed when the user asks. */
  readonly rollsUp: 'amounts' | 'numbers' | false;

  /** How files hold it: as written, or in a notation that may have to be guessed for a column. */
  readonly stored: 'as-written' | 'numerals' | 'date' | 'words';
  /** The value that a JSON value or a typed cell stands for, where that takes no parsing. */
  fromPlain?(value: PlainValue, currency: string): FieldValue | undefined;
  /** Reads back its record's `exactText`. */
  fromExactText?(text: string): FieldValue | undefined;

  /** Tells a model which words of a sentence make a value. */
  wordsWanted(field: FieldLimits): string;
  /** What research looks for at those words. */
  readonly inProse:
    | 'price'
    | 'duration'
    | 'date'
    | 'time'
    | 'number'
    | 'yes-or-no'
    | 'words'
    | 'sentence';

  readonly input: 'line' | 'wrapping-line' | 'lines' | 'day' | 'tick';
  readonly example?: string;
  /** Of its column in the Table, in pixels. */
  readonly width: number;
  /** Its name where the user adds a column. Without one it is not offered there. */
  readonly offeredAs?: string;
}

const QUOTE_LENGTH = 40;

export function refusal(text: string, cause: string): { problem: string } {
  const shown = text.length > QUOTE_LENGTH ? `${text.slice(0, QUOTE_LENGTH)}…` : text;
  return { problem: `"${shown}" ${cause}` };
}

export function outOfBounds(
  text: string,
  value: number,
  { min, max }: FieldLimits,
): Reading | null {
  if (min !== undefined && value < min) return refusal(text, `is below the minimum of ${min}.`);
  if (max !== undefined && value > max) return refusal(text, `is above the maximum of ${max}.`);
  return null;
}

/** A number, or text that is one as programs write it. */
export function plainNumber(value: PlainValue): number | undefined {
  const isNumeral = typeof value === 'string' && /^-?\d{1,15}(\.\d+)?$/.test(value);
  const isNumber = typeof value === 'number' && isCountable(value);
  return isNumeral || isNumber ? Number(value) : undefined;
}
