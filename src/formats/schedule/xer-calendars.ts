import { dayOf, instantOf, MINUTES_IN_DAY } from '../../schedule/instants';
import {
  type Calendar,
  type CalendarException,
  DEFAULT_CALENDAR,
  type Shift,
} from '../../tree/timing';
import { NO_SUCH_CALENDAR } from './open-schedule';
import { inOrder, readShift, type Values } from './values';

const DAY_ZERO = instantOf('1899-12-30');
const MOST_BASES = 20;

/** Every entry opens with "(0||name(attributes)", and what it holds follows. */
const ENTRY = /\(\s*\d+\|\|([^()|]*)\(([^()]*)\)/g;

function attributesOf(text: string): Map<string, string> {
  const pairs = [...text.matchAll(/([^|]+)\|([^|]*)/g)];
  return new Map(pairs.map(([, key = '', value = '']) => [key.trim(), value.trim()]));
}

/** A shift belongs to the last day or exception before it, so the brackets need no counting. */
function readData(row: Values): { week?: Shift[][]; exceptions: CalendarException[] } {
  const data = row.text('clndr_data');
  const refuse = (entry: string): undefined => row.refuse('clndr_data', undefined, entry);
  const week: Shift[][] = [[], [], [], [], [], [], []];
  const days: { from: string; shifts: Shift[] }[] = [];
  let section = '';
  let shifts: Shift[] | undefined;
  for (const [, label = '', list = ''] of data.matchAll(ENTRY)) {
    const attributes = attributesOf(list);
    const [start, end, day] = ['s', 'f', 'd'].map((key) => attributes.get(key));
    if (/^\s*[a-z]/i.test(label)) {
      section = label.trim();
      shifts = undefined;
    } else if (start || end) {
      const read = readShift(start ?? '', end ?? '') ?? refuse(list);
      shifts?.push(...(read ?? []));
    } else if (section === 'DaysOfWeek') shifts = week[Number(label) - 1] ?? refuse(label);
    else if (section === 'Exceptions') {
      shifts = [];
      const instant = DAY_ZERO + Number(day) * MINUTES_IN_DAY;
      if (Number.isFinite(instant)) days.push({ from: dayOf(instant), shifts });
      else refuse(list);
    }
  }
  const exceptions = days
    .sort((a, b) => a.from.localeCompare(b.from))
    .map(({ from, shifts }) => ({ from, ...(shifts.length > 0 && { shifts: inOrder(shifts) }) }));
  return { ...(data.includes('DaysOfWeek') && { week: week.map(inOrder) }), exceptions };
}

const hoursInDay = (row: Values): number | undefined => row.within('day_hr_cnt', 0, 24);

/** Of a calendar without data: Monday to Friday from 08:00. */
function plainWeek(row: Values): Calendar['week'] {
  const minutes = Math.round((hoursInDay(row) || 8) * 60);
  const from = Math.min(8 * 60, MINUTES_IN_DAY - minutes);
  return DEFAULT_CALENDAR.week.map((shifts): Shift[] =>
    shifts.length > 0 && minutes > 0 ? [[from, from + minutes]] : [],
  );
}

/** A file's calendars, each with the holidays of its base. Only those asked for are read. */
export class XerCalendars {
  readonly #rows: ReadonlyMap<string, Values>;
  readonly #known = new Map<string, Calendar>();

  constructor(rows: readonly Values[]) {
    this.#rows = new Map(rows.map((row) => [row.text('clndr_id'), row]));
  }

  get usual(): Calendar | undefined {
    const rows = [...this.#rows.values()];
    const row = rows.find((each) => each.text('default_flag') === 'Y') ?? rows[0];
    return this.of(row);
  }

  /** What Primavera shows as one day of it. */
  minutesPerDay({ id }: Calendar): number | undefined {
    const row = this.#rows.get(id);
    const hours = row && hoursInDay(row);
    return hours ? hours * 60 : undefined;
  }

  /** The one that a project or an activity names. */
  of(holder: Values | undefined, key = 'clndr_id', depth = 0): Calendar | undefined {
    const id = holder?.text(key) ?? '';
    const row = this.#rows.get(id);
    if (!row) return Number(id) > 0 ? holder?.refuse(key, NO_SUCH_CALENDAR) : undefined;
    if (depth > MOST_BASES) return holder?.refuse(key, 'too many calendars rest on each other');
    const known = this.#known.get(id);
    if (known) return known;
    const base = this.of(row, 'base_clndr_id', depth + 1);
    const own = readData(row);
    const ownDays = new Set(own.exceptions.map(({ from }) => from));
    const inherited = base?.exceptions?.filter(({ from }) => !ownDays.has(from)) ?? [];
    const exceptions = [...inherited, ...own.exceptions];
    const calendar = {
      id,
      name: row.text('clndr_name') || 'Calendar',
      week: own.week ?? base?.week ?? plainWeek(row),
      ...(exceptions.length > 0 && { exceptions }),
    };
    this.#known.set(id, calendar);
    return calendar;
  }
}
