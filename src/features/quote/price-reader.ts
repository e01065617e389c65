// Whether a line's price is for one or for all, and what its row's quantity makes of it.

import { isMeasure, isTime } from '../../estimate/units';
import { overlaps } from '../../evidence/markdown';
import { coverageOf } from '../../evidence/price-terms';
import { isMoney } from '../../fields/money';
import { formatQuantity, quantityOf, quantityValue } from '../../fields/quantity';
import { isQuoted, type QuotedValue, type Unquoted } from '../../research/steps/quote-value';
import { tidy } from '../../text/arithmetic';
import type { FieldDefinition } from '../../tree/pattern';
import { UNIT_PRICE } from '../../tree/patterns';
import type { Line, Place, Pointers, Subject } from './line';
import { doubting, EACH_OF, isForOneCounted, unitDoubt, withValue } from './line-doubts';
import { type QuoteText, UNIT_HEADING } from './quote-text';
import {
  compared,
  isByRowUnit,
  LUMP,
  misfitDoubt,
  pricedPer,
  unitAfter,
  unitCellAt,
} from './sale-unit';
import type { ValueReader } from './value-reader';

type Values = Pick<Line, 'values' | 'place' | 'amount'>;

const TOTAL_HEADING = /total|amount|gesamt|betrag|summe|montant|importe|^net(?:to)?$/i;

/** As in "40 x £30" and "600 @ 85p". */
const TIMES = /^(?: ?\p{L}+)? ?(?:[×@]|\bx) ?$/u;
/** As in "5,000 for £119". */
const FOR = /^(?: \p{L}+)? for $/u;

function follows({ passage, start }: Place, count: Place | undefined, link: RegExp): boolean {
  return count?.passage === passage && link.test(passage.text.slice(count.end, start));
}

export class PriceReader {
  readonly #quote: QuoteText;
  readonly #values: ValueReader;
  readonly #costField: FieldDefinition;

  constructor(quote: QuoteText, values: ValueReader, costField: FieldDefinition) {
    this.#quote = quote;
    this.#values = values;
    this.#costField = costField;
  }

