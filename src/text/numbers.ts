import { isCountable } from '../common/numbers';
import { compoundFrom } from './compounds';
import { markAfter, markBefore } from './currencies';
import {
  HAN_NUMERALS,
  HAN_POWERS,
  HANGUL_NUMERALS,
  HANGUL_POWERS,
  ideographValue,
} from './ideographs';
import { isContinental, magnitudeAt } from './magnitudes';
import { foldSigns, matchAt } from './patterns';

export type Decimal = '.' | ',';

/** A number in running text, with its magnitude word if it has one. */
export interface Numeral {
  readonly start: number;
  readonly end: number;
  /** The digits and separators as written; for 三百万, its value in digits. */
  readonly digits: string;
  /** 1,000 for "k", and so on. */
  readonly scale: number;
  /** The smaller parts of a compound, such as the 5,000 of 3万5000. */
  readonly rest: number;
  /** The decimal sign of the magnitude word's language. */
  readonly decimal?: Decimal;
}

/** Only where the space cannot be the end of a sentence or of a clause. */
const BROKEN = [
  String.raw`(?<=\p{Sc} ?)\d{1,6}(?:,\d{3})?\. \d\d(?=[.,;)]?$|[,;)]\s)`,
  String.raw`\d{1,3}(?:\.\d{3}){1,3}, \d\d(?= ?€(?! ?\d))`,
].join('|');
const GROUPS = String.raw`\d{1,3}(?:[ \u00a0']\d{3}(?!\d)){1,6}(?:[.,]\d+)?`;
/** Not in "A4 100 sheets". */
const SPACE_GROUPED = `(?<![a-zA-Z])${GROUPS}`;
const GROUPS_AFTER_LETTER = new RegExp(`(?<=[a-zA-Z])${GROUPS}`, 'y');
const PUNCTUATED = String.raw`\d+(?:[.,]\d+){0,8}`;
const BARE_FRACTION = String.raw`(?<![\p{L}\d.,)]|\b[SB]/)\.\d+`;
/** Not after "several" or "some": 数百万円 is no amount. */
const IN_HAN = `(?<![\\d${HAN_NUMERALS}数數几幾何上多余]|\\d )(?![万萬億亿兆])[${HAN_NUMERALS}]{1,24}`;
const IN_HANGUL = `(?<![\\d가-힣]|\\d )[${HANGUL_NUMERALS}]{2,12}(?: [${HANGUL_NUMERALS}]{1,12}(?= ?원| )){0,3}`;
const DIGITS = new RegExp(
  `${BROKEN}|${SPACE_GROUPED}|${PUNCTUATED}|${BARE_FRACTION}|(?<spelled>${IN_HAN}|${IN_HANGUL})`,
  'gu',
);
const HAS_POWER = new RegExp(`[${HAN_POWERS}${HANGUL_POWERS}]`);
const MAX_DIGITS = 30;

function numeralAt(text: string, start: number, digits: string): Numeral {
  const end = start + digits.length;
  const magnitude = magnitudeAt(text, end);
  if (!magnitude) return { start, end, digits, scale: 1, rest: 0 };
  const isSpanish =
    /^(?:mil|mill[oó]n(?:es)?)$/i.test(magnitude.word) && /^\d+\.\d{3}$/.test(digits);
  const decimal = isSpanish || isContinental(magnitude.word) ? ',' : '.';
  return { start, digits, decimal, ...compoundFrom(text, magnitude) };
}

/** The same characters spell ordinary words (三元 is "ternary"), so only plain money is read. */
function spelledAt(text: string, start: number, phrase: string): Numeral | null {
  const end = start + phrase.length;
  const isPriced = markAfter(text, end) || /\p{Sc}/u.test(text.charAt(start - 1));
  if (!isPriced || !HAS_POWER.test(phrase) || /^块[^钱]/.test(text.slice(end, end + 2)))
    return null;
  const value = ideographValue(phrase, text.slice(end, end + 3));
  return value === null ? null : { start, end, digits: String(value), scale: 1, rest: 0 };
}

/** Letters that name a currency, as in "CHF1'500" and "R150 000", make no code of the digits. */
function groupsAfterSign(text: string, start: number): string | undefined {
  const groups = matchAt(GROUPS_AFTER_LETTER, text, start)?.[0];
  return groups && markBefore(text, start, 0) ? groups : undefined;
}

/** Every numeral in a text that has been through `foldSigns`. */
export function findNumerals(text: string): Numeral[] {
  const found: Numeral[] = [];
  for (let match = matchAt(DIGITS, text, 0); match; ) {
    const read = match.groups?.spelled ? spelledAt : numeralAt;
    const numeral = read(text, match.index, groupsAfterSign(text, match.index) ?? match[0]);
    if (numeral) found.push(numeral);
    match = matchAt(DIGITS, text, numeral?.end ?? match.index + match[0].length);
  }
  return found;
}

