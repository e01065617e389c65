import { sameJson } from '../../common/records';
import { dayNumber, weekdayOf } from '../../schedule/instants';
import {
  type Calendar,
  type CalendarException,
  DEFAULT_CALENDAR,
  type Shift,
} from '../../tree/timing';
import { type Blend, blendCalendars } from './blend-calendars';
import type { Element } from './mspdi-elements';
import { dayText, occurrences, recurs } from './mspdi-recurrence';
import { NO_SUCH_CALENDAR, quoted } from './open-schedule';
import { inOrder, readShift } from './values';

type Week = Calendar['week'];

/** What repeats without end is written out for this long: 50 years. */
const MOST_DAYS_REPEATED = 18_263;
const MOST_REPEATS = 200_000;
const MOST_BASES = 20;
const USUAL_DAY = DEFAULT_CALENDAR.week[1] ?? [];

function shiftOf(time: Element): Shift[] {
  const [from, to] = [time.text('FromTime'), time.text('ToTime')];
  const shifts = readShift(from, to);
  if (!shifts && (from || to)) time.refuse('WorkingTime', undefined, `${from}–${to}`);
  return shifts ?? [];
}

/** A working day that names no hours keeps those it would have had. */
function shiftsOf(day: Element, inherited: readonly Shift[] = []): readonly Shift[] {
  const shifts = day.all('WorkingTimes', 'WorkingTime').flatMap(shiftOf);
  if (!(day.flag('DayWorking') ?? shifts.length > 0)) return [];
  if (shifts.length > 0) return inOrder(shifts);
  return inherited.length > 0 ? inherited : USUAL_DAY;
}

function weekOf(holder: Element, inherited: Week): Week {
  const days = [...holder.all('WeekDays', 'WeekDay'), ...holder.all('WeekDay')];
  return inherited.map((shifts, weekday) => {
    const day = days.find((each) => each.text('DayType') === String(weekday + 1));
    return day ? shiftsOf(day, shifts) : shifts;
  });
}

function periodOf(element: Element): [from: number, to: number] | undefined {
  const [period] = element.all('TimePeriod');
  const from = period?.moment('FromDate');
  const to = period?.moment('ToDate') ?? from;
  if (!period || !to) return undefined;
  if (!from || from > to) return period.refuse('ToDate', 'its period has no start before it');
  return [dayNumber(from), dayNumber(to)];
}

function exceptionOf(
  from: number,
  to: number,
  shifts: readonly Shift[],
  name: string,
): CalendarException {
  return {
    from: dayText(from),
    ...(to > from && { to: dayText(to) }),
    ...(shifts.length > 0 && { shifts }),
    ...(name && { name }),
  };
}

function wholePeriod(element: Element): CalendarException[] {
  const period = periodOf(element);
  return period ? [exceptionOf(...period, shiftsOf(element), element.text('Name'))] : [];
}

/** A file's calendars, each with what it inherits. Only those that are asked for are read. */
export class MspdiCalendars {
  readonly #elements: ReadonlyMap<string, Element>;
  readonly #warnings: string[];
  readonly #known = new Map<string, Calendar>();
  #repeatsLeft = MOST_REPEATS;

  constructor(project: Element, warnings: string[]) {
    const elements = project.all('Calendars', 'Calendar');
    this.#elements = new Map(elements.map((element) => [element.text('UID'), element]));
    this.#warnings = warnings;
  }

  get first(): Calendar | undefined {
    return this.#get([...this.#elements.keys()][0] ?? '');
  }

  /** The one that a project, task or resource names. No calendar is written as -1, or as 0. */
  of(holder: Element | undefined, key = 'CalendarUID', depth = 0): Calendar | undefined {
    const uid = holder?.text(key) ?? '';
    if (depth > MOST_BASES) return holder?.refuse(key, 'too many calendars rest on each other');
    const calendar = this.#get(uid, depth);
    return !calendar && Number(uid) > 0 ? holder?.refuse(key, NO_SUCH_CALENDAR) : calendar;
  }

