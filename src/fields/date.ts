import defer * as dates from '../text/dates';
import type { FieldKind, FieldLimits, Reading, ReadingOptions } from './kind';
import { refusal } from './kind';

function parse(text: string, _: FieldLimits, { dayFirst }: ReadingOptions): Reading {
  const [day, other] = dates.dateReadings(text, dayFirst);
  if (!day) return refusal(text, 'is not a day in the calendar. Write one like 2027-03-31.');
  return other ? refusal(text, `is ambiguous: it could be ${day} or ${other}.`) : { value: day };
}

export const date: FieldKind = {
  parse,
  isProse: false,
  rollsUp: false,
  stored: 'date',
  fromPlain: (value) => /^\d{4}-\d\d-\d\d(?=T|$)/.exec(String(value))?.[0],
  wordsWanted: () => 'a date',
  inProse: 'date',
  input: 'day',
  example: 'YYYY-MM-DD',
  width: 110,
  offeredAs: 'Date',
};
