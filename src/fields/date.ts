import defer * as calendar from '../text/calendar';
import defer * as dates from '../text/dates';
import defer * as typed from '../text/typed-day';
import type { FieldKind, FieldLimits, Reading, ReadingOptions } from './kind';
import { refusal } from './kind';

/** In such a field "March" is the month's last day, and in any other its first. */
const DEADLINE = /\b(?:due|deadline|end|finish|close|until|by)\b/i;

function parse(text: string, { label = '' }: FieldLimits, options: ReadingOptions): Reading {
  const written = dates.dateReadings(text, options.dayFirst);
  const meant = written.length === 0 && options.today ? typed.daysMeant(text, options.today) : [];
  const [day, other] = [
    ...written,
    ...meant.map(({ from, to }) => (DEADLINE.test(label) ? to : from)),
  ];
  if (!day) return refusal(text, 'is not a day in the calendar. Write one like 2027-03-31.');
  if (other) return refusal(text, `is ambiguous: it could be ${day} or ${other}.`);
  if (!meant[0]?.isGuess) return { value: day };
  return { value: day, guess: `“${text}” is read as ${calendar.dayInWords(day)}.` };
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
