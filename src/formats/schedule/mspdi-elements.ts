// MS Project XML as a tree of the elements that we read. The rest, which is most of a file, is
// passed over as it streams by.
import { getOwn } from '../../common/records';
import { clip } from '../../common/text';
import { words } from '../../text/patterns';
import { checkNodeCount } from '../plan-file';
import type { XmlListener } from '../xml/parse-xml';
import { type Report, Values } from './values';

const GROUPS = words(`
  Project Calendars Calendar WeekDays WeekDay WorkingTimes WorkingTime TimePeriod Exceptions
  Exception WorkWeeks WorkWeek Tasks Task PredecessorLink Resources Resource Assignments
  Assignment`);

const KEYS = words(`
  UID Name Title SaveVersion StartDate StatusDate HonorConstraints CurrencyCode CurrencySymbol
  MinutesPerDay MinutesPerWeek DaysPerMonth CriticalSlackLimit CalendarUID BaseCalendarUID DayType
  DayWorking FromTime ToTime FromDate ToDate Type Period DaysOfWeek Month MonthDay MonthItem
  MonthPosition Occurrences EnteredByOccurrences IsNull OutlineLevel Active Manual ExternalTask
  Start Finish ManualStart ManualFinish Duration DurationFormat RemainingDuration Milestone Notes
  PercentComplete ActualStart ActualFinish ConstraintType ConstraintDate Deadline LevelingDelay
  IgnoreResourceCalendar Cost FixedCost Work Units HyperlinkAddress PredecessorUID LinkLag
  LagFormat TaskUID ResourceUID Delay IsCostResource`);

const byLowerCase = (names: readonly string[]): Map<string, string> =>
  new Map(names.map((name) => [name.toLowerCase(), name]));
const GROUP_NAMES = byLowerCase(GROUPS);
const KEY_NAMES = byLowerCase(KEYS);

const NUMBER = String.raw`(\d+(?:\.\d+)?)`;
const DURATION = new RegExp(`^P(?:${NUMBER}D)?T?(?:${NUMBER}H)?(?:${NUMBER}M)?(?:${NUMBER}S)?$`);

function readMinutes(text: string): number | undefined {
  const found = DURATION.exec(text);
  if (!found) return undefined;
  const [days = 0, hours = 0, minutes = 0, seconds = 0] = found.slice(1).map((n) => Number(n ?? 0));
  return (days * 24 + hours) * 60 + minutes + seconds / 60;
}

const FLAGS: Readonly<Record<string, boolean>> = { 1: true, true: true, 0: false, false: false };

export class Element extends Values {
  readonly group: string;
  readonly texts: Map<string, string>;
  readonly children: Element[] = [];
  readonly #holder: Element | undefined;

  /** One without a name goes by that of the task or calendar that it is in. */
  constructor(group: string, report: Report, holder?: Element) {
    const texts = new Map<string, string>();
    super(
      (key) => texts.get(key),
      (key, text, cause) => {
        const name = this.#name;
        report(`the ${key} of ${name ? `“${clip(name, 60)}”` : `a <${group}>`}`, text, cause);
      },
    );
    this.#holder = holder?.group === 'Project' ? undefined : holder;
    this.group = group;
    this.texts = texts;
  }

  get #name(): string {
    return this.text('Name') || (this.#holder ? this.#holder.#name : '');
  }

  /** The elements at the end of a path of groups. */
  all(...path: string[]): Element[] {
    let found: Element[] = [this];
    for (const group of path) {
      found = found.flatMap(({ children }) => children.filter((child) => child.group === group));
    }
    return found;
  }

  flag(key: string): boolean | undefined {
    return this.read(key, (text) => getOwn(FLAGS, text.toLowerCase()));
  }

  minutes(key: string): number | undefined {
    return this.read(key, readMinutes);
  }
}

/** Deeper than the format goes. */
const MOST_LEVELS = 12;

export class ElementReader implements XmlListener {
  readonly #document: Element;
  readonly #open: Element[];
  readonly #report: Report;
  #key: string | undefined;
  #text = '';
  /** How far inside a value, or an element that we pass over. */
  #depthInside = 0;
  #tasks = 0;

  constructor(report: Report) {
    this.#report = report;
    this.#document = new Element('Project', report);
    this.#open = [this.#document];
  }

  get project(): Element {
    return this.#document.children[0] ?? this.#document;
  }

  open(name: string): void {
    const isReadable = this.#depthInside === 0 && this.#open.length < MOST_LEVELS;
    const group = isReadable ? GROUP_NAMES.get(name) : undefined;
    if (!group) {
      if (this.#depthInside++ === 0) this.#key = KEY_NAMES.get(name);
      return;
    }
    if (group === 'Task') checkNodeCount(this.#tasks++);
    const element = new Element(group, this.#report, this.#open.at(-1));
    this.#open.at(-1)?.children.push(element);
    this.#open.push(element);
  }

  close(): void {
    if (this.#depthInside === 0) this.#open.pop();
    else if (--this.#depthInside === 0 && this.#key) {
      this.#open.at(-1)?.texts.set(this.#key, this.#text);
      this.#key = undefined;
      this.#text = '';
    }
  }

  text(text: string): void {
    if (this.#key) this.#text += text;
  }
}
