// What a quote says beside a price or a lead time that may change what it comes to. It is kept
// whole with the value, and never worked in.
import { clip } from '../../common/text';
import { overlaps, type Range } from '../../evidence/markdown';
import { furtherFiguresBeside } from '../../research/steps/further-figures';
import type { QuotedValue } from '../../research/steps/quote-value';
import { NOT_TO_BE_HAD } from '../../research/steps/vocabulary';
import type { Entry } from './entry';
import type { ItemReader } from './item-reader';
import { doubting } from './line-doubts';
import type { Passage } from './passages';
import { MONEY } from './quote-text';
import { isTax, isTotal } from './sums';

/** Of periods that no delivery waits for. */
const OF_THE_OFFER = /\b(?:valid|pay|invoice|net \d|expir|hold|good for|gültig|zahl|validez)/i;
/** In "back-ordered, ETA 6 weeks" the lead time is the wait for stock. */
const CAUSE_OF_WAIT = /(?:back|pre)-?order\w*(?=\W+(?:ETA|due(?: in)?|for)? ?_)/i;
/** What follows a lead time is mostly the quote's own term, in any language. */
const ADDS_TIME = /\b(?:adds?|another|plus|then|further|extra|additional|after that|takes?)\b/i;
const MOST_KEPT = 3;
const LONGEST_SHOWN = 120;

function keeping(found: QuotedValue, passages: readonly Passage[]): QuotedValue {
  const { evidence, quotation } = found;
  const others = passages.map(({ text }) => text).filter((text) => text !== quotation.quote);
  const conditions = [...new Set(others)].slice(0, MOST_KEPT);
  return evidence && conditions.length > 0
    ? { ...found, evidence: { ...evidence, conditions } }
    : found;
}

function namedByModel(own: Passage, named: readonly Passage[]): string | undefined {
  if (named.length === 0) return undefined;
  const other = named.find((passage) => passage !== own);
  return other
    ? `The quote also says “${clip(other.text, LONGEST_SHOWN)}”, which this value does not count.`
    : 'The model sees a condition in this line, which the value does not count.';
}

/** A further charge that is an item itself has been counted. */
export function withConditions(reader: ItemReader, entry: Entry, price: QuotedValue): QuotedValue {
  const own = entry.line?.place.passage;
  if (!own) return price;
  const { quote } = reader;
  const next = quote.passages[own.number];
  // In a chat, "sorry £450" on the next line is about this price.
  const goesOn =
    next && /^\p{Ll}/u.test(next.text) && MONEY.test(next.text) && quote.areTogether(own, next);
  const isRemark = goesOn && !own.isTabular && !isTotal(next) && !isTax(next);
  const named = [...entry.conditions, ...(isRemark ? [next] : [])].filter(
    (passage) => passage === own || !reader.isRead(passage),
  );
  return doubting(keeping(price, named), namedByModel(own, named));
}

function blanked(text: string, ranges: readonly Range[]): string {
  const isTaken = (at: number): boolean =>
    ranges.some((range) => overlaps(range, { start: at, end: at + 1 }));
  return text.replace(/[^ ]/g, (character, at: number) => (isTaken(at) ? '_' : character));
}

/** The lengths of time and the dates in a passage that were read as no item's. */
function waitsIn(reader: ItemReader, passage: Passage, time: QuotedValue): string[] {
  const rest = blanked(passage.text, reader.claimedIn(passage)).replace(CAUSE_OF_WAIT, '');
  const clauses = rest.split(/(?<=[,;] )/);
  const text = clauses.filter((clause) => !OF_THE_OFFER.test(clause)).join('');
  return furtherFiguresBeside({ text }, time.value, reader.reading.today);
}

/** An entry's lead time, in doubt where its sentence or the next has more to wait for. */
export function withDelays(reader: ItemReader, { leadTime, delays }: Entry): QuotedValue[] {
  if (!leadTime) return [];
  const { found, passage } = leadTime;
  const { quote } = reader;
  const next = quote.passages[passage.number];
  const isFree = next && quote.areTogether(passage, next) && reader.claimedIn(next).length === 0;
  const goesOn = isFree && (ADDS_TIME.test(next.text) || NOT_TO_BE_HAD.test(next.text));
  const weighty = (goesOn ? [passage, next] : [passage])
    .map((one) => ({ passage: one, waits: waitsIn(reader, one, found) }))
    .filter(({ waits }) => waits.length > 0);
  const waits = weighty.flatMap((one) => one.waits).slice(0, MOST_KEPT);
  const listed = waits.map((words) => `“${words}”`).join(' and ');
  const doubt = listed
    ? `The quote also gives ${listed}, which this lead time does not count.`
    : namedByModel(passage, delays);
  return [doubting(keeping(found, [...weighty.map((one) => one.passage), ...delays]), doubt)];
}
