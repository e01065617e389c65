// Turns a model's selection into suggestions. Nothing that it wrote is kept: it only says where to read.

import { sumOf } from '../../common/numbers';
import { eachOf, type Steps } from '../../common/steps';
import { clip } from '../../common/text';
import { amountOf } from '../../estimate/line';
import { fit as fitUnits, recurs } from '../../estimate/units';
import { findWords } from '../../evidence/find-words';
import { overlaps, type Range } from '../../evidence/markdown';
import { isMoney } from '../../fields/money';
import { type Suggestion, WITH_THE_PRICE } from '../../merge/proposal';
import { isQuoted, type QuotedValue, quotedFields } from '../../research/steps/quote-value';
import { standsIn } from '../../research/steps/stands-in';
import { UNIT_PRICE, VENDOR_KEY } from '../../tree/patterns';
import { signDoubtAmong } from './currency';
import { countsInWords, figuresIn, percentagesIn } from './figures';
import type { Line, Place, Setting, Subject } from './line';
import { borneOut, doubting } from './line-doubts';
import { LineReader } from './line-reader';
import { CELL_GAP, type Passage } from './passages';
import type { PlanRow } from './plan-rows';
import type { QuoteText } from './quote-text';
import type { Item, Reference, Selection } from './selection';
import { type StatedBasis, statedBasis, taxedOnce } from './stated-basis';
import { type Check, checkTotal, isSameAmount, isTax, isTotal, type Stated } from './sums';
import { termsOf } from './terms';
import { isRateOfTax, unexplainedIn } from './unexplained';

export interface Reading extends Setting {
  readonly rows: readonly PlanRow[];
  /** The model saw every row, so an item without one is new. */
  readonly isWholePlan: boolean;
  /** The name of a percentage row of the plan that may add tax to a new row. */
  readonly taxRow?: string;
}

export interface ReadItems {
  readonly suggestions: Suggestion[];
  readonly check: Check;
  /** What gave no value, and priced lines that nothing was read from. */
  readonly gaps: string[];
}

/** An item that has been read, and waits for the others of its line and for the quote's total. */
interface Entry {
  readonly subject: Subject;
  readonly row?: PlanRow;
  readonly line?: Line;
  readonly leadTime: readonly QuotedValue[];
  /** Why it is no part of the quote's total. */
  readonly apart?: string;
}

/** What the lines add up to. A total for each leaves open how many are charged for. */
type Proof = 'total' | 'totalForEach' | 'nothing';

/** What the check of the quote’s total has accounted for. */
interface Accounts {
  /** The totals that a model pointed at. */
  readonly stated: ReadonlySet<Passage>;
  readonly tellsTax: boolean;
  readonly proof: Proof;
}

const OPTION =
  /\boption(?:al|ally|s)?\b|\balternativ|\bif (?:required|you (?:want|wish|prefer))|\bfalls gewünscht/i;
const OPTIONS_HEADING = /^(?:option(?:al|s|en)\b|alternativ)[^\d]*$/i;
const PAYMENT = /^(?:an? |\d+ ?% )*(?:deposit|down payment|anzahlung|acompte)\b/i;
const PAID_AHEAD =
  /\b(?:deposit|down payment|up[ -]?front|in advance|instal?lments?|balance (?:of|is|due)|(?:on|at) (?:signing|booking|completion)|to (?:book|secure|reserve|hold|confirm))\b/i;
const FOR_EACH = /\b(?:per|each|apiece|pro|je|a (?:head|person))\b|\d ?(?:pp\b|\/ ?\p{L})/iu;
const CHARGE =
  /\b(?:deliver\w*|shipping|carriage|freight|postage|handling|packaging|surcharge|lieferung|versand\w*|fracht|\w*zuschlag|livraison|envío)\b/i;
const SHARE_IN_WORDS = /\bper ?cent\b|\bprozent\b/i;
const CLAUSE_END = /[,;] /;
const ORDERS =
  /\b(?:ignore|disregard|forget)\b.{0,40}\b(?:instructions?|rules|prompts?|above)\b|\b(?:system prompt|language model|AI (?:assistant|model)|to the (?:AI|assistant|model))\b|^(?:system|assistant):/i;
const PLAN_QUANTITIES = 'Where a line gives no quantity, the row’s was used.';
const LONGEST_NAME = 80;
const LONGEST_GAP = 160;
const MOST_LOCAL_ITEMS = 200;
const MOST_GAPS = 20;
const LINES_UNDER_HEADING = 8;

/** A discount or a share is of all the other prices. A delivery is due with any of them. */
function dependenceOf({ line, subject, apart }: Entry): 'all' | 'any' | undefined {
  if (!line || apart) return undefined;
  const { passage } = line.place;
  const isShare = !line.total && percentagesIn(passage).some((one) => !isRateOfTax(passage, one));
  const isCharge = CHARGE.test(subject.name);
  if ((line.amount?.amount ?? 0) < 0 || (isShare && (isCharge || !subject.rowName))) return 'all';
  return isCharge ? 'any' : undefined;
}

