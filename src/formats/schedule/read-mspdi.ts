// Microsoft Project's XML format (MSPDI).
import { sumOf } from '../../common/numbers';
import { groupBy } from '../../common/records';
import { counted } from '../../common/text';
import { formatRounded } from '../../fields/money';
import { MINUTES_IN_DAY } from '../../schedule/instants';
import { unitsOf, type WorkUnits } from '../../schedule/lengths';
import { currenciesOfSign, isCurrencyCode } from '../../text/currencies';
import { DURATION } from '../../tree/patterns';
import { type Calendar, DEFAULT_CALENDAR, type ScheduleSettings } from '../../tree/timing';
import { DEFAULT_PROJECT } from '../../tree/tree';
import { append, type Item, Nesting, setField } from '../build-tree';
import { FileError, type PlanFile } from '../plan-file';
import { eachInSlices } from '../slices';
import { MspdiCalendars } from './mspdi-calendars';
import { type Element, ElementReader } from './mspdi-elements';
import * as tasks from './mspdi-task';
import {
  quoted,
  ScheduleFile,
  type ScheduleItem,
  setCost,
  setOwners,
  setTiming,
  someOf,
  UNKNOWN_CURRENCY,
} from './open-schedule';

const PROJECT_SUMMARY = '0';
const MATERIAL = 0;
/** Money is in hundredths. */
const CENTS = 100;

interface TaskRow {
  readonly task: Element;
  readonly item: ScheduleItem;
}

/** Project shows the sign, and may keep the code of the computer's country beside another one. */
function currencyOf(project: Element): string {
  const code = project.text('CurrencyCode').toUpperCase();
  const meant = currenciesOfSign(project.text('CurrencySymbol'));
  if (isCurrencyCode(code) && (meant.length === 0 || meant.includes(code))) return code;
  if (meant[0]) return meant[0];
  const key = ['CurrencyCode', 'CurrencySymbol'].find((one) => project.text(one));
  if (key) project.refuse(key, UNKNOWN_CURRENCY);
  return DEFAULT_PROJECT.currency;
}

/** Only where they differ from what the calendar gives, so that they follow it when it is edited. */
function unitSettings(project: Element, calendar: Calendar): ScheduleSettings {
  const stated = (key: string, most: number): number | undefined =>
    project.within(key, 0, most) || undefined;
  const usual = unitsOf({ calendars: [calendar] });
  const day = stated('MinutesPerDay', MINUTES_IN_DAY) ?? usual.day;
  const week = stated('MinutesPerWeek', 7 * MINUTES_IN_DAY) ?? usual.week;
  const daysPerMonth = stated('DaysPerMonth', 31);
  return {
    ...(day !== usual.day && { minutesPerDay: day }),
    ...(week !== usual.week && { minutesPerWeek: week }),
    ...(daysPerMonth && daysPerMonth * day !== 4 * week && { daysPerMonth }),
  };
}

const isActive = (task: Element): boolean => task.flag('Active') !== false;

function setDeadline({ content }: Item, task: Element): void {
  const deadline = task.moment('Deadline');
  if (deadline) setField(content, 'pmDueDate', deadline.slice(0, 10));
}

class Conversion {
  readonly #project: Element;
  readonly #file: ScheduleFile;
  readonly #calendars: MspdiCalendars;
  readonly #calendar: Calendar;
  readonly #usedCalendars: Set<Calendar>;
  readonly #units: WorkUnits;
  readonly #currency: string;
  readonly #resources: ReadonlyMap<string, Element>;
  readonly #assignments: ReadonlyMap<string, Element[]>;
  readonly #rows: TaskRow[] = [];
  #hasTaskCalendars = false;

