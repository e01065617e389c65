import type { Amount } from './amounts';
import { anyOf, isLetter, matchAt, words } from './patterns';
import { NAMES_PRICE, PRICE_LABEL, PRICE_NOTE } from './price-labels';
import { MEASURES, TIME_UNITS } from './unit-names';

export const LABEL_REACH = 32;

const UNIT_AFTER = new RegExp(
  `[ -]?(?:"|${anyOf([...MEASURES.keys(), ...TIME_UNITS.keys(), ...words('stars out_of x')])})`,
  'iy',
);
const COUNTS = new RegExp(
  anyOf(
    words(`stock left sold qty quantity item items pcs pc pack size page sku ref art nr no id code
      model ean isbn tel phone call rating review reviews of lager menge stk stück größe шт артикул
      код наличии отзывов`),
  ),
  'i',
);
const LABEL_OR_ABBREVIATION = /^\p{L}{1,3}\. ?$|\p{L} ?: ?$/u;
const ABBREVIATION_AFTER = /^ ?(?:[\p{L}.]{1,4}|[^\P{L}\p{Script=Latin}]{1,10})\.?$/u;

function surroundings(text: string, low: Amount, high: Amount): [string, string] {
  return [
    text.slice(Math.max(0, low.start - LABEL_REACH), low.start),
    text.slice(high.end, high.end + LABEL_REACH),
  ];
}

/** Not a measure, nor a part of a name, a date or a telephone number. */
function standsFree(text: string, low: Amount, high: Amount): boolean {
  if (low.mark || isLetter(text[low.start - 1]) || text[low.start - 1] === '#') return false;
  return (
    !matchAt(UNIT_AFTER, text, high.end) && !/^[-/:]\d/.test(text.slice(high.end, high.end + 2))
  );
}

/** Whether a number, or a range from `low` to `high`, is a price though it has no currency. */
export function isBarePrice(text: string, low: Amount, high: Amount): boolean {
  if (!standsFree(text, low, high) || isLetter(text[high.end])) return false;
  const [before, after] = surroundings(text, low, high);
  if (PRICE_LABEL.test(before) || /[.,]\d\d$/.test(low.numeral.digits)) return true;
  if (/^[.,:]-/.test(text.slice(low.numeral.end, low.end))) return true;
  const alone = low.start < LABEL_REACH && text.length - high.end < LABEL_REACH;
  return alone && !/[\p{L}\d#]/u.test(before + after);
}

/** As `isBarePrice`, in a text that is known to be a price tag and whose words may be unknown. */
export function isPriceOfTag(text: string, low: Amount, high: Amount): boolean {
  if (!standsFree(text, low, high) || /\d[-/:]$/.test(text.slice(0, low.start))) return false;
  const [before, after] = surroundings(text, low, high);
  const neighbours = `${before.trim().split(' ').at(-1)} ${after.trim().split(' ')[0]}`;
  const speaksOfPrice = NAMES_PRICE.test(before) || PRICE_NOTE.test(`${before} ${after}`);
  if (speaksOfPrice) return !COUNTS.test(after.trim().split(' ')[0] ?? '');
  if (COUNTS.test(neighbours) || /\d/.test(before + after)) return false;
  if (low.per || /^ ?\//.test(after) || /^\d{1,3}(?:[ .,']\d{3})+$/.test(low.numeral.digits))
    return true;
  const isOpening = !/\p{L}/u.test(before);
  return isOpening
    ? ABBREVIATION_AFTER.test(after)
    : LABEL_OR_ABBREVIATION.test(before) && !/\p{L}{5}/u.test(after);
}