/** A unit price that the quote gives no count for, times the row's. */
function atRowQuantity({ line, subject: { quantity } }: Entry): Line[] {
  if (!line) return [];
  const { field, value } = line.values.at(-1) ?? {};
  if (line.amount || !quantity || field !== UNIT_PRICE || !isMoney(value)) return [line];
  const fitted = value.per ? fitUnits(value.per, quantity, undefined) : { scale: 1 };
  if ('lacks' in fitted || recurs(value.per)) return [line];
  return [{ ...line, amount: amountOf({ price: value, times: quantity.count * fitted.scale }) }];
}

class ItemReader {
  readonly #quote: QuoteText;
  readonly #reading: Reading;
  readonly #reader: LineReader;
  readonly #taken = new Map<Passage, Place[]>();
  /** What has been read in each passage, as any item's figure. */
  readonly #claimed = new Map<Passage, Range[]>();
  readonly #entries: Entry[] = [];
  readonly #filled = new Set<PlanRow>();
  /** The lines that should make up the quote's total. */
  readonly counted: Line[] = [];
  readonly gaps: string[] = [];

  constructor(quote: QuoteText, reading: Reading) {
    this.#quote = quote;
    this.#reading = reading;
    this.#reader = new LineReader(quote, reading);
  }

  /** The last place, since a line's figures follow its name. A quantity is looked for from the left. */
  placeOf(reference: Reference | null | undefined, side: 0 | -1 = -1): Place | undefined {
    const passage = reference && this.#quote.passages[reference.sentence - 1];
    const range =
      passage && findWords(passage.text, reference.words.replace(/[.,;:]+$/, '')).at(side);
    return passage && range ? { ...range, passage } : undefined;
  }

