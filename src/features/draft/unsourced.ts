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
/** An amount that names no currency. A year or a small count after such a word is none. */
const BARE_COST =
  /\b(?:costs?|costing|priced?|budget|fee)\b\D{0,16}(?!20\d\d\b)\d(?:[\d,.]+\d|\d*k)k?/gi;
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
/** As in "Day 2" and "Cat6". */
const LABEL = /^\d\d?$/;

const amountsIn = (text: string): Amount[] => findAmounts(foldSigns(text));

export const figuresIn = (text: string): number[] => amountsIn(text).map(({ value }) => value);

/** Whatever its currency or language, a price is a figure that the user did not give. */
function inventedIn(name: string, known: readonly number[]): Amount[] {
  const prices = findPrices(name);
  return amountsIn(name).filter(({ start, end, value, numeral }) => {
    // "120.–" is a price even where there are 120 guests, and "20 Euro pallets" is none.
    const isSigned = start < numeral.start || /\p{Sc}/u.test(name.slice(start, end));
    const endsAsPrice = end > numeral.end && !/^ \p{L}/u.test(name.slice(end));
    if (known.includes(value)) return isSigned || endsAsPrice;
    const isLabel = LABEL.test(numeral.digits) && numeral.scale === 1 && end === numeral.end;
    return !isLabel || prices.some((price) => price.start === start);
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

/** A name keeps its other words, and is empty where none can be kept. `known` figures may stay. */
export function unsourcedName(words: string, known: readonly number[] = []): string {
  const cleaned = (text: string): string => withoutInvented(withoutReferences(text), known);
  const isClean = (text: string): boolean => cleaned(text) === text.trim();
  const name = asName(words);
  if (isClean(name)) return name;
  const plain = withoutLinks(name).replace(BRACKETS, (aside) => (isClean(aside) ? aside : ''));
  const rest = tidied(cleaned(plain));
  return isClean(rest) ? rest : '';
}
