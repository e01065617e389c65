// The columns of a sheet of tasks that its headers' usual meanings leave open.
import { oneLine } from '../../common/text';
import { instantOf } from '../../schedule/instants';
import { unitsOf } from '../../schedule/lengths';
import { workingTimeOf } from '../../schedule/working-time';
import { guessDayFirst, parseDate } from '../../text/dates';
import { fold } from '../../text/fold';
import { DEFAULT_CALENDAR } from '../../tree/timing';
import { readDependencyList } from '../dependency-text';
import { namesOnlyTime } from '../table/column-reader';
import { meaningOf } from '../table/header';
import { PERCENTAGE } from '../table/progress';
import { isFigure } from '../table/sheet';
import type { ColumnRole } from './reading';

const DEADLINE = /due|deadline|fallig/;
const ACTUAL =
  /^(?:actual|act\b\.?|ist\b-?|tatsachliche[rs]?)\s*|\s*\(?(?:actual|reel+e?|real)\)?$/;
/** Dates that a tool lists beside those that it schedules by. */
const ASIDE = /baseline|\bbl\d?\b|\blate|created|modified|updated/;
const PROGRESS = /complet|progress|done|fortschritt|abgeschlossen|avance|acheve/;
const LONGEST_DATE = 40;
const MOST_COLUMNS = 60;
/** Holidays and summary rows keep a few rows from agreeing. */
const AGREEING = 0.7;

const mostly = <Item>(items: readonly Item[], test: (item: Item) => boolean): boolean =>
  items.length > 0 && items.filter(test).length >= items.length * AGREEING;

function workingDays(first: string, last: string): number {
  const time = workingTimeOf(DEFAULT_CALENDAR);
  const minutes = time.between(time.opening(instantOf(first)), time.closing(instantOf(last)));
  return minutes / unitsOf().day;
}

type Pair = readonly [start: number, finish: number];

class TaskRoles {
  readonly #roles: ColumnRole[];
  readonly #headers: readonly string[];
  readonly #rows: readonly (readonly string[])[];
  /** By each column of dates, the day in each row. */
  readonly #days = new Map<number, (string | null)[]>();

  constructor(roles: ColumnRole[], headers: readonly string[], rows: readonly string[][]) {
    this.#roles = roles;
    this.#headers = headers.map((header) => fold(header).replaceAll('_', ' '));
    this.#rows = rows;
  }

  guess(): void {
    this.#readDates();
    if (this.#has('dependencies')) {
      this.#takeId();
      this.#take('duration', this.#with('field').find(this.#isLength, this));
    }
    this.#takeSpan();
    if (!this.#has('duration')) return;
    this.#takeActuals();
    this.#take('progress', this.#with('field', 'pmStatus').find(this.#isProgress, this));
  }

  #has(role: ColumnRole): boolean {
    return this.#roles.includes(role);
  }

