// Of the readings that a table allows, takes the one that adds up to its own total.
import { eachOf, type Steps } from '../../common/steps';
import { meaningOf } from '../table/header';
import { textOf } from '../table/sheet';
import { Origin, type Source } from './amounts';
import { type Attempt, bestAttempt, standingOf } from './attempts';
import { addsUp, type ColumnRole, type SheetChoices } from './reading';
import { MOST_COLUMNS, type NumberColumn, relationsIn } from './relations';
import { arePeriods, laterYearsOf, multiplesOf, rivalsOf, versionsOf } from './rivals';
import { type RowFacts, rowFactsOf } from './row-facts';
import { rowNamed } from './row-names';
import { sourceOf, withSource } from './source-roles';
import { type Option, Sources, timesOf } from './sources';
import type { Effort } from './sums';
import type { Table } from './table';
import { textRoles } from './text-roles';
import { columnNamed, uncountedMoney, verdictOn } from './verdict';

export interface Finding {
  readonly attempt: Attempt;
  readonly roles: readonly ColumnRole[];
  readonly times: number;
  /** About the columns. */
  readonly doubts: readonly string[];
  /** For choosing among tables. */
  readonly score: number;
}

interface Tried {
  readonly option: Option;
  readonly attempt: Attempt;
  readonly score: number;
}

const NO_SOURCE: Source = { costs: [], fallbacks: [], quantities: [], price: undefined };
/** By standing. A column with a wrong total under it is likelier than one with none. */
const WORTH: Readonly<Record<number, number>> = { 0: 1, 1: 0, 2: 4, 2.5: 7, 3: 8, 4: 10 };
const COVERAGE = 5;
const MOST_GAINED = 10 + COVERAGE;

const countIn = ({ figures }: Table, column: number): number =>
  figures.columns.get(column)?.forms.reduce((count, form) => count + Math.sign(form), 0) ?? 0;

class Search {
  readonly #facts: RowFacts;
  readonly #sources: Sources;
  readonly #choices: SheetChoices;
  readonly #effort: Effort;
  readonly #fullest: number;

