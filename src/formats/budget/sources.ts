// The columns that a table's amounts may come from, and what speaks for each before any adding up.
import { isMoney } from '../../fields/money';
import { parsePrice } from '../../text/price';
import { currencyIn } from '../table/column-reader';
import { meaningOf } from '../table/header';
import { textOf } from '../table/sheet';
import { quantityAt, type Source } from './amounts';
import { Form } from './figures';
import { yearIn } from './periods';
import { agrees, type NumberColumn, type Relations } from './relations';
import { scaleIn } from './scale';
import type { Table } from './table';
import { weightOf } from './weights';
import { hintsIn } from './words';

export interface Option {
  readonly source: Source;
  /** The column of amounts, or of prices. */
  readonly column: NumberColumn;
  readonly prior: number;
}

const MONEY_ROLES = ['cost', 'total', 'price', 'unitPrice'];
const MOST_QUANTITIES = 3;

const median = (values: readonly number[]): number =>
  values.map(Math.abs).sort((a, b) => a - b)[values.length >> 1] ?? 0;

export class Sources {
  readonly #table: Table;
  readonly columns: readonly NumberColumn[];

  constructor(table: Table, { columns }: Relations) {
    this.#table = table;
    this.columns = columns;
  }

  at(column: number | undefined): NumberColumn | undefined {
    return this.columns.find((one) => one.column === column);
  }

