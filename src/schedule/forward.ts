// The forward pass: each row as early as its links, orders and constraints allow.
import { inRanges, runAtOnce, type Steps } from '../common/steps';
import { type Limit, type Pin, ROLE } from './activity';
import type { Driver, Instant } from './dates';
import type { Link, Row } from './network';
import { addRisks } from './risks';
import type { Cause, Slot, Timetable } from './timetable';

const NEVER = Number.NEGATIVE_INFINITY;
const PROJECT_START: Driver = { kind: 'projectStart' };
const STATUS_DATE: Driver = { kind: 'statusDate' };
const CHILDREN: Driver = { kind: 'children' };

/** The instant to which a link holds its successor. */
export function boundOf(table: Timetable, link: Link): Instant {
  const from = table.of(link.from);
  const base = link.leavesStart ? from.start : from.finish;
  if (from.isOut || base === NEVER) return NEVER;
  const lag = table.lagOf(link);
  if (lag === 0) return base;
  const clock = table.lagClock(link);
  const worked = clock.worked(base) + lag;
  return link.leavesStart && lag < 0 ? clock.startAt(worked) : clock.finishAt(worked);
}

function holdStart(slot: Slot, bound: Instant, cause: Cause): void {
  if (bound <= slot.earliestStart) return;
  slot.earliestStart = bound;
  slot.startCause = cause;
}

function holdFinish(slot: Slot, bound: Instant, cause: Cause): void {
  if (bound <= slot.earliestFinish) return;
  slot.earliestFinish = bound;
  slot.finishCause = cause;
}

function awaitOrder(table: Timetable, row: Row, slot: Slot): void {
  const { orderedOn } = row.activity;
  let placed = orderedOn ?? table.projectStart;
  let after: Link | undefined;
  for (const link of orderedOn === undefined ? row.incoming : []) {
    const bound = link.holdsOrder ? boundOf(table, link) : NEVER;
    if (bound < placed) continue;
    placed = bound;
    after = link;
  }
  const arrives = table.leadClock(row).add(placed, table.lengths.leadTimes[row.index] as number);
  slot.order = { placed, arrives, after };
  holdStart(slot, arrives, { kind: 'order', holder: row.id });
}

/** Gathers what holds back the row, and so everything under it. */
function enter(table: Timetable, row: Row, slot: Slot): void {
  const above = row.parent && table.of(row.parent);
  slot.earliestStart = above ? above.earliestStart : NEVER;
  slot.startCause = above?.startCause;
  slot.earliestFinish = above && row.parent.isBranch ? above.earliestFinish : NEVER;
  slot.finishCause = above?.finishCause;
  for (const link of row.incoming) {
    if (link.holdsOrder) continue;
    if (link.reachesFinish) holdFinish(slot, boundOf(table, link), link);
    else holdStart(slot, boundOf(table, link), link);
  }
  if (row.hasOrder) awaitOrder(table, row, slot);
  const { limits, pin } = row.activity;
  for (const { type, at, driver } of limits) {
    if (type === 'startNoEarlier' || type === 'startOn') holdStart(slot, at, driver);
    else if (type === 'finishNoEarlier' || type === 'finishOn') holdFinish(slot, at, driver);
  }
  if (row.isBranch && pin?.driver.kind === 'hold') holdStart(slot, pin.start ?? NEVER, pin.driver);
}

/** Of options without a choice, the one that ends last. */
function longestOption(table: Timetable, group: Row): Row | undefined {
  let longest: Row | undefined;
  for (const option of group.children) {
    const counts = group.isBranch ? table.rollsUp(option, group) : table.waitsFor(option);
    if (counts && (!longest || table.of(option).finish > table.of(longest).finish))
      longest = option;
  }
  return longest;
}

function rollUp(table: Timetable, row: Row, slot: Slot): void {
  const only = row.isOpenChoice ? longestOption(table, row) : undefined;
  slot.start = Number.POSITIVE_INFINITY;
  slot.finish = NEVER;
  slot.cause = CHILDREN;
  for (const child of only ? [only] : row.children) {
    if (!table.rollsUp(child, row)) continue;
    const { start, finish, hasBegun } = table.of(child);
    if (start < slot.start) {
      slot.start = start;
      slot.first = child;
    }
    if (finish > slot.finish) {
      slot.finish = finish;
      slot.last = child;
    }
    slot.hasBegun ||= hasBegun;
  }
  const { pin } = row.activity;
  if (pin?.driver.kind !== 'hold') return;
  slot.start = Math.min(slot.start, pin.start ?? slot.start);
  slot.finish = Math.max(slot.finish, pin.finish ?? NEVER);
}

