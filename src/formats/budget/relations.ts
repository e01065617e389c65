// How a table's columns of figures follow from each other.
import { sumOf } from '../../common/numbers';
import type { Steps } from '../../common/steps';
import { shownText, textOf } from '../table/sheet';
import { Form, stepOf } from './figures';
import { namesMoney, type Table } from './table';
import { type Hint, hintsIn } from './words';

export interface NumberColumn {
  readonly column: number;
  hints: ReadonlySet<Hint>;
  /** Its figures in the sampled rows. */
  readonly sample: readonly number[];
  readonly isPriced: boolean;
  /** Percentages, measures or a running number. */
  readonly isNoMoney: boolean;
  /** The columns whose product it is. */
  factors?: readonly number[];
  /** The columns whose sum it is. */
  addends?: readonly number[];
  /** The two columns to its left whose difference it is. */
  difference?: readonly number[];
  /** It is a column to its left, times one number, or with each row's rate of tax or discount. */
  multiple?: { readonly of: number; readonly times: number; readonly isByRate?: boolean };
}

export interface Relations {
  readonly columns: readonly NumberColumn[];
  /** The columns of figures that the search had no room for. */
  readonly passedOver: readonly number[];
}

const SAMPLE_ROWS = 120;
export const MOST_COLUMNS = 16;
/** People type over a few results. */
const LEAST_AGREEMENT = 0.7;

function sampleRows({ figures, start, headerRows }: Table): number[] {
  const rows: number[] = [];
  const stride = Math.max(1, Math.floor((figures.counts.length - start) / SAMPLE_ROWS / 2)) | 1;
  for (let row = start; row < figures.counts.length; row += rows.length < 40 ? 1 : stride) {
    if (figures.counts[row] && !headerRows.has(row)) rows.push(row);
  }
  return rows;
}

function describe(table: Table, rows: readonly number[], column: number): NumberColumn {
  const { figures, headers } = table;
  const filled = rows.filter((row) => figures.formAt(row, column) !== Form.none);
  const sample = filled.map((row) => figures.at(row, column));
  const share = (form: number): number =>
    filled.filter((row) => figures.formAt(row, column) === form).length / filled.length;
  const steps = sample.filter((value, at) => value === 1 || value === (sample[at - 1] ?? 0) + 1);
  const isSerial = sample.includes(3) && steps.length >= Math.min(sample.length, 40) * 0.9;
  const header = headers[column] ?? '';
  const worded = rows.filter((row) =>
    /\p{L}.*\s.*\s|[×x=].*\d/u.test(textOf(table.sheet.rows[row]?.[column])),
  );
  const isNoMoney =
    share(Form.percent) > 0.5 ||
    (worded.length > filled.length / 2 && !namesMoney(header)) ||
    (/%/.test(header) && !namesMoney(header)) ||
    ((isSerial || share(Form.measured) > 0.5) && !namesMoney(header));
  const hints = hintsIn(header);
  // "R100" may be a part's code, and "$100" is none.
  const hasSign = filled.some((row) => /\p{Sc}/u.test(shownText(table.sheet.rows[row]?.[column])));
  const isCode = hints.has('other') && !namesMoney(header) && !hasSign;
  return { column, hints, sample, isPriced: share(Form.priced) > 0.3 && !isCode, isNoMoney };
}

/** Whether a figure is another, as far as its last place shows. */
export function agrees(shown: number, exact: number): boolean {
  const slack = Math.min(stepOf(shown) / 2, Math.abs(shown) * 0.02);
  return Math.abs(shown - exact) <= slack + Math.abs(shown) * 1e-6 + 1e-9;
}

const isNear = (shown: number, computed: number): boolean =>
  agrees(shown, computed) || Math.abs(shown / computed - 1) < 0.002;

class Finder {
  readonly #table: Table;
  readonly #rows: readonly number[];

  constructor(table: Table, rows: readonly number[]) {
    this.#table = table;
    this.#rows = rows;
  }

