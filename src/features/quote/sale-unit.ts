// What a line sells by, and whether that is what its row counts.
import {
  areEqualUnits,
  fit as fitUnits,
  isBareCount,
  isMeasure,
  isTime,
  recurs,
} from '../../estimate/units';
import { isMoney } from '../../fields/money';
import { formatQuantity, type Quantity } from '../../fields/quantity';
import type { QuotedValue } from '../../research/steps/quote-value';
import { tidy } from '../../text/arithmetic';
import { singular } from '../../text/stem';
import { perWritten } from '../../text/units';
import type { Place, Subject } from './line';
import { nounsIn, PACKAGING, withValue } from './line-doubts';
import { CELL_GAP } from './passages';
import type { QuoteText } from './quote-text';

const UNIT_COLUMN =
  /^(?:units?|uom|u\/m|u|per|pe|einheit|me|unité|ud|unidad|unità|eenheid|enhet|j\.?m)\.?$/i;
const UNIT_CELL = /^(?:per |\/ ?)?(?:10{2,3}|(?:10{2,3} ?)?\p{L}[\p{L}²³23. ]{0,15})$/iu;
const ARTICLE = /^ (?:an?|o|le|la|el|il) /i;
export const LUMP = /^(?:job|lot|l\.?s\.?|(?:lump )?sum|psch|pauschal|forfait|ens)$/i;

/** The cell under a heading such as "Unit" or "Per". */
export function unitCellAt(quote: QuoteText, { passage }: Place): string {
  const headings = quote.headingsOver(passage);
  const column = headings.findIndex((heading) => UNIT_COLUMN.test(heading));
  const [, ...cells] = passage.text.split(CELL_GAP);
  const cell = column < 0 ? '' : (cells.at(column - headings.length) ?? '');
  // Under "Unit", 100 may be the unit price.
  const isPrice = /^\d+$/.test(cell) && !/^pe/i.test(headings[column] ?? '');
  return UNIT_CELL.test(cell) && !isPrice ? cell.replace(/^(?:per |\/ ?)/i, '') : '';
}

/** What a bare count is of: a word such as "cases", or without headings a unit in the next cell. */
export function unitAfter(
  { quotation: { quote, marked } }: QuotedValue,
  isHeaded: boolean,
  held: Quantity,
): string {
  const [rest = '', cell = ''] = quote.slice(marked?.end).split(CELL_GAP);
  const [, word = ''] = /^ (\p{L}+)/u.exec(rest) ?? [];
  if (rest !== '') return PACKAGING.test(word) ? word : '';
  const isWord = /^\p{L}+$/u.test(cell) && (marked?.start ?? 0) > 0;
  const isUnit =
    /^[A-Z]{2,3}$/.test(cell) || (isWord && (PACKAGING.test(cell) || isMeasure(held.unit)));
  return isUnit && !isHeaded ? cell : '';
}

/** Whether the row's own unit follows a price: "£25 sq m", "£19 a bottle", but not "£600 chairs only". */
export function isByRowUnit({ quotation }: QuotedValue, held: Quantity | undefined): boolean {
  if (!held || isBareCount(held.unit)) return false;
  const after = quotation.quote.slice(quotation.marked?.end);
  const isSize = isMeasure(held.unit) && !isTime(held.unit);
  if (!isSize && !ARTICLE.test(after)) return false;
  const words = after.replace(ARTICLE, ' ').trim().split(/[ ,;]/);
  return [1, 2].some((count) =>
    areEqualUnits(words.slice(0, count).join(' ').replace(/\.$/, ''), held.unit),
  );
}

/** A unit that the price's own words give stays. */
export function pricedPer(found: QuotedValue, unit: string): QuotedValue {
  const per = perWritten(unit);
  const isForOne = areEqualUnits(per, '');
  if (isForOne || !isMoney(found.value) || found.value.per) return found;
  return withValue(found, { ...found.value, per });
}

/** For a price that the row's quantity will multiply. That of a board is none by the m², nor a coach's by the guest. */
export function misfitDoubt(
  { value, quotation }: QuotedValue,
  { quantity: held, rowName = '' }: Subject,
): string | undefined {
  if (!held || isBareCount(held.unit) || !isMoney(value)) return undefined;
  const row = `the row has ${formatQuantity(held)}`;
  if (!value.per) {
    const isOfThem = nounsIn(
      `${rowName} ${quotation.quote}`.replace(/\bfor (?:the )?\S+/gi, ''),
    ).includes(nounsIn(held.unit).at(-1) ?? '');
    return isOfThem && !isMeasure(held.unit)
      ? undefined
      : `The line gives no price by that unit, and ${row}.`;
  }
  const fitted = fitUnits(value.per, held, undefined);
  // "£45 p/m" is read as by the month, and may be by the metre.
  const isTimeForSize = isTime(value.per) && isMeasure(held.unit) && !recurs(held.unit);
  const isMisfit = isTimeForSize || ('lacks' in fitted && fitted.lacks === 'fitting-quantity');
  return isMisfit ? `The price is per ${value.per}, and ${row}.` : undefined;
}

/** As a merchant's "BG" does "bags". */
function abbreviates(code: string, unit: string): boolean {
  return (
    /^[a-z]{2,3}$/i.test(code) && new RegExp(`^${[...code].join('.*')}`, 'i').test(singular(unit))
  );
}

/** `converted`: as much, in another unit. A count without a unit is taken to be in the row's. */
export function compared(quoted: Quantity, held: Quantity): 'same' | 'converted' | 'other' {
  const isShort = isBareCount(quoted.unit) || abbreviates(quoted.unit, held.unit);
  const areThings = isShort && !isMeasure(held.unit);
  if (!quoted.unit || isBareCount(held.unit) || areThings || areEqualUnits(quoted.unit, held.unit))
    return quoted.count === held.count ? 'same' : 'other';
  const fitted = isMeasure(quoted.unit) && fitUnits(quoted.unit, held, undefined);
  const isAsMuch = fitted && 'scale' in fitted && tidy(held.count * fitted.scale) === quoted.count;
  return isAsMuch ? 'converted' : 'other';
}
