import { capitalised } from '../common/text';
import { daysOfMonths, MONTH_NAMES, monthOf, yearOf } from './calendar';
import { COUNTING_WORDS, numberOf, ORDINAL_WORDS } from './counting';
import { findDates } from './dates';

export interface Period {
  /** Such as "Q4 2025". Reading it again gives the same period. */
  readonly label: string;
  /** The first and last days, as YYYY-MM-DD. */
  readonly from: string;
  readonly to: string;
}

type Found = Period & { readonly start: number; readonly end: number };

const LENGTHS: Partial<Record<string, number>> = { month: 1, quarter: 3, half: 6, year: 12 };
/** An earlier number is more likely part of a name, as in Kronenbourg 1664. */
const EARLIEST_DAY = '1990';

const ROLLING = new RegExp(
  `\\b(?:(?:last|past) (?<count>\\d{1,2}|${COUNTING_WORDS.join('|')}) |past )(?<unit>month|quarter|year)s?\\b`,
  'gi',
);
const RELATIVE = /\b(?<which>last|previous|this|current) (?<unit>month|quarter|half|year)\b/gi;
const PART = new RegExp(
  [
    String.raw`\b(?<letter>[QH])(?<digit>[1-4])(?: ['’]?(?<year>[0-4]\d))?\b`,
    String.raw`\b(?<ordinal>${ORDINAL_WORDS.slice(0, 4).join('|')}) (?<unit>quarter|half)\b`,
    String.raw`(?<=\b(?:in|since|during|from|between|to|and|last) )(?<month>${MONTH_NAMES.join('|')})\b`,
  ].join('|'),
  'gi',
);
const RANGE_WORD = /^\s*(?:to|through|until|and|[-–])\s*$/i;

const nameOf = (month: number): string =>
  `${capitalised(MONTH_NAMES[month % 12] ?? '')} ${yearOf(month)}`;

function labelOf(first: number, length: number): string {
  const nth = (first % 12) / length + 1;
  if (length === 1) return nameOf(first);
  if (length === 12 && nth === 1) return String(yearOf(first));
  if ((length === 3 || length === 6) && Number.isInteger(nth)) {
    return `${length === 3 ? 'Q' : 'H'}${nth} ${yearOf(first)}`;
  }
  return `${nameOf(first)} to ${nameOf(first + length - 1)}`;
}

function months(first: number, length: number): Period {
  const [from, to] = daysOfMonths(first, length);
  return { label: labelOf(first, length), from, to };
}

const spanning = (from: string, to: string): Period =>
  months(monthOf(from), monthOf(to) - monthOf(from) + 1);

/** The calendar year before this one. */
export function lastYear(today: string): Period {
  return months((yearOf(monthOf(today)) - 1) * 12, 12);
}

type Groups = Partial<Record<string, string>>;

function findAll(text: string, pattern: RegExp, read: (groups: Groups) => Period): Found[] {
  return [...text.matchAll(pattern)].map(({ 0: words, index, groups = {} }) => ({
    ...read(groups),
    start: index,
    end: index + words.length,
  }));
}

function datedPeriods(text: string, today: string): Found[] {
  const now = monthOf(today);
  const lengthOf = (unit = ''): number => LENGTHS[unit.toLowerCase()] ?? 1;
  const written = findDates(text, true)
    .filter(({ from }) => from >= EARLIEST_DAY && monthOf(from) <= now + 12)
    .map(({ from, to, start, end }) => ({ ...spanning(from, to), start, end }));
  const rolling = findAll(text, ROLLING, ({ count = '', unit }) => {
    const length = (numberOf(count) || 1) * lengthOf(unit);
    return months(now - length + 1, length);
  });
  const relative = findAll(text, RELATIVE, ({ which = '', unit }) => {
    const length = lengthOf(unit);
    const current = now - (now % length);
    return months(/last|previous/i.test(which) ? current - length : current, length);
  });
  return [...written, ...rolling, ...relative];
}