  /** In how many rows the column is what `compute` gives, or 0 if in too few. */
  #support(column: number, compute: (row: number) => number): number {
    let [hits, misses, filled] = [0, 0, 0];
    for (const row of this.#rows) {
      const value = this.#table.figures.at(row, column);
      if (!value) continue;
      filled++;
      const computed = compute(row);
      if (Number.isNaN(computed)) continue;
      if (isNear(value, computed)) hits++;
      else if (++misses > 6 + hits) return 0;
    }
    // The row of totals is a miss in all but sums.
    const isEnough = hits >= (hits + Math.max(0, misses - 1)) * LEAST_AGREEMENT && hits >= misses;
    return isEnough && hits >= filled / (misses === 0 && hits > 1 ? 8 : 4) ? hits : 0;
  }

  /** Whether a column to its right is a rate, so that it cannot be the rate itself. */
  #isRated(others: readonly NumberColumn[], target: NumberColumn): boolean {
    return others.some(({ column, hints }) => column > target.column && hints.has('each'));
  }

  factorsOf(target: NumberColumn, others: readonly NumberColumn[]): number[] | undefined {
    const { figures } = this.#table;
    let best: { factors: number[]; support: number } | undefined;
    const consider = (...factors: number[]): void => {
      const support = this.#support(target.column, (row) => {
        const values = factors.map((column) => figures.at(row, column));
        const present = values.filter((value) => !Number.isNaN(value));
        return present.length < 2 ? Number.NaN : present.reduce((a, b) => a * b);
      });
      if (support > (best?.support ?? 0)) best = { factors, support };
    };
    // Where every quantity is 1, the price is as much the product as the amount is.
    const followsRate = others.some(
      ({ column, hints }) => column < target.column && hints.has('each'),
    );
    const isResult = target.hints.has('total') || !target.hints.has('each') || followsRate;
    const usable = others
      .filter(
        ({ column }) =>
          column < target.column ||
          target.hints.has('total') ||
          (target.hints.has('amount') &&
            !target.hints.has('price') &&
            this.#isRated(others, target)),
      )
      .map(({ column }) => column);
    if (!isResult) return undefined;
    const pairs = usable.flatMap((a, at) => usable.slice(at + 1).map((b) => [a, b] as const));
    for (const pair of pairs) consider(...pair);
    for (const [a, b] of pairs) for (const c of usable) if (c > b) consider(a, b, c);
    return best?.factors;
  }

  /** A run of the columns beside it, or any two to its left. */
  addendsOf(target: NumberColumn, all: readonly NumberColumn[]): number[] | undefined {
    const { figures } = this.#table;
    const usable = all.filter((other) => !other.isNoMoney).map(({ column }) => column);
    const left = usable.filter((column) => column < target.column).slice(-40);
    const right = usable.filter((column) => column > target.column).slice(0, 40);
    const near = left.slice(-6);
    const sets = [
      ...left.map((_, at) => left.slice(at)),
      ...near.flatMap((a, at) => near.slice(at + 1).map((b) => [a, b])),
      ...right.map((_, at) => right.slice(0, at + 1)),
    ];
    const scored = sets
      .filter((set) => set.length > 1)
      .map((set) => {
        const sumIn = (row: number): number => {
          const values = set.map((column) => figures.at(row, column));
          return values.every(Number.isNaN) ? Number.NaN : sumOf(values, (value) => value || 0);
        };
        // A column that is empty wherever the sum holds is no part of it.
        const isUsed = (column: number): boolean =>
          this.#rows.some(
            (row) => figures.at(row, column) && isNear(figures.at(row, target.column), sumIn(row)),
          );
        const support = this.#support(target.column, sumIn);
        return { set, support: support > 1 && set.filter(isUsed).length > 1 ? support : 0 };
      });
    const most = Math.max(0, ...scored.map(({ support }) => support));
    return most > 0 ? scored.find(({ support }) => support === most)?.set : undefined;
  }

  differenceOf(target: NumberColumn, others: readonly NumberColumn[]): number[] | undefined {
    const { figures } = this.#table;
    const left = others.filter(({ column, isNoMoney }) => column < target.column && !isNoMoney);
    const near = left.slice(-4).map(({ column }) => column);
    const pairs = near.flatMap((a) => near.filter((b) => b !== a).map((b) => [a, b] as const));
    const found = pairs.find(([a, b]) => {
      const subtracts = (row: number): boolean =>
        Boolean(figures.at(row, b) && figures.at(row, target.column));
      const support = this.#support(
        target.column,
        (row) => (figures.at(row, a) || 0) - (figures.at(row, b) || 0),
      );
      return support > 1 && this.#rows.filter(subtracts).length > 1;
    });
    return found && [...found];
  }

  #appliesRate(target: number, base: number, { column, sample }: NumberColumn): boolean {
    const { figures } = this.#table;
    if (column === base || !sample.some(Boolean) || sample.some((rate) => rate > 60)) return false;
    const unit = sample.every((rate) => rate < 1) ? 1 : 0.01;
    const differs = this.#rows.some((row) => figures.at(row, column) && figures.at(row, target));
    return (
      differs &&
      [unit, -unit].some(
        (sign) =>
          this.#support(
            target,
            (row) => figures.at(row, base) * (1 + sign * figures.at(row, column)),
          ) > 1,
      )
    );
  }

  multipleOf(target: NumberColumn, others: readonly NumberColumn[]): NumberColumn['multiple'] {
    const { figures } = this.#table;
    for (const { column: of, isNoMoney } of others.toReversed()) {
      if (of > target.column || isNoMoney) continue;
      const both = this.#rows.filter(
        (row) => figures.at(row, of) && figures.at(row, target.column),
      );
      // Rounding shows least in the large amounts.
      const large = both
        .toSorted((a, b) => Math.abs(figures.at(b, of)) - Math.abs(figures.at(a, of)))
        .slice(0, 3);
      const ratios = large.map((row) => figures.at(row, target.column) / figures.at(row, of));
      const times = ratios.toSorted((a, b) => a - b)[ratios.length >> 1] ?? 1;
      const support = both.filter((row) => {
        const value = figures.at(row, target.column);
        const slack =
          Math.min(stepOf(value) * (1 + times), Math.abs(value) * 0.1) + Math.abs(value) * 0.001;
        return Math.abs(value - figures.at(row, of) * times) <= slack;
      }).length;
      const isVaried = new Set(both.map((row) => figures.at(row, of))).size > 1;
      const misses = both.length - support - Number(both.length > 3);
      if (isVaried && support > 1 && misses <= both.length * 0.15) return { of, times };
      if (others.some((rate) => this.#appliesRate(target.column, of, rate)))
        return { of, times: 1.1, isByRate: true };
    }
    return undefined;
  }
}

