import { runAtOnce, type Steps } from '../common/steps';
import { type Dependency, idsOf, type NodeId, type TreeNode } from '../tree/node';
import type { Patch } from '../tree/patch';
import { projectOf, type TreeReader } from '../tree/tree';
import { ROLE } from './activity';
import { basisOf } from './basis';
import { absorb } from './changes';
import type { Instant, RowDates, ScheduleProblem } from './dates';
import { chainBehind, isCriticalLink } from './drivers';
import { dayOf } from './instants';
import type { WorkUnits } from './lengths';
import { type Network, networkInSteps, type Row } from './network';
import { passesInSteps } from './passes';
import { problemsOf } from './problems';
import { hasDates, rowDatesOf } from './row-dates';
import { givenStartOf, plainLengths, projectStartOf, statusDateOf, Timetable } from './timetable';
import type { WorkingTime } from './working-time';

/**
 * The dates of a plan, or of a draft of one. Nothing is worked out until it is asked for. A patch
 * that changes a length or a date keeps the network and runs the passes again, and one that has
 * nothing to do with time costs nothing.
 */
export class Schedule {
  readonly #tree: TreeReader;
  readonly #today: string;
  #table: Timetable | undefined;
  #isStale = false;
  #version = 0;
  #lastRead = 0;
  /** By row index. */
  #dates: (RowDates | undefined)[] = [];
  #problems: readonly ScheduleProblem[] | undefined;

  /** `today` is YYYY-MM-DD: the start of a plan that names none. */
  constructor(tree: TreeReader, { today }: { today: string }) {
    this.#tree = tree;
    this.#today = today;
  }

