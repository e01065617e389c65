// Where the figures of a sentence stand, each whole: with its scale, its unit and both ends of a range.
import { findAmounts, startWithBetween } from '../text/amounts';
import { findDates } from '../text/dates';
import { timeUnitAt } from '../text/durations';
import { foldSigns, isLetter, matchAt } from '../text/patterns';
import { findPrices } from '../text/price';
import type { Range } from './markdown';

/** Joins "1 year" to "6 months", and "2 weeks" to "3 months". */
const GOES_ON = /^,? ?(?:[-–—~]|to|and|und|bis|et|à|y|a)? ?$/;
/** Romance languages put "working" after "days". */
const WORKING = / (?:ouvr(?:és|ables)|hábiles|laborables|lavorativi|úteis)/iy;

/** The numbers that are no part of a name, such as the 40 of "P40". */
export function locateNumbers(sentence: string): Range[] {
  const text = foldSigns(sentence);
  const amounts = findAmounts(text);
  return amounts.flatMap(({ start, end, opensRange, mark }, index) => {
    if (amounts[index - 1]?.opensRange || (!mark && isLetter(text[start - 1]))) return [];
    const high = opensRange && amounts[index + 1];
    // Without its "between", "1,200 and 2,500 GBP" would be read again as two numbers.
    return high ? { start: startWithBetween(text, start), end: high.end } : { start, end };
  });
}

function pricesIn(sentence: string, defaultCurrency?: string): Range[] {
  const numbers = locateNumbers(sentence);
  const found: Range[] = [];
  let next = 0;
  for (const price of findPrices(sentence, { defaultCurrency })) {
    while ((numbers[next]?.end ?? Number.POSITIVE_INFINITY) <= price.start) next++;
    const number = numbers[next];
    const whole = number && number.start < price.end ? number : price;
    const end = Math.max(whole.end, price.end);
    const previous = found.at(-1);
    if (previous && whole.start < previous.end) found[found.length - 1] = { ...previous, end };
    else found.push({ start: Math.min(whole.start, price.start), end });
  }
  return found;
}

/** Each check of each price asks again, so the sentence that is being read is kept. */
let latest = { sentence: '', byCurrency: new Map<string | undefined, readonly Range[]>() };

export function locatePrices(sentence: string, defaultCurrency?: string): readonly Range[] {
  if (latest.sentence !== sentence) latest = { sentence, byCurrency: new Map() };
  const found = latest.byCurrency.get(defaultCurrency) ?? pricesIn(sentence, defaultCurrency);
  latest.byCurrency.set(defaultCurrency, found);
  return found;
}

export function locateDurations(sentence: string): Range[] {
  const text = foldSigns(sentence);
  const found: Range[] = [];
  for (const number of locateNumbers(text)) {
    const unitEnd = timeUnitAt(text, number.end)?.end;
    const end = unitEnd && unitEnd + (matchAt(WORKING, text, unitEnd)?.[0].length ?? 0);
    // "400 W" is a power, and 4月 a month of the year.
    if (!end || /\d ?[WH月]$/.test(text.slice(number.start, end))) continue;
    const previous = found.at(-1);
    const opening = startWithBetween(text, number.start);
    if (previous && GOES_ON.test(text.slice(previous.end, number.start))) {
      found[found.length - 1] = { ...previous, end };
    } else found.push({ start: opening, end });
  }
  return found;
}

export function locateDates(sentence: string): Range[] {
  // An ambiguous date is found twice, once for each reading.
  return findDates(sentence)
    .filter(({ start }, index, all) => start !== all[index - 1]?.start)
    .map(({ start, end }) => ({ start, end }));
}