const promise = ({ isPriced, hints, isNoMoney }: NumberColumn): number =>
  Number(isPriced) +
  Number(hints.has('total')) * 2 +
  Number(hints.has('amount') || hints.has('price') || hints.has('each') || hints.has('quantity')) -
  Number(isNoMoney || hints.has('other'));

/** "For 14 weeks", at 14 times a column that counts nothing, is no count of weeks. */
function namesItsMultiple(
  { headers }: Table,
  { column, multiple }: NumberColumn,
  others: readonly NumberColumn[],
): boolean {
  const base = others.find((other) => other.column === multiple?.of);
  if (!multiple || !base || base.hints.has('quantity')) return false;
  const numbers = headers[column]?.match(/\d+/g) ?? [];
  return numbers.some((number) => Math.abs(Number(number) - multiple.times) < 0.01);
}

/** `free` are the columns that have no other role. */
export function* relationsIn(table: Table, free: readonly number[]): Steps<Relations> {
  const rows = sampleRows(table);
  const all: NumberColumn[] = [];
  for (const column of free) {
    if (table.figures.columns.has(column)) all.push(describe(table, rows, column));
    yield;
  }
  const filled = all.filter(({ sample }) => sample.length > 0);
  const ranked = filled.toSorted((a, b) => promise(b) - promise(a));
  const columns = ranked.slice(0, MOST_COLUMNS).sort((a, b) => a.column - b.column);
  const finder = new Finder(table, rows);
  for (const target of columns.filter(({ isNoMoney }) => !isNoMoney)) {
    const others = columns.filter((other) => other !== target);
    target.factors = finder.factorsOf(target, others);
    yield;
    // A total may be a price less its discount.
    target.difference = target.hints.has('total') ? undefined : finder.differenceOf(target, others);
    target.addends = target.difference ? undefined : finder.addendsOf(target, filled);
    target.multiple = finder.multipleOf(target, others);
    if (namesItsMultiple(table, target, others))
      target.hints = new Set([...target.hints].filter((hint) => hint !== 'quantity'));
    yield;
  }
  // Income is costs plus balance, which makes it no total of them.
  const differences = columns.filter(({ difference }) => difference).map(({ column }) => column);
  for (const one of columns) {
    if (one.addends?.some((column) => differences.includes(column))) one.addends = undefined;
  }
  return { columns, passedOver: ranked.slice(MOST_COLUMNS).map(({ column }) => column) };
}
