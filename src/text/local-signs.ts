import { isCurrencyCode, markAfter, markBefore } from './currencies';
import { anyOf, lexicon, words } from './patterns';

/** What shops write for their own currency. In a sentence these mean other things as often. */
const AFTER_NUMBER = lexicon([
  ['RUB', 'р p p. pуб pyб руб py6 ру6 rur'],
  ['BYN', 'бел._руб бел.руб бел._р br'],
  ['UAH', 'гpн гр hrn'],
  ['EUR', 'e eurot euroa eura eur\u00f3 evrov evra eurų eiro'],
  ['BGN', 'lv lv.'],
  ['RSD', 'din din.'],
  ['MKD', 'ден ден. den'],
  ['HRK', 'kn kuna'],
  ['ALL', 'lek leke lekë'],
  ['AZN', 'man man. ман'],
  ['MXN', 'm.n. m.n'],
  ['DZD', 'da'],
  ['MMK', 'kyat kyats'],
  ['VND', 'dong'],
]);
const EITHER_SIDE = lexicon([
  ['SAR', 'sr s.r s.r.'],
  ['QAR', 'qr'],
  ['EGP', 'le l.e l.e.'],
  ['BDT', 'tk tk.'],
  ['UGX', 'ush ugsh'],
  ['TZS', 'tsh'],
  ['CHF', 'fr frs frs.'],
  ['PYG', 'gs gs.'],
  ['TWD', 'nt'],
  ['PAB', 'b/.'],
]);
/** Only in capitals, and the prefixes only before a price's separators: "N95" is a mask. */
const CAPITALS = new Map(
  Object.entries({ KM: 'BAM', Ks: 'MMK', N: 'NGN', P: 'PHP', Q: 'GTQ', 'Q.': 'GTQ' }),
);
const ALSO_WORDS = new Set(words('all amd bob cup gel mop top try pen mad cop bam'));

const SUFFIX = new RegExp(
  `(?<=[\\d-] ?)${anyOf([...AFTER_NUMBER.keys(), ...EITHER_SIDE.keys()])}(?! ?\\d|-\\p{L})`,
  'giu',
);
const PREFIX = new RegExp(`(?<!\\d ?)${anyOf(EITHER_SIDE.keys())}(?= ?\\d)`, 'gi');
const CAPITAL = /(?<=[.,]\d\d )(?:KM|Ks)\b|(?<=,\d{3} )Ks\b|\b(?:N|P|Q\.?)(?= ?\d+[.,]\d\d)/g;
const RAND = /\bR(?=\d{1,3} \d{3})/;
const LOWER_CASE_CODE = /(?<=\d ?)[a-z]{3}(?!\p{L})|(?<!\p{L})[a-z]{3}(?=\.? ?\d)/giu;

function hasCurrency(tag: string): boolean {
  return [...tag.matchAll(/\d[\d.,]*/g)].some(({ 0: digits, index }) => {
    const mark = markBefore(tag, index, 0) ?? markAfter(tag, index + digits.length);
    return mark && !mark.shared && !mark.doubtful && mark.scale >= 1;
  });
}

/** Writes a price tag's local abbreviation as its currency's code: "3 900 P", "Tk. 450", "45 zar". */
export function withCurrencyCodes(tag: string): string {
  if (hasCurrency(tag) || /^\d\d? p$/.test(tag)) return tag;
  const hasSign = /\p{Sc}/u.test(tag);
  const coded = (sign: string): string => {
    const name = sign.toLowerCase();
    const code = AFTER_NUMBER.get(name) ?? EITHER_SIDE.get(name);
    return !code || (hasSign && code !== 'MXN') ? sign : ` ${code} `;
  };
  // Glued to its digits, "p" is pence or a screen's lines.
  const isGluedLetter = (sign: string, at: number): boolean =>
    /^[pe]\.?$/i.test(sign) && tag[at - 1] !== ' ';
  return tag
    .replace(SUFFIX, (sign, at: number) => (isGluedLetter(sign, at) ? sign : coded(sign)))
    .replace(PREFIX, coded)
    .replace(CAPITAL, (sign) => (hasSign ? sign : ` ${CAPITALS.get(sign)} `))
    .replace(RAND, hasSign ? 'R' : 'ZAR ')
    .replace(LOWER_CASE_CODE, (word) => {
      const isCode = isCurrencyCode(word.toUpperCase()) && !ALSO_WORDS.has(word.toLowerCase());
      return isCode ? word.toUpperCase() : word;
    });
}