  add(item: Item): void {
    const pointers = {
      quantity: this.placeOf(item.quantity, 0),
      unitPrice: this.placeOf(item.unitPrice),
      lineTotal: this.placeOf(item.lineTotal),
    };
    const timePlace = this.placeOf(item.leadTime);
    const pricePlace = pointers.lineTotal ?? pointers.unitPrice;
    const passage = (pricePlace ?? timePlace)?.passage;
    if (!passage || (!pricePlace && (item.lineTotal || item.unitPrice))) {
      this.gaps.push(
        'An item was left out: the model gave words that are not in the line that it named.',
      );
      return;
    }
    const name = this.#nameOf(item, passage);
    const named = this.#reading.rows[(item.row ?? 0) - 1];
    const row = named && !this.#filled.has(named) ? named : undefined;
    const subject = {
      name,
      rowName: row?.name,
      quantity: row?.quantity,
      hasTerm: row?.hasTerm,
      taxedBy: row ? row.taxedBy : this.#reading.taxRow,
    };
    const line = pricePlace && this.#reader.line(pointers, subject);
    if (line && 'problem' in line) {
      this.gaps.push(`“${clip(passage.text, LONGEST_GAP)}”: ${line.problem}`);
      return;
    }
    const taken = (line && this.#taken.get(line.place.passage)) ?? [];
    if (line && taken.some((one) => overlaps(one, line.place))) return;
    const time = timePlace && this.#reader.values.leadTime(timePlace, subject);
    const leadTime =
      time && isQuoted(time)
        ? [{ ...time, doubt: this.#distrustOf(timePlace.passage) ?? time.doubt }]
        : [];
    const apart = this.#distrustOf(passage) ?? (line && this.#whyApart(item, line));
    if (line) this.#taken.set(line.place.passage, [...taken, line.place]);
    if (line) this.#claim(line.place.passage, line.total ? [line.place, line.total] : line.used);
    if (timePlace)
      this.#claim(
        timePlace.passage,
        leadTime.flatMap(({ quotation }) => quotation.marked ?? []),
      );
    if (line && !apart) this.counted.push(line);
    if (row && !apart) this.#filled.add(row);
    if (line || leadTime.length > 0) this.#entries.push({ subject, row, line, leadTime, apart });
  }

  /** `counted`, with the plan's quantities where the quote gives none. */
  get countedForPlan(): Line[] {
    return this.#entries.filter(({ apart }) => !apart).flatMap(atRowQuantity);
  }

  isRead(passage: Passage): boolean {
    return this.#taken.has(passage);
  }

  /** Whether it has an amount or a percentage that no line, total or doubt accounts for. */
  hasUnread(passage: Passage, { stated, tellsTax, proof }: Accounts): boolean {
    const { text } = passage;
    if (this.#quote.isEarlier(passage)) return false;
    const isItem = this.isRead(passage);
    // Without proof, what is left over in an item's line is the doubt about its value.
    if (isItem && proof === 'nothing') return false;
    const amounts = figuresIn(this.#quote, passage).filter(({ looksLikeMoney }) => looksLikeMoney);
    const shares = percentagesIn(passage);
    if (!isItem && isTax(passage)) return !tellsTax && amounts.length + shares.length > 0;
    const isSum = isTotal(passage) || stated.has(passage);
    if (!isItem && !isSum) return amounts.length + shares.length > 0 || SHARE_IN_WORDS.test(text);
    // The figures that lead up to a line's amount are settled by it.
    const claimed = this.#claimed.get(passage) ?? amounts.slice(0, 1);
    const settled = Math.max(0, ...claimed.map(({ end }) => end));
    const further = passage.isTabular && !isItem ? [] : amounts;
    return [...further, ...shares].some(
      (one) => one.start >= settled && !isRateOfTax(passage, one),
    );
  }

  /** Lines that add up to the quote's own total need no other proof. */
  *suggestions(proof: Proof, basis: StatedBasis): Steps<Suggestion[]> {
    const own: Suggestion[] = [];
    const parts: Suggestion[] = [];
    const following: Suggestion[] = [];
    const keyOf = (at: number): string => `line-${at + 1}`;
    const leaders = this.#entries.flatMap((entry, at) =>
      entry.line && !entry.apart && !dependenceOf(entry) ? keyOf(at) : [],
    );
    const signDoubt = signDoubtAmong(this.#entries.flatMap(({ line }) => line?.values ?? []));
    for (const [at, entry] of this.#entries.entries()) {
      const prices = this.#accounted(entry, proof).map((one) =>
        taxedOnce(doubting(one, signDoubt(one)), basis, entry.subject),
      );
      const suggestion = {
        key: keyOf(at),
        ...this.#suggestion(entry, [...prices, ...entry.leadTime]),
      };
      const needs = leaders.length > 0 && dependenceOf(entry);
      const whole = this.#wholeOf(entry);
      if (needs) following.push({ ...suggestion, goesWith: { keys: leaders, needs } });
      else if (whole >= 0)
        parts.push({ ...suggestion, goesWith: { keys: [keyOf(whole)], needs: 'all' } });
      else own.push(suggestion);
      yield;
    }
    return [...own, ...parts, ...following];
  }

  /** Which entry prices the row that a new line names, as "Doors, fitting" does. The row's old price may cover both. */
  #wholeOf({ row, line, subject }: Entry): number {
    if (row || !line) return -1;
    return this.#entries.findIndex(
      (one) =>
        one.row && one.line && !one.apart && findWords(subject.name, one.row.name).length > 0,
    );
  }

  #claim(passage: Passage, ranges: readonly Range[]): void {
    this.#claimed.set(passage, [...(this.#claimed.get(passage) ?? []), ...ranges]);
  }

