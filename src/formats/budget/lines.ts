// Gives a sheet's rows the fields of an estimate, so that the plan computes as the sheet did.
import { sumOf } from '../../common/numbers';
import { eachOf, type Steps } from '../../common/steps';
import { fit as fitUnits, isBareCount, isMeasure } from '../../estimate/units';
import { isMoney, type Money } from '../../fields/money';
import { formatQuantity, type Quantity, quantityOf, quantityValue } from '../../fields/quantity';
import type { FieldValue } from '../../fields/values';
import { tidy } from '../../text/arithmetic';
import { isCounted, perWritten } from '../../text/units';
import { PERCENT, QUANTITY, UNIT_PRICE } from '../../tree/patterns';
import { append, type Content, type Item, setField } from '../build-tree';
import { isFilled, textOf } from '../table/sheet';
import { quantityAt, type Source } from './amounts';
import { Form, unitIn } from './figures';
import { addsUp, type SheetReading } from './reading';
import { everyItem } from './rolled-up';
import { sourceOf } from './source-roles';

const PLAIN_UNIT = /^\p{L}[\p{L}²³23. ]{0,15}$/u;

export function takeField(content: Content, key: string): FieldValue | undefined {
  const { [key]: value, ...others } = content.fields;
  if (value !== undefined) content.fields = others;
  return value;
}

export function scaled(money: Money, scale: number): Money {
  if (scale === 1) return money;
  const { amount, low, high } = money;
  return {
    ...money,
    amount: tidy(amount * scale),
    ...(low !== undefined && { low: tidy(low * scale) }),
    ...(high !== undefined && { high: tidy(high * scale) }),
  };
}

function isInOtherUnit({ per }: Money, given: FieldValue | undefined): boolean {
  const quantity = quantityOf(given);
  if (!per || !quantity || !isMeasure(per) || !isMeasure(quantity.unit)) return false;
  const fitted = fitUnits(per, quantity, undefined);
  return 'lacks' in fitted || fitted.scale !== 1;
}

/** Reads a cell of a "Per" column as a price's unit. '' where the price is simply for one. */
function perIn(cell: string, quantity: Quantity | undefined): string {
  const written = cell.replace(/^(?:per\b|\/)\s*/i, '');
  if (!/[\p{L}1-9]/u.test(written)) return '';
  if (!/\p{L}/u.test(written)) {
    const count = Number(written.replace(/\D/g, ''));
    return count === 1 ? '' : formatQuantity({ count, unit: quantity?.unit ?? '' });
  }
  const unit = perWritten(written);
  return isBareCount(unit) && !/\d|dozen|hundred|thousand/i.test(unit) ? '' : unit;
}

const givesExactly = (amount: number, cost: Money): boolean =>
  Math.abs(amount - cost.amount) < 1e-6 + Math.abs(cost.amount) * 1e-12;

export class LineWriter {
  /** The rows whose quantity does not fit the unit of their price. */
  readonly misfits: number[] = [];
  /** Those whose amount is a rate, with nothing to multiply it by. */
  readonly bareRates: number[] = [];
  readonly #reading: SheetReading;
  readonly #source: Source;
  readonly #costKey: string;
  readonly #unit: number;
  readonly #per: number;

  constructor(reading: SheetReading, costKey: string) {
    this.#reading = reading;
    this.#source = sourceOf(reading.roles);
    this.#costKey = costKey;
    this.#unit = reading.roles.indexOf('unit');
    this.#per = reading.roles.indexOf('per');
  }

