// Of what no sum has taken: which are the budget's costs, and which states its total.
import { sumOf } from '../../common/numbers';
import { lettersOf } from '../../text/fold';
import { textOf } from '../table/sheet';
import { type Amounts, Origin } from './amounts';
import { digitsOf, type Entry, everyEntry, everySum, STATED, SURE, slackOf, stepIn } from './entry';
import { areasIn, formulaAt, rowNumber } from './formulas';
import type { Chosen } from './reading';
import type { RowFacts } from './row-facts';
import { percentsAt } from './shares';
import { hintsIn, namesPart, namesPayment, namesWhatIsOwed, sideOf, Totalness } from './words';

export interface Closing {
  /** The costs. */
  readonly counted: readonly Entry[];
  readonly income: readonly Entry[];
  /** Summaries and balances, which say again what other rows say. */
  readonly echoes: readonly Entry[];
  /** What the sheet's total does not include. */
  readonly outside: readonly Entry[];
  /** Rows that may state the total. */
  readonly claims: readonly Entry[];
  /** Whether the sheet calls anything its expenses. */
  readonly namesExpenses: boolean;
  /** Whether `outside` is no more than figures that follow from the total. */
  readonly isOutsideHarmless: boolean;
}

/** Summaries are short, and looking for them is not linear. */
const MOST_SUMMARISED = 80;
const FEW_AFTER_TOTAL = 5;
const HIGHEST_TAX = 27;

export class Closer {
  readonly #facts: RowFacts;
  readonly #amounts: Amounts;
  readonly #chosen: Chosen;
  readonly #step: number;
  readonly #claims: Entry[] = [];
  readonly #echoes: Entry[] = [];
  #namesExpenses = false;

  constructor(facts: RowFacts, amounts: Amounts, chosen: Chosen) {
    this.#facts = facts;
    this.#amounts = amounts;
    this.#chosen = chosen;
    this.#step = stepIn(amounts);
  }

  close(top: readonly Entry[]): Closing {
    const entries = this.#beforePayments(
      top.filter(({ lineCount, members }) => lineCount > 0 || members),
    );
    for (const entry of top) if (entry.isEcho) this.#echoes.push(entry);
    const stated = this.#withoutRestatements(entries);
    const isIncome = this.#incomeAmong(stated);
    const income = stated.filter((entry) => isIncome.has(entry));
    const expenses = stated.filter((entry) => !isIncome.has(entry));
    for (const entry of expenses) if (entry.members) this.#claims.push(entry);
    const costs = this.#withoutSummaries(expenses.filter(({ lineCount }) => lineCount > 0));
    const total = this.#closingTotal(costs);
    const outside = total ? costs.filter((entry) => entry !== total && !this.#isChosen(entry)) : [];
    const left = new Set(outside);
    return {
      counted: costs.filter((entry) => !left.has(entry)),
      income,
      echoes: this.#echoes,
      outside,
      claims: this.#claims.filter((claim) => !left.has(claim)),
      namesExpenses: this.#namesExpenses,
      isOutsideHarmless: !total || this.#isHarmless(outside, total),
    };
  }

