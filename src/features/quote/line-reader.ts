// From where an item's figures stand to its values. A model's words and a user's click both end here.

import { overlaps } from '../../evidence/markdown';
import { isMoney } from '../../fields/money';
import { isQuoted, type Unquoted } from '../../research/steps/quote-value';
import { tidy } from '../../text/arithmetic';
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
import { doubting } from './line-doubts';
import type { Passage } from './passages';
import { PeriodReader } from './periods';
import { PriceReader } from './price-reader';
import { QUANTITY_HEADING, type QuoteText, UNIT_HEADING } from './quote-text';
import { isSameAmount } from './sums';
import { onBasis, type TaxedLine, taxedLineAt } from './tax';
import { ValueReader } from './value-reader';

export class LineReader {
  readonly values: ValueReader;
  readonly #quote: QuoteText;
  readonly #setting: Setting;
  readonly #prices: PriceReader;
  readonly #periods: PeriodReader;

  constructor(quote: QuoteText, setting: Setting) {
    this.values = new ValueReader(quote, setting);
    this.#quote = quote;
    this.#setting = setting;
    this.#prices = new PriceReader(quote, this.values, setting.costField);
    this.#periods = new PeriodReader(quote, this.values);
  }

  line(pointers: Pointers, subject: Subject): Line | Unquoted {
    const line = this.#read(pointers, subject);
    return 'problem' in line || line.countsOnce ? line : this.#periods.withPeriod(line, subject);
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
    return this.#prices.lone(place, pointers, subject);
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
        this.#prices.lone(place, { quantity: pointers.quantity, lineTotal: place }, subject, true));
    if (!line || 'problem' in line) return undefined;
    const values = line.values.map((one) => onBasis(one, 'excluded'));
    const tax = Math.sign(line.amount?.amount ?? 0) * tidy(gross.value - net.value);
    return { ...line, values, total: gross, tax };
  }

  /** The total is the cost, as no unit price of the line gives it. */
  #worked(passage: Passage, { counts, total }: Working, subject: Subject): Line | undefined {
    const place = { passage, start: total.start, end: total.end };
    const cost = this.values.readAlone(place, this.#setting.costField, subject);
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
    const price = this.values.readAlone(at, UNIT_PRICE, subject);
    const quantity = this.values.quantity({ ...product.quantity, passage });
    if (!isQuoted(price) || !isQuoted(quantity)) return undefined;
    const doubt =
      (isDeducted(passage, at) && 'The price has a minus sign, and the line’s total has none.') ||
      (!isSure && 'The line does not show which figure is the quantity and which the price.');
    const line = this.#prices.perUnit(at, doubting(price, doubt), quantity, subject);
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
}
