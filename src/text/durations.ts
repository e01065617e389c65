import { oneLine } from '../common/text';
import { findAmounts } from './amounts';
import { withNumberWordsAsDigits } from './number-words';
import { anyOf, foldSigns, matchAt, words } from './patterns';
import { TIME_UNITS } from './unit-names';

const DAYS_IN = new Map(
  Object.entries({ min: 1 / 1440, hr: 1 / 24, day: 1, wk: 7, mo: 30, qtr: 91, yr: 365 }),
);
const QUALIFIERS = anyOf(words('business working work calendar full'));
const UNIT = new RegExp(`\\+?[\\s-]?(?:${QUALIFIERS} ?)?(${anyOf(TIME_UNITS.keys())})`, 'iy');
const ISO_DURATION =
  /^P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:\d+S)?)?$/;
const ISO_DAYS = [365, 30, 7, 1, 1 / 24, 1 / 1440];
const CONTINUES = /^,? ?(?:and |und |et |y |e )?$/;

/** The unit of time that follows a number, and where it ends. */
export function timeUnitAt(text: string, offset: number): { unit: string; end: number } | null {
  const [whole = '', word = ''] = matchAt(UNIT, text, offset) ?? [];
  const unit = TIME_UNITS.get(word.toLowerCase());
  return unit ? { unit, end: offset + whole.length } : null;
}

function isoDays(text: string): number | null {
  const parts = /\d/.test(text) ? ISO_DURATION.exec(text) : null;
  if (!parts) return null;
  return ISO_DAYS.reduce((sum, days, index) => sum + days * Number(parts[index + 1] ?? 0), 0);
}

function writtenDays(text: string): number | null {
  let total: number | null = null;
  let previous = { end: 0, days: Number.POSITIVE_INFINITY };
  for (const { numeral, value, mark } of findAmounts(text, { decimal: '.' })) {
    const found = mark ? null : timeUnitAt(text, numeral.end);
    const days = DAYS_IN.get(found?.unit ?? '');
    if (!found || !days) continue;
    const gap = text.slice(previous.end, numeral.start);
    if (total === null || /^ ?(?:[-–—~]|to) ?$/.test(gap)) total = value * days;
    else if (days < previous.days && CONTINUES.test(gap)) total += value * days;
    else break;
    previous = { end: found.end, days };
  }
  return total;
}

/** A length in days to sort by. A range counts as its long end, which is what a plan must allow. */
export function durationInDays(text: string): number | null {
  const folded = oneLine(foldSigns(text));
  const days = isoDays(folded) ?? writtenDays(withNumberWordsAsDigits(folded));
  return days !== null && Number.isFinite(days) ? days : null;
}