  /** One that adds nothing to its base is that base. */
  #get(uid: string, depth = 0): Calendar | undefined {
    const element = this.#elements.get(uid);
    if (!element) return undefined;
    const calendar =
      this.#known.get(uid) ?? this.#read(element, this.of(element, 'BaseCalendarUID', depth + 1));
    this.#known.set(uid, calendar);
    return calendar;
  }

  blend(calendars: readonly Calendar[], blend: Blend): Calendar | undefined {
    const distinct = [...new Set(calendars)].sort((a, b) => a.id.localeCompare(b.id));
    if (distinct.length <= 1) return distinct[0];
    const key = `${blend} ${distinct.map(({ id }) => id)}`;
    const known = this.#known.get(key);
    if (known) return known;
    const made = blendCalendars(distinct, blend);
    const isSame = (other: Calendar): boolean => sameHours(other, made);
    const calendar = distinct.find(isSame) ?? made;
    this.#known.set(key, calendar);
    return calendar;
  }

  #read(element: Element, base: Calendar | undefined): Calendar {
    const name = element.text('Name') || 'Calendar';
    const week = weekOf(element, (base ?? DEFAULT_CALENDAR).week);
    const own = this.#exceptions(element, name);
    const otherWeeks = element
      .all('WorkWeeks', 'WorkWeek')
      .flatMap((other) => this.#otherWeek(other, week, name));
    const addsNothing = own.length + otherWeeks.length === 0 && sameJson(week, base?.week);
    if (base && addsNothing) return base;
    const exceptions = [...otherWeeks, ...(base?.exceptions ?? []), ...own];
    return { id: element.text('UID'), name, week, ...(exceptions.length > 0 && { exceptions }) };
  }

  /** Single periods come last, so that they overrule what recurs. */
  #exceptions(calendar: Element, calendarName: string): CalendarException[] {
    const listed = calendar.all('Exceptions', 'Exception');
    const repeated = listed.filter(recurs).flatMap((exception) => {
      const period = this.#repeatPeriod(exception, calendarName);
      const days = period ? occurrences(exception, ...period) : [];
      this.#repeatsLeft -= days.length;
      const shifts = shiftsOf(exception);
      return days.map((day) => exceptionOf(day, day, shifts, exception.text('Name')));
    });
    const exceptions = [
      ...repeated,
      ...listed.filter((each) => !recurs(each)).flatMap(wholePeriod),
    ];
    // Older files have only these, and newer ones repeat their exceptions here.
    const firstDays = new Set(exceptions.map(({ from }) => from));
    const old = calendar
      .all('WeekDays', 'WeekDay')
      .filter((day) => day.text('DayType') === '0')
      .flatMap(wholePeriod);
    return [...old.filter(({ from }) => !firstDays.has(from)), ...exceptions];
  }

  /** Other hours for some weeks, as the days on which they differ. */
  #otherWeek(element: Element, usual: Week, calendarName: string): CalendarException[] {
    const week = weekOf(element, usual);
    const differs = week.map((shifts, weekday) => !sameJson(shifts, usual[weekday]));
    const [from, to] = this.#repeatPeriod(element, calendarName) ?? [0, -1];
    const exceptions: CalendarException[] = [];
    for (let day = from; day <= to; day++) {
      if (!differs[weekdayOf(day)]) continue;
      exceptions.push(exceptionOf(day, day, week[weekdayOf(day)] ?? [], element.text('Name')));
    }
    this.#repeatsLeft -= exceptions.length;
    return exceptions;
  }

  #repeatPeriod(element: Element, calendarName: string): [number, number] | undefined {
    const period = periodOf(element);
    if (!period) return undefined;
    const [from, to] = period;
    const calendar = `The calendar ${quoted(calendarName)}`;
    if (this.#repeatsLeft <= 0) {
      this.#warn(`${calendar} repeats too many days, and some were left out.`);
      return undefined;
    }
    if (to - from <= MOST_DAYS_REPEATED) return period;
    this.#warn(`${calendar} repeats days for over 50 years. The later ones were left out.`);
    return [from, from + MOST_DAYS_REPEATED];
  }

  #warn(warning: string): void {
    if (!this.#warnings.includes(warning)) this.#warnings.push(warning);
  }
}

/** `blended` has no names on its days, and no day that is as its week. */
function sameHours(calendar: Calendar, blended: Calendar): boolean {
  const plain = blendCalendars([calendar], 'some');
  return sameJson([plain.week, plain.exceptions], [blended.week, blended.exceptions]);
}
