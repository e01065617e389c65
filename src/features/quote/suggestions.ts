// From a quote's entries to suggestions: what is in doubt, and what is ticked with what.
import type { Steps } from '../../common/steps';
import { findWords } from '../../evidence/find-words';
import { overlaps, type Range } from '../../evidence/markdown';
import { type Suggestion, WITH_THE_PRICE } from '../../merge/proposal';
import { type QuotedValue, quotedFields } from '../../research/steps/quote-value';
import { VENDOR_KEY } from '../../tree/patterns';
import { withConditions, withDelays } from './catches';
import { signDoubtAmong } from './currency';
import type { Entry, Proof, Reading } from './entry';
import { countsInWords, figuresIn, percentagesIn } from './figures';
import type { ItemReader } from './item-reader';
import type { Line, Subject } from './line';
import { borneOut, doubting } from './line-doubts';
import { type StatedBasis, taxedOnce } from './stated-basis';
import { type Checked, isTotal } from './sums';
import { termsOf } from './terms';
import { besideTheSum, isRateOfTax, unexplainedIn } from './unexplained';

/** What the quote as a whole says of its lines. */
interface Context {
  readonly proof: Proof;
  readonly basis: StatedBasis;
  readonly suspects: Checked['suspects'];
}

const CHARGE =
  /\b(?:deliver\w*|shipping|carriage|freight|postage|handling|packaging|surcharge|lieferung|versand\w*|fracht|\w*zuschlag|livraison|envío)\b/i;

/** A discount or a share is of all the other prices. A delivery is due with any of them. */
function dependenceOf({ line, subject, apart }: Entry): 'all' | 'any' | undefined {
  if (!line || apart) return undefined;
  const { passage } = line.place;
  const isShare = !line.total && percentagesIn(passage).some((one) => !isRateOfTax(passage, one));
  const isCharge = CHARGE.test(subject.name);
  if ((line.amount?.amount ?? 0) < 0 || (isShare && (isCharge || !subject.rowName))) return 'all';
  return isCharge ? 'any' : undefined;
}

/** Which entry prices the row that a new line names, as "Doors, fitting" does. The row's old price may cover both. */
function wholeOf(entries: readonly Entry[], { row, line, subject }: Entry): number {
  if (row || !line) return -1;
  return entries.findIndex(
    (one) => one.row && one.line && !one.apart && findWords(subject.name, one.row.name).length > 0,
  );
}

/** The "two" of "two doors are £90, and paint is £20", which is no matter of the paint. */
function countsOfOthers(reader: ItemReader, line: Line, { name }: Subject): Range[] {
  const { passage } = line.place;
  const isCost = ({ amount, values }: Line): boolean =>
    Boolean(amount) && values.every(({ field }) => field === reader.reading.costField);
  if (reader.pricesIn(passage).length === 1 || !isCost(line)) return [];
  const [own] = findWords(passage.text, name);
  const names = reader.entries.flatMap(({ line: other, subject }) => {
    if (!own || other?.place.passage !== passage || other === line || !isCost(other)) return [];
    return findWords(passage.text, subject.name).filter(
      ({ start, end }) =>
        end <= other.place.start && (other.place.end <= own.start || line.place.end <= start),
    );
  });
  return [...countsInWords(passage), ...figuresIn(reader.quote, passage)].filter(
    (figure) => !figure.looksLikeMoney && names.some((one) => overlaps(one, figure)),
  );
}

/** Lines that add up to the quote's own total need no other proof of their amounts. */
function accounted(reader: ItemReader, entry: Entry, { proof, suspects }: Context): QuotedValue[] {
  const { line, subject, apart } = entry;
  if (!line) return [];
  const { passage } = line.place;
  const isProved = proof !== 'nothing' && line.amount && !apart && !isTotal(passage);
  const claimed = reader.claimedIn(passage);
  const doubts = [
    !isProved &&
      unexplainedIn(reader.quote, line, subject, [
        ...claimed,
        ...countsOfOthers(reader, line, subject),
      ]),
    besideTheSum(reader.quote, line, claimed),
    suspects?.get(line),
  ];
  const values = isProved && proof === 'total' ? borneOut(line) : line.values;
  return values.map((one) =>
    one.field.type === 'quantity'
      ? one
      : withConditions(reader, entry, doubts.reduce(doubting, one)),
  );
}

function suggestionOf(
  { subject, row, line, apart }: Entry,
  values: QuotedValue[],
  { source, isWholePlan }: Reading,
): Omit<Suggestion, 'key'> {
  // A new row with a quantity and no price would be of no use.
  const doubt =
    apart ??
    (row
      ? undefined
      : values.find(({ field }) => field.key !== 'leadTime' && field.type !== 'quantity')?.doubt);
  const parts = quotedFields(
    values.map((one) => (one.doubt === doubt ? { ...one, doubt: undefined } : one)),
  );
  // Or the row would show this price beside the name of an earlier vendor.
  const { vendor } = termsOf(source);
  const withVendor = row?.hasVendor &&
    line &&
    vendor && {
      fields: { ...parts.fields, [VENDOR_KEY]: vendor },
      fieldDoubts: { ...parts.fieldDoubts, [VENDOR_KEY]: WITH_THE_PRICE },
    };
  return {
    name: row?.name ?? subject.name,
    ...(row ? { target: row.id } : { distinct: isWholePlan }),
    ...parts,
    ...withVendor,
    sources: [source],
    doubt,
  };
}

export function* suggestionsOf(reader: ItemReader, context: Context): Steps<Suggestion[]> {
  const { entries } = reader;
  const own: Suggestion[] = [];
  const parts: Suggestion[] = [];
  const following: Suggestion[] = [];
  const keyOf = (at: number): string => `line-${at + 1}`;
  const leaders = entries.flatMap((entry, at) =>
    entry.line && !entry.apart && !dependenceOf(entry) ? keyOf(at) : [],
  );
  const signDoubt = signDoubtAmong(entries.flatMap(({ line }) => line?.values ?? []));
  for (const [at, entry] of entries.entries()) {
    const prices = accounted(reader, entry, context).map((one) =>
      taxedOnce(doubting(one, signDoubt(one)), context.basis, entry.subject),
    );
    const values = [...prices, ...withDelays(reader, entry)];
    const suggestion = { key: keyOf(at), ...suggestionOf(entry, values, reader.reading) };
    const needs = leaders.length > 0 && dependenceOf(entry);
    const whole = wholeOf(entries, entry);
    if (needs) following.push({ ...suggestion, goesWith: { keys: leaders, needs } });
    else if (whole >= 0)
      parts.push({ ...suggestion, goesWith: { keys: [keyOf(whole)], needs: 'all' } });
    else own.push(suggestion);
    yield;
  }
  return [...own, ...parts, ...following];
}
