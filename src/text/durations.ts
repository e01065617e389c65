import { sumOf } from '../common/numbers';
import { remembered } from '../common/remembered';
import { counted, oneLine } from '../common/text';
import { findAmounts } from './amounts';
import { withNumberWordsAsDigits } from './number-words';
import { anyOf, foldSigns, matchAt, words } from './patterns';
import { TIME_UNITS } from './unit-names';

export const DAYS_IN = { min: 1 / 1440, hr: 1 / 24, day: 1, wk: 7, mo: 30, qtr: 91, yr: 365 };
export type TimeUnit = keyof typeof DAYS_IN;

export type Clock = 'working' | 'elapsed';

export interface DurationPart {
  readonly value: number;
  readonly unit: TimeUnit;
}

/** Each end is a sum, as in "1 week 2 days". Without a range, the two ends are the same. */
export interface WrittenDuration {
  readonly low: readonly DurationPart[];
  readonly high: readonly DurationPart[];
  readonly likely?: readonly DurationPart[];
  /** Where the text says which time it counts. */
  readonly clock?: Clock;
  /** Of a sum, what each of its terms says of that. */
  readonly termClocks?: readonly (Clock | undefined)[];
  /** The text holds times or arithmetic that this leaves out. */
  readonly isPartial?: boolean;
}

/** No duration takes more words, and reading more would take seconds. */
const LONGEST = 1000;
const QUALIFIERS = anyOf(words('business working work calendar elapsed full'));
const UNIT = new RegExp(`\\+?[\\s-]?(?:${QUALIFIERS} ?)?(${anyOf(TIME_UNITS.keys())})`, 'iy');
const ISO_DURATION =
  /^P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:\d+S)?)?$/;
const ISO_UNITS: readonly TimeUnit[] = ['yr', 'mo', 'wk', 'day', 'hr', 'min'];
const CONTINUES = /^,? ?(?:& |and |und |et |y |e )?$/;
const RANGE_SIGN =
  /^ ?(?:[-–—~〜]|(?:up )?to|through|bis|à|a|and|und|et|y|or) ?(?:(?:about|around|roughly) )?$/;
const RANGE_AFTER_UNIT = /^ ?(?:[-–—~]|to) ?$/;

/** What follows a unit, or is part of its word, to say that only working days count. */
const WORKING_AFTER =
  /^(?:werk|arbeits|営業)|^\S+ (?:ouvr|h[áa]bil|labora[bl]|[úu]t(?:il|eis)|lavorativ|robocz)/i;
/** Planners' shorthand: "3ed" and "2 ewks" are elapsed, "10wd" working and "10cd" calendar days. */
const ELAPSED_SHORTHAND = /(?<=\d) ?e(?=(?:mins?|h|hrs?|d|days?|w|wks?|weeks?|mo|mons?)\b)/gi;
const DAY_SHORTHAND = /(?<=\d) ?([wc])d\b/gi;

