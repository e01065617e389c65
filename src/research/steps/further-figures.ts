// A sentence's other figures may change what its price or lead time comes to: freight, a minimum
// order, a date before which nothing ships. They are named to the user, and never worked in.

import { MINIMUM, unmetMinimums } from '../../estimate/minimums';
import { ABOUT_DELIVERY, clauseAt, clausesOf, NOWHERE, restOf } from '../../evidence/clauses';
import { locateDurations, locatePrices } from '../../evidence/locate-figures';
import { overlaps, type Range } from '../../evidence/markdown';
import { cellStart, type Sentence } from '../../evidence/numbered';
import { withTerms } from '../../evidence/price-terms';
import { MENTIONS_TAX } from '../../evidence/tax-basis';
import { isMoney, type Money } from '../../fields/money';
import type { Quantity } from '../../fields/quantity';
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
import { FORMERLY, NOT_TO_BE_HAD, OTHER_PERIOD } from './vocabulary';

/** A value in its place. */
export interface Stated {
  readonly sentence: Sentence;
  readonly marked: Range;
  readonly field: FieldDefinition;
  readonly value: FieldValue;
}

export const ADDED = /(?:\+|\b(?:plus|zzgl\.?|extra|additional|further)) ?(?:an? )?$/i;
const SAVING = /\b(?:sav(?:e|es|ing)(?: of)?|free \w+ (?:\w+ ){0,3}(?:over|above)) $/i;
const PERCENTAGE = /(?<![\d.,])\d\d?(?:[.,]\d\d?)? ?(?:%|per ?cent\b|prozent\b)/gi;
/** Tax has its own mark, and a discount or a deposit adds nothing. */
const ADDS_NOTHING = new RegExp(
  String.raw`${MENTIONS_TAX.source}|\b(?:off|less|discount\w*|sav\w+|deposit|incl\w*)\b`,
  'i',
);
const LABEL_BEFORE = /(?<=((?:\b(?!plus)[\p{L}.]{1,20} \(?){0,2}))/uy;
const LABEL_AFTER = /(?: (?!and)\p{L}+){0,2}/uy;
const OR_ELSE = /\bor (?:\p{L}+ )?$/u;
const LOOKS_BACK = /\b(?:since|ago|last (?:year|month))\b/i;
const HIGHEST_TAX = 1.28;
const ROUNDING = 0.005;
const MOST_NAMED = 3;
/** Each figure is read against the whole sentence, so a list of hundreds would hold the page. */
const MOST_READ = 8;
/** Without its year, which `findDates` needs. */
const DAY_AWAITED = new RegExp(
  String.raw`\b(?:until|from|after|before|in|on|ab|bis) (?:early |late |mid-)?(?:\d\d?(?:st|nd|rd|th|\.)? )?${anyOf(MONTHS.keys())}(?: \d\d?\b)?(?!,? \d)`,
  'gi',
);

const wordsAt = (text: string, { start, end }: Range): string => text.slice(start, end);

/** The same price in another currency, with or without tax, or for a number that the sentence gives. */
function restates(price: Money, other: Money, counts: readonly number[]): boolean {
  if (other.currency !== price.currency) return true;
  const [low, high] = [Math.min(price.amount, other.amount), Math.max(price.amount, other.amount)];
  if (price.tax !== other.tax && high <= low * HIGHEST_TAX) return true;
  const isYearOfMonths = [price.per, other.per].sort().join() === 'mo,yr';
  const factors = [...counts, ...(isYearOfMonths ? [12] : [])];
  return factors.some((factor) => Math.abs(high / factor - low) <= ROUNDING);
}

/** "£45 an hour, or £320 a day" and "45p per tile (£22.50/m²)" are one price in two units. */
function isInOtherUnit(text: string, places: readonly Range[], rates: readonly Money[]): boolean {
  const [first, second] = places.toSorted((a, b) => a.start - b.start);
  if (!first?.end || !second || rates[0]?.per === rates[1]?.per) return false;
  const gap = text.slice(first.end, second.start);
  if (/^(?: each)? \($/.test(gap)) return /^(?: each)?\)/.test(text.slice(second.end));
  const units = rates.map(({ per = '' }) => splitRate(per));
  const areOfOneKind = units.every(({ period }) => period) || units.every(({ counted }) => counted);
  return areOfOneKind && OR_ELSE.test(gap);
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
      if (isInOtherUnit(text, [marked, place], [price, found])) return false;
      // Another sentence may well say the same price again.
      const factors = marked === NOWHERE ? [1, ...counts] : counts;
      return !restates(price, withTerms(found, text, place), factors);
    });
  return others.map((place) => wordsAt(text, place));
}

