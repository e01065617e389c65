// The sums that a workbook's formulas state. Each is checked against the figures before it counts.
import { sumOf } from '../../common/numbers';
import { eachOf, type Steps } from '../../common/steps';
import { type Amounts, Origin } from './amounts';
import { type Entry, lineEntry, STATED, sumEntry, turned } from './entry';
import { type Area, addedBy, areasIn, formulaAt, rowNumber } from './formulas';
import type { Chosen } from './reading';
import type { RowFacts } from './row-facts';
import { hintsIn, sideOf } from './words';

interface Term {
  readonly row: number;
  readonly sign: number;
}

/** A row may add up other rows in any of its columns, and its own cells in the column of amounts. */
const FORMULAS_TRIED = 4;
const MOST_ROOTS = 12;

const isSame = (a: number, b: number): boolean => Math.abs(a - b) < 0.0051 + Math.abs(a) * 1e-9;

export class FormulaSums {
  readonly #facts: RowFacts;
  readonly #amounts: Amounts;
  readonly #rows: readonly number[];
  readonly #chosen: Chosen;
  readonly #terms = new Map<number, Term[]>();
  /** Rows that any sum names. */
  readonly #named = new Set<number>();
  readonly #entries = new Map<number, Entry>();
  readonly #owners = new Map<number, number>();

  /** `rows` are those with amounts, in order. */
  constructor(facts: RowFacts, amounts: Amounts, rows: readonly number[], chosen: Chosen) {
    this.#facts = facts;
    this.#amounts = amounts;
    this.#rows = rows;
    this.#chosen = chosen;
  }

  /** What no formula takes, in the sheet's order. */
  *find(): Steps<Entry[]> {
    for (const [at, row] of this.#rows.entries()) {
      this.#entries.set(row, lineEntry(this.#amounts, row));
      const terms = this.#termsOf(row);
      if (terms) this.#terms.set(row, terms);
      for (const term of terms ?? []) this.#named.add(term.row);
      if (terms || at % 128 === 0) yield;
    }
    const root = yield* this.#root();
    const tree = root ? yield* this.#reach(root.row, false) : new Set<number>();
    yield* eachOf(this.#rows.keys(), (at) => this.#adoptDetails(at, tree));
    for (const row of yield* this.#innerFirst()) {
      this.#build(row, tree);
      yield;
    }
    const entry = root && this.#entries.get(root.row);
    if (root && entry?.members) this.#entries.set(root.row, { ...entry, reach: root.reach });
    const free: Entry[] = [];
    yield* eachOf(this.#entries, ([row, entry]) => this.#owners.has(row) || free.push(entry));
    return free;
  }

  #value(row: number): number {
    return this.#amounts.values[row] ?? 0;
  }

  #formulasOf(row: number): string[] {
    const { sheet, columns } = this.#facts.table;
    const own = formulaAt(sheet, row, this.#amounts.columns[row] ?? 0);
    const others = [...(sheet.formulas?.get(sheet.rows[row] ?? []) ?? [])]
      .filter(([column]) => columns.includes(column))
      .slice(0, FORMULAS_TRIED);
    return own ? [...new Set([own, ...others.map(([, formula]) => formula)])] : [];
  }

  /** The other rows with amounts that have a figure in an area. */
  #rowsIn({ top, bottom, left, right }: Area, except: number): number[] {
    const { sheet, figures } = this.#facts.table;
    let [low, high] = [0, this.#rows.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (rowNumber(sheet, this.#rows[middle] ?? 0) < top) low = middle + 1;
      else high = middle;
    }
    const found: number[] = [];
    for (
      let row = this.#rows[low];
      row !== undefined && rowNumber(sheet, row) <= bottom;
      row = this.#rows[++low]
    ) {
      let column = left;
      while (column < Math.min(right, figures.width) && !figures.formAt(row, column)) column++;
      if (row !== except && figures.formAt(row, column)) found.push(row);
    }
    return found;
  }

