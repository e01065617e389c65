import { anyOf, foldSigns, isLetter, lexicon, matchAt } from './text';

export type Decimal = '.' | ',';

/** A number in running text, with its magnitude word if it has one. */
export interface Numeral {
  readonly start: number;
  readonly end: number;
  /** The digits and separators as written. */
  readonly digits: string;
  /** 1,000 for "k", and so on. */
  readonly scale: number;
  /** The smaller parts of a compound, such as the 5,000 of 3万5000. */
  readonly rest: number;
}

const MAGNITUDES = lexicon([
  [1e2, 'hundred 百'],
  [1e3, 'k thousand tsd tsd. tausend mil mille mila duizend tys. тыс тыс. ribu rb 千 천 ألف'],
  [1e4, '万 萬 만'],
  [1e5, 'lakh lakhs lac lacs लाख 十万'],
  [1e6, 'm mn mln million millions mio mio. millionen millón millones milhão milhões'],
  [1e6, 'mi mm milione milioni miljoen miljoner млн juta 百万 百萬 백만 مليون'],
  [1e7, 'crore crores cr करोड़ 千万 千萬 천만'],
  [1e8, '億 亿 억'],
  [1e9, 'b bn billion billions mrd mrd. md mds mld milliarde milliarden milliard milliards'],
  [1e9, 'miliardi miljard mil_millones bilhão bilhões млрд مليار'],
  [1e12, 'tn trillion 兆 조'],
]);

const SPACE_GROUPED = String.raw`(?<![a-zA-Z])\d{1,3}(?:[ \u00a0']\d{3}(?!\d)){1,6}(?:[.,]\d+)?`;
const PUNCTUATED = String.raw`\d+(?:[.,]\d+){0,8}`;
const BARE_FRACTION = String.raw`(?<![\p{L}\d.,)])\.\d+`;
const DIGITS = new RegExp(`${SPACE_GROUPED}|${PUNCTUATED}|${BARE_FRACTION}`, 'gu');
const MAGNITUDE = new RegExp(`([ \u00a0]?)(${anyOf(MAGNITUDES.keys())})(?![²³])`, 'iy');
const COMPOUND_PART = /(\d,\d{3}|\d{1,4})(?![\d.,]\d|\d)(千万|百万|[百千万萬億亿천만억])?/y;
const WORD_FOLLOWS = /\s?(?![A-Z]{3}\b)[a-zA-Z]/y;
const AFTER_CURRENCY = /(?<=[$€£] ?[\d.,]{1,9})/y;
const MAX_DIGITS = 30;

function magnitudeAt(text: string, offset: number): { scale: number; end: number } {
  const [whole = '', gap, word = ''] = matchAt(MAGNITUDE, text, offset) ?? [];
  const end = offset + whole.length;
  // In "$5 M size" the letter starts the next phrase.
  const loneLetter = gap && /^[a-z]$/i.test(word) && matchAt(WORD_FOLLOWS, text, end);
  // After "R$ 2,4" these are millions; with no currency in front they are miles and millimetres.
  const length = /^m[im]$/i.test(word) && !matchAt(AFTER_CURRENCY, text, offset);
  const scale = MAGNITUDES.get(word.toLowerCase());
  return scale && !loneLetter && !length ? { scale, end } : { scale: 1, end: offset };
}

function numeralAt(text: string, start: number, digits: string): Numeral {
  let { scale, end } = magnitudeAt(text, start + digits.length);
  let rest = 0;
  let previous = isLetter(text[end - 1]) ? 1 : scale;
  while (previous > 1) {
    const [whole, count = '', word = ''] = matchAt(COMPOUND_PART, text, end) ?? [];
    const partScale = MAGNITUDES.get(word) ?? 1;
    const part = Number(count.replace(',', '')) * partScale;
    if (!whole || part >= previous) break;
    rest += part;
    end += whole.length;
    previous = partScale;
  }
  return { start, end, digits, scale, rest };
}

/** Every numeral in a text that has been through `foldSigns`. */
export function findNumerals(text: string): Numeral[] {
  const found: Numeral[] = [];
  for (let match = matchAt(DIGITS, text, 0); match; ) {
    const numeral = numeralAt(text, match.index, match[0]);
    found.push(numeral);
    match = matchAt(DIGITS, text, numeral.end);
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
  return Number.isFinite(value) ? value : null;
}

const SCIENTIFIC = /^[+-]?\d+(?:[.,]\d+)?e[+-]?\d{1,3}$/i;
const NUMBER_PREFIX = /^(?:[~≈]|about|approx\.?|ca?\.)? ?([+(-]?) ?$/i;

/** Reads a text that is one number and nothing else. "45%" is 45; "(12)" is -12. */
export function parseNumber(text: string, decimal: Decimal = '.'): number | null {
  const folded = foldSigns(text).trim();
  if (SCIENTIFIC.test(folded)) {
    const value = Number(folded.replace(',', '.'));
    return Number.isFinite(value) ? value : null;
  }
  const [numeral] = findNumerals(folded);
  if (!numeral) return null;
  const sign = NUMBER_PREFIX.exec(folded.slice(0, numeral.start))?.[1];
  const suffix = folded.slice(numeral.end).replace(/^\s?%/, '');
  if (sign === undefined || suffix !== (sign === '(' ? ')' : '')) return null;
  const value = numeralValue(numeral, decimal);
  return value && (sign === '-' || sign === '(') ? -value : value;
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