  #label({ row }: Entry): string {
    return this.#facts.labels[row] ?? '';
  }

  /** What is left to pay of a total is not the total. */
  #beforePayments(entries: Entry[]): Entry[] {
    const at = entries.findLastIndex(({ members }) => members);
    const balance = entries[at];
    const [total, ...payments] = balance?.members ?? [];
    if (!balance || !total?.members || payments.length === 0 || this.#chosen[balance.row])
      return entries;
    const isTotal =
      this.#facts.totalness[total.row] === Totalness.plain && !namesPart(this.#label(total));
    const isPayment = (entry: Entry): boolean => entry.own < 0 && namesPayment(this.#label(entry));
    if (!isTotal || !namesWhatIsOwed(this.#label(balance)) || !payments.every(isPayment))
      return entries;
    this.#echoes.push({ ...balance, members: undefined });
    return entries.toSpliced(at, 1, total, ...payments);
  }

  #isChosen({ row }: Entry): boolean {
    return this.#chosen[row] === 'line';
  }

  #same(a: number, b: number, lineCount = 1): boolean {
    return Math.abs(a - b) <= slackOf(a, lineCount, this.#step);
  }

  #isPriced({ row }: Entry): boolean {
    return this.#amounts.origins[row] === Origin.product;
  }

  /** Whether a row's amount is that of a sum elsewhere by more than chance. */
  #copies(entry: Entry, sum: Entry): boolean {
    if (entry.stated === 0 || !this.#same(entry.stated, sum.stated)) return false;
    const { labels } = this.#facts;
    const name = lettersOf(this.#label(entry));
    const names = [sum.row, sum.first, sum.first - 1, sum.first - 2].map((row) =>
      lettersOf(labels[row] ?? ''),
    );
    return (
      digitsOf(entry.stated) > 3 ||
      /^\+?\$?[A-Z]+\$?\d+$/.test(this.#formula(entry)) ||
      (name !== '' && names.some((other) => other.includes(name)))
    );
  }

  /** Without the rows that repeat a sum, or give the difference of two. */
  #withoutRestatements(entries: readonly Entry[]): Entry[] {
    const sums = entries.filter(({ members, isStale }) => members && !isStale);
    if (sums.length > MOST_SUMMARISED || entries.length > MOST_SUMMARISED * 4) return [...entries];
    const allSums = everySum(sums).slice(0, MOST_SUMMARISED * 4);
    const isDifference = ({ stated }: Entry): boolean =>
      sums.some((a) =>
        entries.some((b) => a !== b && this.#same(Math.abs(stated), Math.abs(a.stated - b.stated))),
      );
    const restates = (entry: Entry): boolean => {
      if (entry.members || this.#isPriced(entry) || this.#isChosen(entry)) return false;
      const hints = hintsIn(this.#label(entry));
      const isNamed = hints.has('balance') || hints.has('outcome');
      if (isNamed && (isDifference(entry) || entry === entries.at(-1)) && sums.length > 1)
        return true;
      if (
        sums.length > 1 &&
        digitsOf(entry.stated) > 3 &&
        sums.some((a) => sums.some((b) => this.#same(entry.stated, a.stated - b.stated)))
      )
        return true;
      const isSide = hints.has('income') || hints.has('expense');
      return allSums.some(
        (sum) => this.#copies(entry, sum) || (isSide && this.#same(entry.stated, sum.stated)),
      );
    };
    return entries.filter((entry) => !(restates(entry) && this.#echoes.push(entry)));
  }

  /** The side that a row's own cells give it, as a column of "Income" and "Expense" does. */
  #sideInCells(row: number): ReturnType<typeof sideOf> {
    const { sheet, columns } = this.#facts.table;
    for (const column of columns.slice(0, 8)) {
      const text = textOf(sheet.rows[row]?.[column]);
      const side = /^\p{L}{2,16}$/u.test(text) && text !== this.#facts.labels[row] && sideOf(text);
      if (side) return side;
    }
    return undefined;
  }

  /** What stands under a heading of income, or is added up as such. */
  #incomeAmong(entries: readonly Entry[]): Set<Entry> {
    const { labels, totalness, table } = this.#facts;
    const income = new Set<Entry>();
    if (entries.length > 5_000) return income;
    const headerSide = (row: number): ReturnType<typeof sideOf> =>
      sideOf(
        table.columns.map((column) => textOf(table.sheet.rows[row]?.[column])).find(Boolean) ?? '',
      );
    let side: ReturnType<typeof sideOf>;
    const lineCount = sumOf(entries, (entry) => entry.lineCount);
    let row = Math.max(0, table.start - 3);
    for (const entry of entries) {
      for (; row < entry.first; row++) {
        const isHeading = !this.#amounts.origins[row] && (labels[row] ?? '').length < 50;
        if (isHeading) side = headerSide(row) ?? sideOf(labels[row] ?? '') ?? side;
      }
      row = Math.max(row, entry.last + 1);
      side = this.#sideInCells(entry.first) ?? side;
      const own = entry.members ? sideOf(this.#label(entry)) : undefined;
      // The heading above a total of sections is the first section's.
      const holdsAll =
        !own && entry.lineCount > lineCount * 0.8 && entry.members?.some(({ members }) => members);
      if ((own ?? side) === 'income' && !this.#isChosen(entry) && !holdsAll) income.add(entry);
      this.#namesExpenses ||= (own ?? side) === 'expense';
      const endsSide =
        own || (totalness[entry.row] === Totalness.plain && !namesPart(this.#label(entry)));
      if (entry.members && endsSide) side = undefined;
    }
    const costLines = sumOf(entries, (entry) => (income.has(entry) ? 0 : entry.lineCount));
    return costLines > (this.#namesExpenses ? 0 : 1) ? income : new Set();
  }

  /** Without a short table that adds up the sections of the others again. */
  #withoutSummaries(entries: readonly Entry[]): readonly Entry[] {
    if (entries.length < 2 || entries.length > MOST_SUMMARISED * 10) return entries;
    const whole = sumOf(entries, ({ own }) => own);
    const lineCount = sumOf(entries, (entry) => entry.lineCount);
    const short = entries
      .filter(
        (entry) =>
          entry.members &&
          entry.lineCount <= Math.min(MOST_SUMMARISED, Math.max(lineCount / 2, 12)),
      )
      .filter(
        (entry) =>
          !everyEntry([entry]).some((member) => this.#isPriced(member) || this.#isChosen(member)),
      )
      .filter((_, at, all) => at < 3 || at >= all.length - 3);
    for (const summary of short) {
      const others = entries.filter((entry) => entry !== summary);
      const isTotal =
        this.#facts.totalness[summary.row] !== Totalness.none && !namesPart(this.#label(summary));
      const lines = everyEntry([summary]).filter(({ members }) => !members);
      const details =
        lineCount < 5_000
          ? everyEntry(others)
          : others.flatMap((one) => [one, ...(one.members ?? [])]);
      const sums = details.filter(({ members }) => members);
      const copies = lines.filter((line) =>
        sums.some((sum) => this.#same(line.stated, sum.stated)),
      );
      const isCopied = (other: Entry): boolean =>
        other.own === 0 || lines.some((line) => this.#same(line.stated, other.stated));
      const isOfAll =
        this.#same(summary.own, whole - summary.own, lineCount) &&
        summary.lineCount < lineCount / 2 &&
        (copies.length >= lines.length / 2 ||
          (isTotal && (digitsOf(summary.own) > 2 || this.#isApart(summary, others))));
      const isOfMost =
        (copies.length >= Math.max(2, lines.length / 2) ||
          (isTotal && copies.length > 0 && others.every(isCopied))) &&
        copies.some((line) => sums.some((sum) => this.#copies(line, sum)));
      if (!isOfAll && !isOfMost) continue;
      const added = isOfAll
        ? []
        : lines.filter((line) => !details.some((one) => this.#same(line.stated, one.stated)));
      const kept = new Set(added);
      for (const entry of everyEntry([summary]))
        if (!kept.has(entry)) this.#echoes.push({ ...entry, members: undefined });
      return [...others, ...added].sort((a, b) => a.row - b.row);
    }
    return entries;
  }

  /** Whether another header stands between an entry and the others. */
  #isApart(entry: Entry, others: readonly Entry[]): boolean {
    const { headerRows } = this.#facts.table;
    const rows = [entry, ...others].map(({ row }) => row);
    const [first, last] = [
      rows.reduce((a, b) => Math.min(a, b)),
      rows.reduce((a, b) => Math.max(a, b)),
    ];
    const isUnlike = [...headerRows.values()].includes(false);
    return isUnlike && [...headerRows.keys()].some((row) => first < row && row < last);
  }

  /** The one sum that is the budget's, where other rows stand around it. */
  #closingTotal(entries: readonly Entry[]): Entry | undefined {
    const { totalness } = this.#facts;
    const root = entries.find(({ reach }) => reach);
    // What a total is worked out from, or what is worked out from it, does not compete with it.
    const rivals = entries.filter(
      (entry) => !root || entry === root || !this.#goesWith(entry, root),
    );
    const lineCount = sumOf(rivals, (entry) => entry.lineCount);
    const isPlain = (entry: Entry): boolean =>
      totalness[entry.row] === Totalness.plain ||
      (totalness[entry.row] !== Totalness.none && sideOf(this.#label(entry)) === 'expense');
    const isWhole = (entry: Entry): boolean => {
      if (
        !entry.members ||
        entry.isStale ||
        (entry.evidence ?? 0) < SURE ||
        namesPart(this.#label(entry))
      )
        return false;
      const isNested = entry.members.some(({ members }) => members);
      const least = entry === root && totalness[entry.row] ? 0.55 : 0.7;
      return (
        isPlain(entry) ||
        (entry.lineCount > lineCount * least &&
          (isNested ||
            entry.evidence === STATED ||
            (this.#label(entry) === '' && entry.lineCount > 2)))
      );
    };
    const [total, another] = rivals.filter(isWhole);
    if (!total || another) return undefined;
    const all = sumOf(entries, ({ own }) => own);
    const claimsAll = this.#claims.some(({ stated }) => this.#same(stated, all, lineCount));
    const isOutnumbered =
      total.lineCount < lineCount / 2 && lineCount - total.lineCount > FEW_AFTER_TOTAL;
    const hasPeers = rivals.some(
      (entry) =>
        entry !== total && entry.members && (totalness[entry.row] || !totalness[total.row]),
    );
    const isOneOfSeveral = hasPeers && (!isPlain(total) || total.lineCount < lineCount * 0.7);
    return claimsAll || isOutnumbered || isOneOfSeveral ? undefined : total;
  }

  #formula({ row }: Entry): string {
    return formulaAt(this.#facts.table.sheet, row, this.#amounts.columns[row] ?? 0) ?? '';
  }

  #goesWith(entry: Entry, total: Entry): boolean {
    const number = rowNumber(this.#facts.table.sheet, total.row);
    const isDerived = areasIn(this.#formula(entry)).some(({ top }) => top === number);
    return isDerived || Boolean(total.reach?.has(entry.row));
  }

  #isHarmless(outside: readonly Entry[], total: Entry): boolean {
    const { table, totalness, blocks } = this.#facts;
    const isLittle = Math.abs(sumOf(outside, ({ own }) => own)) < Math.abs(total.own) / 5;
    const namesEach = total.evidence === STATED && /^[^:]+$/.test(this.#formula(total));
    const isAside = (entry: Entry): boolean => {
      if (entry.last < table.header || total.reach?.has(entry.row)) return true;
      // A table of workings may give one of the lines.
      if (entry.members)
        return everyEntry([total]).some((line) => !line.members && this.#same(line.own, entry.own));
      if (this.#isPriced(entry))
        return blocks[entry.row] !== blocks[total.last] && entry.row > total.last && isLittle;
      if (entry.first < total.last) return namesEach && entry.first > total.first;
      const isLarger = totalness[entry.row] !== Totalness.none && entry.own > total.own;
      return !isLarger && !(entry.first === total.last + 1 && this.#isTaxOn(entry, total));
    };
    const amounts = outside.filter(({ own }) => own !== 0);
    const unexplained = amounts.filter((entry) => !this.#goesWith(entry, total));
    return unexplained.length <= FEW_AFTER_TOTAL && amounts.every(isAside);
  }

  /** A small percentage right below a total may be meant on top of it. */
  #isTaxOn(entry: Entry, total: Entry): boolean {
    const percents = percentsAt(this.#facts, entry.row).filter((percent) => percent <= HIGHEST_TAX);
    return percents.some((percent) => this.#same(entry.own, (total.own * percent) / 100));
  }
}