  #header({ column }: NumberColumn): string {
    return this.#table.headers[column] ?? '';
  }

  /** Whether its cells or its header say that it holds money. */
  saysMoney(one: NumberColumn): boolean {
    const { hints, isPriced, isNoMoney } = one;
    if (isNoMoney) return false;
    const header = this.#header(one);
    if (isPriced || currencyIn(header, 'USD') || hints.has('price')) return true;
    if (MONEY_ROLES.includes(meaningOf(header)?.role ?? '')) return true;
    if (hints.has('amount')) return !hints.has('other') || hints.has('total') || hints.has('each');
    return (
      !hints.has('quantity') && (!hints.has('other') || /\d/.test(header)) && hints.has('total')
    );
  }

  countsThings(one: NumberColumn): boolean {
    const { hints, column } = one;
    const { figures, start } = this.#table;
    // A header such as "2027 Proposed" looks like a measure too.
    const isMeasured = figures.columns
      .get(column)
      ?.forms.subarray(start, start + 300)
      .includes(Form.measured);
    const isNamed = hints.has('quantity') || meaningOf(this.#header(one))?.role === 'quantity';
    const isRate = /rate|satz|taux|tarif/i.test(this.#header(one));
    return (
      !this.saysMoney(one) && !isRate && (isNamed || (Boolean(isMeasured) && !hints.has('other')))
    );
  }

  /** Whether the other columns show it to hold money. */
  isMoney(one: NumberColumn): boolean {
    const parts = [...(one.factors ?? []), ...(one.addends ?? []), one.multiple?.of];
    const isOfMoney = parts.some((part) =>
      [this.at(part)].some((other) => other && this.saysMoney(other)),
    );
    const isResult = one.factors && !one.hints.has('quantity') && !one.hints.has('other');
    return (
      this.saysMoney(one) ||
      (!one.isNoMoney &&
        ((isOfMoney && !one.hints.has('other') && !one.hints.has('quantity')) || Boolean(isResult)))
    );
  }

  /** A tax column is a product too, and no line's whole cost. */
  #isWholeProduct({ factors, sample }: NumberColumn): boolean {
    const isRate = (column: number): boolean => {
      const factor = this.at(column);
      return Boolean(factor?.isNoMoney && factor.sample.every((value) => value < 1));
    };
    return (
      factors !== undefined && sample.length > 0 && (factors.length > 2 || !factors.some(isRate))
    );
  }

  /** Last year's budget stands beside this year's. */
  isOutdated(one: NumberColumn): boolean {
    const year = yearIn(this.#header(one)) ?? Infinity;
    return this.columns.some(
      (other) => other.hints.has('planned') && (yearIn(this.#header(other)) ?? 0) > year,
    );
  }

  /** A "Total" or an "Amount" may be of guests, marks or grams, where nothing speaks of money. */
  onlyCounts(one: NumberColumn, title: string): boolean {
    const { headers } = this.#table;
    const header = this.#header(one);
    const words = [title, ...headers.filter((other) => other !== header)];
    const isAboutMoney = words.some((text) =>
      (['amount', 'price', 'each'] as const).some(
        (hint) => hintsIn(text).has(hint) && !hintsIn(text).has('unit'),
      ),
    );
    const isPriced = this.columns.some((other) => other.isPriced || this.currencyOf(other.column));
    if (isAboutMoney || isPriced || /cost|price|budget/i.test(header) || scaleIn(header))
      return false;
    const hasUnit =
      /\((?:\p{Ll}{1,5}|m[²³23])\)/u.test(header) ||
      (this.columns.length === 1 && hintsIn(headers[one.column + 1] ?? '').has('unit'));
    const isSmall = one.sample.every(Number.isInteger) && median(one.sample) < 100;
    return hasUnit || (isSmall && one.addends !== undefined && !one.hints.has('amount'));
  }

  #ownPrior(one: NumberColumn): number {
    const { hints, column } = one;
    const isMoney = this.isMoney(one);
    const others = this.columns.filter((other) => other !== one && !other.hints.has('outcome'));
    const isFactor = others.some(
      (other) =>
        other.factors?.includes(column) && this.#isWholeProduct(other) && this.isMoney(other),
    );
    const isAddend = others.some((other) => other.addends?.includes(column));
    return weightOf([
      [isMoney, 3],
      [hints.has('total'), 2],
      [hints.has('amount') || hints.has('planned'), 1],
      [hints.has('planned'), 1],
      [hints.has('each'), -1.5],
      [hints.has('outcome') || (one.difference !== undefined && !hints.has('amount')), -9],
      [hints.has('income') && !hints.has('expense'), -7],
      [!isMoney && (hints.has('other') || this.countsThings(one)), -11],
      [this.#isWholeProduct(one), 3],
      [one.addends !== undefined, 2],
      [hints.has('planned') && this.isOutdated(one), -4],
      [isFactor, -12],
      [isAddend, -6],
    ]);
  }

  /** Fourteen weeks come before one, and a price with tax before the one without. */
  prior(one: NumberColumn): number {
    const base = this.at(one.multiple?.of);
    const own = this.#ownPrior(one);
    if (!base || !one.multiple || one.hints.has('outcome') || own < -5 || this.countsThings(base))
      return own;
    if (one.addends || this.#isWholeProduct(one)) return own;
    const { times } = one.multiple;
    const currencies = [one, base].map((side) => this.currencyOf(side.column));
    const isConverted = currencies.every(Boolean) && currencies[0] !== currencies[1];
    const isTimes = times > 1 && (agrees(Math.round(times), times) || times <= 1.3);
    const isMore = one.multiple.isByRate || (isTimes && !isConverted);
    return isMore ? Math.max(own, this.prior(base) + 1) : Math.min(own, this.prior(base) - 1);
  }

  currencyOf(column: number): string | undefined {
    return currencyOfColumn(this.#table, column, 'USD');
  }

  #asPrice(one: NumberColumn): number {
    const hasCents = one.sample.some((value) => !Number.isInteger(value));
    return (
      Number(this.saysMoney(one)) * 4 +
      Number(one.hints.has('each')) * 2 -
      Number(this.countsThings(one) || one.isNoMoney) * 4 +
      Number(hasCents) / 2 +
      Math.log10(median(one.sample) + 1) / 2
    );
  }

  /** The quantities and the price behind a column of amounts: by arithmetic, else by their headers. */
  #factorsOf(one: NumberColumn): Pick<Source, 'quantities' | 'price'> {
    const base = this.at(one.multiple?.of);
    const isRepeated =
      base && one.multiple && agrees(Math.round(one.multiple.times), one.multiple.times);
    const product = [one, ...(isRepeated ? [base] : [])].find((side) => this.#isWholeProduct(side));
    const factors = (product?.factors ?? []).flatMap((column) => this.at(column) ?? []);
    const [price, ...quantities] = factors.sort((a, b) => this.#asPrice(b) - this.#asPrice(a));
    if (price)
      return {
        price: price.column,
        quantities: quantities.map(({ column }) => column).sort((a, b) => a - b),
      };
    const others = this.columns.filter((other) => other !== one && !other.hints.has('outcome'));
    const counts = others.filter((other) => this.countsThings(other));
    const named = counts.find((other) => meaningOf(this.#header(other))?.role === 'quantity');
    const isMultipliedOut = others.some(({ factors }) => named && factors?.includes(named.column));
    if (!named || one.addends || one.multiple || isMultipliedOut)
      return { price: undefined, quantities: [] };
    const rate = others.find((other) => other.hints.has('each') && this.saysMoney(other));
    return { price: rate?.column, quantities: [named.column] };
  }

  /** Account codes open their rows, and are all different and of one length. */
  #isCodes({ column, sample }: NumberColumn): boolean {
    return (
      column === this.#table.columns[0] &&
      sample.length > 2 &&
      new Set(sample).size === sample.length &&
      sample.every((value) => Number.isInteger(value) && value >= 1000 && value < 10_000)
    );
  }

  /** Prices that no column multiplies out. */
  #products(price: NumberColumn): Option[] {
    const prior = this.prior(price);
    if (prior < -3 || price.factors || price.hints.has('total') || this.countsThings(price))
      return [];
    const others = this.columns.filter((other) => other !== price && !other.hints.has('outcome'));
    const named = others.filter((other) => this.countsThings(other)).slice(0, MOST_QUANTITIES);
    const unnamed = others.filter(
      (other) =>
        !named.includes(other) &&
        !other.isNoMoney &&
        !this.isMoney(other) &&
        !other.hints.has('other') &&
        !this.#isCodes(other),
    );
    const isRate = price.hints.has('each') || meaningOf(this.#header(price))?.role === 'unitPrice';
    // The sheet's own total of each line may hold more than the product.
    const hasLineTotal = others.some(
      (other) =>
        other.column > price.column &&
        other.hints.has('total') &&
        this.saysMoney(other) &&
        other.sample.length >= price.sample.length,
    );
    const bonus = hasLineTotal ? -1 : isRate ? 4 : price.hints.has('price') ? 1 : -1;
    const leadOf = (one: NumberColumn): number =>
      (meaningOf(this.#header(one)) ? 0.5 : 0) + (one.addends ? 1 : 0);
    const option = (quantities: readonly NumberColumn[], lead: number): Option => ({
      source: {
        costs: [],
        fallbacks: [],
        price: price.column,
        quantities: quantities.map(({ column }) => column),
      },
      column: price,
      prior: prior + lead,
    });
    return [
      ...named.map((one) => option([one], bonus + leadOf(one))),
      ...(named.length > 1 ? [option(named, bonus - 0.5)] : []),
      ...unnamed
        .slice(0, MOST_QUANTITIES)
        .map((one) => option([one], isRate && named.length === 0 ? 1 : -3)),
    ];
  }

  /** The likeliest first. */
  get options(): Option[] {
    const amounts = this.columns.filter(({ isNoMoney }) => !isNoMoney);
    const plain = amounts.map((column) => ({
      source: { costs: [column.column], fallbacks: [], ...this.#factorsOf(column) },
      column,
      prior: this.prior(column),
    }));
    return [...plain, ...amounts.flatMap((price) => this.#products(price))].sort(
      (a, b) => b.prior - a.prior,
    );
  }

  /** The same source, with other columns for the rows that it leaves empty. */
  widened({ source }: Option): Source[] {
    const { figures, start } = this.#table;
    const [main = source.price ?? -1] = source.costs;
    const fills = ({ column, hints, isNoMoney }: NumberColumn): boolean => {
      if (
        column === main ||
        isNoMoney ||
        hints.has('outcome') ||
        hints.has('income') ||
        source.quantities.includes(column)
      )
        return false;
      const rows = [...figures.counts.subarray(0, start + 2_000).keys()].slice(start);
      return rows.some((row) => figures.at(row, column) && Number.isNaN(figures.at(row, main)));
    };
    const columns = this.columns.filter(fills).map(({ column }) => column);
    const right = columns.filter((column) => column > main);
    const sets = [
      ...right.slice(0, 2).map((column) => [column]),
      ...(right.length > 1 ? [right] : []),
    ];
    const left = columns
      .filter((column) => column < main)
      .slice(-2)
      .reverse();
    return [...sets, ...(left.length > 0 ? [left] : [])].map((fallbacks) => ({
      ...source,
      fallbacks,
    }));
  }
}

/** By its header, else by the first of its cells that names one. */
export function currencyOfColumn(
  { headers, figures, sheet, start }: Table,
  column: number,
  market: string,
): string | undefined {
  const named = currencyIn(headers[column] ?? '', market);
  const row = figures.columns.get(column)?.forms.indexOf(Form.priced, start) ?? -1;
  const cell = sheet.rows[row]?.[column];
  if (named || cell === undefined) return named;
  if (isMoney(cell)) return cell.currency;
  return parsePrice(textOf(cell), { defaultCurrency: market })?.currency ?? undefined;
}

/** A whole number that every amount is its factors times, or 1. */
export function timesOf(table: Table, { costs, quantities, price }: Source): number {
  const [cost] = costs;
  if (cost === undefined || price === undefined || costs.length > 1) return 1;
  const ratios: number[] = [];
  for (let row = table.start; row < Math.min(table.start + 200, table.sheet.rows.length); row++) {
    const product = table.figures.at(row, price) * quantityAt(table, row, quantities);
    if (product && table.figures.at(row, cost)) ratios.push(table.figures.at(row, cost) / product);
  }
  const times = Math.round(median(ratios));
  const isCommon =
    ratios.filter((ratio) => Math.abs(ratio - times) < 1e-6).length > ratios.length * 0.8;
  return times > 1 && ratios.length > 1 && isCommon ? times : 1;
}