/** A row without a time of its own hands on what holds it back, so a chain is not broken. */
function passOn(table: Timetable, row: Row, slot: Slot): void {
  const isByFinish = slot.earliestFinish > slot.earliestStart;
  slot.start = isByFinish ? slot.earliestFinish : slot.earliestStart;
  slot.finish = slot.start;
  slot.cause = isByFinish ? slot.finishCause : slot.startCause;
  slot.span = 0;
  for (const child of row.children) {
    const { isOut, finish } = table.of(child);
    if (isOut || finish <= slot.finish) continue;
    slot.finish = finish;
    slot.last = child;
    slot.cause = CHILDREN;
  }
}

function keepPin(table: Timetable, row: Row, slot: Slot, pin: Pin): void {
  const { clock, timing } = row.activity;
  const minutes = table.lengths.durations[row.index] as number;
  slot.cause = pin.driver;
  slot.start = pin.start ?? clock.add(pin.finish as Instant, -minutes);
  if (table.resumes(row)) {
    const resumed = Math.max(slot.start, table.statusDate, slot.earliestStart);
    slot.span = Math.round(timing.remaining ?? 0);
    const finish = clock.add(resumed, slot.span);
    const isHeldBack = slot.earliestFinish > finish;
    slot.finish = isHeldBack ? Math.max(finish, clock.lastFinish(slot.earliestFinish)) : finish;
    return;
  }
  slot.finish = Math.max(slot.start, pin.finish ?? clock.add(slot.start, minutes));
  slot.span = clock.between(slot.start, slot.finish);
}

/** A milestone stays where a link puts it, such as the evening on which the work before it ends. */
function placeMilestone(row: Row, slot: Slot, at: Instant, cause: Cause): void {
  const { calendar, timing } = row.activity;
  const isAfterWork = cause.kind === 'edge' || cause.kind === 'children';
  const isAtClose = cause.kind === 'constraint' && calendar.lastFinish(at) === at;
  const stays = (isAfterWork || isAtClose) && !timing.isStartMilestone;
  slot.start = stays ? at : calendar.nextStart(at);
  slot.finish = slot.start;
  slot.cause = cause;
}

function startFrom(row: Row, slot: Slot, at: Instant, cause: Cause): void {
  if (slot.span === 0) {
    placeMilestone(row, slot, at, cause);
    return;
  }
  const { clock } = row.activity;
  const worked = clock.worked(at);
  slot.start = clock.startAt(worked);
  slot.finish = clock.finishAt(worked + slot.span);
  slot.cause = cause;
}

/** After a start-to-finish link the row ends as its predecessor starts, even in the morning. */
function finishBy(row: Row, slot: Slot, at: Instant, cause: Cause): void {
  if (slot.span === 0) {
    placeMilestone(row, slot, at, cause);
    return;
  }
  const { clock } = row.activity;
  const worked = clock.worked(at);
  const endsAtStart = cause.kind === 'edge' && cause.leavesStart && clock.startAt(worked) === at;
  slot.start = clock.startAt(worked - slot.span);
  slot.finish = endsAtStart ? at : clock.finishAt(worked);
  slot.cause = cause;
}

/** Constraints that overrule links. */
function enforce(row: Row, slot: Slot, { type, at, yieldsToLinks, driver }: Limit): void {
  if (yieldsToLinks) return;
  if (type === 'startOn' || (type === 'startNoLater' && slot.start > at)) {
    startFrom(row, slot, at, driver);
  } else if (type === 'finishOn' || (type === 'finishNoLater' && slot.finish > at)) {
    finishBy(row, slot, at, driver);
  }
}

/** MS Project lets a lead, a start-to-finish link or a date put a row before the project's start. */
function floorOf(table: Timetable, row: Row, slot: Slot): Instant {
  const { projectStart, lengths, network } = table;
  if (network.basis.settings.rules !== 'msProject') return projectStart;
  if (slot.earliestStart > NEVER) return slot.startCause?.kind === 'order' ? projectStart : NEVER;
  const cause = slot.finishCause;
  if (slot.earliestFinish === NEVER || (cause?.kind === 'edge' && !cause.leavesStart)) {
    return projectStart;
  }
  const minutes = lengths.durations[row.index] as number;
  return Math.min(projectStart, row.activity.clock.add(slot.earliestFinish, -minutes));
}

