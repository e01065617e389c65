// A forecast in words. Its figures are rounded, since the last digits are luck.
import { clamp, sumOf } from '../../common/numbers';
import { counted, percent } from '../../common/text';
import { formatRounded } from '../../fields/money';
import { dayOf, MINUTES_IN_DAY } from '../../schedule/instants';
import { dayInWords } from '../../text/calendar';
import { KNOWN } from './assumptions';
import { CONFIDENCE, type Forecast, type Outcome, percentile, type RestsOn } from './result';

export const varies = (outcome: Outcome | null): outcome is Outcome =>
  outcome !== null && percentile(outcome, 0) < percentile(outcome, 100);

export const isoDayOf = (day: number): string => dayOf(Math.round(day) * MINUTES_IN_DAY);

/** "14 September 2027". */
export const dayWords = (day: number): string => dayInWords(isoDayOf(day)).replace(/^\S+ /, '');

/** "14 Sep 2027". */
export const shortDay = (day: number): string => dayWords(day).replace(/(?<= \D{3})\D+(?= )/, '');

const FEWEST_DIGITS = 3;
const LEAST_SHORTENED = 1e6;
const formats = new Map<string, Intl.NumberFormat>();

function roughFormat(currency: string, digits: number): Intl.NumberFormat {
  const key = `${currency} ${digits}`;
  const format =
    formats.get(key) ??
    new Intl.NumberFormat('en', {
      style: 'currency',
      currency,
      notation: 'compact',
      maximumSignificantDigits: digits,
    });
  formats.set(key, format);
  return format;
}

/** Three digits, or as many as show a twentieth of the outcome's spread. */
function digitsFor(amount: number, cost: Outcome): number {
  const spread = percentile(cost, 100) - percentile(cost, 0);
  const needed = Math.floor(Math.log10(Math.abs(amount))) - Math.floor(Math.log10(spread / 20)) + 1;
  return clamp(needed, FEWEST_DIGITS, 15);
}

/** "$1.42M" or "$18,400". A limit is rounded up, so that "under" stays true. */
export function roughAmount(
  amount: number,
  cost: Outcome,
  currency: string,
  isLimit = false,
): string {
  if (!varies(cost) || amount === 0) return formatRounded(amount, currency);
  const digits = digitsFor(amount, cost);
  const unit = 10 ** (Math.floor(Math.log10(Math.abs(amount))) - digits + 1);
  const rounded = (isLimit ? Math.ceil(amount / unit - 1e-9) : Math.round(amount / unit)) * unit;
  const isShort = Math.abs(rounded) >= LEAST_SHORTENED && digits <= FEWEST_DIGITS + 1;
  if (!isShort || !/^[A-Z]{3}$/.test(currency)) return formatRounded(rounded, currency);
  return roughFormat(currency, digits).format(rounded);
}

/** Runs cannot show that anything is certain. */
export function chanceWords(chance: number): string {
  if (chance < 0.01) return 'under 1%';
  return chance > 0.99 ? 'over 99%' : percent(chance);
}

/** "80% likely to cost under $1.42M, and to finish by 14 September 2027." '' where nothing varies. */
export function plainWords(
  { cost, finish, currency }: Forecast,
  level: number = CONFIDENCE,
): string {
  const claims: string[] = [];
  if (varies(cost)) {
    const limit = percentile(cost, level);
    const isReached = percentile(cost, level + 1) === limit;
    claims.push(
      `to cost ${isReached ? 'at most' : 'under'} ${roughAmount(limit, cost, currency, true)}`,
    );
  }
  if (varies(finish)) claims.push(`to finish by ${dayWords(percentile(finish, level))}`);
  return claims.length > 0 ? `${level}% likely ${claims.join(', and ')}.` : '';
}

/** The share of the variance that comes from default spreads. */
const assumedShare = ({ restsOn }: Outcome): number =>
  sumOf(KNOWN, (known) => restsOn[known].share);

/** A share of the contingency that is this far above the share of the variance is said too. */
const TELLING_GAP = 0.2;

/** A rare, large risk holds nearly all the variance, and none of the contingency. */
function contingencyWords({ cost, currency }: Forecast): string {
  if (!cost || cost.withoutSpreads === undefined) return '';
  const limit = percentile(cost, CONFIDENCE);
  const contingency = limit - (cost.planned ?? 0);
  const share = Math.min(1, (limit - cost.withoutSpreads) / contingency);
  if (contingency <= 0 || share < assumedShare(cost) + TELLING_GAP) return '';
  const amount = roughAmount(contingency, cost, currency, true);
  return ` But ${share > 0.995 ? 'all' : percent(share)} of the contingency of ${amount} rests on them.`;
}

/** The mean cost, with a warning where it lies beyond the figure that the plain words give. */
export function meanWords({ cost, currency }: Forecast): string {
  if (!varies(cost)) return '';
  const mean = `The mean cost is ${roughAmount(cost.mean, cost, currency)}`;
  if (cost.mean <= percentile(cost, CONFIDENCE)) return `${mean}.`;
  const worst = roughAmount(percentile(cost, 100), cost, currency);
  return `${mean}, above the ${CONFIDENCE}% figure, which does not cover rare, large costs: the dearest run came to ${worst}.`;
}

/** "Assumed spreads give 64% of the doubt in the cost." '' where they give none. */
export function assumedWords(forecast: Forecast): string {
  const { cost, finish } = forecast;
  const parts = Object.entries({ cost, finish }).flatMap(([name, outcome]) => {
    const share = outcome ? assumedShare(outcome) : 0;
    return share > 0 ? `${shareWords(share)} of the doubt in the ${name}` : [];
  });
  if (parts.length === 0) return '';
  return `Assumed spreads give ${parts.join(', and ')}.${contingencyWords(forecast)}`;
}

export const shareWords = (share: number): string =>
  share > 0 && share < 0.005 ? 'under 1%' : percent(share);

export function dayCount(days: number): string {
  const size = Math.abs(days);
  return counted(size < 10 ? Number(size.toFixed(1)) : Math.round(size), 'day');
}

export const RESTS_ON_LABELS: Record<RestsOn, string> = {
  range: 'Own range',
  quoted: 'Quoted',
  confirmed: 'Confirmed',
  sourced: 'Sourced',
  stale: 'Stale',
  typed: 'Unsourced',
  risk: 'Risk',
  choice: 'Open choice',
};