  constructor(facts: RowFacts, sources: Sources, choices: SheetChoices, effort: Effort) {
    this.#facts = facts;
    this.#sources = sources;
    this.#choices = choices;
    this.#effort = effort;
    this.#fullest = Math.max(
      1,
      ...sources.columns.map(({ column }) => countIn(facts.table, column)),
    );
  }

  *try(option: Option): Steps<Tried> {
    const { source, prior } = option;
    const times = timesOf(this.#facts.table, source);
    const attempt = yield* bestAttempt(
      this.#facts,
      source,
      times,
      this.#choices.kinds ?? {},
      this.#effort,
    );
    const coverage = Math.min(1, (attempt.lineCount + 1) / this.#fullest);
    return {
      option,
      attempt,
      score: prior + (WORTH[standingOf(attempt)] ?? 0) + coverage * COVERAGE,
    };
  }

  *best(): Steps<Tried | undefined> {
    let best: Tried | undefined;
    for (const option of this.#sources.options) {
      if (best && (best.score >= option.prior + MOST_GAINED || this.#effort.isSpent)) break;
      // A column that nothing shows to be money cannot outdo one that the others multiply to.
      if (
        best?.option.column.factors &&
        best.option.prior > 5 &&
        !this.#sources.isMoney(option.column)
      )
        continue;
      // That one week adds up too says nothing against fourteen.
      if (best?.option.column.multiple?.of === option.column.column && addsUp(best.attempt))
        continue;
      let tried = yield* this.try(option);
      const mayWiden = standingOf(tried.attempt) < 4 && option.prior > -4;
      for (const source of mayWiden ? this.#sources.widened(option) : []) {
        const wider = yield* this.try({ ...option, source });
        if (standingOf(wider.attempt) > Math.max(2.5, standingOf(tried.attempt))) tried = wider;
      }
      if (!best || tried.score > best.score) best = tried;
    }
    return best;
  }

  /** Materials and labour, or twelve months, with no column that adds them. */
  *together(
    { option }: Tried,
    rivals: readonly NumberColumn[],
    passedOver: readonly number[],
  ): Steps<{ tried: Tried; isSure: boolean } | undefined> {
    if (rivals.length === 0 || option.source.costs.length === 0) return undefined;
    const { table } = this.#facts;
    const { figures, sheet, start } = table;
    const all = [option.column, ...rivals];
    const periods = arePeriods(table, all);
    const more = passedOver.filter(
      (column) => periods && arePeriods(table, [option.column, { column }]),
    );
    const costs = [...all.map(({ column }) => column), ...more].sort((a, b) => a - b);
    const tried = yield* this.try({ ...option, source: { ...NO_SOURCE, costs } });
    const { total, stated } = tried.attempt;
    // A row with a total under each column meets their sum whatever they mean, so one cell must.
    const states = (row: number): boolean =>
      [...figures.columns.keys()].some(
        (column) => Math.abs(figures.at(row, column) - total) < 0.011,
      );
    const end = stated?.row ?? sheet.rows.length - 5;
    const near = [...sheet.rows.keys()].filter((row) => row < start || row >= end).slice(0, 200);
    if (near.some(states)) return { tried, isSure: true };
    return periods && { tried, isSure: periods === 'parts' };
  }
}

/** With the roles that the user chose, only the rows are left to find. */
export function* findRows(
  table: Table,
  roles: readonly ColumnRole[],
  choices: SheetChoices,
  effort: Effort,
): Steps<Finding> {
  const source = sourceOf(roles);
  const times = timesOf(table, source);
  const facts = yield* rowFactsOf(table, roles);
  const isPriced = source.costs.length > 0 || source.price !== undefined;
  const attempt = isPriced
    ? yield* bestAttempt(facts, source, times, choices.kinds ?? {}, effort)
    : withoutAmounts(facts);
  return { attempt, roles, times, doubts: [], score: 0 };
}

function withoutAmounts(facts: RowFacts, unread: readonly number[] = []): Attempt {
  const { length } = facts.labels;
  const values = new Float64Array(length).fill(Number.NaN);
  const amounts = {
    values,
    origins: new Uint8Array(length).fill(Origin.none),
    columns: new Int16Array(length),
    rows: [],
    unread,
  };
  const closing = {
    counted: [],
    income: [],
    echoes: [],
    outside: [],
    claims: [],
    namesExpenses: false,
    isOutsideHarmless: true,
  };
  return { facts, amounts, closing, total: 0, lineCount: 0, stated: undefined, doubts: [] };
}

function* rowsWithDigits({ sheet, start }: Table, column: number): Steps<number[]> {
  const rows: number[] = [];
  yield* eachOf(sheet.rows.keys(), (row) => {
    if (row >= start && /\d/.test(textOf(sheet.rows[row]?.[column]))) rows.push(row);
  });
  return rows;
}

/** `title` is what the file and the sheet are called. */
export function* search(
  table: Table,
  title: string,
  choices: SheetChoices,
  effort: Effort,
): Steps<Finding> {
  const text = textRoles(table);
  yield;
  const facts = yield* rowFactsOf(table, text);
  const free = table.columns.filter(
    (column) => text[column] === 'field' || text[column] === 'duration',
  );
  const relations = yield* relationsIn(table, free);
  const sources = new Sources(table, relations);
  const searcher = new Search(facts, sources, choices, effort);
  let best = yield* searcher.best();
  const verdict =
    best && text[best.option.column.column] === 'field'
      ? verdictOn(sources, best.option, best.attempt, title)
      : undefined;
  const doubts = verdict?.doubt ? [verdict.doubt] : [];
  if (!best || !verdict?.isTaken) {
    // Amounts such as "free" or "3 x $20" are no figures, and are read later.
    const named = free.find(
      (column) =>
        !sources.at(column) &&
        /^(?:cost|total|price)$/.test(meaningOf(table.headers[column] ?? '')?.role ?? ''),
    );
    const roles = named === undefined ? text : text.with(named, 'cost');
    const unread = named === undefined ? [] : yield* rowsWithDigits(table, named);
    const total = unread.findLast((row) => facts.totalness[row]);
    if (total !== undefined)
      doubts.push(
        `the amounts are not plain figures, so ${rowNamed(facts, total)} cannot confirm them`,
      );
    if (named === undefined && doubts.length === 0)
      doubts.push(...uncountedMoney(table, sources, best?.attempt));
    return { attempt: withoutAmounts(facts, unread), roles, times: 1, doubts, score: -20 };
  }
  const rivals = rivalsOf(sources, best.option, best.attempt);
  const chosen = best.option.column;
  const joined = yield* searcher.together(best, rivals, relations.passedOver);
  const named = (columns: readonly NumberColumn[]): string =>
    columns
      .map(({ column }) => columnNamed(table, column))
      .slice(0, 3)
      .join(', ');
  // That the chosen column is a product, or is called the total, says nothing against another cost.
  const isLesser = (rival: NumberColumn): boolean =>
    (sources.prior(rival) <= sources.prior(chosen) - 2 &&
      (!sources.saysMoney(rival) || sources.isOutdated(rival))) ||
    (chosen.hints.has('planned') && !rival.hints.has('planned') && !rival.hints.has('amount'));
  const isPreferred = rivals.every(isLesser) && addsUp(best.attempt);
  const versions = versionsOf(sources, best.option, best.attempt);
  const unused = [
    ...new Set([
      ...versions,
      ...multiplesOf(sources, best.option),
      ...laterYearsOf(table, sources, best.option),
      ...(isPreferred ? [] : rivals),
    ]),
  ];
  if (joined) {
    best = joined.tried;
    doubts.length = 0;
    if (!joined.isSure)
      doubts.push(
        `${columnNamed(table, chosen.column)} and ${named(rivals)} were added together, though the sheet does not add them`,
      );
  } else if (unused.length > 0) {
    doubts.push(
      `${columnNamed(table, chosen.column)} was taken as the costs, and the amounts in ${named(unused)} are not counted`,
    );
  }
  const isCut = relations.passedOver.length > 0 || table.figures.isCut;
  if (isCut && standingOf(best.attempt) < 3)
    doubts.push(`only ${MOST_COLUMNS} of the sheet’s columns of figures were compared`);
  const { attempt, option, score } = best;
  const roles = withSource(table, text, option.source, sources, attempt);
  return { attempt, roles, times: timesOf(table, option.source), doubts, score };
}
