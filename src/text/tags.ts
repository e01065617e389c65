import { oneLine } from '../common/text';
import { markAfter, markBefore } from './currencies';
import { foldSigns, isLetter } from './patterns';
import { NAMES_PRICE, PRICE_LABEL, PRICE_NOTE } from './price-labels';

const ENTITIES = new Map(
  Object.entries({
    euro: '€',
    pound: '£',
    yen: '¥',
    cent: '¢',
    dollar: '$',
    ndash: '–',
    mdash: '—',
  }),
);
const ENTITY = /&(?:amp;)?(?:#(\d{1,5})|#x([\da-f]{1,4})|([a-z]{2,8}));/gi;
/** UTF-8 that was read as Windows-1252. */
const MISREAD = new Map(
  Object.entries({
    'â‚¬': '€',
    'â‚¹': '₹',
    'â‚½': '₽',
    'â€“': '–',
    '\u0080': '€',
    'zÅ‚': 'zł',
    'KÄ\u008d': 'Kč',
  }),
);
const MISREAD_SIGN = new RegExp(`${[...MISREAD.keys()].join('|')}|Â(?=[£¥\\s])`, 'g');
const RAISED_DIGITS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const RAISED_CENTS = new RegExp(`(?<=\\d ?[.,€$£]? ?)[${RAISED_DIGITS}]{2}`, 'g');
const ELEMENT = /<\/?[a-z][^<>]{0,200}>/gi;
const INVISIBLE = /[\u00ad\u200b-\u200d\u2060\ufeff\u202a-\u202e]/g;

/** Where markup ended between a word and a price: "PriceEUR", "59.00incl", "рубВ корзину". */
const SEAMS = /(?<=\p{Ll}{3})(?=\p{Lu}|\d+[.,]\d\d)|(?<=EUR|USD|GBP|CHF|\d[.,]\d\d)(?=\p{Ll}{3})/gu;
const SIGN_APART = /\((\p{Sc}|[A-Z]{3})\):?|(?<=\p{Sc}|\b(?:[A-Z]{3}|Rs))(?: ?:|\.(?= \d))/gu;
const STRAY_DOT = /(?<=\b(?:Rs|kr|Rp))\.? \.(?=\d)/gi;
const LEADING_COMMA = /(?<=^|^\p{Sc} ?),(?=\d\d(?!\d))/u;
const NO_CENTS = /(?<=\d)(?: ?[.,] ?[-–—=]{1,2}(?! ?\d)|\/=|,(?= \p{Sc}$))/gu;
const CENTS_AFTER_NAME = /^(\d+) ?(euros?|EUR|zł|lei) (\d\d)$/i;
const TWICE = /^(\D{0,4}\d+[.,]\d\d)\1$/;

const SIGN_INSIDE = /(?<![\d.,])(\d{1,3}(?:[ .]\d{3})+|\d+)( ?)([€$£])( ?[.,]?)(\d\d)(?![.,]?\d)/g;
const DIGIT_RUN = /\d+(?:(?: ?[.,،] ?|[ '´`·:])\d+)+/g;
const WHOLE_GROUPS = /^(?:\d+|[1-9]\d{0,2}(?: \d{3})+|\d\d?(?: \d\d)+ \d{3})$/;

function decoded(text: string): string {
  return text
    .replace(ENTITY, (_, decimal?: string, hex?: string, name = '') => {
      if (name) return ENTITIES.get(name.toLowerCase()) ?? ' ';
      return String.fromCodePoint(decimal ? Number(decimal) : Number.parseInt(hex ?? '', 16));
    })
    .replace(MISREAD_SIGN, (misread) => MISREAD.get(misread) ?? '')
    .replace(ELEMENT, ' ')
    .replace(INVISIBLE, '')
    .replace(
      RAISED_CENTS,
      (cents) => ` ${[...cents].map((d) => RAISED_DIGITS.indexOf(d)).join('')}`,
    );
}

/** Not so in "iPhone 15, 799 €", where the first digits are a name's. */
function opensPrice(tag: string, start: number): boolean {
  const before = tag.slice(0, start);
  if (/^[^\p{L}\d]*$|: ?$/u.test(before) || markBefore(tag, start, 0)) return true;
  return [PRICE_LABEL, NAMES_PRICE, PRICE_NOTE].some((words) => words.test(before));
}

/** Not so in "$45 12 reviews", where the last digits count something. */
function closesPrice(tag: string, end: number): boolean {
  const after = tag.slice(end).trimStart();
  if (/^(?:%|x\b|"|[-–]\p{L})/u.test(after)) return false;
  if (!isLetter(after[0]) || markAfter(tag, end)) return true;
  const opening = after.split(' ', 2).join(' ');
  return /^(?:per |\p{Lu}\p{Ll}+ ?(?:\p{Sc}|price))/u.test(after) || PRICE_NOTE.test(opening);
}

/** One number from digits that markup or a typist parted: "2.140, 75", "24 99", "34'95". */
function joined(run: string): string {
  const groups = run.split(/\D+/);
  const lastSeparator = run.match(/\D+/g)?.at(-1) ?? '';
  const last = groups.at(-1) ?? '';
  const isCents = last.length === 2 || (last.length === 1 && /[.,]/.test(lastSeparator));
  const whole = isCents ? groups.slice(0, -1) : groups;
  if (!WHOLE_GROUPS.test(whole.join(' ')) || /:.*\D/.test(run)) return run;
  if (isCents) return /^\d+[.,]\d+$/.test(run) ? run : `${whole.join('')}.${last}`;
  return run.replace(/ ?([.,]) ?/g, '$1').replace(/[´`،]/g, "'");
}

function withWholeNumbers(tag: string): string {
  const isPrice = (text: string, start: number, length: number): boolean =>
    opensPrice(text, start) && closesPrice(text, start + length);
  const withCents = tag.replace(SIGN_INSIDE, (all, whole, gap, sign, mark, cents, at: number) => {
    // "2 $15" is a quantity and a price, and "€5 €10" two prices.
    const isNext = (gap && !mark && sign !== '€') || markBefore(tag, at, 0);
    if (isNext || !isPrice(tag, at, all.length) || markAfter(tag, at + all.length)) return all;
    return `${whole.replace(/\D/g, '')}.${cents} ${sign}`;
  });
  return withCents.replace(DIGIT_RUN, (run, at: number) => {
    const isTime = /^(?:[01]?\d|2[0-3]):[0-5]\d$/.test(run) && !/kr/i.test(withCents);
    // No sentence has a space before its comma.
    const isBroken = /\d [.,] ?\d\d$/.test(run) && opensPrice(withCents, at);
    return isBroken || (!isTime && isPrice(withCents, at, run.length)) ? joined(run) : run;
  });
}

/** A scraped price tag as its page showed it, with signs folded. Offsets change. */
export function mendedTag(text: string): string {
  const plain = foldSigns(decoded(text))
    .replace(SEAMS, ' ')
    .replace(SIGN_APART, (_, sign = '') => `${sign} `);
  const tag = oneLine(plain)
    .replace(STRAY_DOT, ' ')
    .replace(LEADING_COMMA, '0,')
    .replace(NO_CENTS, '.-')
    .replace(CENTS_AFTER_NAME, '$1.$3 $2')
    .replace(TWICE, '$1');
  return withWholeNumbers(tag);
}
