import { oneLine } from '../common/text';
import { dateReadings } from '../text/dates';
import { durationInDays } from '../text/durations';
import { type Decimal, parseNumber } from '../text/numbers';
import { foldSigns, lexicon, withoutAccents } from '../text/patterns';
import { readPrice } from '../text/price';

interface ValueField {
  readonly type:
    | 'text'
    | 'textarea'
    | 'number'
    | 'money'
    | 'duration'
    | 'date'
    | 'datetime'
    | 'select'
    | 'checkbox';
  readonly options?: readonly string[];
  readonly min?: number;
  readonly max?: number;
}

interface ValueOptions {
  /** The currency of an amount that names none. */
  readonly currency: string;
  readonly decimal?: Decimal;
  readonly dayFirst?: boolean;
}

export type Value = string | number | boolean | { amount: number; currency: string; per?: string };
export type Reading = { value: Value } | { problem: string };

const QUOTE_LENGTH = 40;
const TIME = /(?<![\d:])(\d\d?)(?::(\d\d)(?::\d\d(?:\.\d+)?)?(?: ?([ap])\.?m\b)?| ?([ap])\.?m\b)/i;

const ANSWERS = lexicon([
  [true, 'yes y true 1 x on done checked ✓ ✔ ☑ ✅ ja wahr oui vrai si sim verdadero да はい 是'],
  [false, 'no n false 0 off unchecked - ✗ ✘ ☐ ❌ nein falsch non faux nao nee falso нет いいえ 否'],
]);

function problem(text: string, cause: string): Reading {
  const shown = text.length > QUOTE_LENGTH ? `${text.slice(0, QUOTE_LENGTH)}…` : text;
  return { problem: `"${shown}" ${cause}` };
}

function outOfBounds(text: string, value: number, { min, max }: ValueField): Reading | null {
  if (min !== undefined && value < min) return problem(text, `is below the minimum of ${min}.`);
  if (max !== undefined && value > max) return problem(text, `is above the maximum of ${max}.`);
  return null;
}

function readNumber(text: string, field: ValueField, { decimal }: ValueOptions): Reading {
  const value = parseNumber(text, decimal);
  if (value === null) return problem(text, 'is not a number.');
  return outOfBounds(text, value, field) ?? { value };
}

function readMoney(text: string, field: ValueField, { currency, decimal }: ValueOptions): Reading {
  const read = readPrice(text, { defaultCurrency: currency, decimal });
  if (!read) return problem(text, 'is not an amount. Write one like 1,200, €950 or $10/mo.');
  if (read.isRange) return problem(text, 'is a range. Give one amount.');
  const value = { ...read.price, currency: read.price.currency ?? currency };
  return outOfBounds(text, value.amount, field) ?? { value };
}

function readDuration(text: string): Reading {
  if (durationInDays(text) !== null) return { value: oneLine(text) };
  if (parseNumber(text) !== null) return problem(text, 'has no unit. Add days, weeks or months.');
  return problem(text, 'is not a duration. Write one like 6 weeks or 3–4 months.');
}

function readDate(text: string, { dayFirst }: ValueOptions): Reading {
  const [day, other] = dateReadings(text, dayFirst);
  if (!day) return problem(text, 'is not a day in the calendar. Write one like 2027-03-31.');
  return other ? problem(text, `is ambiguous: it could be ${day} or ${other}.`) : { value: day };
}

/** YYYY-MM-DDTHH:mm on the clock it was written in, or the date alone when no time is given. */
function readDateTime(text: string, options: ValueOptions): Reading {
  const date = readDate(text, options);
  const time = TIME.exec(foldSigns(text).replaceAll('\u00a0', ' '));
  if ('problem' in date || !time) return date;
  const [, hours, minutes = '00'] = time;
  const half = (time[3] ?? time[4])?.toLowerCase();
  const afternoon = half === 'p' ? 12 : 0;
  const hour = half ? (Number(hours) % 12) + afternoon : Number(hours);
  if (Number(hours) > 23 || Number(minutes) > 59) return problem(text, 'has no valid time of day.');
  return { value: `${date.value}T${String(hour).padStart(2, '0')}:${minutes}` };
}

function choiceWords(text: string): string[] {
  return withoutAccents(text.toLowerCase()).match(/[\p{L}\p{N}]+/gu) ?? [];
}

const NEGATIONS = new Set(['no', 'not', 'non', 'never']);

function matchChoice(text: string, choices: readonly string[]): string | undefined {
  const given = choiceWords(text);
  const key = given.join('');
  const negated = given.some((word) => NEGATIONS.has(word));
  const looserAndLooser: ((choice: string) => boolean)[] = [
    (choice) => choice === text,
    (choice) => choice.toLowerCase() === text.toLowerCase(),
    (choice) => key !== '' && choiceWords(choice).join('') === key,
    (choice) => key.length >= 3 && !negated && choiceWords(choice).join('').startsWith(key),
    (choice) => !negated && ` ${given.join(' ')} `.includes(` ${choiceWords(choice).join(' ')} `),
  ];
  for (const matches of looserAndLooser) {
    const [choice, another] = choices.filter(matches);
    if (choice !== undefined) return another === undefined ? choice : undefined;
  }
  return undefined;
}

function readChoice(text: string, choices: readonly string[] = []): Reading {
  const value = choices.length > 0 ? matchChoice(text, choices) : text;
  return value === undefined ? problem(text, `is not one of: ${choices.join(', ')}.`) : { value };
}

function readCheckbox(text: string): Reading {
  const answer = withoutAccents(text.toLowerCase()).replace(/[[\]]|\ufe0f/g, '');
  const [opening = ''] = answer.split(/[,.;:!(]| [-–—] /, 1).map(oneLine);
  const value = oneLine(answer) === '' ? false : ANSWERS.get(/^\d/.test(answer) ? answer : opening);
  return value === undefined ? problem(text, 'is neither yes nor no.') : { value };
}

/** Turns typed, imported or researched text into a field's value. Blank text gives ''. */
export function readValue(text: string, field: ValueField, options: ValueOptions): Reading {
  const trimmed = text.trim();
  if (trimmed === '') return { value: field.type === 'checkbox' ? false : '' };
  switch (field.type) {
    case 'number':
      return readNumber(trimmed, field, options);
    case 'money':
      return readMoney(trimmed, field, options);
    case 'duration':
      return readDuration(trimmed);
    case 'date':
      return readDate(trimmed, options);
    case 'datetime':
      return readDateTime(trimmed, options);
    case 'select':
      return readChoice(trimmed, field.options);
    case 'checkbox':
      return readCheckbox(trimmed);
    default:
      return { value: trimmed };
  }
}
