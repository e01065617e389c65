// Reads a model's items where it points. Nothing that it wrote is kept.
import { addTo } from '../../common/records';
import { clip } from '../../common/text';
import { findWords } from '../../evidence/find-words';
import { overlaps, type Range } from '../../evidence/markdown';
import { isQuoted } from '../../research/steps/quote-value';
import { standsIn } from '../../research/steps/stands-in';
import { distrustOf, IS_OPTION, whyApart } from './apart';
import type { Entry, Reading } from './entry';
import type { Line, Place, Subject } from './line';
import { LineReader } from './line-reader';
import { CELL_GAP, type Passage } from './passages';
import type { PlanRow } from './plan-rows';
import type { QuoteText } from './quote-text';
import type { Item, Reference } from './selection';
import { asOption } from './signs';

export const LONGEST_GAP = 160;
const LONGEST_NAME = 80;

export class ItemReader {
  readonly quote: QuoteText;
  readonly reading: Reading;
  readonly entries: Entry[] = [];
  /** The lines that should make up the quote's total. */
  readonly counted: Line[] = [];
  /** Why items gave no value. */
  readonly gaps: string[] = [];
  readonly #reader: LineReader;
  readonly #prices = new Map<Passage, Place[]>();
  readonly #claimed = new Map<Passage, Range[]>();
  readonly #filled = new Set<PlanRow>();

  constructor(quote: QuoteText, reading: Reading) {
    this.quote = quote;
    this.reading = reading;
    this.#reader = new LineReader(quote, reading);
  }

  /** The last place, since a line's figures follow its name. A quantity is looked for from the left. */
  placeOf(reference: Reference | null | undefined, side: 0 | -1 = -1): Place | undefined {
    const passage = reference && this.quote.passages[reference.sentence - 1];
    const range =
      passage && findWords(passage.text, reference.words.replace(/[.,;:]+$/, '')).at(side);
    return passage && range ? { ...range, passage } : undefined;
  }

  /** Where items have their prices in a passage. */
  pricesIn(passage: Passage): readonly Place[] {
    return this.#prices.get(passage) ?? [];
  }

  isRead(passage: Passage): boolean {
    return this.#prices.has(passage);
  }

  /** What has been read in a passage, as any item's figure. */
  claimedIn(passage: Passage): readonly Range[] {
    return this.#claimed.get(passage) ?? [];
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
    const named = this.reading.rows[(item.row ?? 0) - 1];
    const row = named && !this.#filled.has(named) ? named : undefined;
    const subject = this.#subjectOf(item, passage, row);
    const read = pricePlace && this.#reader.line(pointers, subject);
    if (read && 'problem' in read) {
      this.gaps.push(`“${clip(passage.text, LONGEST_GAP)}”: ${read.problem}`);
      return;
    }
    if (read && this.pricesIn(read.place.passage).some((one) => overlaps(one, read.place))) return;
    const leadTime = timePlace && this.#leadTimeAt(timePlace, subject);
    const apart =
      distrustOf(this.quote, passage) ??
      (read && whyApart(this.quote, read, this.counted, item.isOption));
    const line = read && apart === IS_OPTION ? asOption(read, subject) : read;
    if (line) {
      addTo(this.#prices, line.place.passage, line.place);
      this.#claim(line.place.passage, line.total ? [line.place, line.total] : line.used);
    }
    if (line && !apart) this.counted.push(line);
    if (row && !apart) this.#filled.add(row);
    if (!line && !leadTime) return;
    const [conditions, delays] = [this.#numbered(item.conditions), this.#numbered(item.delays)];
    this.entries.push({ subject, row, line, leadTime, apart, conditions, delays });
  }

  #numbered(numbers: readonly number[] = []): Passage[] {
    return [...new Set(numbers)].flatMap((number) => this.quote.passages[number - 1] ?? []);
  }

  #subjectOf(item: Item, passage: Passage, row: PlanRow | undefined): Subject {
    return {
      name: this.#nameOf(item, passage),
      rowName: row?.name,
      quantity: row?.quantity,
      hasTerm: row?.hasTerm,
      taxedBy: row ? row.taxedBy : this.reading.taxRow,
      isDeduction: item.isDeduction,
      dueEvery: item.dueEvery ?? undefined,
    };
  }

  #leadTimeAt(place: Place, subject: Subject): Entry['leadTime'] {
    const { passage } = place;
    const found = this.#reader.values.leadTime(place, subject);
    if (!isQuoted(found)) return undefined;
    this.#claim(passage, [found.quotation.marked ?? place]);
    return { found: { ...found, doubt: distrustOf(this.quote, passage) ?? found.doubt }, passage };
  }

  #claim(passage: Passage, ranges: readonly Range[]): void {
    this.#claimed.set(passage, [...this.claimedIn(passage), ...ranges]);
  }

  /** The model's name where the quote writes it nearby, and else the line's own opening. */
  #nameOf({ name }: Item, passage: Passage): string {
    const near = this.quote.passages.slice(Math.max(0, passage.number - 3), passage.number + 1);
    const text = near.map((one) => one.text).join(' ');
    if (/\p{L}/u.test(name) && standsIn(name, text)) return clip(name.trim(), LONGEST_NAME);
    const cell = passage.text.split(CELL_GAP).find((one) => /\p{L}{3}/u.test(one));
    return clip(cell ?? passage.text, LONGEST_NAME);
  }
}
