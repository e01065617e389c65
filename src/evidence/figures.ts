import { type Amount, findAmounts } from '../text/amounts';
import { MONTHS } from '../text/calendar';
import { type CurrencyMark, markBefore } from '../text/currencies';
import { type FoundDate, findDates } from '../text/dates';
import { timeUnitAt } from '../text/durations';
import { withNumberWordsAsDigits } from '../text/number-words';
import { findNumerals } from '../text/numbers';
import { anyOf, foldSigns, matchAt } from '../text/patterns';
import { MEASURES } from '../text/unit-names';
import { periodsMentioned, splitRate } from '../text/units';
import { withoutLinks } from './links';
import { plainText, type Range } from './markdown';

/**
 * A figure stands as a statement if the support `gives` any of the keys that it `needs`.
 * A key is a value with whatever is stated about it, such as "3900 EUR" or "14 day".
 */
interface Figure extends Range {
  readonly needs: readonly string[];
  readonly gives: readonly string[];
}

const MODEL_LETTERS = '(?:[a-zA-Z]{1,20}|[A-Z][A-Za-z]{0,20}-)';
const MODEL_NUMBER = String.raw`\d[a-zA-Z\d]{0,30}(?:[.-]\d[a-zA-Z\d]{0,9}){0,4}`;
const VERSION = String.raw`(?<![\d.])\d{1,3}\.\d\d?(?:\.\d{1,4}){1,3}(?![.\d]\d)`;
const NAME = new RegExp(String.raw`(?<![a-z\d])${MODEL_LETTERS}${MODEL_NUMBER}|${VERSION}`, 'g');
/** Everyday terms whose digits measure nothing. */
const TERMS = /\b(?:[BD]2[BC]|P2P|[23]D|CO2e?|2FA|24\/7)\b/g;
const WORD_BEFORE = /(?<=\b([a-z]{1,20})[ -])/iy;
const LETTERS_AFTER = /[a-z\d]{0,20}/iy;
const MEASURE = new RegExp(`\\+?[\\s-]?(${anyOf(MEASURES.keys())})`, 'iy');
const MONTH_NAME = `(${anyOf(MONTHS.keys())})`;
const MONTH_BEFORE = new RegExp(`(?<=${MONTH_NAME}\\.? )`, 'iy');
const MONTH_AFTER = new RegExp(`(?:st|nd|rd|th|\\.)? (?:of |de )?${MONTH_NAME}`, 'iy');
const HEADER_END = /(?<=(\)?: ))/y;
const PEOPLE = /\b(?:seat|member|person|licence|editor|agent|employee)\b/;
const SAME_LENGTH = new Map<string, [number, string]>([
  ['wk', [7, 'day']],
  ['yr', [12, 'mo']],
]);
/** Up to here a number word without a unit is prose ("one of the two"), not a figure. */
const LARGEST_PROSE_NUMBER = 12;
const NEARBY = 60;

const nameKey = (name: string): string =>
  `name ${name.toLowerCase().replace(/[ -]|^v(?=\d+\.)/g, '')}`;

function dateFigure({ from, to, start, end, precision }: FoundDate): Figure {
  const [year, month] = from.split('-').map(Number);
  const firstMonth = (length: number): number => Math.floor(((month ?? 1) - 1) / length) * length;
  const wider = [
    `half ${year} ${firstMonth(6)}`,
    `quarter ${year} ${firstMonth(3)}`,
    `month ${year} ${month}`,
    `day ${to}`,
  ];
  const periods = wider.slice(0, wider.findIndex((key) => key.startsWith(precision)) + 1);
  const dayOfYear = precision === 'day' ? [`day ${month}/${Number(from.slice(8))}`] : [];
  return { start, end, needs: periods.slice(-1), gives: [...periods, ...dayOfYear, `${year}`] };
}

function moneyFigure(text: string, amount: Amount, mark: CurrencyMark): Figure {
  const { start, end, value, per = '' } = amount;
  const { counted, period } = splitRate(per.replace(PEOPLE, 'user'));
  const keys = (currencies: readonly string[], rates: string[]): string[] =>
    currencies.flatMap((currency) => rates.map((rate) => `${value} ${currency} ${rate}`));
  // "Monthly plans start at $10" states a period, though not beside the amount.
  const nearby = text.slice(Math.max(0, start - NEARBY), end + NEARBY);
  const implied = period ? [] : periodsMentioned(nearby);
  const periods = [period, ...implied];
  // In "from $6 to $8 a month" the rate may be the second amount's alone.
  const stated = [
    ...periods.map((each) => `${counted}/${each}`),
    ...(amount.opensRange ? ['/'] : []),
  ];
  const rates = periods.flatMap((each) =>
    each ? [`${counted}/${each}`, `/${each}`] : `${counted}/`,
  );
  // A bare $ in a statement will be read as the default, so CA$ must not pass for it.
  const meant = mark.family[0] === 'USD' ? [mark.currency] : mark.family;
  return {
    start,
    end,
    needs: keys(meant, stated),
    gives: [`${value}`, ...keys(mark.family, rates)],
  };
}

