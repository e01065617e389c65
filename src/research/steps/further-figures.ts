// A sentence's other figures may change what its price or lead time comes to: freight, a minimum
// order, a date before which nothing ships. They are named to the user, and never worked in.
import { locateDurations, locatePrices } from '../../evidence/locate-figures';
import { overlaps, type Range } from '../../evidence/markdown';
import { cellStart, type Sentence } from '../../evidence/numbered';
import { withTerms } from '../../evidence/price-terms';
import { isMoney, type Money } from '../../fields/money';
import type { FieldValue } from '../../fields/values';
import { findAmounts } from '../../text/amounts';
import { MONTHS } from '../../text/calendar';
import { findDates } from '../../text/dates';
import { durationInDays } from '../../text/durations';
import { withNumberWordsAsDigits } from '../../text/number-words';
import { anyOf, foldSigns, matchAt } from '../../text/patterns';
import { findPrices } from '../../text/price';
import { FORMER, FORMER_AFTER } from '../../text/price-labels';
import { splitRate } from '../../text/units';
import type { FieldDefinition } from '../../tree/pattern';
import { clauseAt } from './terms';
import { ABOUT_DELIVERY, FORMERLY, OTHER_PERIOD } from './vocabulary';

/** A value in its place. */
export interface Stated {
  readonly sentence: Sentence;
  readonly marked: Range;
  readonly field: FieldDefinition;
  readonly value: FieldValue;
}

const ADDED = /(?:\+|\b(?:plus|zzgl\.?|extra|additional|further)) ?(?:an? )?$/i;
const SAVING = /\b(?:sav(?:e|es|ing)(?: of)?|free \w+ (?:\w+ ){0,3}(?:over|above)) $/i;
const MINIMUM = /\b(?:minimum|min\b|moq|at least|mindest)/i;
const COUNTED_THING = /[ -]?[\p{L}²³]+/uy;
const HIGHEST_TAX = 1.28;
const ROUNDING = 0.005;
const MOST_NAMED = 3;
/** Each figure is read against the whole sentence, so a list of hundreds would hold the page. */
const MOST_READ = 8;
/** Without its year, which `findDates` needs. */
const DAY_AWAITED = new RegExp(
  String.raw`(?<=\b(?:until|from|after|before|in|on|ab|bis) (?:early |late |mid-)?)(?:\d\d?(?:st|nd|rd|th|\.)? )?${anyOf(MONTHS.keys())}(?: \d\d?\b)?(?!,? \d)`,
  'gi',
);

const wordsAt = (text: string, { start, end }: Range): string => text.slice(start, end);

const clauseOf = (text: string, { start }: Range): string => wordsAt(text, clauseAt(text, start));

/** The same price in another currency, with or without tax, or for a number that the sentence gives. */
function restates(price: Money, other: Money, counts: readonly number[]): boolean {
  if (other.currency !== price.currency) return true;
  const [low, high] = [Math.min(price.amount, other.amount), Math.max(price.amount, other.amount)];
  if (price.tax !== other.tax && high <= low * HIGHEST_TAX) return true;
  const isYearOfMonths = [price.per, other.per].sort().join() === 'mo,yr';
  const factors = [...counts, ...(isYearOfMonths ? [12] : [])];
  return factors.some((factor) => Math.abs(high / factor - low) <= ROUNDING);
}

function otherPrices(text: string, marked: Range, price: Money): string[] {
  const options = { defaultCurrency: price.currency };
  const prices = findPrices(text, options);
  const numbers = findAmounts(foldSigns(withNumberWordsAsDigits(text)), options);
  const counts = numbers.flatMap(({ mark, value, per = '' }) =>
    mark ? (per.match(/\d+/g) ?? []).map(Number) : value,
  );
  const others = locatePrices(text, price.currency)
    .slice(0, MOST_READ)
    .filter((place, index, all) => {
      const found = prices.findLast((one) => overlaps(one, place));
      if (!found || overlaps(place, marked)) return false;
      const before = text.slice(all[index - 1]?.end ?? 0, place.start);
      if (ADDED.test(before)) return true;
      const isPast =
        FORMER.test(before) || FORMERLY.test(before) || FORMER_AFTER.test(text.slice(place.end));
      if (isPast || SAVING.test(before)) return false;
      return !restates(price, withTerms(found, text, place), counts);
    });
  return others.map((place) => wordsAt(text, place));
}

/** A size describes the thing, so only the least that can be ordered bears on the sum. */
function minimums(rest: string): string[] {
  if (!MINIMUM.test(rest)) return [];
  return findAmounts(rest)
    .slice(0, MOST_READ)
    .flatMap((amount) => {
      const { start, end, mark } = amount;
      const unit = matchAt(COUNTED_THING, rest, end)?.[0] ?? '';
      const clause = clauseOf(rest, amount);
      const isMinimum = !mark && MINIMUM.test(clause) && !ABOUT_DELIVERY.test(clause);
      return isMinimum ? rest.slice(start, end) + unit : [];
    });
}

function periods(rest: string, isMeant: (words: string, clause: string) => boolean): string[] {
  const places = locateDurations(rest)
    .slice(0, MOST_READ)
    .filter((place, index, all) => {
      const clause = clauseAt(rest, place.start);
      const start = Math.max(clause.start, all[index - 1]?.end ?? 0);
      const label = rest.slice(start, Math.min(clause.end, all[index + 1]?.start ?? rest.length));
      if (FORMERLY.test(rest.slice(start, place.start))) return false;
      return !OTHER_PERIOD.test(label) && isMeant(wordsAt(rest, place), wordsAt(rest, clause));
    });
  return places.map((place) => wordsAt(rest, place));
}

function daysAhead(rest: string, today: string): string[] {
  const dates = findDates(rest).filter(({ precision, to }) => precision !== 'year' && to > today);
  const yearless = rest.match(DAY_AWAITED)?.filter((words) => /\p{Lu}/u.test(words)) ?? [];
  return [...dates.map((date) => wordsAt(rest, date)), ...yearless];
}

/** A sentence without the value and without prices, whose rates are no lengths of time. */
function restOf(text: string, marked: Range): string {
  const characters = foldSigns(text).split('');
  for (const { start, end } of [marked, ...locatePrices(text)]) characters.fill('_', start, end);
  return withNumberWordsAsDigits(characters.join(''));
}

/** The figures of a price's or a lead time's sentence that the value does not account for. */
export function furtherFigures(
  { sentence, marked, field, value }: Stated,
  today: string,
): string[] {
  const offset = Math.min(cellStart(sentence), marked.start);
  const text = sentence.text.slice(offset);
  const own = { start: marked.start - offset, end: marked.end - offset };
  if (isMoney(value)) {
    const rest = restOf(text, own);
    const isByTime = splitRate(value.per ?? '').period !== '';
    const terms = isByTime ? periods(rest, (_, clause) => !ABOUT_DELIVERY.test(clause)) : [];
    return [...new Set([...otherPrices(text, own, value), ...minimums(rest), ...terms])];
  }
  if (field.key !== 'leadTime') return [];
  const rest = restOf(text, own);
  const days = durationInDays(String(value));
  const others = periods(rest, (words) => durationInDays(words) !== days);
  return [...new Set([...daysAhead(rest, today), ...others])];
}

export function furtherWarning(figures: readonly string[]): string | undefined {
  if (figures.length === 0) return undefined;
  const named = figures.slice(0, MOST_NAMED).map((figure) => `“${figure}”`);
  return `The sentence also gives ${named.join(' and ')}, which this value does not count.`;
}