  /** Follows a patch that the tree has taken. */
  update({ changes }: Patch): void {
    // They name rows, which any patch may rename.
    this.#problems = undefined;
    for (const change of changes) {
      if (!this.#table) return;
      const outcome = absorb(this.#table.network, change);
      if (outcome === undefined) continue;
      if (outcome === 'reshaped') this.#table = undefined;
      this.#isStale = true;
    }
  }

  /** Works the dates out in slices. Only for a tree that takes no patch meanwhile, such as a copy. */
  *prepare(): Steps {
    if (this.#table && !this.#isStale) return;
    const tree = this.#tree;
    const network = this.#table?.network ?? (yield* networkInSteps(tree, basisOf(projectOf(tree))));
    yield;
    const start = projectStartOf(network, this.#today);
    const lengths = plainLengths(network);
    const table = this.#table ?? new Timetable(network, start, lengths);
    table.projectStart = start;
    table.statusDate = statusDateOf(network);
    table.lengths = lengths;
    yield;
    yield* passesInSteps(table);
    this.#table = table;
    this.#isStale = false;
    this.#dates = new Array(network.rows.length);
    this.#version++;
  }

  /** Its network must be made afresh, which `prepare` does apart from any reader. */
  get isReshaped(): boolean {
    return !this.#table;
  }

  /** Goes up whenever dates may have changed. */
  get version(): number {
    this.#current();
    return this.#version;
  }

  /** No row has a duration, a lead time or a date. */
  get isEmpty(): boolean {
    return this.#rootRole === ROLE.untimed;
  }

  /** Some row has a duration or a lead time, so there is more to show than typed dates. */
  get hasWork(): boolean {
    return this.#rootRole >= ROLE.arrival;
  }

  /** Where rows without predecessors begin and orders go out. */
  get projectStart(): Instant {
    return this.#current().projectStart;
  }

  /** The day that work is counted from for want of a start. `undefined` where the plan gives one. */
  get assumedStart(): string | undefined {
    return givenStartOf(this.network) === undefined ? this.#today : undefined;
  }

  /** The project's start, or the first row's where that is earlier or the plan has only dates. */
  get start(): Instant {
    const first = this.of(this.#tree.rootId)?.start ?? this.projectStart;
    return this.hasWork ? Math.min(first, this.projectStart) : first;
  }

  get finish(): Instant {
    return this.of(this.#tree.rootId)?.finish ?? this.projectStart;
  }

  get startDay(): string {
    return dayOf(this.start);
  }

  /** The last day of work. */
  get finishDay(): string {
    return this.of(this.#tree.rootId)?.finishDay ?? this.startDay;
  }

  get units(): WorkUnits {
    return this.network.basis.units;
  }

  /** For running the passes with other lengths, in a `Timetable` of one's own. */
  get network(): Network {
    return this.#current().network;
  }

  get problems(): readonly ScheduleProblem[] {
    this.#problems ??= problemsOf(this.#tree, this.#current());
    return this.#problems;
  }

  /** `undefined` for a row without any timing, and in an option that does not count. */
  of(id: NodeId): RowDates | undefined {
    const table = this.#current();
    // Rows are mostly read in order, and in a large plan the look-up is most of the cost.
    const next = table.network.rows[this.#lastRead + 1];
    const row = next?.id === id ? next : table.network.byId.get(id);
    this.#lastRead = row?.index ?? this.#lastRead;
    if (!row || !hasDates(table, row)) return undefined;
    this.#dates[row.index] ??= rowDatesOf(table, row);
    return this.#dates[row.index];
  }

  /** The row's own calendar, or the project's. */
  calendarOf(id: NodeId): WorkingTime {
    const { basis } = this.network;
    const own = this.#tree.get(id)?.timing?.calendar;
    return (own && basis.calendars.get(own)) || basis.time;
  }

  /** The rows with dates of their own, in outline order: tasks and milestones, and no branches. */
  tasks(): NodeId[] {
    return idsOf(this.#datedRows().filter((row) => !row.isBranch));
  }

  /** Reads every task's dates. Unlike `of`, it looks up nothing and keeps nothing. */
  mapTasks<Result>(read: (node: TreeNode, dates: RowDates) => Result): Result[] {
    const table = this.#current();
    const results: Result[] = [];
    for (const row of table.network.rows) {
      if (!row.isBranch && hasDates(table, row))
        results.push(read(row.node, rowDatesOf(table, row)));
    }
    return results;
  }

  /** The rows whose lead time counts, in outline order. */
  orders(): NodeId[] {
    const table = this.#current();
    return idsOf(table.network.rows.filter((row) => row.hasOrder && hasDates(table, row)));
  }

  /** Linked rows without a duration, which count as taking no time. */
  untimed(): NodeId[] {
    const table = this.#current();
    const isLinked = (row: Row): boolean => row.incoming.length > 0 || row.hasSuccessors;
    const rows = table.network.rows.filter((row) => row.role === ROLE.untimed && isLinked(row));
    return idsOf(rows.filter((row) => !table.of(row).isOut && !row.isRisk));
  }

  /**
   * The critical tasks and milestones, in the order in which they happen. Where all have float up
   * to a file's deadline, those with the least stand in.
   */
  criticalPath(): NodeId[] {
    const table = this.#current();
    const { rows, sequence } = table.network;
    const open: Row[] = [];
    for (const step of sequence) {
      const row = rows[step >> 1] as Row;
      const isTask = step & 1 && !row.isBranch && hasDates(table, row);
      if (isTask && !table.of(row).isFinished) open.push(row);
    }
    let path = open.filter((row) => table.of(row).isCritical);
    if (path.length === 0 && this.hasWork) {
      const work = open.filter((row) => row.role > ROLE.marker);
      const least = work.reduce((float, row) => Math.min(float, table.of(row).float), Infinity);
      path = work.filter((row) => table.of(row).float === least);
    }
    return idsOf(path.sort((a, b) => table.of(a).start - table.of(b).start));
  }

  /**
   * Why a row ends when it does: the row, the row that drives it, and so on back. The `driver` of
   * the last one is a date or an order. A branch is followed by the child that decides it.
   */
  driversBehind(id: NodeId): NodeId[] {
    const table = this.#current();
    const row = table.network.byId.get(id);
    if (!row || !hasDates(table, row)) return [];
    return idsOf(chainBehind(table, row).filter((each) => hasDates(table, each)));
  }

  /** Whether one of the links of the row `holder` lies on the critical path. */
  isCriticalLink(holder: NodeId, dependency: Dependency): boolean {
    const table = this.#current();
    const link = table.network.byId
      .get(holder)
      ?.incoming.find((each) => each.dependency === dependency);
    return link !== undefined && isCriticalLink(table, link);
  }

  get #rootRole(): number {
    return this.network.rows[0]?.role ?? ROLE.untimed;
  }

  #datedRows(): Row[] {
    const table = this.#current();
    return table.network.rows.filter((row) => hasDates(table, row));
  }

  #current(): Timetable {
    if (!this.#table || this.#isStale) runAtOnce(this.prepare());
    return this.#table as Timetable;
  }
}