function place(table: Timetable, row: Row, slot: Slot, late: Instant | undefined): void {
  const { limits, progress, timing } = row.activity;
  let at = slot.earliestStart;
  let cause = slot.startCause ?? PROJECT_START;
  for (const child of row.children) {
    if (!table.waitsFor(child) || table.of(child).finish <= at) continue;
    at = table.of(child).finish;
    cause = CHILDREN;
    slot.last = child;
  }
  const floor = floorOf(table, row, slot);
  if (at < floor) {
    at = floor;
    cause = PROJECT_START;
  }
  if (progress === 'unstarted' && at < table.statusDate) {
    at = table.statusDate;
    cause = STATUS_DATE;
  }
  if (late !== undefined && late > at) {
    at = late;
    cause = limits.find(({ type }) => type === 'asLateAsPossible')?.driver ?? cause;
  }
  slot.span = table.lengths.durations[row.index] as number;
  startFrom(row, slot, at, cause);
  const isFirstAllowed = slot.earliestFinish === slot.finish && cause === PROJECT_START;
  if (slot.finishCause && (slot.earliestFinish > slot.finish || isFirstAllowed)) {
    finishBy(row, slot, slot.earliestFinish, slot.finishCause);
  }
  if (timing.levellingDelay) {
    const delayed = (slot.cause === cause ? at : slot.start) + Math.round(timing.levellingDelay);
    startFrom(row, slot, delayed, slot.cause ?? cause);
  }
  for (const limit of limits) enforce(row, slot, limit);
}

function leave(table: Timetable, row: Row, slot: Slot, late: Instant | undefined): void {
  const { pin, progress } = row.activity;
  slot.hasBegun = progress !== 'unstarted';
  if (row.isBranch) rollUp(table, row, slot);
  else if (row.role === ROLE.untimed) passOn(table, row, slot);
  else if (pin) keepPin(table, row, slot, pin);
  else place(table, row, slot, late);
  if (table.network.riskRows.length > 0) addRisks(table, row, slot);
}

/** For a row whose activity was changed just as it was placed. */
export function placeAgain(table: Timetable, row: Row): void {
  enter(table, row, table.of(row));
  leave(table, row, table.of(row), undefined);
}

/** `lateStarts` are for the rows that begin as late as possible. */
export function sweepForward(
  table: Timetable,
  lateStarts?: ReadonlyMap<Row, Instant>,
  onPlaced?: (row: Row) => void,
  firstStep: number = 0,
): Steps {
  const { rows, sequence } = table.network;
  return inRanges(sequence.length, (from, to) => {
    for (let index = Math.max(from, firstStep); index < to; index++) {
      const step = sequence[index] as number;
      const row = rows[step >> 1] as Row;
      const slot = table.of(row);
      if (slot.isOut) continue;
      if (step & 1) {
        leave(table, row, slot, lateStarts?.get(row));
        onPlaced?.(row);
      } else enter(table, row, slot);
    }
  });
}

/** All but those that were rejected. Says whether any choice is open. */
function takeInOptions(table: Timetable): boolean {
  let hasOpenChoice = false;
  for (const row of table.network.rows) {
    table.of(row).isOut = row.isRejected;
    hasOpenChoice ||= row.isOpenChoice;
  }
  return hasOpenChoice;
}

/**
 * Gives every row its early dates. Options are all tried, and then only the longest is kept.
 * The steps of the sequence before `firstChanged` must be as the last pass left them.
 */
export function* forwardInSteps(table: Timetable, firstChanged: number = 0): Steps {
  const hasOpenChoice = takeInOptions(table);
  yield* sweepForward(table, undefined, undefined, hasOpenChoice ? 0 : firstChanged);
  if (!hasOpenChoice) return;
  for (const row of table.network.rows) {
    const { isOut } = table.of(row);
    const longest = row.isOpenChoice && !isOut ? longestOption(table, row) : undefined;
    if (!isOut && !longest) continue;
    // A risk among options is no option.
    for (const child of row.children)
      table.of(child).isOut = child !== longest && (isOut || !child.isRisk);
  }
  yield* sweepForward(table);
}

export const forwardPass = (table: Timetable): void => runAtOnce(forwardInSteps(table));
