// The rows that head other rows, in a table that has no column for its levels.
import { eachOf, type Steps } from '../../common/steps';
import { meaningOf } from '../table/header';
import { indentIn } from '../table/hierarchy';
import { isFigure, isFilled, textOf } from '../table/sheet';
import type { Chosen, ColumnRole, Ledger, RowKind, Span } from './reading';
import type { RowFacts } from './row-facts';
import { Totalness, withoutTotalWord } from './words';

/** Without subtotals or looks to go by, fewer would as likely be a list with a price missing. */
const FEWEST_SECTIONS = 2;
const FEWEST_LINES = 2;
/** Under a table's only heading, where the lines have no quantity or rate to set it off from them. */
const FEWEST_PLAIN_LINES = 3;

class SectionFinder {
  readonly kinds: RowKind[];
  readonly sections = new Map<number, Span>();
  readonly #facts: RowFacts;
  readonly #ledger: Ledger;
  readonly #chosen: Chosen;
  readonly #name: number;
  readonly #isNested: boolean;

  constructor(facts: RowFacts, ledger: Ledger, roles: readonly ColumnRole[], chosen: Chosen) {
    this.#facts = facts;
    this.#ledger = ledger;
    this.#chosen = chosen;
    this.#name = roles.indexOf('name');
    this.#isNested = roles.some((role) =>
      ['level', 'wbs', 'parent', 'path', 'group'].includes(role),
    );
    this.kinds = [...ledger.kinds];
  }

  *find(): Steps {
    this.#skipFootnotes();
    this.#takeHeadersAsHeadings();
    yield;
    if (this.#isNested) {
      yield* eachOf(this.kinds.keys(), (row) => {
        if (this.#isHeading(row) && this.#outranksNext(row)) this.kinds[row] = 'section';
      });
      return;
    }
    yield* this.#headSums();
    yield* this.#spanOthers();
    for (const row of this.sections.keys()) if (this.#isHeading(row)) this.kinds[row] = 'section';
  }

  #isShown(row: number): boolean {
    return (
      this.kinds[row] !== undefined &&
      this.kinds[row] !== 'skipped' &&
      this.kinds[row] !== 'subtotal'
    );
  }

  /** Whether the row has a name and no amount, and so may head others. */
  #isHeading(row: number): boolean {
    const { amounts, sums } = this.#ledger;
    if (this.kinds[row] === 'section') return !sums.has(row);
    const isOpen =
      this.kinds[row] === 'line' &&
      !this.#chosen[row] &&
      (Number.isNaN(amounts[row]) || (amounts[row] === 0 && this.#outranksNext(row)));
    return (
      isOpen && this.#facts.labels[row] !== '' && (this.#facts.table.figures.counts[row] ?? 0) < 2
    );
  }

  #isBare(row: number): boolean {
    const { sheet, columns } = this.#facts.table;
    const filled = columns.filter(
      (column) => column >= this.#name && isFilled(sheet.rows[row]?.[column]),
    );
    return this.#isHeading(row) && filled.length <= 1;
  }

  #next(row: number): number {
    let next = row + 1;
    while (next < this.kinds.length && !this.#isShown(next)) next++;
    return next;
  }

  #outranksNext(row: number): boolean {
    const { ranks } = this.#facts;
    return (ranks[row] ?? 0) < (ranks[this.#next(row)] ?? 0);
  }

  /** Words after the last amount and its total, and the heading of a summary. */
  #skipFootnotes(): void {
    const { amounts, stated, lineCount } = this.#ledger;
    if (lineCount === 0) return;
    const isWords = (row: number): boolean =>
      this.kinds[row] === 'line' && Number.isNaN(amounts[row]) && !this.#chosen[row];
    const lastLine = this.kinds.findLastIndex(
      (kind, row) => kind === 'line' && !Number.isNaN(amounts[row]),
    );
    const end = (stated?.row ?? -1) >= lastLine ? (stated?.row ?? 0) : this.kinds.length;
    let next: RowKind | undefined;
    for (let row = this.kinds.length - 1; row >= 0; row--) {
      const headsEchoes =
        next === 'subtotal' &&
        this.kinds[row + 2] === 'subtotal' &&
        !this.#ledger.sums.has(row + 1);
      if (isWords(row) && ((row > end && next !== 'uncounted') || headsEchoes))
        this.kinds[row] = 'skipped';
      if (this.kinds[row] !== 'skipped') next = this.kinds[row];
    }
  }

  /** Where each section repeats the header, its name may stand in place of the first word. */
  #takeHeadersAsHeadings(): void {
    const { sheet, headerRows } = this.#facts.table;
    const named = [...headerRows.keys()].filter((row) => {
      const text = textOf(sheet.rows[row]?.[this.#name]);
      return (
        /\p{L}/u.test(text) &&
        !meaningOf(text) &&
        !this.#chosen[row] &&
        this.#isShown(row + 1) &&
        !this.#isHeading(row - 1)
      );
    });
    const names = new Set(named.map((row) => textOf(sheet.rows[row]?.[this.#name])));
    const isAlike = named.filter((row) => headerRows.get(row)).length > 1;
    const { header } = this.#facts.table;
    const headings = named.filter(
      (row) => isAlike || row !== header || !this.#outranksNext(this.#next(row)),
    );
    if (names.size > 1) for (const row of headings) this.kinds[row] = 'section';
  }

  /** The headings just above a row, from the top. */
  #headingsAbove(first: number): number[] {
    const headings: number[] = [];
    for (let row = first - 1; row >= 0 && headings.length < 20; row--) {
      if (headings.length > 0 && this.#facts.table.headerRows.has(row)) break;
      if (this.kinds[row] === 'skipped' && !this.#ledger.sums.has(row)) continue;
      if (!this.#isHeading(row)) break;
      if (!this.sections.has(row)) headings.unshift(row);
    }
    return headings;
  }

  /** Whether a sum goes on past a heading's own rows, to those of one that stands out as it does. */
  #hasPeerWithin(heading: number, { first, last }: Span): boolean {
    const { ranks } = this.#facts;
    for (let row = first; row < Math.min(last, first + 500); row++) {
      const isPeer = this.#isHeading(row) && (ranks[row] ?? 0) <= (ranks[heading] ?? 0);
      if (isPeer && (this.#outranksNext(row) || this.sections.has(row))) return true;
    }
    return false;
  }

  /** A sum's rows are a section, under the sum itself or the heading above them. */
  *#headSums(): Steps {
    const { sums, stated, lineCount, amounts } = this.#ledger;
    const { ranks, totalness, labels } = this.#facts;
    const headless: [number, Span][] = [];
    const wholes: Span[] = [];
    const firstLine = this.kinds.findIndex(
      (kind, row) => kind === 'line' && !Number.isNaN(amounts[row]),
    );
    const isAll = (row: number, { first }: Span): boolean =>
      row === stated?.row || (first <= firstLine && amounts[row] === stated?.amount);
    const holdsSum = (row: number, { first, last }: Span): boolean => {
      for (let other = first; other <= last; other++)
        if (other !== row && sums.has(other)) return true;
      return false;
    };
    const innerFirst = [...sums].sort(([, a], [, b]) => a.last - a.first - (b.last - b.first));
    yield* eachOf(innerFirst, ([row, span]) => {
      if (this.kinds[row] === 'section') return void this.sections.set(row, span);
      if (lineCount === 0) return;
      if (isAll(row, span)) return void wholes.push(span);
      const headings = this.#headingsAbove(span.first);
      const senior = headings.filter(
        (one) => (ranks[one] ?? 0) < (ranks[span.first] ?? 0) || this.kinds[one] === 'section',
      );
      const heading = senior.at(-1) ?? headings.find((one) => this.#isBare(one));
      const sharesSpan = heading !== undefined && this.#hasPeerWithin(heading, span);
      if (sharesSpan) return;
      if (heading !== undefined) this.sections.set(heading, { first: heading, last: span.last });
      else if (
        totalness[row] !== Totalness.none &&
        withoutTotalWord(labels[row] ?? '') &&
        !holdsSum(row, span)
      )
        headless.push([row, span]);
    });
    if (headless.length >= FEWEST_SECTIONS)
      for (const [row, span] of headless) this.sections.set(row, span);
    if (wholes[0] && this.sections.size === 0) yield* this.#headWhole(wholes[0]);
  }

  /** A table's only heading, above all the lines of its total, has them as its rows. */
  *#headWhole({ first, last }: Span): Steps {
    const heading = this.#next(this.#facts.table.start - 1);
    if (heading > first || !this.#isBare(heading)) return;
    let [lines, isOnly] = [0, true];
    yield* eachOf(this.kinds.keys(), (row) => {
      if (row <= heading || row > last || !this.#isShown(row)) return;
      if (this.#isBare(row)) isOnly = false;
      else lines++;
    });
    const hasWorking = (this.#facts.table.figures.counts[this.#next(heading)] ?? 0) > 1;
    const fewest = hasWorking ? FEWEST_LINES : FEWEST_PLAIN_LINES;
    if (isOnly && lines >= fewest) this.sections.set(heading, { first: heading, last });
  }

  /** Whether the table is plainly made of bare headings, each with lines below it. */
  *#hasBareHeadings(): Steps<boolean> {
    const { sheet, start } = this.#facts.table;
    const { blocks } = this.#facts;
    const hasFigures = (row: number): boolean =>
      this.#isShown(row) && Boolean(sheet.rows[row]?.some(isFigure));
    let [count, isRegular] = [0, this.#isBare(this.#next(start - 1))];
    yield* eachOf(this.kinds.keys(), (row) => {
      if (!isRegular || !this.#isBare(row)) return;
      count++;
      const lines = blocks[row] === blocks[row - 1] && count > 1 ? FEWEST_LINES : 1;
      isRegular = [1, 2].slice(0, lines).every((below) => hasFigures(this.#next(row) + below - 1));
    });
    return isRegular && count >= FEWEST_SECTIONS;
  }

  /** A row that stands out from the next, or is indented less, spans those that are its juniors. */
  *#spanOthers(): Steps {
    const { ranks, table, blocks } = this.#facts;
    const { sums, shares, lineCount } = this.#ledger;
    const hasBareHeadings = this.sections.size === 0 && (yield* this.#hasBareHeadings());
    const indent = (row: number): number =>
      indentIn(table.sheet, table.sheet.rows[row] ?? [], this.#name);
    const open: { row: number; limit: number; isKnown: boolean; byIndent: boolean }[] = [];
    const close = (last: number): void => {
      const top = open.pop();
      if (top && !top.isKnown && last > top.row)
        this.sections.set(top.row, { first: top.row, last });
    };
    yield* eachOf(this.kinds.keys(), (row) => {
      if (this.kinds[row] === 'skipped') return;
      const known = this.#isShown(row) ? this.sections.get(row) : undefined;
      const byIndent = this.#isShown(row) && indent(this.#next(row)) > indent(row);
      const standsOut =
        lineCount > 0 &&
        (this.#outranksNext(row) ||
          (blocks[row] !== blocks[row - 1] &&
            this.#isBare(row) &&
            !this.#isHeading(this.#next(row))));
      const heads =
        this.#isHeading(row) &&
        (this.kinds[row] === 'section' || standsOut || (hasBareHeadings && this.#isBare(row)));
      const reach = (sums.get(row) ?? shares.get(row))?.first ?? row;
      for (let top = open.at(-1); top; top = open.at(-1)) {
        const isPeer = top.byIndent
          ? this.#isShown(row) && indent(row) <= indent(top.row)
          : (heads || known !== undefined) &&
            (ranks[row] ?? 0) <= (ranks[top.row] ?? 0) &&
            row > this.#next(top.row);
        if (row <= top.limit && (top.isKnown || !(isPeer || reach < top.row))) break;
        close(row - 1);
      }
      const limit = known?.last ?? open.at(-1)?.limit ?? this.kinds.length;
      if (known || heads || byIndent) open.push({ row, limit, isKnown: Boolean(known), byIndent });
    });
    while (open.length > 0) close(this.kinds.length - 1);
  }
}

export function* sectionsIn(
  facts: RowFacts,
  ledger: Ledger,
  roles: readonly ColumnRole[],
  chosen: Chosen,
): Steps<{ kinds: RowKind[]; sections: Map<number, Span> }> {
  const finder = new SectionFinder(facts, ledger, roles, chosen);
  yield* finder.find();
  return finder;
}