  constructor(project: Element, file: ScheduleFile) {
    this.#project = project;
    this.#file = file;
    this.#calendars = new MspdiCalendars(project, file.warnings);
    this.#calendar = this.#calendars.of(project) ?? this.#calendars.first ?? DEFAULT_CALENDAR;
    this.#usedCalendars = new Set([this.#calendar]);
    const calendars = [this.#calendar];
    this.#units = unitsOf({ calendars, ...unitSettings(project, this.#calendar) });
    this.#currency = currencyOf(project);
    const resources = project.all('Resources', 'Resource');
    this.#resources = new Map(resources.map((resource) => [resource.text('UID'), resource]));
    const assignments = project.all('Assignments', 'Assignment');
    this.#assignments = groupBy(assignments, (assignment) => assignment.text('TaskUID'));
  }

  async toPlan(fileTitle: string): Promise<PlanFile> {
    const all = this.#project.all('Tasks', 'Task').filter((task) => !task.flag('IsNull'));
    const summary = all.find(
      (task) => task.text('UID') === PROJECT_SUMMARY && !task.number('OutlineLevel'),
    );
    const title = this.#project.text('Title') || summary?.text('Name') || fileTitle;
    const root = this.#file.add(title, PROJECT_SUMMARY);
    append(root.content, 'notes', summary?.text('Notes') ?? '');
    if (summary) setDeadline(root, summary);
    const nesting = new Nesting(root);
    await eachInSlices(all, (task) => {
      if (task === summary) return;
      const item = this.#file.add(task.text('Name'), task.text('UID'), task.text('UID'));
      nesting.add(item, task.number('OutlineLevel') ?? 1);
      this.#rows.push({ task, item });
    });
    await eachInSlices(this.#rows, (row) => this.#fill(row));
    await this.#setCosts([...(summary ? [{ task: summary, item: root }] : []), ...this.#rows]);
    this.#warnOfInactive();
    const info = { ...DEFAULT_PROJECT, currency: this.#currency, schedule: this.#settings() };
    return this.#file.open(root, info);
  }

  #assignmentsOf(task: Element): Element[] {
    return this.#assignments.get(task.text('UID')) ?? [];
  }

  #resourceOf(assignment: Element): Element | undefined {
    return this.#resources.get(assignment.text('ResourceUID'));
  }

  #isWork(assignment: Element): boolean {
    const resource = this.#resourceOf(assignment);
    if (!resource || resource.flag('IsCostResource')) return false;
    return resource.number('Type') !== MATERIAL;
  }

