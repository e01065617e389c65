// What the gestures and keys do to the plan. Each is one undo step, and says what came of it.

import { batch } from '@preact/signals';
import type { Project } from '../../app/project/project';
import { setDuration, setLink, setStart } from '../../app/schedule/edits';
import { MINUTES_IN_DAY } from '../../schedule/instants';
import { lengthOf, lengthText, unitsOf } from '../../schedule/lengths';
import { linkText } from '../../schedule/reasons';
import { ALL_HOURS, type WorkingTime } from '../../schedule/working-time';
import { shortDay, today } from '../../text/calendar';
import type { NodeId } from '../../tree/node';
import { DUE_KEY, START_KEY } from '../../tree/patterns';
import { nodeAt, projectOf } from '../../tree/tree';
import type { LinkType } from '../../ui/details/link-types';
import { type Bar, Bars, dayIn, hasOnlyDates } from './bars';
import type { End } from './chart';
import { type Day, dayNumber, isoAt } from './days';
import { durationText, hindranceOf, quoted, whenText } from './describe';

export interface Outcome {
  readonly text: string;
  /** It did not go as asked, so the words must be seen and not only heard. */
  readonly isHindered?: boolean;
  /** The row whose links are in the way. */
  readonly linksOf?: NodeId;
  /** The project's start or status date is in the way. */
  readonly isBySettings?: boolean;
}

/** The first and the last day that a row is asked to have. */
export interface Days {
  readonly first: Day;
  readonly last: Day;
}

const barsNow = (project: Project): Bars => new Bars(project.tree, project.schedule(), today());
const hindered = (text: string): Outcome => ({ text, isHindered: true });

export const daysOf = ({ startDay, finishDay }: Bar): Days => ({
  first: dayNumber(startDay),
  last: dayNumber(finishDay),
});

/** The clock that a row's length is counted on. Typed dates and elapsed time know no weekends. */
function clockOf(bars: Bars, id: NodeId): WorkingTime {
  const units = unitsOf(projectOf(bars.tree).schedule);
  const isElapsed = lengthOf(durationText(nodeAt(bars.tree, id)), units)?.isElapsed;
  const bar = bars.of(id);
  return isElapsed || (bar && hasOnlyDates(bar)) ? ALL_HOURS : bars.schedule.calendarOf(id);
}

/** The day itself if the row works on it, or else its next working day in that direction. */
export function workingDay(bars: Bars, id: NodeId, day: Day, direction: number): Day {
  const time = clockOf(bars, id);
  const midnight = day * MINUTES_IN_DAY;
  const instant =
    direction < 0 ? time.lastFinish(midnight + MINUTES_IN_DAY) - 1 : time.nextStart(midnight);
  return Math.floor(instant / MINUTES_IN_DAY);
}

/** The duration that a row needs to fill those days. Part of a day at either end is kept. */
export function durationFor(bars: Bars, id: NodeId, { first, last }: Days): string {
  const time = clockOf(bars, id);
  const units = unitsOf(projectOf(bars.tree).schedule);
  const work = (days: Days): number =>
    time.between(days.first * MINUTES_IN_DAY, (days.last + 1) * MINUTES_IN_DAY);
  const bar = bars.of(id);
  const wanted = work({ first, last });
  const present = bar ? time.between(bar.dates.start, bar.dates.finish) : 0;
  const minutes = bar ? present + wanted - work(daysOf(bar)) : wanted;
  const isElapsed = time === ALL_HOURS;
  return lengthText(minutes > 0 ? minutes : Math.min(present, time.minutesPerDay), units, {
    isElapsed,
  });
}

function blocked(project: Project, id: NodeId, bar: Bar, lead: string): Outcome {
  const driver = bar.dates.driver;
  const text = `${lead} ${hindranceOf(project.tree, id, bar) ?? ''}`.trim();
  if (driver.kind === 'link') return { text, isHindered: true, linksOf: driver.holder };
  const isBySettings = driver.kind === 'projectStart' || driver.kind === 'statusDate';
  return { text, isHindered: true, isBySettings };
}

/** Says where the row lies now, and why, if an end is not on the day that was asked for. */
function report(project: Project, id: NodeId, end: End, asked: Day, finishBefore: string): Outcome {
  const bars = barsNow(project);
  const bar = bars.of(id);
  const name = quoted(project.tree, id);
  if (!bar) return hindered(`${name} is in an option that is not scheduled.`);
  const day = end === 'start' ? bar.startDay : bar.finishDay;
  if (day !== isoAt(asked)) {
    const verb = end === 'start' ? 'starts' : 'finishes';
    const lead = `It ${verb} on ${shortDay(day)}, not ${shortDay(isoAt(asked))}.`;
    return blocked(project, id, bar, lead);
  }
  const length = durationText(nodeAt(project.tree, id));
  const finish = finishOf(bars);
  const effect = finish === finishBefore ? '' : ` The plan now finishes on ${shortDay(finish)}.`;
  return { text: `${name}: ${whenText(bar)}${length && `, ${length}`}.${effect}` };
}

const finishOf = (bars: Bars): string => bars.of(bars.tree.rootId)?.finishDay ?? '';