  #termsOf(row: number): Term[] | undefined {
    const { sheet } = this.#facts.table;
    if (this.#chosen[row] === 'line' || this.#amounts.origins[row] === Origin.product)
      return undefined;
    for (const formula of this.#formulasOf(row)) {
      const areas = addedBy(formula);
      // One cell alone is a copy.
      if (!areas || (areas.length === 1 && !/SUM|SUBTOTAL/i.test(formula))) continue;
      const all = areas.flatMap((area) =>
        this.#rowsIn(area, row).map((other) => ({ row: other, sign: area.sign })),
      );
      const isSubtotal = (term: Term): boolean =>
        /SUBTOTAL/i.test(this.#formulasOf(term.row)[0] ?? '');
      const unnested = /SUBTOTAL/i.test(formula) ? all.filter((term) => !isSubtotal(term)) : all;
      const shown = unnested.filter((term) => !sheet.hiddenRows?.has(sheet.rows[term.row] ?? []));
      const gives = (terms: Term[]): boolean =>
        terms.length > 0 &&
        isSame(
          this.#value(row),
          sumOf(terms, (term) => term.sign * this.#value(term.row)),
        );
      const terms = [unnested, shown].find(gives);
      if (terms) return terms;
    }
    return undefined;
  }

  /** The rows that a sum rests on. With `isLoose`, also through percentages and other products. */
  *#reach(start: number, isLoose: boolean): Steps<Set<number>> {
    const reached = new Set([start]);
    yield* eachOf(reached, (row) => {
      const terms = this.#terms.get(row)?.map((term) => term.row);
      const mayRefer = isLoose && !terms && this.#amounts.origins[row] !== Origin.product;
      const areas = mayRefer ? this.#formulasOf(row).flatMap(areasIn) : [];
      for (const other of terms ?? areas.flatMap((area) => this.#rowsIn(area, row)))
        reached.add(other);
    });
    return reached;
  }

  /** Income less costs, or what is left of a total, rests on more rows than the budget does. */
  #isBalance(row: number): boolean {
    const { labels, totalness } = this.#facts;
    const terms = this.#terms.get(row) ?? [];
    const isIncome = (at: number): boolean =>
      this.#terms.has(at) && sideOf(labels[at] ?? '') === 'income';
    if (isIncome(row)) return false;
    if (terms.some((term) => isIncome(term.row))) return true;
    const taken = terms.filter(({ sign }) => sign < 0);
    if (taken.length === 0) return false;
    const saysSo = [row, ...taken.map((term) => term.row)].some((at) =>
      (['balance', 'outcome', 'income'] as const).some((hint) =>
        hintsIn(labels[at] ?? '').has(hint),
      ),
    );
    const isMost = sumOf(taken, (term) => this.#value(term.row)) > this.#value(row);
    const isDiscount = taken.every((term) => hintsIn(labels[term.row] ?? '').has('discount'));
    return (
      saysSo ||
      isMost ||
      !(totalness[row] || isDiscount) ||
      taken.some((term) => this.#terms.has(term.row))
    );
  }

  /** The sum that rests on the most rows. */
  *#root(): Steps<{ row: number; reach: Set<number> } | undefined> {
    const sums: number[] = [];
    const inner = new Set<number>();
    for (const [row, terms] of this.#terms) {
      yield;
      if (this.#isBalance(row)) continue;
      sums.push(row);
      for (const term of terms) inner.add(term.row);
    }
    const tops = sums.filter(
      (row) => !inner.has(row) && sideOf(this.#facts.labels[row] ?? '') !== 'income',
    );
    let best: { row: number; reach: Set<number> } | undefined;
    for (const row of tops
      .sort((a, b) => Math.abs(this.#value(b)) - Math.abs(this.#value(a)))
      .slice(0, MOST_ROOTS)) {
      const reach = yield* this.#reach(row, true);
      if (reach.size > (best?.reach.size ?? 0)) best = { row, reach };
    }
    return best;
  }

  /** A total may name a section's typed amount, whose lines no formula names. */
  #adoptDetails(at: number, tree: ReadonlySet<number>): void {
    const row = this.#rows[at] ?? 0;
    if (!tree.has(row) || this.#terms.has(row) || this.#chosen[row] === 'line') return;
    const isFree = (other: number | undefined): other is number =>
      other !== undefined &&
      !this.#named.has(other) &&
      !this.#terms.has(other) &&
      !this.#owners.has(other);
    for (const step of [1, -1]) {
      const details: Entry[] = [];
      let sum = 0;
      for (
        let other = this.#rows[at + step];
        isFree(other);
        other = this.#rows[at + step * (details.length + 1)]
      ) {
        details.push(lineEntry(this.#amounts, other));
        sum += this.#value(other);
        if (sum === 0 || !isSame(sum, this.#value(row))) continue;
        this.#take(row, details);
        return;
      }
    }
  }

  *#innerFirst(): Steps<number[]> {
    const sizes = new Map<number, number>();
    const sums = [...this.#terms.keys()];
    // Two sweeps each way settle any nesting that people make.
    for (const order of [sums, sums.toReversed(), sums, sums.toReversed()]) {
      for (const row of order)
        sizes.set(row, 0.5 + sumOf(this.#terms.get(row) ?? [], (term) => sizes.get(term.row) ?? 1));
      yield;
    }
    return sums.sort((a, b) => (sizes.get(a) ?? 0) - (sizes.get(b) ?? 0));
  }

  #take(row: number, members: Entry[]): void {
    for (const member of members) this.#owners.set(member.row, row);
    this.#entries.set(row, sumEntry(lineEntry(this.#amounts, row), members, { evidence: STATED }));
  }

  #topOf(start: number): number {
    let row = start;
    for (let owner = this.#owners.get(row); owner !== undefined; owner = this.#owners.get(row))
      row = owner;
    return row;
  }

  /** A sum of rows that the budget's total has in another way only says something about them. */
  #build(row: number, tree: ReadonlySet<number>): void {
    const terms = this.#terms.get(row) ?? [];
    const isSection =
      terms.every((term) => term.sign > 0 && !this.#terms.has(term.row)) &&
      /:/.test(this.#formulasOf(row).join());
    const mayTake =
      tree.has(row) ||
      (!this.#isBalance(row) && (isSection || !terms.some((term) => tree.has(term.row))));
    const signs = new Map(terms.map((term) => [this.#topOf(term.row), term.sign]));
    const members = [...signs].flatMap(([top, sign]) => {
      const entry = this.#entries.get(top);
      return !entry || top === row ? [] : sign < 0 ? turned(entry) : entry;
    });
    const isWhole = members.every(({ stated, lineCount }) => lineCount > 0 || stated === 0);
    if (
      mayTake &&
      isSame(
        sumOf(members, ({ stated }) => stated),
        this.#value(row),
      )
    ) {
      // With an amount that stands in another column, the lines fall short of it.
      this.#take(row, members);
      const entry = this.#entries.get(row) as Entry;
      if (!isWhole) this.#entries.set(row, { ...entry, isStale: true });
    } else
      this.#entries.set(row, {
        ...lineEntry(this.#amounts, row),
        own: 0,
        lineCount: 0,
        isEcho: true,
      });
  }
}
