import {
  besideCurrency,
  formatAmount,
  formatMoney,
  formatRounded,
  type Money,
} from '../fields/money';
import { tidy } from '../text/arithmetic';

/** One currency and unit of a total. */
export interface TotalLine {
  readonly currency: string;
  /** Set on a price that has no quantity to count with. */
  readonly per?: string;
  /** The plan's currency, where this one's sign would pass for it. */
  readonly beside?: string;
  /** With the cheapest of each open choice. */
  readonly min: number;
  /** With the dearest, which is what a budget counts. */
  readonly max: number;
  /** With every range at its low end too. On a discount, that is the larger figure. */
  readonly low: number;
  readonly high: number;
}

/** The line in the project's currency counts. Any others stand apart. */
export type Total = readonly TotalLine[];

export const NO_TOTAL: Total = Object.freeze([]);

/** The unit of a price that names none. */
export const EACH = 'each';
/** Running costs add up among themselves, as prices per metre or per hour do not. */
const RUNNING = new Set(['wk', 'mo', 'qtr', 'yr']);

export const isSameUnit = (a: TotalLine, b: TotalLine): boolean =>
  a.currency === b.currency && a.per === b.per;

export const addsUp = ({ per }: TotalLine): boolean => per === undefined || RUNNING.has(per);

/** The part of a total that counts. */
export function countedLine(total: Total, currency: string): TotalLine | undefined {
  return total.find((line) => line.currency === currency && line.per === undefined);
}

/**
 * The mean of the part that counts. A budget counts the far end of a range, whose mean is its
 * middle, or else a likely value, which is the peak of a triangle.
 */
export function meanAmount(total: Total, currency: string): number {
  const { low = 0, high = 0, max = 0 } = countedLine(total, currency) ?? {};
  const isFarEnd = Math.abs(max) >= Math.max(Math.abs(low), Math.abs(high));
  return tidy(isFarEnd ? (low + high) / 2 : (low + max + high) / 3);
}

type Unit = Pick<TotalLine, 'currency' | 'per' | 'beside'>;

function lineLike(
  { currency, per, beside }: Unit,
  min: number,
  max: number,
  low: number,
  high: number,
): TotalLine {
  const line = per ? { currency, per, min, max, low, high } : { currency, min, max, low, high };
  return beside ? { ...line, beside } : line;
}

/** An amount so many times over, in another unit if one is given. */
export function totalOfMoney(money: Money, times: number = 1, unit: Unit = money): Total {
  const amount = times === 1 ? money.amount : tidy(money.amount * times);
  if (money.low === undefined) return [lineLike(unit, amount, amount, amount, amount)];
  const [a, b] = [tidy(money.low * times), tidy((money.high ?? money.amount) * times)];
  return [lineLike(unit, amount, amount, Math.min(a, b), Math.max(a, b))];
}

export function scaled(line: TotalLine, factor: number): TotalLine {
  const by = (figure: number): number => tidy(figure * factor);
  return lineLike(line, by(line.min), by(line.max), by(line.low), by(line.high));
}

/** Keeps what each addition rounds away (Neumaier), so that a long column does not drift. */
class Sum {
  #sum = 0;
  #lost = 0;

  add(amount: number): void {
    const next = this.#sum + amount;
    const isLarger = Math.abs(this.#sum) >= Math.abs(amount);
    this.#lost += isLarger ? this.#sum - next + amount : amount - next + this.#sum;
    this.#sum = next;
  }

  get value(): number {
    return tidy(this.#sum + this.#lost);
  }
}

/** Adds totals up, currency by currency. Unit prices are passed over. */
export class Adder {
  readonly #units: { readonly line: TotalLine; readonly sums: readonly [Sum, Sum, Sum, Sum] }[] =
    [];

  add(total: Total): void {
    for (const line of total) {
      if (!addsUp(line)) continue;
      const sums = this.#sumsOf(line);
      sums[0].add(line.min);
      sums[1].add(line.max);
      sums[2].add(line.low);
      sums[3].add(line.high);
    }
  }

  get total(): Total {
    const lines = this.#units.map(({ line, sums: [min, max, low, high] }) =>
      lineLike(line, min.value, max.value, low.value, high.value),
    );
    return withoutIdleLines(lines);
  }

  #sumsOf(line: TotalLine): readonly [Sum, Sum, Sum, Sum] {
    for (const unit of this.#units) if (isSameUnit(unit.line, line)) return unit.sums;
    const sums = [new Sum(), new Sum(), new Sum(), new Sum()] as const;
    this.#units.push({ line, sums });
    return sums;
  }
}

export function sum(totals: Iterable<Total>): Total {
  const adder = new Adder();
  for (const total of totals) adder.add(total);
  return adder.total;
}

/** From the cheapest option to the dearest. One that lacks a currency costs nothing in it. */
export function range(options: readonly Total[]): Total {
  const units: TotalLine[] = [];
  for (const line of options.flat()) {
    if (!units.some((unit) => isSameUnit(unit, line))) units.push(line);
  }
  const lines = units.map((unit) => {
    const priced = options
      .map((option) => option.find((line) => isSameUnit(line, unit)))
      .filter((line) => line || addsUp(unit));
    const end = (figure: 'min' | 'max' | 'low' | 'high', pick: typeof Math.min): number =>
      priced.map((line) => line?.[figure] ?? 0).reduce((a, b) => pick(a, b));
    const { min, max } = Math;
    return lineLike(unit, end('min', min), end('max', max), end('low', min), end('high', max));
  });
  return withoutIdleLines(lines);
}

/** Nothing is nothing in any unit: "$0 + €500" is €500, and "$0 + €0" is $0. */
function withoutIdleLines(total: Total): Total {
  if (total.length <= 1) return total;
  const lines = total.filter(({ min, max, low, high }) => min || max || low || high);
  return lines.length > 0 ? lines : total.slice(0, 1);
}

function formatSpan(a: number, b: number, currency: string): string {
  if (a === b) return formatRounded(a, currency);
  const [from, to] = [Math.min(a, b), Math.max(a, b)].map((end) => formatRounded(end, currency));
  return from === to ? `${to}` : `${from}–${to}`;
}

function figuresOf({ min, max, currency, per }: TotalLine): string {
  if (!per) return formatSpan(min, max, currency);
  const highest =
    per === EACH
      ? `${formatAmount(max, currency)} each`
      : formatMoney({ amount: max, currency, per });
  return min === max ? highest : `${formatAmount(min, currency)}–${highest}`;
}

const formatLine = (line: TotalLine): string =>
  line.beside ? besideCurrency(figuresOf(line), line.beside) : figuresOf(line);

/** One-off amounts first, then rates: "$1,200 + €300–€450 + $10/mo". */
export function formatTotal(total: Total): string {
  if (total.length === 1) return formatLine(total[0] as TotalLine);
  const oneOff = total.filter((line) => !line.per);
  const rates = total.filter((line) => line.per);
  const text = [...oneOff, ...rates].map(formatLine).join(total.every(addsUp) ? ' + ' : ' or ');
  return total.reduce((shown, { currency }) => besideCurrency(shown, currency), text);
}

/** "$5,500–$9,000", or '' where the low and the high are one figure. */
export function formatSpread({ low, high, currency, beside = '' }: TotalLine): string {
  return low === high ? '' : besideCurrency(formatSpan(low, high, currency), beside);
}