/** Start and Due are all that such a row has, so they are what a gesture changes. */
function redate(project: Project, id: NodeId, days: Days, step: object): void {
  const node = nodeAt(project.tree, id);
  batch(() => {
    if (dayIn(node, START_KEY)) setStart(project, id, isoAt(days.first), step);
    if (dayIn(node, DUE_KEY)) {
      project.edit('Edit Due', (draft) => draft.setField(id, DUE_KEY, isoAt(days.last)), step);
    }
  });
}

/** Why a gesture on that row can have no effect, if that is known beforehand. */
function refusalOf(project: Project, id: NodeId, bar: Bar): Outcome | undefined {
  if (bar.isMovable) return undefined;
  const name = quoted(project.tree, id);
  if (!bar.words) return hindered(`${name} spans the rows under it. Move those instead.`);
  return hindered(`${name} is placed by its Event date. Change that in Details.`);
}

/** A Start can only push a row later, and not even that against some constraints. */
function isPinned(project: Project, id: NodeId, bar: Bar, first: Day): boolean {
  const driver = bar.dates.driver;
  if (bar.isHeld || hasOnlyDates(bar)) return false;
  if (driver.kind === 'constraint' && !driver.constraint.yieldsToLinks) {
    if (['startOn', 'finishOn'].includes(driver.constraint.type)) return true;
  }
  const hasOwnStart = dayIn(nodeAt(project.tree, id), START_KEY) !== undefined;
  const isByStart = hasOwnStart && ['typedStart', 'children'].includes(driver.kind);
  return first < daysOf(bar).first && !isByStart;
}

/** Asks a row to start on `first`, keeping its length. */
export function moveRow(project: Project, id: NodeId, first: Day, step: object = {}): Outcome {
  const bars = barsNow(project);
  const bar = bars.of(id);
  if (!bar) return hindered(`Give ${quoted(project.tree, id)} a duration first.`);
  const refusal = refusalOf(project, id, bar);
  if (refusal) return refusal;
  const [days, finish] = [daysOf(bar), finishOf(bars)];
  if (isPinned(project, id, bar, first)) {
    return blocked(
      project,
      id,
      bar,
      `It cannot start ${first < days.first ? 'earlier' : 'later'}.`,
    );
  }
  if (hasOnlyDates(bar)) redate(project, id, { first, last: days.last + first - days.first }, step);
  const problem = hasOnlyDates(bar) ? undefined : setStart(project, id, isoAt(first), step);
  return problem ? hindered(problem) : report(project, id, 'start', first, finish);
}

/** Asks one end of a row to lie on `day`, and the other to stay. */
export function stretchRow(
  project: Project,
  id: NodeId,
  end: End,
  day: Day,
  step: object = {},
): Outcome {
  const bars = barsNow(project);
  const bar = bars.of(id);
  const name = quoted(project.tree, id);
  if (!bar) return hindered(`Give ${name} a duration first.`);
  if (bar.shape === 'branch') return hindered(`${name} is as long as the rows under it.`);
  const refusal = refusalOf(project, id, bar);
  if (refusal) return refusal;
  if (bar.shape === 'event' || bar.shape === 'milestone') {
    return hindered(`${name} has no length to stretch. Type a duration for it instead.`);
  }
  const [{ first, last }, finish] = [daysOf(bar), finishOf(bars)];
  if (end === 'start' ? day > last : day < first) return hindered(`${name} is down to one day.`);
  const days = end === 'start' ? { first: day, last } : { first, last: day };
  if (hasOnlyDates(bar)) {
    redate(project, id, days, step);
    return report(project, id, end, day, finish);
  }
  if (end === 'start' && isPinned(project, id, bar, day)) {
    return blocked(project, id, bar, `It cannot start ${day < first ? 'earlier' : 'later'}.`);
  }
  const problem = batch(() => {
    const refused = end === 'start' ? setStart(project, id, isoAt(day), step) : undefined;
    const now = end === 'start' && !refused ? barsNow(project).of(id) : undefined;
    // A link may have stopped the start short, and the finish must stay all the same.
    const reached = now ? { first: Math.min(last, daysOf(now).first), last } : days;
    const duration = durationFor(bars, id, reached);
    return refused ?? setDuration(project, id, duration, step);
  });
  return problem ? hindered(problem) : report(project, id, end, day, finish);
}

/** Gives a row that had no place in time those days. */
export function placeRow(project: Project, id: NodeId, days: Days): Outcome {
  const bars = barsNow(project);
  const [duration, finish, step] = [durationFor(bars, id, days), finishOf(bars), {}];
  const problem = batch(
    () =>
      setStart(project, id, isoAt(days.first), step) ?? setDuration(project, id, duration, step),
  );
  return problem ? hindered(problem) : report(project, id, 'start', days.first, finish);
}

export const linkType = (from: End, to: End): LinkType =>
  `${from === 'start' ? 'S' : 'F'}${to === 'start' ? 'S' : 'F'}`;

export function linkRows(project: Project, on: NodeId, id: NodeId, type: LinkType): Outcome {
  const problem = setLink(project, id, { on, type });
  if (problem) return hindered(problem);
  const bar = barsNow(project).of(id);
  const where = bar ? ` It runs ${whenText(bar)}.` : '';
  return { text: `${linkText(project.tree, id, { on, type })}.${where}` };
}