/** "Q4" or "March": in the year that the text gives elsewhere, else the latest that has begun. */
function partOfYear(groups: Groups, today: string, given?: Period): Period {
  const { letter, digit, year, ordinal = '', unit, month } = groups;
  const isHalf = /^h/i.test(letter ?? unit ?? '');
  const length = month ? 1 : (LENGTHS[isHalf ? 'half' : 'quarter'] ?? 1);
  const index = month ? MONTH_NAMES.indexOf(month.toLowerCase()) : numberOf(digit ?? ordinal) - 1;
  const offset = (index * length) % 12;
  if (year) return months((2000 + Number(year)) * 12 + offset, length);
  if (given) return months(yearOf(monthOf(given.from)) * 12 + offset, length);
  return months(yearOf(monthOf(today) - offset) * 12 + offset, length);
}

/** The first period in a text, and the words that belong to no period. */
function takePeriod(text: string, today: string): { period?: Period; rest: string } {
  const dated = datedPeriods(text, today);
  const parts = findAll(text, PART, (groups) => partOfYear(groups, today, dated[0])).filter(
    (part) => !dated.some(({ start, end }) => start < part.end && part.start < end),
  );
  const all = [...parts, ...dated].sort((a, b) => a.start - b.start);
  const rest = all.reduceRight(
    (left, { start, end }) => `${left.slice(0, start)} ${left.slice(end)}`,
    text,
  );
  // In "last year's Q4", the year only says which quarter.
  const [first, second] = parts.length > 0 ? all.filter(({ label }) => /\D/.test(label)) : all;
  if (!first) return { rest };
  const isRange =
    second && second.to > first.to && RANGE_WORD.test(text.slice(first.end, second.start));
  if (isRange) return { period: spanning(first.from, second.to), rest };
  const isOpen = /\bsince $/i.test(text.slice(0, first.start)) && first.to < today;
  return { period: spanning(first.from, isOpen ? today : first.to), rest };
}

/** For a setting, or a suggestion. Other words around it may change its meaning. */
export function firstPeriodIn(text: string, today: string): Period | undefined {
  return takePeriod(text, today).period;
}

const JOINING_WORDS =
  /\b(?:in|during|over|for|the|of|since|between|from|to|through|until|and|s)\b/gi;

/** Only if every word is understood: "Christmas 2025" is not the year 2025. */
export function readPeriod(words: string, today: string): Period | undefined {
  const { period, rest } = takePeriod(`in ${words.trim()}`, today);
  const isWhole = !/[\p{L}\p{N}]/u.test(rest.replace(JOINING_WORDS, ''));
  return isWhole ? period : undefined;
}

const MONTH_OR_DAY = /^\d{4}-(?:0[1-9]|1[0-2])(?:-\d\d)?$/;

/** From two months as YYYY-MM, if they make a period that a question could be about. */
export function periodBetween(first: string, last: string, today: string): Period | undefined {
  if (!MONTH_OR_DAY.test(first) || !MONTH_OR_DAY.test(last)) return undefined;
  const isPossible = first >= EARLIEST_DAY && monthOf(last) <= monthOf(today) + 12;
  return isPossible && monthOf(first) <= monthOf(last) ? spanning(first, last) : undefined;
}

const YEAR =
  /(?<!\d)(?<long>(?:19|20)\d\d)(?!\d)|(?:\b(?:[QH][1-4] |FY ?)|(?<!\w)['’])(?<short>\d\d)\b/gi;

/** The years that a text names, in its order: "2025", "Q3 25", "FY25" or "summer '25". */
export function yearsIn(text: string, today: string): number[] {
  const years = [...text.matchAll(YEAR)].map(({ groups }) =>
    Number(groups?.long ?? `20${groups?.short}`),
  );
  const isPossible = (year: number): boolean =>
    year >= Number(EARLIEST_DAY) && year <= yearOf(monthOf(today)) + 1;
  return [...new Set(years)].filter(isPossible);
}

export function touchesYear({ from, to }: Period, year: number): boolean {
  return yearOf(monthOf(from)) <= year && year <= yearOf(monthOf(to));
}

/** The same months, beginning in another year. */
export function movedTo({ from, to }: Period, year: number): Period {
  return months(year * 12 + (monthOf(from) % 12), monthOf(to) - monthOf(from) + 1);
}
