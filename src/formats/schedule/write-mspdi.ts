// MS Project XML, with the elements of the Project 2007 schema, which later versions also read.

import { clamp, sumOf } from '../../common/numbers';
import { pause } from '../../common/pause';
import { sameJson } from '../../common/records';
import { runSliced } from '../../common/steps';
import { clip } from '../../common/text';
import { countedLine } from '../../estimate/total';
import type { Totals } from '../../estimate/totals';
import { totalsInSteps } from '../../estimate/totals-in-steps';
import { valueText } from '../../fields/values';
import type { RowDates } from '../../schedule/dates';
import { MINUTES_IN_DAY } from '../../schedule/instants';
import { Schedule } from '../../schedule/schedule';
import { today } from '../../text/calendar';
import { readDuration } from '../../text/durations';
import { isDrafted } from '../../tree/drafted';
import { type Dependency, fieldOf, type NodeId } from '../../tree/node';
import { DURATION } from '../../tree/patterns';
import { type Calendar, DEFAULT_CALENDAR } from '../../tree/timing';
import { rootOf, type Tree } from '../../tree/tree';
import { eachInSlices, TextFile } from '../slices';
import { exportRemarks, LONGEST_NAME, notesWriter } from './export-notes';
import { keepDates } from './export-pins';
import { hasBegun, isSummary, type Task, tasksOf } from './export-tasks';
import { calendarsElements } from './write-calendars';
import { dateTime, duration, type Elements, timeOfDay, xmlOf } from './write-elements';

const LINK_TYPES = { FF: 0, FS: 1, SF: 2, SS: 3 } as const;
const CONSTRAINT_TYPES = {
  asLateAsPossible: 1,
  startOn: 2,
  finishOn: 3,
  startNoEarlier: 4,
  startNoLater: 5,
  finishNoEarlier: 6,
  finishNoLater: 7,
} as const;
/** One more is elapsed time. */
const FORMATS = { min: 3, hr: 5, day: 7, wk: 9, mo: 11, qtr: 11, yr: 11, percent: 19 } as const;
const ESTIMATED = 32;
const FIXED_DURATION = 1;
const WORK_RESOURCE = 1;
const PRORATED = 3;
const TENTHS = 10;
const LONGEST_OUTLINE_NUMBER = 512;

const shortName = (name: string): string =>
  clip(name.replace(/[\t\n\r]+/g, ' ').trim(), LONGEST_NAME);

/** A row keeps the UID that it came with, so that a file which comes back can update the plan. */
function uidsOf(tasks: readonly Task[]): Map<NodeId, number> {
  const uids = new Map<NodeId, number>();
  const taken = new Set<number>();
  let highest = 0;
  for (const { id, node, parent, isStandIn } of tasks) {
    const key = Number(/^[1-9]\d{0,6}$/.exec(node.fileKey ?? '')?.[0] ?? 0);
    if (parent && (isStandIn || key === 0 || taken.has(key))) continue;
    const uid = parent ? key : 0;
    uids.set(id, uid);
    taken.add(uid);
    highest = Math.max(highest, uid);
  }
  for (const { id } of tasks) if (!uids.has(id)) uids.set(id, ++highest);
  return uids;
}

/** MS Project refuses a name with a comma or a square bracket. */
function ownersOf({ node, children }: Task): string[] {
  if (children[0]?.isStandIn) return [];
  const names = valueText(fieldOf(node, 'pmAssignee') ?? '')
    .replaceAll('[', '(')
    .replaceAll(']', ')')
    .split(/[,;]/);
  return [...new Set(names.map(shortName).filter(Boolean))];
}

interface Progress {
  readonly percent: number;
  readonly done: number;
  readonly left: number;
  readonly start?: string;
  readonly finish?: string;
}

function progressOf(task: Task, { start, finish }: RowDates): Progress {
  const { activity, minutes } = task;
  if (!activity || !hasBegun(task)) return { percent: 0, done: 0, left: minutes };
  if (activity.progress === 'finished') {
    return {
      percent: 100,
      done: minutes,
      left: 0,
      start: dateTime(start),
      finish: dateTime(finish),
    };
  }
  const { percentComplete, remaining } = activity.timing;
  const left = Math.round(
    clamp(remaining ?? minutes * (1 - (percentComplete ?? 0) / 100), 0, minutes),
  );
  const share = percentComplete ?? (minutes > 0 ? 100 * (1 - left / minutes) : 0);
  return {
    percent: Math.min(Math.round(share), 99),
    done: minutes - left,
    left,
    start: dateTime(start),
  };
}

function durationFormat({ node, isElapsed, dates }: Task): number {
  const written = readDuration(valueText(fieldOf(node, DURATION.key) ?? ''));
  const isRange = written !== null && !sameJson(written.low, written.high);
  const isEstimate = !dates || isRange || isDrafted(node, DURATION.key);
  return (
    FORMATS[written?.high[0]?.unit ?? 'day'] + Number(isElapsed) + (isEstimate ? ESTIMATED : 0)
  );
}