/** The keys of a value with the unit that follows a numeral, and where that unit ends. */
function measured(
  text: string,
  value: number,
  { numeral }: Amount,
): { keys: string[]; end: number } {
  const time = timeUnitAt(text, numeral.end);
  const [whole = '', word = ''] = matchAt(MEASURE, text, numeral.end) ?? [];
  const keys = word ? [`${value} ${MEASURES.get(word.toLowerCase())}`] : [];
  if (time) {
    const [times, unit] = SAME_LENGTH.get(time.unit) ?? [1, time.unit];
    keys.push(`${value * times} ${unit}`);
  }
  return { keys, end: time?.end ?? numeral.end + whole.length };
}

/** Other things that a number without a unit may be: part of a name, a day, or metres. */
function otherReadings(text: string, { start, end, value, numeral }: Amount): string[] {
  const readings: string[] = [];
  const word = matchAt(WORD_BEFORE, text, start)?.[1];
  const rest = matchAt(LETTERS_AFTER, text, end)?.[0] ?? '';
  if (word) readings.push(nameKey(word + text.slice(start, end) + rest));
  if (text[numeral.end - 1] === 'm') readings.push(`${value / numeral.scale} m`);
  return readings;
}

function dayOfMonth(text: string, { start, end, value }: Amount): string | undefined {
  const name = (matchAt(MONTH_AFTER, text, end) ?? matchAt(MONTH_BEFORE, text, start))?.[1];
  return name && value <= 31 ? `day ${MONTHS.get(name.toLowerCase())}/${value}` : undefined;
}

/** The currency of a table's cell may be in its header: "Price (USD): 900". */
function currencyOfHeader(text: string, start: number): CurrencyMark | null {
  const gap = matchAt(HEADER_END, text, start)?.[1];
  const mark = gap ? markBefore(text, start - gap.length, 0) : null;
  return mark?.doubtful ? null : mark;
}

function amountFigure(text: string, amount: Amount, next?: Amount): Figure {
  const { start, value } = amount;
  const mark = amount.mark ?? currencyOfHeader(text, start);
  if (mark && !mark.doubtful) return moneyFigure(text, amount, mark);
  const own = measured(text, value, amount);
  const { keys } =
    amount.opensRange && next && own.keys.length === 0 ? measured(text, value, next) : own;
  const others = otherReadings(text, amount);
  const day = dayOfMonth(text, amount);
  const money = mark ? moneyFigure(text, amount, mark).gives : [];
  // 2025年 is a year as well as a length of time.
  const isYear = text[amount.end] === '年' && value > 1000;
  const needs = keys.length > 0 && !isYear ? keys : [day ?? `${value}`, ...others];
  const gives = [`${value}`, ...needs, ...others, ...money];
  return { start, end: Math.max(own.end, amount.end), needs, gives };
}

function nameFigures(text: string): Figure[] {
  return [...text.matchAll(NAME)].flatMap(({ 0: name, index: start }) => {
    const mark = markBefore(text, start + name.search(/\d/), start);
    if (mark?.start === start && !mark.doubtful) return [];
    const keys = [nameKey(name)];
    return { start, end: start + name.length, needs: keys, gives: keys };
  });
}

/** Dates go first, then names; each is blanked so that its digits are not read again. */
function figuresOf(text: string): Figure[] {
  const characters = text.split('');
  const without = (figures: readonly Figure[]): string => {
    for (const { start, end } of figures) characters.fill('_', start, end);
    return characters.join('');
  };
  const dates = findDates(text)
    .filter(({ precision }) => precision !== 'year')
    .map(dateFigure);
  const names = nameFigures(without(dates));
  const rest = without(names);
  const amounts = findAmounts(rest).map((amount, index, all) =>
    amountFigure(rest, amount, all[index + 1]),
  );
  return [...dates, ...names, ...amounts].sort((a, b) => a.start - b.start);
}

function prepared(text: string): string {
  return foldSigns(
    text
      .split('\n')
      .map((line) => withoutLinks(plainText(line)).replace(TERMS, '_'))
      .join('\n'),
  );
}

/** The figures of a statement that the support does not hold, by value, currency and unit. */
export function unsupportedFigures(statement: string, support: string): string[] {
  const given = new Set(
    figuresOf(withNumberWordsAsDigits(prepared(support))).flatMap(({ gives }) => gives),
  );
  const written = prepared(statement);
  const inDigits = new Set(findNumerals(written).map(({ digits }) => digits));
  const text = withNumberWordsAsDigits(written);
  const figures = figuresOf(text);
  // An ambiguous date is two figures in one place, and either reading will do.
  const held = new Set(
    figures.filter(({ needs }) => needs.some((key) => given.has(key))).map(({ start }) => start),
  );
  const missing = figures
    .filter(({ start }) => !held.has(start))
    .map(({ start, end }) => text.slice(start, end));
  const isProse = (figure: string): boolean =>
    Number(figure) <= LARGEST_PROSE_NUMBER && !inDigits.has(figure);
  return [...new Set(missing)].filter((figure) => !isProse(figure));
}
