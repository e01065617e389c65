// Turns a model's selection into suggestions, and checks them against the quote's total.
import { eachOf, type Steps } from '../../common/steps';
import { clip } from '../../common/text';
import { amountOf } from '../../estimate/line';
import { fit as fitUnits, recurs } from '../../estimate/units';
import { overlaps } from '../../evidence/markdown';
import { isMoney } from '../../fields/money';
import type { Suggestion } from '../../merge/proposal';
import { UNIT_PRICE } from '../../tree/patterns';
import type { Entry, Reading } from './entry';
import { figuresIn } from './figures';
import { ItemReader, LONGEST_GAP } from './item-reader';
import type { Line } from './line';
import type { QuoteText } from './quote-text';
import type { Item, Reference, Selection } from './selection';
import { statedBasis } from './stated-basis';
import { suggestionsOf } from './suggestions';
import { type Check, checkTotal, isTax, isTotal, type Stated } from './sums';
import { gapsOf } from './unread';

export interface ReadItems {
  readonly suggestions: Suggestion[];
  readonly check: Check;
  readonly gaps: string[];
}

const FOR_EACH = /\b(?:per|each|apiece|pro|je|a (?:head|person))\b|\d ?(?:pp\b|\/ ?\p{L})/iu;
const PLAN_QUANTITIES = 'Where a line gives no quantity, the row’s was used.';
const MOST_LOCAL_ITEMS = 200;

/** A unit price that the quote gives no count for, times the row's. */
function atRowQuantity({ line, subject: { quantity } }: Entry): Line[] {
  if (!line) return [];
  const { field, value } = line.values.at(-1) ?? {};
  if (line.amount || !quantity || field !== UNIT_PRICE || !isMoney(value)) return [line];
  const fitted = value.per ? fitUnits(value.per, quantity, undefined) : { scale: 1 };
  if ('lacks' in fitted || recurs(value.per)) return [line];
  return [{ ...line, amount: amountOf({ price: value, times: quantity.count * fitted.scale }) }];
}

/** For when the model's call fails: the last amount of each line that has one. */
export function* selectLocally(quote: QuoteText): Steps<Selection> {
  const items: Item[] = [];
  for (const passage of quote.passages) {
    yield;
    if (items.length === MOST_LOCAL_ITEMS) break;
    if (quote.isEarlier(passage) || isTotal(passage) || isTax(passage)) continue;
    const price = figuresIn(quote, passage).findLast(({ looksLikeMoney }) => looksLikeMoney);
    const lineTotal = price && {
      sentence: passage.number,
      words: passage.text.slice(price.start, price.end),
    };
    if (lineTotal) items.push({ name: '', isOption: false, lineTotal });
  }
  return { items, totals: [] };
}

function* totalsAt(reader: ItemReader, references: readonly Reference[]): Steps<Stated[]> {
  const { quote, counted } = reader;
  const totals: Stated[] = [];
  for (const reference of references) {
    yield;
    const place = reader.placeOf(reference);
    if (!place || quote.isEarlier(place.passage)) continue;
    const figure = figuresIn(quote, place.passage).find((one) => overlaps(one, place));
    const isItem = counted.some((line) => line.place.passage === place.passage);
    if (!figure || !Number.isFinite(figure.value) || isItem) continue;
    totals.push({ passage: place.passage, value: figure.value });
  }
  return totals;
}

function withLowerTotal(check: Check, lower: Stated | undefined): Check {
  if (!lower) return check;
  const later = `It then gives less: “${clip(lower.passage.text, LONGEST_GAP)}”. If that is the price, add a row for the difference.`;
  return { verdict: 'differs', text: `${check.text} ${later}` };
}

export function* readItems(
  quote: QuoteText,
  reading: Reading,
  { items, totals, includesTax }: Selection,
): Steps<ReadItems> {
  const reader = new ItemReader(quote, reading);
  const sums = new Set<number>();
  yield* eachOf(quote.passages, (passage) => isTotal(passage) && sums.add(passage.number));
  const isSum = ({ lineTotal, unitPrice }: Item): boolean =>
    sums.has((lineTotal ?? unitPrice)?.sentence ?? 0);
  // A total is an item only in a quote that has no other, so it is looked at last.
  for (const item of [...items.filter((one) => !isSum(one)), ...items.filter(isSum)]) {
    reader.add(item);
    yield;
  }
  const named = yield* totalsAt(reader, totals);
  const stated = new Set(named.map(({ passage }) => passage));
  const quoted = yield* checkTotal(quote, reader.counted, named);
  const forPlan = reader.entries.filter(({ apart }) => !apart).flatMap(atRowQuantity);
  const isAssumed =
    quoted.check.verdict !== 'agrees' && forPlan.some((line, at) => line !== reader.counted[at]);
  const checked = isAssumed ? yield* checkTotal(quote, forPlan, named) : quoted;
  const { check, tellsTax = false, suspects } = checked;
  const taxRemark = quote.passages[(includesTax ?? 0) - 1];
  const basis = yield* statedBasis(quote, (one) => reader.isRead(one), checked, taxRemark);
  const assumption = isAssumed && check.verdict !== 'unchecked' ? ` ${PLAN_QUANTITIES}` : '';
  const isForEach = quote.passages.some(
    (passage) => (sums.has(passage.number) || stated.has(passage)) && FOR_EACH.test(passage.text),
  );
  const agreed = isForEach ? 'totalForEach' : 'total';
  const proof = quoted.check.verdict === 'agrees' ? agreed : 'nothing';
  return {
    suggestions: yield* suggestionsOf(reader, { proof, basis, suspects }),
    check: withLowerTotal({ ...check, text: check.text + assumption }, checked.lower),
    gaps: yield* gapsOf(reader, { stated, tellsTax, proof }),
  };
}
