// From where an item's figures stand to its values. A model's words and a user's click both end here.

import { isTime } from '../../estimate/units';
import { overlaps } from '../../evidence/markdown';
import { coverageOf } from '../../evidence/price-terms';
import { isMoney } from '../../fields/money';
import { formatQuantity, quantityOf } from '../../fields/quantity';
import { isQuoted, type QuotedValue, type Unquoted } from '../../research/steps/quote-value';
import { tidy } from '../../text/arithmetic';
import type { FieldDefinition } from '../../tree/pattern';
import { UNIT_PRICE } from '../../tree/patterns';
import {
  type Figure,
  figuresIn,
  isDeducted,
  moneyRank,
  type Product,
  productWith,
  type Working,
  withUnit,
  workingWith,
} from './figures';
import type { Line, Place, Pointers, Setting, Subject } from './line';
import { doubting, EACH_OF, isForOneCounted, unitDoubt } from './line-doubts';
import type { Passage } from './passages';
import { PeriodReader } from './periods';
import { QUANTITY_HEADING, type QuoteText } from './quote-text';
import { isSameAmount } from './sums';
import { onBasis, type TaxedLine, taxedLineAt } from './tax';
import { ValueReader } from './value-reader';

type Values = Pick<Line, 'values' | 'place' | 'amount'>;

const UNIT_HEADING = /\b(?:unit|each|rate|per|einzel\w*|e-preis|ep|p\.?u|unitaire|unitario)\b|\//i;
const TOTAL_HEADING = /total|amount|gesamt|betrag|summe|montant|importe|^net(?:to)?$/i;

export class LineReader {
  readonly values: ValueReader;
  readonly #quote: QuoteText;
  readonly #setting: Setting;
  readonly #periods: PeriodReader;

  constructor(quote: QuoteText, setting: Setting) {
    this.values = new ValueReader(quote, setting);
    this.#quote = quote;
    this.#setting = setting;
    this.#periods = new PeriodReader(quote, this.values);
  }

  line(pointers: Pointers, subject: Subject): Line | Unquoted {
    const line = this.#read(pointers, subject);
    return 'problem' in line ? line : this.#periods.withPeriod(line, subject);
  }

  /** Where a line's figures multiply, that settles which is which, whatever they were called. */
  #read(pointers: Pointers, subject: Subject): Line | Unquoted {
    const places = [pointers.lineTotal, pointers.unitPrice].flatMap((place) => place ?? []);
    for (const place of places) {
      const taxed = taxedLineAt(this.#quote, place.passage, place);
      const line = taxed
        ? this.#beforeTax(place.passage, taxed, pointers, subject)
        : this.#byArithmetic(place, pointers, subject);
      if (line) return line;
    }
    const [place] = places;
    if (!place) return { problem: 'The model pointed at no price that stands in the quote.' };
    return this.#single(place, pointers, subject);
  }