  /** Gives the row's price the unit in its "Per" column. What no price takes becomes a note. */
  addPer(content: Content, row: number): void {
    const cell = textOf(this.#reading.sheet.rows[row]?.[this.#per]);
    if (cell === '') return;
    const quantity = quantityOf(this.#quantityAt(row));
    const per = perIn(cell, quantity);
    if (per === '') return;
    const key = this.#source.price === undefined ? this.#costKey : UNIT_PRICE.key;
    const price = content.fields[key];
    // With nothing to multiply it by, "lump sum" or "once" must not keep a cost from counting.
    const isRate = quantity || isMeasure(per) || isCounted(per) || /\d/.test(per);
    if (isMoney(price) && !price.per && isRate) {
      setField(content, key, { ...price, per });
      if (!quantity && key === this.#costKey) this.bareRates.push(row);
    } else append(content, 'notes', `${this.#reading.headers[this.#per] || 'Per'}: ${cell}`);
  }

  /** A price in a unit of its own. The sheet's amount stays typed unless that price gives it. */
  #writeRate(content: Content, row: number, price: Money, quantity: Quantity): void {
    const cost = content.fields[this.#costKey];
    const fitted = fitUnits(price.per ?? '', quantity, undefined);
    const isOurProduct = this.#source.costs.length === 0 && !addsUp(this.#reading);
    const givesCost =
      'scale' in fitted &&
      isMoney(cost) &&
      cost.currency === price.currency &&
      cost.low === undefined &&
      givesExactly(price.amount * quantity.count * fitted.scale, cost);
    setField(content, UNIT_PRICE.key, price);
    if (isOurProduct || givesCost) takeField(content, this.#costKey);
    if (isOurProduct && 'lacks' in fitted) this.misfits.push(row);
  }

  /** Takes the row's amount off it. The cell's own reading has its range, currency and period. */
  takeCost(content: Content, row: number): FieldValue | undefined {
    const { amounts, currency, shares, kinds, sign } = this.#reading;
    const scale = this.#reading.scale * (kinds[row] === 'line' ? sign : 1);
    const read = takeField(content, this.#costKey);
    const amount = amounts[row] ?? Number.NaN;
    if (Number.isNaN(amount)) return isMoney(read) ? scaled(read, scale) : read;
    const price = content.fields[UNIT_PRICE.key];
    const isAsRead =
      isMoney(read) && !shares.get(row)?.isImplied && (read.low !== undefined || read.per);
    if (isAsRead) return scaled(read, scale);
    const like = [read, price].find(isMoney);
    const per =
      this.#source.costs.length === 0 && like?.per && !this.#quantityAt(row)
        ? { per: like.per }
        : {};
    return {
      amount: tidy(amount * scale),
      currency: like?.currency ?? currency,
      ...(like?.tax && { tax: like.tax }),
      ...per,
    };
  }

  #quantityAt(row: number): FieldValue | undefined {
    const { sheet, figures, times } = this.#reading;
    const { quantities } = this.#source;
    const [only = -1] = quantities.length === 1 ? quantities : [];
    const cell = sheet.rows[row]?.[only];
    const count = tidy(quantityAt(this.#reading, row, quantities) * times);
    if (Number.isNaN(count))
      return isFilled(cell) && /[\p{L}\d]/u.test(textOf(cell)) ? textOf(cell) : undefined;
    const isMeasured = figures.formAt(row, only) === Form.measured;
    const unit = isMeasured ? unitIn(textOf(cell)) : textOf(sheet.rows[row]?.[this.#unit]);
    return quantityValue({
      count,
      unit: times === 1 && PLAIN_UNIT.test(unit) && !/^(?:per|an?) /.test(unit) ? unit : '',
    });
  }

  /** A cost that is its quantity times its price is left to be worked out. */
  writeProduct(content: Content, row: number): void {
    const { scale, times } = this.#reading;
    const quantity = this.#quantityAt(row);
    const read = takeField(content, UNIT_PRICE.key);
    const cost = content.fields[this.#costKey];
    if (quantity !== undefined) setField(content, QUANTITY.key, quantity);
    if (read === undefined) return;
    if (!isMoney(read)) {
      setField(content, UNIT_PRICE.key, read);
      return;
    }
    const measured = quantityOf(quantity);
    if (this.#per >= 0 && read.per && measured && isMoney(cost)) {
      this.#writeRate(content, row, scaled(read, scale), measured);
      return;
    }
    if (this.#source.costs.length === 0 && isInOtherUnit(read, quantity)) {
      // The product is ours, not the sheet's, and 10 days at $300 a week are not $3,000.
      takeField(content, this.#costKey);
      setField(content, UNIT_PRICE.key, scaled(read, scale));
      return;
    }
    const count = quantityAt(this.#reading, row, this.#source.quantities) * times;
    const isProduct = (price: Money): boolean =>
      isMoney(cost) && givesExactly(price.amount * count, cost);
    const { per: _, ...each } = read;
    const price = [scaled(each, scale), each].find(isProduct);
    // Without a cost, a price would count where the sheet's does not.
    if (!isMoney(cost)) {
      append(content, 'notes', `${UNIT_PRICE.label}: ${textOf(read)}`);
      return;
    }
    if (
      price ||
      quantity !== undefined ||
      (isMoney(cost) && cost.amount !== tidy(read.amount * scale))
    )
      setField(content, UNIT_PRICE.key, price ?? read);
    if (price && isMoney(cost) && cost.currency === price.currency && cost.low === undefined)
      takeField(content, this.#costKey);
  }
}

interface Extent {
  /** Of the rows with amounts in a branch. */
  first: number;
  last: number;
  total: number;
  parent: Item | undefined;
}

function* extentsOf(
  root: Item,
  rows: ReadonlyMap<Content, number>,
  reading: SheetReading,
): Steps<Map<Item, Extent>> {
  const extents = new Map<Item, Extent>();
  yield* eachOf(everyItem(root).reverse(), (item) => {
    const row = rows.get(item.content) ?? -1;
    const own = reading.kinds[row] === 'line' ? reading.amounts[row] || 0 : 0;
    const extent = {
      first: own ? row : Infinity,
      last: own ? row : -1,
      total: own,
      parent: undefined,
    };
    for (const child of item.children) {
      const below = extents.get(child) as Extent;
      below.parent = item;
      extent.first = Math.min(extent.first, below.first);
      extent.last = Math.max(extent.last, below.last);
      extent.total += below.total;
    }
    extents.set(item, extent);
  });
  return extents;
}

/** Moves each percentage out to the rows that it is of, and lets it be worked out from them. */
export function* placeShares(
  root: Item,
  rows: ReadonlyMap<Content, number>,
  reading: SheetReading,
  costKey: string,
  freshId: () => string,
): Steps {
  if (reading.shares.size === 0) return;
  const extents = yield* extentsOf(root, rows, reading);
  const of = (item: Item): Extent => extents.get(item) as Extent;
  const items = [...extents.keys()].filter(({ content }) =>
    reading.shares.has(rows.get(content) ?? -1),
  );
  for (const item of items.sort((a, b) => of(a).first - of(b).first)) {
    yield;
    const row = rows.get(item.content) ?? -1;
    const share = reading.shares.get(row);
    if (!share || item.children.length > 0) continue;
    const { kinds, amounts } = reading;
    let first = share.first;
    while (first < share.last && !(kinds[first] === 'line' && amounts[first])) first++;
    let [inner, parent] = [item, of(item).parent ?? root];
    // A percentage alone under its heading stays there.
    const isAlone = of(parent).first > share.last;
    const passed: Item[] = [];
    while (parent !== root && of(parent).first > first) {
      passed.push(parent);
      [inner, parent] = [parent, of(parent).parent ?? root];
    }
    const base = parent.children.filter(
      (child) => child !== item && of(child).last >= first && of(child).first <= share.last,
    );
    const isMoved = inner !== item && !isAlone;
    const whole =
      sumOf(base, (child) => of(child).total) -
      (isMoved && base.includes(inner) ? of(item).total : 0);
    if (Math.abs((whole * share.percent) / 100 - of(item).total) > 0.0051) continue;
    if (isMoved) {
      const { children } = passed[0] as Item;
      children.splice(children.indexOf(item), 1);
      const after = parent.children.findLastIndex(
        (child) => child === inner || of(child).first < row,
      );
      parent.children.splice(after + 1, 0, item);
      for (const left of passed) of(left).total -= of(item).total;
      of(item).parent = parent;
    }
    const above = parent.children
      .slice(0, Math.max(0, parent.children.indexOf(item)))
      .filter((child) => of(child).last >= 0);
    const isOfAbove =
      above.length === base.length && above.every((child, at) => child === base[at]);
    for (const child of base) child.id ??= freshId();
    if (!isOfAbove) item.content.percentOf = base.flatMap(({ id }) => id ?? []);
    for (const key of [costKey, QUANTITY.key, UNIT_PRICE.key]) takeField(item.content, key);
    setField(item.content, PERCENT.key, share.percent);
  }
}
