import { markAfter, markBefore } from './currencies';
import { anyOf, lexicon, matchAt, words } from './patterns';

/** A word such as "million" or "万" after a number. */
export interface Magnitude {
  readonly scale: number;
  readonly word: string;
  readonly end: number;
}

/** From languages that write a decimal comma, so that "1.250 Mio." is 1,250 million. */
const CONTINENTAL = lexicon([
  [1e3, 'tsd tsd. tausend mille mila duizend tusen tys. tis. тыс тыс. тысяч тысячи тис. ribu rb'],
  [1e3, 'nghìn ngàn bin'],
  [1e6, 'mio mio. mill. millionen milhão milhões mi milione milioni miljoen miljoner millioner'],
  [1e6, 'млн млн. миллион миллиона миллионов juta jt milyon triệu tr'],
  [1e9, 'mrd mrd. mia. md mds mld milliarde milliarden milliard milliards miliardi miljard'],
  [1e9, 'miljarder bilhão bilhões млрд млрд. miliar milyar tỷ tỉ'],
  [1e12, 'billionen bio. triliun trilyun трлн'],
]);

const MAGNITUDES = new Map([
  ...CONTINENTAL,
  ...lexicon([
    [1e1, '十 십'],
    [1e2, 'hundred 百 백'],
    [1e3, 'k thousand mil hazar हजार हज़ार 千 천 ألف آلاف هزار พัน'],
    [1e4, '万 萬 만 หมื่น'],
    [1e5, 'l lakh lakhs lac lacs लाख লাখ แสน'],
    [1e6, 'm mm mn mln million millions millón millones مليون میلیون ล้าน'],
    [1e7, 'crore crores cr करोड़ কোটি'],
    [1e8, '億 亿 억'],
    [1e9, 'b bn bln billion billions bilion arab अरब مليار میلیارد'],
    [1e12, 't tn trn trillion 兆 조'],
  ]),
]);

/** Where a word has its own value beside a currency: "Rp 2,5 M" is miliar. */
const LOCAL_SCALES = new Map([
  ['m', { currency: 'IDR', scale: 1e9 }],
  ['mil', { currency: 'MYR', scale: 1e6 }],
]);
/** Also litres, miles, tonnes and ordinary words, unless a currency says that this is money. */
const ONLY_OF_MONEY = new Set(words('mi mm t tr'));
const ONLY_OF_RUPEES = new Set(words('l arab'));

const MAGNITUDE = new RegExp(`([ \u00a0]?)(${anyOf(MAGNITUDES.keys())}|L(?=PA\\b))(?![²³])`, 'iy');
const NUMBER_BEFORE = /(?<=(\d[\d.,]{0,12}(?:[a-z]{0,2} ?(?:[-–—]|to) ?\d[\d.,]{0,12})?))/iy;
const WORD_FOLLOWS = /\.[A-Z]\.|[&-][A-Za-z]|\s?(?![A-Z]{3}\b)[a-zA-Z]/y;
const PHRASE_ENDS =
  /PA\b| (?:an?|and|or|to|in|on|at|for|of|per|by|with|from|plus|each|over|onwards|rupees|dollars|euros)\b/y;
const MAY_START_NAME = /^(?:[a-zA-Z]|Mi|Tr|Arab)$/;
const UNSPACED = /^[\p{Script=Han}\p{Script=Hangul}]/u;

export const isUnspaced = (word: string): boolean => UNSPACED.test(word);

export const isContinental = (word: string): boolean => CONTINENTAL.has(word.toLowerCase());

/** The currency in front of the number, or of the range, that ends at an offset. */
function currencyBefore(text: string, offset: number): string | undefined {
  const number = matchAt(NUMBER_BEFORE, text, offset)?.[1];
  const mark = number ? markBefore(text, offset - number.length, 0) : null;
  return mark?.doubtful && mark.currency !== 'ZAR' ? undefined : mark?.currency;
}

/** In "$5 M size" and "1,980 千葉県" the letter starts the next phrase. */
function startsPhrase(text: string, offset: number, { word, end }: Magnitude): boolean {
  if (isUnspaced(word)) {
    return isUnspaced(text.charAt(end)) && !markAfter(text, end) && !matchAt(MAGNITUDE, text, end);
  }
  if (!MAY_START_NAME.test(word) || !matchAt(WORD_FOLLOWS, text, end)) return false;
  // No price in cents has one decimal.
  const hasOneDecimal = /[.,]\d$/.test(text.slice(offset - 2, offset));
  return !(hasOneDecimal && currencyBefore(text, offset)) && !matchAt(PHRASE_ENDS, text, end);
}

function fitsCurrency(text: string, offset: number, word: string, end: number): boolean {
  if (word === 'bin') return markAfter(text, end) !== null;
  if (ONLY_OF_RUPEES.has(word)) {
    const after = markAfter(text, end);
    // In "5L ₹450" the sign is the next number's.
    const closes = after && !/\d/.test(text.slice(after.end, after.end + 2));
    return (currencyBefore(text, offset) ?? (closes ? after.currency : '')) === 'INR';
  }
  if (!ONLY_OF_MONEY.has(word)) return true;
  if (word === 't' && text[end - 1] === 't') return false;
  return currencyBefore(text, offset) !== undefined;
}

/** The magnitude word at an offset, or after one space. */
export function magnitudeAt(text: string, offset: number): Magnitude | null {
  const [whole = '', gap, word = ''] = matchAt(MAGNITUDE, text, offset) ?? [];
  const name = word.toLowerCase();
  const usual = MAGNITUDES.get(name);
  const end = offset + whole.length;
  if (!usual || !fitsCurrency(text, offset, name, end)) return null;
  const local = LOCAL_SCALES.get(name);
  const scale = local && local.currency === currencyBefore(text, offset) ? local.scale : usual;
  const magnitude = { scale, word, end };
  if (gap && startsPhrase(text, offset, magnitude)) return null;
  // "₹499 L" is a shirt's size, since nobody counts hundreds of lakhs, and "₹55 l" is by the litre.
  const isSize = word === 'L' && /\d{3}$/.test(text.slice(offset - 3, offset));
  return gap && (isSize || word === 'l') ? null : magnitude;
}