  /** With `end`, what follows that offset is no part of the sum. */
  #byArithmetic(
    place: Place,
    pointers: Pointers,
    subject: Subject,
    end?: number,
  ): Line | undefined {
    const passage = { ...place.passage, text: place.passage.text.slice(0, end) };
    const product = productWith(figuresIn(this.#quote, passage), place);
    const working = workingWith(this.#quote, passage, place);
    // In "12 × 420 = 5,040, less 10%, 4,536" the product is only a step.
    const isStep = working && (!product || product.total.start < working.total.start);
    // In "6 | 400 | 480 | 2,880", with the price said to be 400, 6 × 480 is chance.
    const { unitPrice } = pointers;
    const isChance =
      working &&
      product &&
      unitPrice &&
      !Object.values(product).some((one) => overlaps(one, unitPrice));
    if (working && (isStep || isChance)) return this.#worked(place.passage, working, subject);
    return product && this.#multiplied(place.passage, product, pointers, subject);
  }

  #beforeTax(
    passage: Passage,
    { gross, net, product }: TaxedLine,
    pointers: Pointers,
    subject: Subject,
  ): Line | undefined {
    const place = { passage, start: net.start, end: net.end };
    const line = product
      ? this.#multiplied(passage, product, pointers, subject)
      : (this.#byArithmetic(place, pointers, subject, net.end) ??
        this.#single(place, { quantity: pointers.quantity, lineTotal: place }, subject, true));
    if (!line || 'problem' in line) return undefined;
    const values = line.values.map((one) => onBasis(one, 'excluded'));
    const tax = Math.sign(line.amount?.amount ?? 0) * tidy(gross.value - net.value);
    return { ...line, values, total: gross, tax };
  }

  /** Reads a figure whose part arithmetic has settled, apart from the other prices of its line. */
  #readAlone(at: Place, field: FieldDefinition, subject: Subject): QuotedValue | Unquoted {
    const { passage } = at;
    if (passage.isTabular) return this.values.read(at, field, subject);
    const next = figuresIn(this.#quote, passage).find(({ start }) => start >= at.end);
    return this.values.read(at, field, subject, {
      start: at.start,
      end: next?.start ?? passage.text.length,
    });
  }

  /** The total is the cost, as no unit price of the line gives it. */
  #worked(passage: Passage, { counts, total }: Working, subject: Subject): Line | undefined {
    const place = { passage, start: total.start, end: total.end };
    const cost = this.#readAlone(place, this.#setting.costField, subject);
    if (!isQuoted(cost) || !isMoney(cost.value)) return undefined;
    const each = counts.map(({ value }) => value);
    const all = each.reduce((product, count) => product * count, 1);
    const asked = subject.quantity?.count ?? all;
    const isOtherCount = asked !== all && !each.includes(asked);
    const doubt = isOtherCount && `This is for ${each.join(' × ') || 1}, and the row has ${asked}.`;
    const amount = cost.value.per ? undefined : cost.value;
    return { place, values: [doubting(cost, doubt)], amount, used: [], total, counts: each };
  }

  #multiplied(
    passage: Passage,
    found: Product,
    pointers: Pointers,
    subject: Subject,
  ): Line | undefined {
    const { product, isSure } = this.#ordered(passage, found, pointers);
    const { total } = product;
    if (isDeducted(passage, total))
      return this.#worked(passage, { counts: [product.quantity], total }, subject);
    const at = { passage, start: product.unitPrice.start, end: product.unitPrice.end };
    const price = this.#readAlone(at, UNIT_PRICE, subject);
    const quantity = this.values.quantity({ ...product.quantity, passage });
    if (!isQuoted(price) || !isQuoted(quantity)) return undefined;
    const doubt =
      (isDeducted(passage, at) && 'The price has a minus sign, and the line’s total has none.') ||
      (!isSure && 'The line does not show which figure is the quantity and which the price.');
    const line = this.#perUnit(at, doubting(price, doubt), quantity, subject);
    const isBorneOut = isSameAmount(Math.abs(line.amount?.amount ?? 0), total.value);
    const counts = [product.quantity.value];
    return isBorneOut ? { ...line, used: [], total, counts } : undefined;
  }

  /** Two bare factors multiply either way round. Pointers to both decide, then headings, units and looks. */
  #ordered(
    passage: Passage,
    product: Product,
    pointers: Pointers,
  ): { product: Product; isSure: boolean } {
    const { quantity, unitPrice, total } = product;
    if (unitPrice.hasCurrency || quantity.value === unitPrice.value)
      return { product, isSure: true };
    const isAt = (place: Place | undefined, figure: Figure): boolean =>
      place?.passage === passage && overlaps(place, figure);
    /** Above 0 for the order as it is, and below for the other. */
    const vote = (isCount: (figure: Figure) => boolean): number =>
      Number(isCount(quantity)) - Number(isCount(unitPrice));
    const headingOf = ({ start }: Figure): string => this.#quote.headingOver(passage, start);
    const headed =
      vote((one) => QUANTITY_HEADING.test(headingOf(one))) ||
      -vote((one) => UNIT_HEADING.test(headingOf(one)));
    // In "180 | 3.45 | m" the unit is what the price is per.
    const measured = vote((one) => withUnit(passage, one).unit !== '');
    const written = headed || measured;
    const asCount = vote((one) => isAt(pointers.quantity, one));
    const asPrice = -vote((one) => isAt(pointers.unitPrice, one));
    const pointed = asCount || asPrice;
    const looks = moneyRank(unitPrice) - moneyRank(quantity);
    const verdict = (asCount === asPrice && pointed) || written || looks || pointed;
    const isWritten = written * verdict > 0 && (headed * measured >= 0 || pointed * verdict > 0);
    return {
      product: verdict < 0 ? { quantity: unitPrice, unitPrice: quantity, total } : product,
      isSure: written === 0 ? verdict !== 0 && looks * pointed >= 0 : isWritten,
    };
  }

  #single(place: Place, pointers: Pointers, subject: Subject, isSettled = false): Line | Unquoted {
    const { costField } = this.#setting;
    const price = isSettled
      ? this.#readAlone(place, costField, subject)
      : this.values.read(place, costField, subject);
    if (!isQuoted(price)) return price;
    const { value, quotation } = price;
    const { passage } = place;
    const marked = quotation.marked ?? place;
    const counted = pointers.quantity && this.values.quantity(pointers.quantity);
    const isOwnFigure =
      pointers.quantity?.passage === passage && overlaps(pointers.quantity, marked);
    const quantity = counted && isQuoted(counted) && !isOwnFigure ? counted : undefined;
    const count = (quantityOf(quantity?.value) ?? subject.quantity)?.count ?? 1;
    const heading = this.#quote.headingOver(passage, marked.start);
    const coverage = coverageOf(passage.text, marked, count);
    const per = isMoney(value) ? value.per : undefined;
    const saysWhole = TOTAL_HEADING.test(heading) || coverage === 'whole';
    const saysEach =
      Boolean(per) ||
      coverage === 'each' ||
      isForOneCounted(price, quantity) ||
      (!saysWhole && UNIT_HEADING.test(heading));
    // With nothing to multiply, a price that the quote does not give for each is a cost.
    const mayMultiply =
      quantity ?? subject.quantity ?? EACH_OF.test(passage.text.slice(marked.end));
    const isCalledEach = place === pointers.unitPrice && Boolean(mayMultiply);
    const isEach = saysEach || (isCalledEach && !saysWhole);
    const isUnsaid = !saysEach && !saysWhole && count !== 1;
    const taken = isEach ? 'the price of one' : 'the price of all';
    const unsaid = isUnsaid
      ? `The quote does not say whether this is for one or for all ${count}. It was taken as ${taken}.`
      : undefined;
    const found = doubting(doubting(price, unsaid), quantity?.doubt);
    const isCountedHere = quantity && pointers.quantity?.passage === passage;
    const countDoubt = isCountedHere ? unsaid : undefined;
    const used = [marked, ...(isCountedHere ? [quantity.quotation.marked ?? marked] : [])];
    const isRunningCost = per !== undefined && isTime(per) && !quantity && !subject.quantity;
    if (isEach && !isRunningCost) {
      const each = doubting(found, unitDoubt(found, quantity, subject));
      return { ...this.#perUnit(place, each, quantity, subject), used, countDoubt };
    }
    const asked = subject.quantity?.count;
    const isOtherCount = quantity && asked !== undefined && asked !== count;
    const cost = doubting(found, isOtherCount && `This is for ${count}, and the row has ${asked}.`);
    const amount = isMoney(value) && !per ? value : undefined;
    return { place, values: [cost], amount, used, isWhole: saysWhole, countDoubt };
  }

  #perUnit(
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
      return { place, amount, values: [{ ...price, field: this.#setting.costField }] };
    }
    const unitPrice = { ...doubting(price, quantity?.doubt), field: UNIT_PRICE };
    if (!quantity || !quoted) return { place, values: [unitPrice] };
    const isSame =
      held?.count === quoted.count && (!held.unit || !quoted.unit || held.unit === quoted.unit);
    if (isSame) return { place, amount, values: [unitPrice] };
    const doubt =
      held &&
      `The quote is for ${formatQuantity(quoted)}, and the row has ${formatQuantity(held)}.`;
    return { place, amount, values: [quantity, doubting(unitPrice, doubt)] };
  }
}
