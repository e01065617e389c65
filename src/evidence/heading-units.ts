import { type Amount, findAmounts } from '../text/amounts';
import { markBefore } from '../text/currencies';
import { findDates } from '../text/dates';
import { timeUnitAt } from '../text/durations';
import { foldSigns, isLetter, matchAt } from '../text/patterns';
import { measureAt } from '../text/unit-names';
import { splitRate } from '../text/units';
import { type HeadingUnits, unitsOfHeadings } from './headings';

/** One amount of a cell, or the two ends of a range. */
interface Figure {
  readonly low: Amount;
  readonly high: Amount;
}

const WORD_AHEAD = /\s?\p{L}/uy;
const NAME_BEFORE = /(?<=\p{Lu}\p{L}{0,20}[ -])/uy;
const ONE_OFF = /\b(?:one[- ](?:time|off)|once|lifetime|up-?front|flat|total)\b/i;

function figuresIn(text: string): Figure[] {
  const amounts = findAmounts(text);
  return amounts.flatMap((low, index) => {
    if (amounts[index - 1]?.opensRange) return [];
    return { low, high: (low.opensRange && amounts[index + 1]) || low };
  });
}

/** The figures that a heading speaks of: not a model number, a date or a measure of its own. */
function figuresToComplete(text: string): Figure[] {
  const figures = figuresIn(text);
  const money = figures.filter(({ low }) => low.mark && !low.mark.doubtful);
  if (money.length > 0) return money;
  const dates = findDates(text).filter(({ precision }) => precision !== 'year');
  const bare = figures.filter(({ low, high }) => {
    const isGlued = isLetter(text[low.start - 1]) || isLetter(text[high.end]);
    const hasUnit = measureAt(text, high.end) || timeUnitAt(text, high.end);
    const isDate = dates.some(({ start, end }) => start <= low.start && low.start < end);
    return !low.mark && !isGlued && !hasUnit && !isDate;
  });
  const standAlone = bare.filter(({ low, high }, index) => {
    const isYear = index > 0 && /^20\d\d$/.test(low.numeral.digits);
    return (
      !isYear && !matchAt(WORD_AHEAD, text, high.end) && !matchAt(NAME_BEFORE, text, low.start)
    );
  });
  return standAlone.length > 0 ? standAlone : bare.slice(0, 1);
}

function missingScale({ low, high }: Figure, { scale, mark }: HeadingUnits): string {
  if (!scale || low.numeral.scale > 1 || high.numeral.scale > 1) return '';
  if (low.mark && mark && !low.mark.family.some((code) => mark.family.includes(code))) return '';
  // "$450,000" under "$M" is written out in full.
  const isInFull = low.mark && scale.value > 1e4 && low.value >= scale.value / 10;
  return isInFull ? '' : ` ${scale.word}`;
}

function missingRate(text: string, { high }: Figure, { rate }: HeadingUnits): string {
  if (!rate || ONE_OFF.test(text)) return '';
  if (!high.per) return ` ${rate.words}`;
  const { period } = splitRate(rate.per);
  return period && !splitRate(high.per).period ? `/${period}` : '';
}

/** What to write into the cell, by offset. */
function additions(text: string, figure: Figure, units: HeadingUnits): [number, string][] {
  const { low, high } = figure;
  const { sign = '', mark, time } = units;
  if (time && !mark)
    return low.mark ? [] : [[high.end + Number(text[high.end] === '+'), ` ${time}`]];
  const added: [number, string][] = [[high.numeral.end, missingScale(figure, units)]];
  if (mark && !low.mark) {
    const goesInFront = markBefore(sign, sign.length, 0) !== null;
    if (!goesInFront) added.push([high.numeral.end, ` ${sign}`]);
    else added.unshift([low.start, isLetter(sign.at(-1)) ? `${sign} ` : sign]);
  } else if (mark && !mark.shared && low.mark?.shared && low.mark.family.includes(mark.currency)) {
    added.push([Math.max(high.numeral.end, high.mark?.end ?? 0), ` ${mark.currency}`]);
  }
  return [...added, [high.end, missingRate(text, figure, units)]];
}

/** A table cell's text with the currency, scale, rate or unit of time that only a heading states. */
export function inUnitsOf(cell: string, headings: readonly string[]): string {
  const units = unitsOfHeadings(headings);
  const text = foldSigns(cell);
  let written = '';
  let copied = 0;
  for (const figure of figuresToComplete(text)) {
    for (const [offset, addition] of additions(text, figure, units)) {
      written += cell.slice(copied, offset) + addition;
      copied = offset;
    }
  }
  return written + cell.slice(copied);
}
