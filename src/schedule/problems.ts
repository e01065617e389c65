import { clip } from '../common/text';
import { nameOf } from '../tree/node';
import { CONSTRAINT_LABELS } from '../tree/timing';
import { nodeAt, type TreeReader } from '../tree/tree';
import { LONGEST_MINUTES, type Unread } from './activity';
import type { Instant, ScheduleProblem } from './dates';
import { dayNumberOf, dayOf, LAST_INSTANT } from './instants';
import type { Row } from './network';
import type { Cycle } from './sequence';
import type { Cause, Timetable } from './timetable';

type Namer = (row: Row) => string;

function cycleMessage({ cut, rows, isShortened }: Cycle, named: Namer): string {
  const names = rows.map(named);
  const circle = [...names, ...(isShortened ? ['…'] : []), names[0]].join(' → ');
  return `These rows wait for each other in a cycle: ${circle}. The link from ${named(cut.from)} to ${named(cut.to)} does not count.`;
}

function unreadMessage(name: string, { what, text, length }: Unread): string {
  const subject = `The ${what} of ${name}, “${clip(text, 40)}”,`;
  if (length?.doubt && length.high <= LONGEST_MINUTES) return `${subject} ${length.doubt}`;
  const fault = length ? 'is over 1,000 years' : 'is not a length of time';
  return `${subject} ${fault}, so it does not count.`;
}

/** The link or order that a row's own dates overrule, and the instant to which it would hold it. */
export function overruledIn(table: Timetable, row: Row): { by: Cause; bound: Instant } | undefined {
  const slot = table.of(row);
  const { cause } = slot;
  const isFixed = cause?.kind === 'constraint' || cause?.kind === 'datesOnly';
  const isManual = cause?.kind === 'hold' && row.activity.progress === 'unstarted';
  if (row.isBranch || !(isFixed || isManual)) return undefined;

  const unmet = (
    by: Cause | undefined,
    bound: Instant,
    own: Instant,
  ): { by: Cause; bound: Instant } | undefined => {
    if (bound <= own || row.activity.calendar.between(own, bound) <= 0) return undefined;
    // Typed days say nothing of the hour, so one row may begin on the day that another ends.
    if (cause.kind === 'datesOnly' && dayNumberOf(bound - 1) === dayNumberOf(own)) return undefined;
    return by?.kind === 'order' || by?.kind === 'edge' ? { by, bound } : undefined;
  };
  return (
    unmet(slot.startCause, slot.earliestStart, slot.start) ??
    unmet(slot.finishCause, slot.earliestFinish, slot.finish)
  );
}

function conflictMessage(table: Timetable, row: Row, named: Namer): string | undefined {
  const overruled = overruledIn(table, row);
  if (!overruled) return undefined;
  const { by, bound } = overruled;
  const { cause, start } = table.of(row);
  const reason =
    by.kind === 'edge'
      ? `its link from ${named(by.from)} holds it until ${dayOf(bound)}`
      : `its order arrives on ${dayOf(bound)}`;
  if (cause?.kind === 'constraint') {
    const label = CONSTRAINT_LABELS[cause.constraint.type];
    return `${named(row)} keeps to its “${label}” date, although ${reason}.`;
  }
  const remedy = cause?.kind === 'hold' ? 'Release its dates' : 'Give it a duration';
  return `${named(row)} stays on ${dayOf(start)}, although ${reason}. ${remedy} to let it move.`;
}

function liesIn(row: Row | undefined, branch: Row): boolean {
  let at = row;
  while (at && at !== branch) at = at.parent;
  return at !== undefined;
}

/** Links to options that do not count, unless the row also waits for the one that does. */
function idleLinkMessages(table: Timetable, row: Row, named: Namer): string[] {
  return (row.node.dependencies ?? []).flatMap(({ on }) => {
    const from = table.network.byId.get(on);
    if (!from || !table.of(from).isOut) return [];
    let group = from;
    while (group.parent && table.of(group).isOut) group = group.parent;
    if (row.incoming.some((link) => !table.of(link.from).isOut && liesIn(link.from, group)))
      return [];
    const advice = liesIn(row, group)
      ? ''
      : ` Link it to ${named(group)} to wait for whichever option counts.`;
    return `${named(row)} does not wait for ${named(from)}, because another option is scheduled.${advice}`;
  });
}

/** A typed Start that only the project's start overrules. Other tools' files are full of these. */
function earlyStart(table: Timetable, row: Row, named: Namer): ScheduleProblem | undefined {
  const { projectStart, network } = table;
  const { typedStart = projectStart, calendar } = row.activity;
  if (typedStart >= projectStart || network.basis.settings.rules) return undefined;
  const { start } = table.of(row);
  const isHeldBack = start >= projectStart && calendar.between(projectStart, start) === 0;
  if (!isHeldBack || calendar.between(typedStart, start) <= 0) return undefined;
  const startOn = dayOf(typedStart);
  const message = `${named(row)} cannot begin on its Start, ${startOn}, because the project starts on ${dayOf(projectStart)}.`;
  return { id: row.id, message, startOn };
}

/** It has nothing of its own that could go wrong, like most rows of a large plan. */
const isPlain = ({ activity: { unread, limits, pin, timing, calendar } }: Row): boolean =>
  unread.length === 0 && limits.length === 0 && !pin && !timing.calendar && !calendar.isIdle;

/** What the schedule left out or could not honour. */
export function problemsOf(tree: TreeReader, table: Timetable): ScheduleProblem[] {
  const { basis, cycles, rows } = table.network;
  const named: Namer = ({ id }) => `“${clip(nameOf(nodeAt(tree, id)), 60)}”`;
  const problems: ScheduleProblem[] = cycles.map((cycle) => ({
    id: cycle.cut.to.id,
    message: cycleMessage(cycle, named),
  }));
  const hasOptionsOut = table.slots.some(({ isOut }) => isOut);
  const idleCalendars = new Set<unknown>();
  for (const row of rows) {
    if (table.of(row).isOut) continue;
    for (const link of row.incoming) {
      if (Math.abs(table.lagOf(link)) < LONGEST_MINUTES) continue;
      const message = `The lag from ${named(link.from)} to ${named(row)} is over 1,000 years, and only that much of it counts.`;
      problems.push({ id: row.id, message });
    }
    if (!hasOptionsOut && isPlain(row)) continue;
    const { calendar, timing, unread } = row.activity;
    const say = (message: string | undefined): unknown =>
      message && problems.push({ id: row.id, message });
    for (const value of unread) say(unreadMessage(named(row), value));
    if (timing.calendar && !basis.calendars.has(timing.calendar)) {
      say(`The calendar of ${named(row)} is not in this project, so it follows the project’s.`);
    }
    if (calendar.isIdle && !idleCalendars.has(calendar)) {
      idleCalendars.add(calendar);
      say(
        `The calendar “${calendar.calendar.name}” has no working days, so Monday to Friday count.`,
      );
    }
    say(conflictMessage(table, row, named));
    if (hasOptionsOut) idleLinkMessages(table, row, named).forEach(say);
    const early = earlyStart(table, row, named);
    if (early) problems.push(early);
  }
  if (table.finish > LAST_INSTANT) {
    problems.push({
      id: tree.rootId,
      message: 'The plan runs past the year 9999, where dates stop.',
    });
  }
  return problems;
}
