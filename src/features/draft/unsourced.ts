// A draft has searched for nothing, so a price or a reference in its words is invented.
import { oneLine } from '../../common/text';
import { withoutLinks } from '../../evidence/links';
import { findPrices } from '../../text/price';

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
const SENTENCE_END = /(?<=[.;!?]) (?!\d)/;
const LOOSE_ENDS =
  /\(\s*\)|^[\s,;:–—-]+|(?:[\s,;:@~≈–—-]|\b(?:at|for|from|about|approx\.?|see)$)+$/g;

const hasPrice = (text: string): boolean =>
  findPrices(text).length > 0 || text.search(BARE_COST) >= 0;

const FIGURES_AT_THE_END = /(?:\d[\d,.–—-]{2,}\s*)+$/;
const FIGURES_AT_THE_START = /^(?:\s*[\d,.–—-]{3,})+/;

/** What follows a price is mostly its terms, so the words before it are kept, if there are any. */
function withoutAmounts(name: string): string {
  const text = name.replace(BARE_COST, '');
  const prices = findPrices(text);
  if (prices.length === 0) return text;
  const before = text.slice(0, prices[0]?.start).replace(FIGURES_AT_THE_END, '');
  return /\p{L}/u.test(before)
    ? before
    : text.slice(prices.at(-1)?.end).replace(FIGURES_AT_THE_START, '');
}

const withoutReferences = (text: string): string => withoutLinks(text).replace(REFERENCE, '');

const tidied = (text: string): string =>
  oneLine(text.replace(LOOSE_ENDS, '')).replace(LOOSE_ENDS, '');

export const isUnsourced = (text: string): boolean =>
  !hasPrice(text) && withoutReferences(text) === text.trim();

/** A name keeps its other words. It is empty where none can be kept. */
export function unsourcedName(name: string): string {
  if (isUnsourced(name)) return name;
  const plain = withoutLinks(name).replace(BRACKETS, (aside) => (isUnsourced(aside) ? aside : ''));
  const rest = tidied(withoutAmounts(withoutReferences(plain)));
  return isUnsourced(rest) ? rest : '';
}

/** Prose loses whole sentences, since the rest of one would no longer make sense. */
export function unsourcedProse(prose: string): string {
  const rest = prose.split(SENTENCE_END).filter(isUnsourced).join(' ');
  return isUnsourced(rest) ? rest : '';
}
