import defer * as numbers from '../text/numbers';
import type { FieldKind, FieldLimits, Reading, ReadingOptions } from './kind';
import { outOfBounds, plainNumber, refusal } from './kind';

function parse(text: string, field: FieldLimits, { decimal }: ReadingOptions): Reading {
  const value = numbers.parseNumber(text, decimal);
  if (value === null) return refusal(text, 'is not a number.');
  return outOfBounds(text, value, field) ?? { value };
}

export const number: FieldKind = {
  parse,
  isProse: false,
  rollsUp: 'numbers',
  stored: 'numerals',
  fromPlain: plainNumber,
  wordsWanted: () => 'a number',
  inProse: 'number',
  input: 'line',
  width: 100,
  offeredAs: 'Number',
};
