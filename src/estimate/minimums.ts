// A size describes the thing, so of a sentence's counts only the least that can be ordered bears on the sum.
import { ABOUT_DELIVERY, clauseAt, NOWHERE, restOf } from '../evidence/clauses';
import type { Quantity } from '../fields/quantity';
import { findAmounts } from '../text/amounts';
import { tidy } from '../text/arithmetic';
import { matchAt } from '../text/patterns';
import type { Quotation } from '../tree/node';
import type { Product } from './line';
import { areEqualUnits, fit as fitUnits, isBareCount, isMeasure, isTime } from './units';

export const MINIMUM = /\b(?:minimum|min\b|moq|at least|mindest)/i;
const COUNTED_THING = /[ -]?(?!(?:applies|is|are|or|and)\b)[\p{L}²³]+/uy;
/** Around a number, these make it the quantity from which a price holds. */
const FROM_BEFORE =
  /\b(?:(?:orders?|quantities) (?:of|over|above|from)(?: more than| over)?|(?:job|project|area)s (?:over|above|of more than)|(?:when|if) (?:you )?(?:order|buy)(?:ing)?(?: more than| over)?) $/i;
const FROM_AFTER =
  /(?<=\b(?:for|of|on|at) [\d,.]+)\+| (?:or more|and (?:over|above|up(?! to)))\b/iy;
const MAY_HOLD_ONE =
  /minim|min\b|moq|least|mindest|order|quantities|jobs|projects|areas|buy|\d\+|or more|and (?:over|above|up)/i;
const BEYOND = /\b(?:over|above|than) $/i;
/** "Two hours per visit" says nothing of 14 hours in all. */
const FOR_EACH = /\b(?:per|each|every|an?|pro|je)\b|\//i;
const MOST_READ = 8;

/** Only in one unit: a "50" beside "20 boxes" may count what is in them. */
function meets(needed: Quantity, { count, unit }: Quantity): boolean {
  return areEqualUnits(needed.unit, unit) && needed.count >= count;
}

interface Minimum {
  readonly words: string;
  readonly least: Quantity;
  /** An order of that many in all, or of more, meets it. */
  readonly canBeMet: boolean;
}

function minimumsIn(rest: string): Minimum[] {
  if (!MAY_HOLD_ONE.test(rest)) return [];
  return findAmounts(rest)
    .slice(0, MOST_READ)
    .flatMap(({ start, end, mark, value }) => {
      const around = clauseAt(rest, start);
      const clause = rest.slice(around.start, around.end);
      const before = rest.slice(around.start, start);
      const thing = matchAt(COUNTED_THING, rest, end)?.[0] ?? '';
      const upwards = matchAt(FROM_AFTER, rest, end + thing.length)?.[0] ?? '';
      const opening = upwards || MINIMUM.test(clause) ? '' : (FROM_BEFORE.exec(before)?.[0] ?? '');
      const isMinimum = upwards || opening || MINIMUM.test(clause);
      if (mark || !isMinimum || ABOUT_DELIVERY.test(clause)) return [];
      const least = {
        count: BEYOND.test(before) ? value + 1 : value,
        unit: thing.replace(/^[ -]/, ''),
      };
      // "When you order 500" may hold for that number alone.
      const isOpenAbove = upwards || BEYOND.test(before) || MINIMUM.test(clause);
      const isOfWhole = !FOR_EACH.test(rest.slice(end, around.end));
      const words = opening + rest.slice(start, end) + thing + upwards;
      return { words, least, canBeMet: Boolean(isOpenAbove) && isOfWhole };
    });
}

/** The words of each minimum in a sentence without its prices, unless what is needed meets it. */
export function unmetMinimums(rest: string, needed: Quantity | undefined): string[] {
  return minimumsIn(rest)
    .filter(({ least, canBeMet }) => !(needed && canBeMet && meets(needed, least)))
    .map(({ words }) => words);
}

/** How much there is in a minimum's unit, or `undefined` where the two do not compare. */
function countIn({ unit }: Quantity, given: Quantity): number | undefined {
  if (isMeasure(unit) !== isMeasure(given.unit)) return undefined;
  if (isBareCount(unit) || isBareCount(given.unit)) return given.count;
  const fitted = fitUnits(unit, given, undefined);
  return 'scale' in fitted ? given.count * fitted.scale : undefined;
}

/** A minimum in the sentences kept with a line's price, where the line as it is now has less. */
export function missedMinimum(
  { quantity, term, price: { per = '' } }: Product,
  { quote, conditions = [] }: Quotation,
): { words: string; given: Quantity } | undefined {
  const minimums = [quote, ...conditions]
    .filter((text) => MAY_HOLD_ONE.test(text))
    .flatMap((text) => minimumsIn(restOf(text, NOWHERE)));
  for (const { words, least } of minimums) {
    const given = isTime(least.unit) ? (term ?? quantity) : quantity;
    if (!given) continue;
    // A bare number is in the price's unit, unless that is the term's.
    const unit = given.unit || (term && isTime(per) ? '' : (per.split('/')[0] ?? ''));
    const count = countIn(least, { ...given, unit });
    if (count !== undefined && tidy(count) < least.count) return { words, given };
  }
  return undefined;
}