const NUMBER = String.raw`\d+(?:\.\d+)?`;
const THREE_POINTS = new RegExp(`^(${NUMBER}) ?([-–/]) ?(${NUMBER}) ?\\2 ?(${NUMBER})(?![\\d.])`);
const LIKELY_AFTER = /[,;(]? ?\(?(?:most )?(?:likely|usually|typically):? (?=\d)/i;
const RANGE_IN_BRACKETS = new RegExp(` ?\\((${NUMBER}[^()]*(?:[-–—]|to) ?${NUMBER}[^()]*)\\)$`);

/** Smartsheet's elapsed time: "e7d". */
const ELAPSED_PREFIX = new RegExp(`\\be(${NUMBER}) ?(?=[a-z])`, 'gi');
/** Before a plural, "3/4 days" may well be three or four. */
const FRACTION =
  /(?<![\d/.])(?:(\d+)[ -])?([1-7])[/⁄]([2348])(?![\d/.])(?: of)?(?: an?\b)?(?= ?(\p{L}*))/gu;
const A_FORTNIGHT = /(?<!(?:half|of|\d) )\ba (?=fortnight)/gi;
const FORTNIGHTS = new RegExp(
  `(?<![\\d.,])((?:${NUMBER} ?(?:[-–—~/]|to|or|and) ?){0,2}${NUMBER}) fortnights?\\b`,
  'gi',
);
const BETWEEN_TIMES =
  /\b(?:between|zwischen|entre) (\d[\d.]*(?: \p{L}+){1,2}) (?:and|und|et|y) /giu;
const FRACTION_SIGN = /(\d?) ?([¼½¾])/g;
/** Neither the sign of "8+ weeks" nor that of "+/- 2 days". */
const PLUS = /(?<!\d)\+(?! ?\/? ?-)|\+(?= ?\d)|(?<!\d[ -])\bplus\b(?! or\b)|\bfollowed by\b/i;
const BARE_TERM = new RegExp(`^${NUMBER}(?: ?[-–] ?${NUMBER})?$`);
const FACTOR = new RegExp(
  `^(${NUMBER}) ?[x×*] ?(?=\\d)|(?<=\\p{L})(?: x| ?[×*]) ?(${NUMBER})$`,
  'iu',
);
const ARITHMETIC = /(?:(?<![a-z])x|[×*±]) ?\d|\d ?[x×](?![a-z])|\d times\b|\btwice\b/i;
const TIME_IN_WORDS =
  /\b(?:an?|another|few|several|some|couple(?: of)?|extra) (?:hour|day|week|month|year)s?\b/i;
/** What goes on with a number that has no known unit, as "2d 30m" does. */
const RUNS_ON = /^ ?(?:[-–/&]|and|or|to|less|minus)? ?\d/;

/** The unit of time that follows a number, and where it ends. */
export function timeUnitAt(text: string, offset: number): { unit: string; end: number } | null {
  const [whole = '', word = ''] = matchAt(UNIT, text, offset) ?? [];
  const unit = TIME_UNITS.get(word.toLowerCase());
  return unit ? { unit, end: offset + whole.length } : null;
}

const daysOfParts = (parts: readonly DurationPart[]): number =>
  sumOf(parts, ({ value, unit }) => value * DAYS_IN[unit]);

function readIso(text: string): WrittenDuration | null {
  const found = /\d/.test(text) ? ISO_DURATION.exec(text) : null;
  if (!found) return null;
  const parts = ISO_UNITS.map((unit, index) => ({ unit, value: Number(found[index + 1] ?? 0) }));
  return { low: parts, high: parts };
}

/** `rest` begins right after a number. */
function clockOf(rest: string): WrittenDuration['clock'] {
  const unit = rest.replace(/^\+?[\s-]?/, '');
  if (/^(?:calendar|elapsed)|^\S+ \(?elapsed/i.test(unit)) return 'elapsed';
  return /^(?:business|work)/i.test(unit) || WORKING_AFTER.test(unit) ? 'working' : undefined;
}

/** "52 weeks (12 months)" says one thing twice. */
function restates(gap: string, part: DurationPart, said: readonly DurationPart[]): boolean {
  return /^ ?\(\D*$/.test(gap) && Math.abs(daysOfParts([part]) / daysOfParts(said) - 1) < 0.1;
}

/** One length, or a range of two. */
function readSpan(text: string): WrittenDuration | null {
  let low: DurationPart[] | undefined;
  let high: DurationPart[] = [];
  let clock: WrittenDuration['clock'];
  let bare: { value: number; end: number } | undefined;
  let end = 0;
  let isPartial = ARITHMETIC.test(text) || TIME_IN_WORDS.test(text);
  for (const { numeral, value, mark } of findAmounts(text, { decimal: '.' })) {
    const found = mark ? null : timeUnitAt(text, numeral.end);
    if (!found) {
      bare = { value, end: numeral.end };
      continue;
    }
    const part = { value, unit: found.unit as TimeUnit };
    const last = high.at(-1);
    const gap = text.slice(end, numeral.start);
    // In "2 weeks, 3 days express" the second time is another's.
    const isListed = gap.trim() === ',' && /^ ?\(?\p{L}/u.test(text.slice(found.end));
    const goesOn = CONTINUES.test(gap) && !isListed;
    if (!last) {
      const opensRange = bare && RANGE_SIGN.test(text.slice(bare.end, numeral.start));
      if (bare && opensRange && bare.value < value) low = [{ ...part, value: bare.value }];
      else if (bare && opensRange && bare.value > value) isPartial = true;
      high = [part];
    } else if (RANGE_AFTER_UNIT.test(gap)) {
      isPartial ||= low !== undefined;
      low ??= high;
      high = [part];
    } else if (DAYS_IN[part.unit] < DAYS_IN[last.unit] && goesOn) high.push(part);
    else if (restates(gap, part, high)) continue;
    else {
      isPartial = true;
      break;
    }
    clock ??= clockOf(text.slice(numeral.end));
    end = found.end;
  }
  if (high.length === 0) return null;
  // A range that falls, as "2 weeks - 3 days", may be a subtraction.
  isPartial ||= RUNS_ON.test(text.slice(end)) || daysOfParts(low ?? high) > daysOfParts(high);
  return { low: low ?? high, high, clock, isPartial };
}

/** A part that has no unit of its own takes that of the other. */
function readBeside(text: string, other: WrittenDuration): WrittenDuration | null {
  return readSpan(text) ?? readSpan(`${text.replace(/\)$/, '')} ${other.high[0]?.unit}`);
}

/** "2/3/6 weeks", "2–6 weeks, likely 3" and "3 weeks (2–6)". */
function readThreePoints(text: string): WrittenDuration | null {
  const points = THREE_POINTS.exec(text);
  if (points) {
    const rest = text.slice(points[0].length);
    const range = readSpan(`${points[1]}–${points[4]}${rest}`);
    return range && { ...range, likely: readSpan(`${points[3]}${rest}`)?.high };
  }
  const [before = '', after] = text.split(LIKELY_AFTER);
  const range = after === undefined ? null : readSpan(before);
  if (after && range && range.low !== range.high) {
    const likely = readBeside(after, range);
    if (!likely || likely.low !== likely.high) return { ...range, isPartial: true };
    return { ...range, likely: likely.high, isPartial: range.isPartial || likely.isPartial };
  }
  const brackets = RANGE_IN_BRACKETS.exec(text);
  const likely = brackets && readSpan(text.slice(0, brackets.index));
  if (!likely || likely.low !== likely.high) return null;
  const around = readBeside(brackets[1] ?? '', likely);
  const days = daysOfParts(likely.high);
  if (!around || daysOfParts(around.low) > days || daysOfParts(around.high) < days) return null;
  const isPartial = likely.isPartial || around.isPartial;
  return { ...around, likely: likely.high, clock: likely.clock ?? around.clock, isPartial };
}

/** A length, or so many times one: "2 x 3 days". */
function readTerm(text: string): WrittenDuration | null {
  const [, before, after] = FACTOR.exec(text) ?? [];
  const factor = Number(before ?? after ?? 1);
  const rest = text.replace(FACTOR, '');
  const term = readThreePoints(rest) ?? readSpan(rest);
  if (!term || factor === 1) return term;
  const times = (parts: readonly DurationPart[]): DurationPart[] =>
    parts.map(({ value, unit }) => ({ value: value * factor, unit }));
  const { low, high, likely } = term;
  return { ...term, low: times(low), high: times(high), likely: likely && times(likely) };
}

const hasOpenBracket = (text: string): boolean => text.split('(').length !== text.split(')').length;

/** "8 weeks + 2 weeks shipping". Terms are added only where each of them is plain. */
function readSum(text: string): WrittenDuration | null {
  const texts = text
    .split(PLUS)
    .map((term) => withNumberWordsAsDigits(term.trim()))
    .filter((term) => /\d/.test(term) || TIME_IN_WORDS.test(term));
  if (texts.length < 2) return readTerm(text);
  const last = readTerm(texts.at(-1) ?? '');
  const terms = texts.flatMap(
    (term) => (last && BARE_TERM.test(term) ? readBeside(term, last) : readTerm(term)) ?? [],
  );
  const isPlain = terms.length === texts.length && !terms.some(({ isPartial }) => isPartial);
  if (!isPlain || texts.some(hasOpenBracket)) {
    const first = readTerm(text);
    return first && { ...first, isPartial: true };
  }
  const termClocks = terms.map(({ clock }) => clock);
  const hasLikely = terms.some(({ likely }) => likely);
  return {
    low: terms.flatMap(({ low }) => low),
    high: terms.flatMap(({ high }) => high),
    likely: hasLikely ? terms.flatMap(({ likely, high }) => likely ?? high) : undefined,
    clock: termClocks.find(Boolean),
    termClocks,
  };
}

/** "1/2 day", "1½ weeks", "half a day" and "2 and a half weeks", as decimals. */
function withoutFractions(text: string): string {
  return text
    .replace(/\bhalf(?: an?)?[ -](?=hour|day|week|fortnight|month|year)/gi, '0.5 ')
    .replace(/(\d+) and a (?:half|0\.5)/gi, '$1.5')
    .replace(/(\d+)( \p{L}+) and a half\b/giu, '$1.5$2')
    .replace(FRACTION, (all, whole, above, below, unit) => {
      const isFraction = above < below && (whole || !/s$/i.test(unit));
      return isFraction ? String(Number((Number(whole ?? 0) + above / below).toFixed(6))) : all;
    });
}

const asDecimal = (_: string, whole: string, sign: string): string =>
  `${whole || ' 0'}.${25 * ('¼½¾'.indexOf(sign) + 1)}`;

const asWeeks = (_: string, counts: string): string =>
  `${counts.replace(/[\d.]+/g, (count) => String(2 * Number(count)))} weeks`;

function inFull(text: string): string {
  return withoutFractions(withNumberWordsAsDigits(text).replace(A_FORTNIGHT, '1 '))
    .replace(BETWEEN_TIMES, '$1 to ')
    .replace(FORTNIGHTS, asWeeks)
    .replace(ELAPSED_PREFIX, '$1 elapsed ')
    .replace(ELAPSED_SHORTHAND, ' elapsed ')
    .replace(DAY_SHORTHAND, (_, kind) => (/w/i.test(kind) ? ' working days' : ' calendar days'))
    .replace(/(?<=\d ?|elapsed )mons?\b/gi, 'months');
}

/** "3 days" or "3–5 days". Most texts are such, and compiling the other patterns would delay a first paint. */
function readPlain(text: string): WrittenDuration | null {
  const [, from, to, word = ''] =
    /^(?:(\d{1,3})[-–])?(\d{1,6}) (hours?|days?|weeks?)$/.exec(text) ?? [];
  if (!to || Number(from) >= Number(to)) return null;
  const partsOf = (digits: string): DurationPart[] => [
    { value: Number(digits), unit: TIME_UNITS.get(word) as TimeUnit },
  ];
  const high = partsOf(to);
  return { low: from ? partsOf(from) : high, high };
}

export const readDuration: (text: string) => WrittenDuration | null = remembered((text) => {
  if (text.length > LONGEST) return null;
  const plain = readPlain(text);
  if (plain) return plain;
  const folded = oneLine(foldSigns(text.replace(FRACTION_SIGN, asDecimal)));
  const written = readIso(folded) ?? readSum(inFull(folded));
  return written && Number.isFinite(daysOfParts(written.high)) ? written : null;
});

const UNIT_WORDS: Record<TimeUnit, string> = {
  min: 'minute',
  hr: 'hour',
  day: 'day',
  wk: 'week',
  mo: 'month',
  qtr: 'quarter',
  yr: 'year',
};

/** "5 days", or `undefined` for a unit that is none of time. */
export function inTimeWords(count: number, unit: string): string | undefined {
  return Object.hasOwn(UNIT_WORDS, unit) ? counted(count, UNIT_WORDS[unit as TimeUnit]) : undefined;
}

/**
 * Where a text says more than is counted, the rest of a sentence about it: "counts as 2 weeks…".
 * `usually` is the clock of a term that names none, if that is known.
 */
export function doubtAbout(written: WrittenDuration, usually?: Clock): string | undefined {
  const { low, high, likely, clock, termClocks = [], isPartial } = written;
  const isMixed = new Set(termClocks.flatMap((each) => each ?? usually ?? [])).size > 1;
  if (!isPartial && !isMixed) return undefined;
  const parts = likely ?? (daysOfParts(low) > daysOfParts(high) ? low : high);
  const length = parts
    .map(({ value, unit }) => counted(value, `${clock ? `${clock} ` : ''}${UNIT_WORDS[unit]}`))
    .join(' + ');
  return isMixed
    ? `counts as ${length}, since one length cannot mix working and elapsed time.`
    : `counts as ${length}, and the rest of it does not. Write one time, or a sum with +.`;
}

/** A length in days to sort by. A range counts as its likely value, or else as its long end. */
export function durationInDays(text: string): number | null {
  const written = readDuration(text);
  return written && daysOfParts(written.likely ?? written.high);
}