const EITHER_WAY = /^[1-9]\d{0,2}[.,]\d{3}$/;
const WELL_GROUPED = /^\d{1,3}(?:[.,]\d{2,3})*[.,]\d{3}$/;

/** The decimal sign that the digits themselves imply; none for "1250" or "1.250". */
function impliedDecimal(digits: string): Decimal | undefined {
  const signs: string[] = digits.match(/[.,]/g) ?? [];
  const last = signs.at(-1);
  if (!last || EITHER_WAY.test(digits)) return undefined;
  const repeated = signs.indexOf(last) < signs.length - 1;
  return (last === '.') === repeated ? ',' : '.';
}

/** A numeral's value, or null if it is malformed. `decimal` settles only cases like "1.250". */
export function numeralValue({ digits, scale, rest }: Numeral, decimal: Decimal): number | null {
  if (digits.length > MAX_DIGITS) return null;
  const sign = impliedDecimal(digits) ?? decimal;
  const [whole = '', fraction = '0', extra] = digits.replace(/[ \u00a0']/g, '').split(sign);
  if (extra !== undefined || (/[.,]/.test(whole) && !WELL_GROUPED.test(whole))) return null;
  // An exponent keeps 1.1 million exact where multiplying would not.
  const value = Number(`${whole.replace(/[.,]/g, '')}.${fraction}e${Math.log10(scale)}`) + rest;
  return isCountable(value) ? value : null;
}

const POINTED = /^-?(?:0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:,\d{3}){1,4}(?=\.))(?:\.\d\d?)?$/;
const COMMA_POINTED = /^-?(?:0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:\.\d{3}){1,4}),\d\d?$/;

/** A quick reading of the commonest cells, which mean the same in any notation. Else null. */
export function parseClearNumber(text: string): number | null {
  if (POINTED.test(text)) return Number(text.replaceAll(',', ''));
  return COMMA_POINTED.test(text) ? Number(text.replaceAll('.', '').replace(',', '.')) : null;
}

const SCIENTIFIC = /^[+-]?\d+(?:[.,]\d+)?e[+-]?\d{1,3}$/i;
/** With neither a fraction nor a sign, "3E5" is as likely a code. */
const WITH_EXPONENT = /(?<![\p{L}\d.,])\d{1,20}(?:[.,]\d{1,20}e[+-]?|e[+-])\d{1,3}(?![\p{L}\d])/giu;

/** Spreadsheets write "$1.2E+06" in a narrow column. It becomes "$1200000". */
export function withoutExponents(text: string): string {
  return text.replace(WITH_EXPONENT, (written) => {
    const value = Number(written.replace(',', '.'));
    const digits = value.toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 21 });
    // A fourth decimal tells 1.125 from a thousand and more.
    return digits.replace(/\.\d{3}$/, '$&0');
  });
}

const NUMBER_PREFIX = /^(?:[~≈]|about|approx\.?|ca?\.)? ?([+(-]?) ?$/i;

/** Reads a text that is one number and nothing else. "45%" is 45; "(12)" and "12-" are -12. */
export function parseNumber(text: string, decimal: Decimal = '.'): number | null {
  const folded = foldSigns(text).trim();
  if (SCIENTIFIC.test(folded)) {
    const value = Number(folded.replace(',', '.'));
    return isCountable(value) ? value : null;
  }
  const [numeral] = findNumerals(folded);
  if (!numeral) return null;
  const sign = NUMBER_PREFIX.exec(folded.slice(0, numeral.start))?.[1];
  const suffix = folded.slice(numeral.end).replace(/^\s?%/, '');
  const signs = `${sign}${suffix}`;
  if (sign === undefined || !['', '+', '-', '()'].includes(signs)) return null;
  const value = numeralValue(numeral, decimal);
  return value && (signs === '-' || signs === '()') ? -value : value;
}

/** The decimal sign of a column, or undefined when no cell shows it. */
export function guessDecimal(cells: Iterable<string>): Decimal | undefined {
  let lead = 0;
  for (const cell of cells) {
    const [numeral] = findNumerals(foldSigns(cell));
    if (!numeral || numeralValue(numeral, '.') === null) continue;
    const sign = impliedDecimal(numeral.digits);
    if (sign) lead += sign === '.' ? 1 : -1;
  }
  if (lead === 0) return undefined;
  return lead > 0 ? '.' : ',';
}