  /** Work goes on while one of its people is there, and its own calendar allows. */
  #calendarOf(task: Element, work: readonly Element[]): Calendar {
    const own = this.#calendars.of(task);
    this.#hasTaskCalendars ||= own !== undefined && own !== this.#calendar;
    const busy = work.filter((assignment) => assignment.minutes('Work') !== 0);
    const theirs = busy.flatMap(
      (assignment) => this.#calendars.of(this.#resourceOf(assignment)) ?? [],
    );
    const people = this.#calendars.blend(theirs, 'some');
    if (!own) return people ?? this.#calendar;
    if (!people || task.flag('IgnoreResourceCalendar')) return own;
    const both = this.#calendars.blend([own, people], 'every');
    return both?.week.some((shifts) => shifts.length > 0) ? both : own;
  }

  #fill({ task, item }: TaskRow): void {
    const { content } = item;
    const assignments = this.#assignmentsOf(task);
    const work = assignments.filter((assignment) => this.#isWork(assignment));
    append(content, 'notes', task.text('Notes'));
    append(content, 'notes', task.text('HyperlinkAddress'));
    setOwners(
      content,
      work.map((assignment) => this.#resourceOf(assignment)?.text('Name') ?? ''),
    );
    for (const link of task.all('PredecessorLink')) {
      this.#file.link(item, link.text('PredecessorUID'), tasks.linkTerms(link, this.#units));
    }
    const isLeaf = item.children.length === 0;
    const duration = isLeaf ? tasks.durationText(task, work, this.#units) : undefined;
    if (!isActive(task)) {
      append(
        content,
        'notes',
        `Inactive in MS Project.${duration ? ` Duration: ${duration}.` : ''}`,
      );
      return;
    }
    if (duration) setField(content, DURATION.key, duration);
    setDeadline(item, task);
    const calendar = isLeaf ? this.#calendarOf(task, work) : this.#calendar;
    this.#usedCalendars.add(calendar);
    const constraint = tasks.constraintOf(task, this.#project.flag('HonorConstraints') === false);
    const typedStart = constraint && tasks.typedStartOf(constraint, calendar);
    if (typedStart) setField(content, 'pmStartDate', typedStart);
    setTiming(content, {
      calendar: calendar === this.#calendar ? undefined : calendar.id,
      constraints: constraint && !typedStart ? [constraint] : undefined,
      hold: tasks.manualHold(task, isLeaf && !duration),
      ...(isLeaf && { levellingDelay: tasks.levellingDelayOf(task), ...tasks.progressOf(task) }),
    });
    if (isLeaf) this.#file.state(item, task.moment('Start'), task.moment('Finish'));
  }

  /** A summary's Cost includes its children's, so its row gets only what is left over. */
  async #setCosts(rows: readonly TaskRow[]): Promise<void> {
    const totals = new Map<Item, number>();
    const stale: string[] = [];
    await eachInSlices(rows.toReversed(), ({ task, item }) => {
      const below = sumOf(item.children, (child) => totals.get(child) ?? 0);
      const assigned = sumOf(this.#assignmentsOf(task), (each) => each.number('Cost') ?? 0);
      const parts = (task.number('FixedCost') ?? 0) + assigned;
      const stated = task.number('Cost');
      let own = stated === undefined ? parts : stated - below;
      if (item.children.length > 0 && Math.abs(own - parts) < 1) own = parts;
      if (item.children.length > 0 && own < Math.min(0, parts)) {
        if (stated) stale.push(quoted(item.content.name));
        own = parts;
      }
      if (isActive(task)) {
        setCost(item.content, own / CENTS, this.#currency);
        totals.set(item, own + below);
      } else if (own !== 0 && item.children.length === 0) {
        append(item.content, 'notes', `Cost: ${formatRounded(own / CENTS, this.#currency)}.`);
      }
    });
    if (stale.length === 0) return;
    this.#file.warnings.push(
      `The file gives less for ${someOf(stale.reverse())} than the tasks below cost. The tasks’ costs count.`,
    );
  }

  #warnOfInactive(): void {
    const names = this.#rows.flatMap(({ task }) =>
      isActive(task) ? [] : quoted(task.text('Name')),
    );
    if (names.length === 0) return;
    this.#file.warnings.push(
      `Kept ${counted(names.length, 'inactive task')} out of the schedule and the total: ${someOf(names)}.`,
    );
  }

  /** Project moves no work to its status date unless asked, and here it would. */
  #statusDate(): string | undefined {
    const date = this.#project.moment('StatusDate');
    const mayMove = ({ task, item }: TaskRow): boolean => {
      const { actualStart, hold, percentComplete } = item.content.timing ?? {};
      if (item.children.length > 0 || actualStart || hold || percentComplete) return false;
      return (
        isActive(task) &&
        (task.moment('Start') ?? this.#project.moment('StartDate') ?? '') < (date ?? '')
      );
    };
    if (!date || !this.#rows.some(mayMove)) return date;
    this.#file.warnings.push(
      `The status date, ${date.slice(0, 10)}, was left unset, since it would move unstarted work off the file’s days.`,
    );
    return undefined;
  }

  #settings(): ScheduleSettings {
    const starts = this.#rows.flatMap(({ task }) => task.moment('Start') ?? []);
    const start = this.#project.moment('StartDate') ?? starts.sort()[0];
    const statusDate = this.#statusDate();
    const criticalFloatDays = this.#project.number('CriticalSlackLimit');
    // A lag counts a task's own calendar, and never that of its people.
    const lagsNeedProject = this.#usedCalendars.size > 1 && !this.#hasTaskCalendars;
    return {
      ...(start && { start }),
      ...(statusDate && { statusDate }),
      calendars: [...this.#usedCalendars],
      ...unitSettings(this.#project, this.#calendar),
      ...(criticalFloatDays && { criticalFloatDays }),
      ...(lagsNeedProject && { lagCalendar: 'project' }),
      rules: 'msProject',
    };
  }
}

export class MspdiReader extends ElementReader {
  readonly #file: ScheduleFile;

  constructor() {
    const file = new ScheduleFile('MS Project');
    super(file.unread);
    this.#file = file;
  }

  finish(fileTitle: string, warnings: string[]): Promise<PlanFile> {
    const { project } = this;
    const hasTasks = project.all('Tasks', 'Task').some((task) => task.text('UID') !== '');
    if (!hasTasks && project.text('SaveVersion') === '') {
      throw new FileError(
        'The file is not a plan: it is XML that starts with <project>, and has no MS Project tasks.',
      );
    }
    this.#file.warnings.push(...warnings);
    return new Conversion(project, this.#file).toPlan(fileTitle);
  }
}
