// A draft has searched for nothing, so a price or a reference in its words is invented.
import { clip, oneLine } from '../../common/text';
import { withoutLinks } from '../../evidence/links';
import { type Amount, findAmounts } from '../../text/amounts';
import { foldSigns } from '../../text/patterns';
import { findPrices } from '../../text/price';

export const INVENTED =
  'The model wrote a figure or a source here. It is left out, as nothing backs it.';

const ENDING = '(?:com|org|net|gov|edu|io|info|biz|example|uk|de|fr|eu|ca|au)';
/** An address without its scheme, a DOI, a footnote's number, or a source by name. */
const REFERENCE = new RegExp(
  [
    String.raw`\S*\w\.${ENDING}\b\S*`,
    String.raw`\S*\w\.[a-z]{2,}/\S*`,
    String.raw`\S+://\S*`,
    String.raw`(?:doi: ?)?\b10\.\d{4,}/\S+`,
    String.raw`\[\^?\d[\d, ]*\]|【[^】]*】`,
    String.raw`\b(?:[Ss]ources?:|[Aa]ccording to)[^()]*`,
  ].join('|'),
  'g',
);
/** An amount that names no currency, right after such a word. A year or a small count is none. */
const BARE_COST =
  /\b(?:costs?|costing|priced?|budget|fee)\b(?:\W|\b(?:of|is|at|about|approx|around|roughly)\b){0,8}(?!20\d\d\b)\d(?:[\d,.]+\d|\d*k)k?/gi;
const BRACKETS = / ?\([^()]*\)/g;
const LOOSE_ENDS =
  /\(\s*\)|^[\s,;:–—-]+|(?:[\s,;:@~≈–—-]|\b(?:at|for|from|about|approx\.?|see)$)+$/g;

const hasPrice = (text: string): boolean =>
  findPrices(text).length > 0 || text.search(BARE_COST) >= 0;

export const withoutReferences = (text: string): string =>
  withoutLinks(text).replace(REFERENCE, '');

const tidied = (text: string): string =>
  oneLine(text.replace(LOOSE_ENDS, '')).replace(LOOSE_ENDS, '');

export const isUnsourced = (text: string): boolean =>
  !hasPrice(text) && withoutReferences(text) === text.trim();

const LONGEST_NAME = 120;
/** After letters that are also a currency's, as in "PHP 8 upgrade" and "Euro 6 van". */
const VERSION = /^\d$/;
/** "3.500", "15,000" and "2 lakh". No standard or model is numbered so. */
const LARGE_SUM = /^\d{1,3}(?:[.,' ]\d{2,3})*[.,' ]\d{3}(?:[.,]\d\d)?$|\p{L}{2}$/u;

const amountsIn = (text: string): Amount[] => findAmounts(foldSigns(text));

export const figuresIn = (text: string): number[] => amountsIn(text).map(({ value }) => value);

/** Whether a figure is written as money is. Any other may be a part of the name: "ISO 9001". */
function isWrittenAsMoney(name: string, amount: Amount, isKnown: boolean): boolean {
  const { start, end, numeral, mark, per } = amount;
  if (/\p{Sc}/u.test(name.slice(start, end))) return true;
  const isLast = !/^[ -]?\p{L}/u.test(name.slice(end));
  // The "R" of "R32" is a currency only in "R32 per m²".
  if (mark?.doubtful && !per) return false;
  if (mark && mark.start < numeral.start) return isLast || !VERSION.test(numeral.digits);
  // "20 Euro pallets" counts things where there are 20 of them.
  if (mark) return isLast || !isKnown;
  // "500 per hour" is a rate of money, and "200 L/min" one of something else.
  if (per) return /^ ?\/ ?\p{L}|^ \p{L}+ /u.test(name.slice(numeral.end, end));
  // "120.–" is a price even where there are 120 guests.
  if (end > numeral.end) return true;
  return isLast && !isKnown && LARGE_SUM.test(name.slice(numeral.start, numeral.end));
}

/** Both ends of a range are what either is. */
function inventedIn(name: string, known: readonly number[]): Amount[] {
  const amounts = amountsIn(name);
  const isMoney = (one: Amount | undefined): boolean =>
    one !== undefined && isWrittenAsMoney(name, one, known.includes(one.value));
  return amounts.filter((amount, at) => {
    const closes = amounts[at - 1]?.opensRange && isMoney(amounts[at - 1]);
    return isMoney(amount) || closes || (amount.opensRange && isMoney(amounts[at + 1]));
  });
}

/** What follows a price is mostly its terms, so the words before it are kept, if there are any. */
function withoutInvented(name: string, known: readonly number[]): string {
  const text = name.replace(BARE_COST, '');
  const invented = inventedIn(text, known);
  if (invented.length === 0) return text;
  const before = text.slice(0, invented[0]?.start).replace(/(?<!\S)[A-Z]{1,3}$/, '');
  return /\p{L}/u.test(before) ? before : text.slice(invented.at(-1)?.end);
}

export const asName = (words: string): string => clip(oneLine(words), LONGEST_NAME);

/** A name keeps its other words, and is empty where none can be kept. `known` figures are counts. */
export function unsourcedName(words: string, known: readonly number[] = []): string {
  const cleaned = (text: string): string => withoutInvented(withoutReferences(text), known);
  const isClean = (text: string): boolean => cleaned(text) === text.trim();
  const name = asName(words);
  if (isClean(name)) return name;
  const plain = withoutLinks(name).replace(BRACKETS, (aside) => (isClean(aside) ? aside : ''));
  const rest = tidied(cleaned(plain));
  return isClean(rest) ? rest : '';
}
