// The amounts and percentages of a quote that no line, total or doubt accounts for.
import type { Steps } from '../../common/steps';
import { clip } from '../../common/text';
import type { Proof } from './entry';
import { figuresIn, percentagesIn } from './figures';
import { type ItemReader, LONGEST_GAP } from './item-reader';
import type { Passage } from './passages';
import { isTax, isTotal } from './sums';
import { isRateOfTax } from './unexplained';

/** What the check of the quote’s total has accounted for. */
interface Accounts {
  /** The totals that a model pointed at. */
  readonly stated: ReadonlySet<Passage>;
  readonly tellsTax: boolean;
  readonly proof: Proof;
}

const SHARE_IN_WORDS = /\bper ?cent\b|\bprozent\b/i;
const MOST_GAPS = 20;

function hasUnread(reader: ItemReader, passage: Passage, accounts: Accounts): boolean {
  const { quote } = reader;
  if (quote.isEarlier(passage)) return false;
  const isItem = reader.isRead(passage);
  // Without proof, what is left over in an item's line is the doubt about its value.
  if (isItem && accounts.proof === 'nothing') return false;
  const amounts = figuresIn(quote, passage).filter(({ looksLikeMoney }) => looksLikeMoney);
  const shares = percentagesIn(passage);
  const hasFigures = amounts.length + shares.length > 0;
  if (!isItem && isTax(passage)) return !accounts.tellsTax && hasFigures;
  const isSum = isTotal(passage) || accounts.stated.has(passage);
  if (!isItem && !isSum) return hasFigures || SHARE_IN_WORDS.test(passage.text);
  // The figures that lead up to a line's amount are settled by it.
  const read = reader.claimedIn(passage);
  const claimed = read.length > 0 ? read : amounts.slice(0, 1);
  const settled = Math.max(0, ...claimed.map(({ end }) => end));
  const further = passage.isTabular && !isItem ? [] : amounts;
  return [...further, ...shares].some((one) => one.start >= settled && !isRateOfTax(passage, one));
}

/** What gave no value, and priced lines that nothing was read from. */
export function* gapsOf(reader: ItemReader, accounts: Accounts): Steps<string[]> {
  const gaps = [...new Set(reader.gaps)];
  for (const passage of reader.quote.passages) {
    yield;
    if (!hasUnread(reader, passage, accounts)) continue;
    const opening = reader.isRead(passage) ? 'Not all of this is proposed' : 'Not proposed';
    gaps.push(`${opening}: “${clip(passage.text, LONGEST_GAP)}”`);
  }
  const more = gaps.length > MOST_GAPS ? [`And ${gaps.length - MOST_GAPS} more.`] : [];
  return [...gaps.slice(0, MOST_GAPS), ...more];
}