  #with(...roles: ColumnRole[]): number[] {
    const columns = this.#roles.flatMap((role, column) => (roles.includes(role) ? column : []));
    return columns.slice(0, MOST_COLUMNS);
  }

  #take(role: ColumnRole, column: number | undefined): void {
    if (column !== undefined && !this.#has(role)) this.#roles[column] = role;
  }

  #texts(column: number): string[] {
    return this.#rows.flatMap((row) => row[column] || []);
  }

  #says(pattern: RegExp, column: number): boolean {
    return pattern.test(oneLine(this.#headers[column] ?? ''));
  }

  #readDates(): void {
    const isDate = (text: string): boolean =>
      text.length < LONGEST_DATE && parseDate(text, true) !== null;
    const columns = this.#with('field', 'pmStartDate', 'pmDueDate').filter(
      (column) =>
        !this.#says(ACTUAL, column) &&
        !this.#says(ASIDE, column) &&
        mostly(this.#texts(column).slice(0, 10), isDate),
    );
    const dayFirst = guessDayFirst(columns.flatMap((column) => this.#texts(column))) === true;
    for (const column of columns) {
      const days = this.#rows.map((row) => parseDate(row[column] ?? '', dayFirst));
      this.#days.set(column, days);
    }
  }

  /** The column whose values the predecessors name. */
  #takeId(): void {
    const cells = this.#texts(this.#roles.indexOf('dependencies'));
    const matches = (column: number): number => {
      const codes = new Set(this.#texts(column).map(fold));
      const find = (code: string): string | undefined => (codes.has(fold(code)) ? code : undefined);
      return cells.filter((cell) => readDependencyList(cell, find).links.length > 0).length;
    };
    const mayBeId = (column: number): boolean => {
      const texts = this.#texts(column);
      // Row numbers would be found in any column of small counts.
      const isCount = column > 0 && texts.every(isFigure);
      return !isCount && new Set(texts).size === texts.length && texts.length > cells.length / 2;
    };
    const known = Math.max(cells.length / 2, ...this.#with('id', 'wbs', 'name').map(matches));
    const id = this.#with('field').find(
      (column) => !this.#isLength(column) && mayBeId(column) && matches(column) > known,
    );
    if (id === undefined || this.#has('parent')) return;
    for (const column of this.#with('id')) this.#roles[column] = 'field';
    this.#roles[id] = 'id';
  }

  #isLength(column: number): boolean {
    const isCounted = this.#texts(column).some((text) => /^\d/.test(text));
    return isCounted && namesOnlyTime(this.#headers[column] ?? '');
  }

  #isProgress(column: number): boolean {
    const isNamed = this.#says(PROGRESS, column) || this.#headers[column] === '%';
    return isNamed && mostly(this.#texts(column), (text) => PERCENTAGE.test(text));
  }

  /** The rows that have both dates. */
  #spans([start, finish]: Pair): { row: number; first: string; last: string }[] {
    return (this.#days.get(start) ?? []).flatMap((first, row) => {
      const last = this.#days.get(finish)?.[row];
      return first && last ? { row, first, last } : [];
    });
  }

  /** The column that counts the working days from one date to the other. */
  #counting(pair: Pair): number | undefined {
    const spans = this.#spans(pair).map(({ row, first, last }) => ({
      cells: this.#rows[row] ?? [],
      days: workingDays(first, last),
    }));
    // A column of ones agrees with one-day rows whatever it counts.
    if (!spans.some(({ days }) => days > 1)) return undefined;
    return this.#with(this.#has('duration') ? 'duration' : 'field').find((column) =>
      mostly(
        spans.filter(({ cells }) => /^[1-9]/.test(cells[column] ?? '')),
        ({ cells, days }) => Number.parseFloat(cells[column] ?? '') === days,
      ),
    );
  }

  /** Those that the headers name, or else neighbours among the columns of dates. */
  #pairs(): Pair[] {
    const dated = [...this.#days.keys()];
    const [start] = this.#with('pmStartDate');
    const ends = this.#with('pmDueDate', 'field').filter(
      (column) => meaningOf(this.#headers[column] ?? '')?.role === 'pmDueDate',
    );
    const finish = ends.find((column) => !this.#says(DEADLINE, column));
    if (start !== undefined && finish !== undefined) return [[start, finish]];
    return dated
      .slice(1)
      .map((second, at): Pair => [dated[at] as number, second])
      .filter(([first, second]) => first === (start ?? first) && second === (finish ?? second))
      .filter(([first]) => !ends.includes(first))
      .filter((pair) => mostly(this.#spans(pair), ({ first, last }) => first <= last));
  }

  #takeSpan(): void {
    const pairs = this.#pairs();
    const isLinked = this.#has('dependencies');
    const pair =
      pairs.find((one) => this.#counting(one) !== undefined) ??
      pairs.find(([, finish]) => isLinked && !this.#says(DEADLINE, finish));
    if (!pair) return;
    const [start, finish] = pair;
    this.#take('duration', this.#counting(pair));
    this.#take('pmStartDate', start);
    const isComputed = isLinked && this.#has('duration') && !this.#says(DEADLINE, finish);
    this.#take(isComputed ? 'finish' : 'pmDueDate', finish);
  }

  #takeActuals(): void {
    for (const column of this.#with('field', 'pmStartDate', 'pmDueDate')) {
      if (!this.#says(ACTUAL, column)) continue;
      const role = meaningOf(this.#headers[column]?.replace(ACTUAL, '') ?? '')?.role;
      if (role === 'pmStartDate') this.#take('actualStart', column);
      if (role === 'pmDueDate') this.#take('actualFinish', column);
    }
  }
}

/** Changes `roles`. `rows` are a sample of the table's, as text. */
export function takeTaskRoles(
  roles: ColumnRole[],
  headers: readonly string[],
  rows: readonly string[][],
): void {
  new TaskRoles(roles, headers, rows).guess();
}