/** Before a price, a percentage describes the thing: "a 92% efficient boiler". */
function percentages(rest: string, from: number): string[] {
  return [...rest.matchAll(PERCENTAGE)]
    .slice(0, MOST_READ)
    .filter(({ 0: words, index }) => {
      const before = matchAt(LABEL_BEFORE, rest, index)?.[1];
      const after = matchAt(LABEL_AFTER, rest, index + words.length)?.[0];
      return index >= from && !ADDS_NOTHING.test(`${before} ${after}`);
    })
    .map(([words]) => words);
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
  const yearless = rest.match(DAY_AWAITED)?.filter((words) => /.\p{Lu}/u.test(words)) ?? [];
  return [...dates.map((date) => wordsAt(rest, date)), ...yearless];
}

/** What else a lead time may have to wait for. */
function delays(
  rest: string,
  time: string,
  today: string,
  isMeant: (clause: string) => boolean,
): string[] {
  const days = durationInDays(time);
  const others = periods(
    rest,
    (words, clause) => durationInDays(words) !== days && isMeant(clause),
  );
  const awaited = daysAhead(rest, today);
  const stock = NOT_TO_BE_HAD.exec(rest) ?? [];
  return [...new Set([...stock, ...awaited, ...others])];
}

/** The figures of a price's or a lead time's sentence that the value does not account for. */
export function furtherFigures(
  { sentence, marked, field, value }: Stated,
  today: string,
  needed?: Quantity,
): string[] {
  const offset = Math.min(cellStart(sentence), marked.start);
  const text = sentence.text.slice(offset);
  const own = { start: marked.start - offset, end: marked.end - offset };
  if (isMoney(value)) {
    const rest = restOf(text, own);
    const shares = percentages(rest, rest.indexOf('_'));
    const isByTime = splitRate(value.per ?? '').period !== '';
    const isTerm = (_: string, clause: string): boolean =>
      !ABOUT_DELIVERY.test(clause) && !MINIMUM.test(clause);
    const terms = isByTime ? periods(rest, isTerm) : [];
    return [
      ...new Set([
        ...otherPrices(text, own, value),
        ...unmetMinimums(rest, needed),
        ...shares,
        ...terms,
      ]),
    ];
  }
  if (field.key !== 'leadTime') return [];
  return delays(restOf(text, own), String(value), today, () => true);
}

/** A date beside a price is that price's: "down from 24,90 € in October". */
function withoutPricedClauses(rest: string): string {
  const isOfPrice = (clause: string): boolean =>
    clause.includes('_') && !ABOUT_DELIVERY.test(clause) && !NOT_TO_BE_HAD.test(clause);
  const clauses = clausesOf(rest).map((clause) => wordsAt(rest, clause));
  return clauses.filter((clause) => !isOfPrice(clause)).join('');
}

/** The same, of another sentence than that of the price or the lead time. */
export function furtherFiguresBeside(
  { text }: Pick<Sentence, 'text'>,
  value: FieldValue,
  today: string,
  needed?: Quantity,
): string[] {
  const rest = restOf(text, NOWHERE);
  if (isMoney(value))
    return [
      ...otherPrices(text, NOWHERE, value),
      ...unmetMinimums(rest, needed),
      ...percentages(rest, 0),
    ];
  // Beside a price, a length of time is mostly what it buys.
  const isPriced = locatePrices(text).length > 0;
  const isMeant = (clause: string): boolean =>
    !LOOKS_BACK.test(clause) && (!isPriced || ABOUT_DELIVERY.test(clause));
  return delays(withoutPricedClauses(rest), String(value), today, isMeant);
}

export function furtherWarning(figures: readonly string[]): string | undefined {
  if (figures.length === 0) return undefined;
  const named = figures.slice(0, MOST_NAMED).map((figure) => `“${figure}”`);
  return `The sentence also gives ${named.join(' and ')}, which this value does not count.`;
}