  /** A price that no arithmetic explains. `isSettled`: the line's other prices are known to be others. */
  lone(place: Place, pointers: Pointers, subject: Subject, isSettled = false): Line | Unquoted {
    const { passage } = place;
    // These signs of a unit price are slight, so they count only where it was called one.
    const isCalledUnit = place === pointers.unitPrice;
    const isMultiplied = isCalledUnit && follows(place, pointers.quantity, TIMES);
    const read =
      isSettled || isMultiplied
        ? this.#values.readAlone(place, this.#costField, subject)
        : this.#values.read(place, this.#costField, subject);
    if (!isQuoted(read)) return read;
    const marked = read.quotation.marked ?? place;
    const counted = pointers.quantity && this.#values.quantity(pointers.quantity);
    const isOwnFigure =
      pointers.quantity?.passage === passage && overlaps(pointers.quantity, marked);
    const quantity = counted && isQuoted(counted) && !isOwnFigure ? counted : undefined;
    const things = quantityOf(quantity?.value) ?? subject.quantity;
    const count = things?.count ?? 1;
    const heading = this.#quote.headingOver(passage, marked.start);
    const coverage = coverageOf(passage.text, marked, count);
    const unit = unitCellAt(this.#quote, place);
    const isLot = !isCalledUnit && coverage !== 'each' && follows(place, pointers.quantity, FOR);
    const saysWhole =
      TOTAL_HEADING.test(heading) || coverage === 'whole' || isLot || LUMP.test(unit);
    const isHeadedRate = !saysWhole && UNIT_HEADING.test(heading);
    const isByUnit = isCalledUnit && !saysWhole && isByRowUnit(read, subject.quantity);
    const mayHaveUnit = !saysWhole && !quantity && (isCalledUnit || isHeadedRate);
    // The row's unit where it follows the price, or else the one in the line's own column for it.
    const following = isByUnit ? subject.quantity : undefined;
    const soldBy = following && isMeasure(following.unit) ? following.unit : unit;
    const price = mayHaveUnit ? pricedPer(read, soldBy) : read;
    const { value } = price;
    const per = isMoney(value) ? value.per : undefined;
    const isPeriodic = per !== undefined && isTime(per);
    // "10 planters, £145 a month", where the price is called the whole line's.
    const isRent = isPeriodic && !isCalledUnit && coverage !== 'each' && count !== 1;
    if (isRent && things && !isTime(things.unit) && (quantity || things.unit))
      return this.#forAllOfThem(place, price, count, subject);
    const saysEach =
      Boolean(per) ||
      coverage === 'each' ||
      isHeadedRate ||
      isByUnit ||
      (!saysWhole && (isMultiplied || isForOneCounted(price, quantity)));
    // With nothing to multiply, a price that the quote does not give for each is a cost.
    const mayMultiply =
      quantity ?? subject.quantity ?? EACH_OF.test(passage.text.slice(marked.end));
    const isCalledEach = isCalledUnit && Boolean(mayMultiply);
    const isEach = saysEach || (isCalledEach && !saysWhole);
    const isUnsaid = !saysEach && !saysWhole && (count !== 1 || isMeasure(unit));
    const taken = isEach ? 'the price of one' : 'the price of all';
    const unsaid = isUnsaid
      ? `The quote does not say whether this is for one or for all${count === 1 ? '' : ` ${count}`}. It was taken as ${taken}.`
      : undefined;
    const found = doubting(doubting(price, unsaid), quantity?.doubt);
    const isCountedHere = quantity && pointers.quantity?.passage === passage;
    const countDoubt = isCountedHere ? unsaid : undefined;
    const used = [marked, ...(isCountedHere ? [quantity.quotation.marked ?? marked] : [])];
    const isRunningCost = isPeriodic && !quantity && !subject.quantity;
    if (isEach && !isRunningCost) {
      const each = doubting(found, unitDoubt(found, quantity, subject));
      return { ...this.perUnit(place, each, quantity, subject), used, countDoubt };
    }
    const asked = subject.quantity?.count;
    const isOtherCount = quantity && asked !== undefined && asked !== count;
    const cost = doubting(found, isOtherCount && `This is for ${count}, and the row has ${asked}.`);
    const amount = isMoney(value) && !per ? value : undefined;
    return { place, values: [cost], amount, used, isWhole: saysWhole, countDoubt };
  }

  /** A row's quantity would multiply a rate, so there it can only be offered as one period's cost. */
  #forAllOfThem(place: Place, price: QuotedValue, count: number, { quantity }: Subject): Line {
    const used = [price.quotation.marked ?? place];
    const doubt = `It was taken as the price of all ${count}, for one period only.`;
    if (!quantity || !isMoney(price.value))
      return { place, values: [doubting(price, doubt)], used, isWhole: true };
    const { per: _, ...value } = price.value;
    const values = [doubting(withValue(price, value), `${doubt} It would count once.`)];
    return { place, values, used, isWhole: true, countsOnce: true };
  }

  perUnit(
    place: Place,
    price: QuotedValue,
    quantity: QuotedValue | undefined,
    subject: Subject,
  ): Values {
    const quoted = quantityOf(quantity?.value);
    const held = subject.quantity;
    const { value } = price;
    const amount =
      quoted && isMoney(value)
        ? { amount: tidy(value.amount * quoted.count), currency: value.currency }
        : undefined;
    if (quoted?.count === 1 && !held && isMoney(value) && !value.per) {
      return { place, amount, values: [{ ...price, field: this.#costField }] };
    }
    const unitPrice = { ...doubting(price, quantity?.doubt), field: UNIT_PRICE };
    if (!quantity || !quoted)
      return { place, values: [doubting(unitPrice, misfitDoubt(unitPrice, subject))] };
    if (!held) return { place, amount, values: [quantity, unitPrice] };
    const isHeaded = this.#quote.headingsOver(place.passage).length > 0;
    const unit =
      quoted.unit || unitCellAt(this.#quote, place) || unitAfter(quantity, isHeaded, held);
    const sold = { ...quoted, unit };
    const match = compared(sold, held);
    if (match === 'same') return { place, amount, values: [unitPrice] };
    if (match === 'converted') return { place, amount, values: [pricedPer(unitPrice, unit)] };
    const doubt = `The quote is for ${formatQuantity(sold)}, and the row has ${formatQuantity(held)}.`;
    return {
      place,
      amount,
      values: [withValue(quantity, quantityValue(sold)), doubting(unitPrice, doubt)],
    };
  }
}