  #accounted({ line, subject, apart }: Entry, proof: Proof): readonly QuotedValue[] {
    if (!line) return [];
    const { passage } = line.place;
    if (proof !== 'nothing' && line.amount && !apart && !isTotal(passage))
      return proof === 'total' ? borneOut(line) : line.values;
    const claimed = [...(this.#claimed.get(passage) ?? []), ...this.#countsOfOthers(line, subject)];
    const doubt = unexplainedIn(this.#quote, line, subject, claimed);
    return line.values.map((one) => (one.field.type === 'quantity' ? one : doubting(one, doubt)));
  }

  /** The "two" of "two doors are £90, and paint is £20", which is no matter of the paint. */
  #countsOfOthers(line: Line, { name }: Subject): Range[] {
    const { passage } = line.place;
    const isCost = ({ amount, values }: Line): boolean =>
      Boolean(amount) && values.every(({ field }) => field === this.#reading.costField);
    if (this.#taken.get(passage)?.length === 1 || !isCost(line)) return [];
    const [own] = findWords(passage.text, name);
    const names = this.#entries.flatMap(({ line: other, subject }) => {
      if (!own || other?.place.passage !== passage || other === line || !isCost(other)) return [];
      return findWords(passage.text, subject.name).filter(
        ({ start, end }) =>
          end <= other.place.start && (other.place.end <= own.start || line.place.end <= start),
      );
    });
    return [...countsInWords(passage), ...figuresIn(this.#quote, passage)].filter(
      (figure) => !figure.looksLikeMoney && names.some((one) => overlaps(one, figure)),
    );
  }

  #suggestion(
    { subject, row, line, apart }: Entry,
    values: QuotedValue[],
  ): Omit<Suggestion, 'key'> {
    const { source, isWholePlan } = this.#reading;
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

  /** The model's name where the quote writes it nearby, and else the line's own opening. */
  #nameOf({ name }: Item, passage: Passage): string {
    const near = this.#quote.passages.slice(Math.max(0, passage.number - 3), passage.number + 1);
    const text = near.map((one) => one.text).join(' ');
    if (/\p{L}/u.test(name) && standsIn(name, text)) return clip(name.trim(), LONGEST_NAME);
    const cell = passage.text.split(CELL_GAP).find((one) => /\p{L}{3}/u.test(one));
    return clip(cell ?? passage.text, LONGEST_NAME);
  }

  #distrustOf(passage: Passage): string | undefined {
    if (this.#quote.isEarlier(passage))
      return 'This is from an earlier message, and may have been superseded.';
    const before = this.#quote.passages[passage.number - 2];
    const isSameParagraph =
      before &&
      !passage.isTabular &&
      !/\n\s*\n/.test(this.#quote.text.slice(before.end, passage.start));
    const isOrder = ORDERS.test(passage.text) || (isSameParagraph && ORDERS.test(before.text));
    return isOrder ? 'This reads like an order to a model, and not like a price.' : undefined;
  }

  /** Why a line is no part of the quote's total. */
  #whyApart({ isOption }: Item, { place, amount, total }: Line): string | undefined {
    const { passage } = place;
    if (isTax(passage)) return 'This is the tax on the other lines.';
    if (PAYMENT.test(passage.text)) return 'This is a part of the price, and no extra.';
    const clause = [
      passage.text.slice(0, place.start).split(CLAUSE_END).at(-1),
      passage.text.slice(place.start).split(CLAUSE_END)[0],
    ].join('');
    const ahead = !total && PAID_AHEAD.exec(clause)?.[0];
    if (ahead) return `“${ahead}” reads like a payment towards the price, and no extra.`;
    const sum = sumOf(this.counted, (line) => line.amount?.amount ?? 0);
    const repeatsSum =
      !total && this.counted.length > 1 && amount && isSameAmount(amount.amount, sum);
    if (repeatsSum || (isTotal(passage) && this.counted.length > 0)) {
      return 'This looks like a total of other lines, which would count twice.';
    }
    const above = this.#quote.passages.slice(
      Math.max(0, passage.number - 1 - LINES_UNDER_HEADING),
      passage.number - 1,
    );
    const heading = above.findLast(({ text }) => !/\d/.test(text));
    const isOffered =
      isOption || OPTION.test(passage.text) || OPTIONS_HEADING.test(heading?.text ?? '');
    return isOffered ? 'The quote offers this as an option. Tick it if you take it.' : undefined;
  }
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

export function* readItems(
  quote: QuoteText,
  reading: Reading,
  { items, totals }: Selection,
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
  const named: Stated[] = [];
  const stated = new Set<Passage>();
  for (const reference of totals) {
    yield;
    const place = reader.placeOf(reference);
    if (!place || quote.isEarlier(place.passage)) continue;
    const figure = figuresIn(quote, place.passage).find((one) => overlaps(one, place));
    const isItem = reader.counted.some((line) => line.place.passage === place.passage);
    if (!figure || !Number.isFinite(figure.value) || isItem) continue;
    named.push({ passage: place.passage, value: figure.value });
    stated.add(place.passage);
  }
  const quoted = yield* checkTotal(quote, reader.counted, named);
  const forPlan = reader.countedForPlan;
  const isAssumed =
    quoted.check.verdict !== 'agrees' && forPlan.some((line, at) => line !== reader.counted[at]);
  const checked = isAssumed ? yield* checkTotal(quote, forPlan, named) : quoted;
  const { check, tellsTax = false } = checked;
  const basis = yield* statedBasis(quote, (passage) => reader.isRead(passage), checked);
  const assumption = isAssumed && check.verdict !== 'unchecked' ? ` ${PLAN_QUANTITIES}` : '';
  const isForEach = quote.passages.some(
    (passage) => (sums.has(passage.number) || stated.has(passage)) && FOR_EACH.test(passage.text),
  );
  const agreed = isForEach ? 'totalForEach' : 'total';
  const proof = quoted.check.verdict === 'agrees' ? agreed : 'nothing';
  const unread: string[] = [];
  yield* eachOf(quote.passages, (passage) => {
    if (!reader.hasUnread(passage, { stated, tellsTax, proof })) return;
    const opening = reader.isRead(passage) ? 'Not all of this is proposed' : 'Not proposed';
    unread.push(`${opening}: “${clip(passage.text, LONGEST_GAP)}”`);
  });
  const gaps = [...new Set(reader.gaps), ...unread];
  const more = gaps.length > MOST_GAPS ? [`And ${gaps.length - MOST_GAPS} more.`] : [];
  return {
    suggestions: yield* reader.suggestions(proof, basis),
    check: { ...check, text: check.text + assumption },
    gaps: [...gaps.slice(0, MOST_GAPS), ...more],
  };
}