class MspdiWriter {
  readonly calendars: readonly Calendar[];
  readonly #plan: Schedule;
  readonly #written: Schedule;
  readonly #totals: Totals;
  readonly #uids: ReadonlyMap<NodeId, number>;
  readonly #notesOf: (task: Task) => string;
  /** The place of the latest task, at each level. */
  readonly #places: number[] = [];

  constructor(
    tree: Tree,
    tasks: readonly Task[],
    plan: Schedule,
    written: Schedule,
    totals: Totals,
  ) {
    const { calendars = [] } = plan.network.basis.settings;
    this.calendars = calendars.length > 0 ? calendars : [DEFAULT_CALENDAR];
    this.#plan = plan;
    this.#written = written;
    this.#totals = totals;
    this.#uids = uidsOf(tasks);
    this.#notesOf = notesWriter(tree, totals);
  }

  project(name: string): Elements {
    const { settings, units, time } = this.#plan.network.basis;
    const start = this.#written.projectStart;
    return {
      SaveVersion: 12,
      Name: shortName(name),
      Title: shortName(name),
      ScheduleFromStart: true,
      StartDate: dateTime(start),
      FinishDate: dateTime(this.#written.finish),
      CriticalSlackLimit: Math.round(settings.criticalFloatDays ?? 0),
      CurrencySymbol: this.#totals.currency.slice(0, 3),
      CurrencyCode: this.#totals.currency.slice(0, 3),
      CalendarUID: 1,
      DefaultStartTime: timeOfDay(time.opening(start)),
      DefaultFinishTime: timeOfDay(time.closing(start)),
      MinutesPerDay: Math.round(units.day),
      MinutesPerWeek: Math.round(units.week),
      DaysPerMonth: Math.round(units.month / units.day),
      HonorConstraints: true,
      StatusDate: dateTime(time.read(settings.statusDate, 'opening')),
    };
  }

  /** Tasks must be given in outline order. */
  task(task: Task, index: number): Elements {
    const { node, activity, limit } = task;
    const dates = this.#datesOf(task);
    const isLeaf = !isSummary(task);
    const progress = isLeaf && dates ? progressOf(task, dates) : undefined;
    const format = isLeaf ? durationFormat(task) : FORMATS.day;
    const span = dates ? this.#plan.network.basis.time.between(dates.start, dates.finish) : 0;
    const calendar = isLeaf
      ? this.calendars.findIndex(({ id }) => id === node.timing?.calendar)
      : -1;
    const delay = isLeaf ? activity?.timing.levellingDelay : undefined;
    const float = (dates?.floatDays ?? 0) * this.#minutesPerDayOf(task);
    const outlineNumber = this.#nextOutlineNumber(task);
    return {
      UID: this.#uids.get(task.id),
      ID: index,
      Name: shortName(node.name),
      Type: FIXED_DURATION,
      WBS: outlineNumber,
      OutlineNumber: outlineNumber,
      OutlineLevel: task.depth,
      Start: dateTime(dates?.start),
      Finish: dateTime(dates?.finish),
      Duration: duration(isLeaf ? task.minutes : span),
      DurationFormat: format,
      EffortDriven: false,
      Estimated: format > ESTIMATED,
      Milestone: isLeaf && task.minutes === 0 && task.dates !== undefined,
      Summary: !isLeaf,
      Critical: dates?.isCritical,
      LateStart: dateTime(dates?.lateStart),
      LateFinish: dateTime(dates?.lateFinish),
      TotalSlack: Number.isFinite(float) ? Math.round(float * TENTHS) : undefined,
      FixedCost: inDigits(
        this.#costOf(task) - sumOf(task.children, (child) => this.#costOf(child)),
      ),
      FixedCostAccrual: PRORATED,
      PercentComplete: progress?.percent,
      Cost: inDigits(this.#costOf(task)),
      ActualStart: progress?.start,
      ActualFinish: progress?.finish,
      ActualDuration: progress && duration(progress.done),
      RemainingDuration: progress && duration(progress.left),
      ConstraintType: limit ? CONSTRAINT_TYPES[limit.type] : 0,
      CalendarUID: calendar > 0 ? calendar + 1 : -1,
      ConstraintDate: limit?.type === 'asLateAsPossible' ? undefined : dateTime(limit?.at),
      Deadline: dateTime(activity?.due),
      LevelingDelay: delay ? Math.round(delay) * TENTHS : undefined,
      LevelingDelayFormat: delay ? FORMATS.day + 1 : undefined,
      // An owner has the project's calendar, which must not narrow the task's own.
      IgnoreResourceCalendar: calendar > 0 || undefined,
      Notes: this.#notesOf(task) || undefined,
      PredecessorLink: task.links.map((link) => this.#link(link)),
    };
  }

  assignment(task: Task, uid: number, resource: number): Elements {
    const dates = this.#datesOf(task);
    const progress = dates && !isSummary(task) ? progressOf(task, dates) : undefined;
    return {
      UID: uid,
      TaskUID: this.#uids.get(task.id),
      ResourceUID: resource,
      PercentWorkComplete: progress?.percent,
      ActualFinish: progress?.finish,
      ActualStart: progress?.start,
      ActualWork: progress && duration(progress.done),
      Finish: dateTime(dates?.finish),
      RemainingWork: progress && duration(progress.left),
      Start: dateTime(dates?.start),
      Units: 1,
      Work: progress && duration(task.minutes),
    };
  }

  #datesOf(task: Task): RowDates | undefined {
    return (isSummary(task) ? undefined : task.dates) ?? this.#written.of(task.id);
  }

  #minutesPerDayOf(task: Task): number {
    const { time, units } = this.#plan.network.basis;
    const own = isSummary(task) ? time : (task.activity?.calendar ?? time);
    return own === time ? units.day : own.minutesPerDay;
  }

  /** Of the whole branch, in hundredths. */
  #costOf({ node, isStandIn, isRisk }: Task): number {
    const line =
      isStandIn || isRisk
        ? undefined
        : countedLine(this.#totals.of(node.id), this.#totals.currency);
    return (line?.max ?? 0) * 100;
  }

  #nextOutlineNumber({ depth }: Task): string | undefined {
    if (depth === 0) return '0';
    const place = (this.#places[depth - 1] ?? 0) + 1;
    this.#places.splice(depth - 1, Number.POSITIVE_INFINITY, place);
    const number = this.#places.join('.');
    return number.length > LONGEST_OUTLINE_NUMBER ? undefined : number;
  }

  #link({ on, type = 'FS', lagDays = 0, lagPercent, isElapsed = false }: Dependency): Elements {
    const minutes = Math.round(lagDays * (isElapsed ? MINUTES_IN_DAY : this.#plan.units.day));
    return {
      PredecessorUID: this.#uids.get(on),
      Type: LINK_TYPES[type],
      LinkLag: inDigits(lagPercent ? Math.round(lagPercent) : minutes * TENTHS),
      LagFormat: (lagPercent ? FORMATS.percent : FORMATS.day) + Number(isElapsed),
    };
  }
}

/** The schema's decimals have no exponent. */
function inDigits(amount: number): string {
  const text = Math.abs(amount) < 1e21 ? amount.toFixed(2) : String(BigInt(amount));
  return text.replace(/^-(?=0\.00$)|\.00$/g, '');
}

async function writeOwners(
  file: TextFile,
  writer: MspdiWriter,
  tasks: readonly Task[],
): Promise<void> {
  const resources = new Map<string, number>();
  const assigned: [Task, resource: number][] = [];
  await eachInSlices(tasks.slice(1), (task) => {
    for (const owner of ownersOf(task)) {
      const uid = resources.get(owner) ?? resources.size + 1;
      resources.set(owner, uid);
      assigned.push([task, uid]);
    }
  });
  if (assigned.length === 0) return;
  const Resource = Array.from(resources, ([Name, UID]) => ({
    UID,
    ID: UID,
    Name,
    Type: WORK_RESOURCE,
  }));
  file.write(`${xmlOf({ Resources: [{ Resource }] })}<Assignments>\n`);
  await eachInSlices(assigned, ([task, resource], index) => {
    file.write(xmlOf({ Assignment: [writer.assignment(task, index + 1, resource)] }));
  });
  file.write('</Assignments>\n');
}

/** Adds to `remarks` what the user should know of the file. */
export async function writeMspdi(tree: Tree, remarks: string[]): Promise<Blob> {
  const plan = new Schedule(tree, { today: today() });
  await runSliced(plan.prepare());
  const totals = await runSliced(totalsInSteps(tree));
  const tasks = await tasksOf(tree, plan, totals);
  const written = await keepDates(tasks, plan);
  await pause();
  const writer = new MspdiWriter(tree, tasks, plan, written, totals);
  await pause();
  const file = new TextFile();
  file.write('<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n');
  file.write('<Project xmlns="http://schemas.microsoft.com/project">\n');
  file.write(`${xmlOf(writer.project(rootOf(tree).name))}\n`);
  file.write(
    `${xmlOf({ Calendars: [{ Calendar: calendarsElements(writer.calendars) }] })}<Tasks>\n`,
  );
  await eachInSlices(tasks, (task, index) =>
    file.write(xmlOf({ Task: [writer.task(task, index)] })),
  );
  file.write('</Tasks>\n');
  await writeOwners(file, writer, tasks);
  file.write('</Project>\n');
  remarks.push(...(await runSliced(exportRemarks(tasks, tree, totals))));
  return file.toBlob('application/xml');
}
