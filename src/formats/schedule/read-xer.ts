// Primavera P6's export format.
import { decodeHTMLStrict } from 'entities/decode';
import { sumOf } from '../../common/numbers';
import { addTo, getOwn, groupBy } from '../../common/records';
import { counted, oneLine } from '../../common/text';
import { dayOf, instantOf } from '../../schedule/instants';
import { lengthText, unitsOf, type WorkUnits } from '../../schedule/lengths';
import { currenciesOfSign, isCurrencyCode } from '../../text/currencies';
import { words } from '../../text/patterns';
import type { FieldDefinition } from '../../tree/pattern';
import { DURATION } from '../../tree/patterns';
import { type Calendar, DEFAULT_CALENDAR, type ScheduleSettings } from '../../tree/timing';
import { DEFAULT_PROJECT } from '../../tree/tree';
import { append, setField } from '../build-tree';
import { decode, decodeText, NOT_UNICODE } from '../decode';
import { FileError, type PlanFile } from '../plan-file';
import { eachInSlices } from '../slices';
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
import { type Report, usableLag, type Values } from './values';
import { constraintsOf, durationOf, statedDates, timingOf } from './xer-activity';
import { XerCalendars } from './xer-calendars';
import { parseXer, type XerTables } from './xer-tables';

const TABLES = words(`
  CURRTYPE PROJECT SCHEDOPTIONS CALENDAR PROJWBS WBSMEMO TASK TASKPRED TASKRSRC TASKMEMO RSRC
  PROJCOST`);
const ACTIVITY_ID: FieldDefinition = { key: 'activity_id', label: 'Activity ID', type: 'text' };
const LINK_TYPES = { PR_FS: 'FS', PR_SS: 'SS', PR_FF: 'FF', PR_SF: 'SF' } as const;
const LAG_CALENDARS: Readonly<Record<string, ScheduleSettings['lagCalendar']>> = {
  rcal_Predecessor: 'predecessor',
  rcal_Successor: 'successor',
  rcal_ProjDefault: 'project',
  rcal_24Hour: 'elapsed',
};
/** Their sum is what Primavera calls At Completion Total Cost. */
const COST_FIELDS = ['act_reg_cost', 'act_ot_cost', 'act_cost', 'remain_cost'];
/** Primavera stretches these over other activities. */
const SPANNING_TYPES = ['TT_LOE', 'TT_WBS'];

/** Notebooks hold HTML. */
function textOfMemo(html: string): string {
  if (!/<\/?[a-z][^<>]*>/i.test(html)) return html;
  const text = html
    .replace(/\s+/g, ' ')
    .replace(/^.*?<\/head>/i, '')
    .replace(/<\/?(?:p|br|div|li|tr|h\d)\b[^<>]*>/gi, '\n')
    .replace(/<[^<>]*>/g, '');
  const lines = decodeHTMLStrict(text).split('\n');
  return lines.map(oneLine).filter(Boolean).join('\n');
}

/** Costs are stored in the base currency, and shown in the one that the header names. */
function currencyOf({ header, rowsOf }: XerTables, report: Report): { code: string; rate: number } {
  const rows = rowsOf('CURRTYPE');
  const named = header.at(-1)?.trim() ?? '';
  const rateOf = (row: Values): number => row.within('base_exch_rate', 0) ?? 1;
  const row =
    rows.find((each) => each.text('curr_short_name') === named) ??
    rows.find((each) => rateOf(each) === 1);
  const name = row?.text('curr_short_name') ?? named;
  const code = isCurrencyCode(name) ? name : currenciesOfSign(row?.text('curr_symbol') ?? '')[0];
  if (!code && name) report('the file’s currency', name, UNKNOWN_CURRENCY);
  return { code: code ?? DEFAULT_PROJECT.currency, rate: (row && rateOf(row)) || 1 };
}

const byField = (rows: readonly Values[], key: string): Map<string, Values[]> =>
  groupBy(rows, (row) => row.text(key));

/** Unstarted work begins at the later of the two. */
function firstMomentOf(project: Values): string | undefined {
  const moments = ['plan_start_date', 'last_recalc_date'].flatMap(
    (key) => project.moment(key) ?? [],
  );
  return moments.sort().at(-1);
}

class Conversion {
  readonly #tables: XerTables;
  readonly #file: ScheduleFile;
  readonly #projects: readonly Values[];
  readonly #calendars: XerCalendars;
  readonly #calendar: Calendar;
  readonly #usedCalendars: Set<Calendar>;
  readonly #unitSettings: ScheduleSettings;
  readonly #units: WorkUnits;
  readonly #currency: { code: string; rate: number };
  /** By `wbs_id`, and by `proj_id`. */
  readonly #branches = new Map<string, ScheduleItem>();
  readonly #tops = new Map<string, ScheduleItem>();

  constructor(tables: XerTables, file: ScheduleFile) {
    this.#tables = tables;
    this.#file = file;
    this.#projects = this.#currentProjects();
    this.#calendars = new XerCalendars(tables.rowsOf('CALENDAR'));
    this.#calendar =
      this.#calendars.of(this.#projects[0]) ?? this.#calendars.usual ?? DEFAULT_CALENDAR;
    this.#usedCalendars = new Set([this.#calendar]);
    const calendars = [this.#calendar];
    const minutesPerDay = this.#calendars.minutesPerDay(this.#calendar);
    const isUsual = !minutesPerDay || minutesPerDay === unitsOf({ calendars }).day;
    this.#unitSettings = isUsual ? {} : { minutesPerDay };
    this.#units = unitsOf({ calendars, ...this.#unitSettings });
    this.#currency = currencyOf(tables, file.unread);
  }

  async toPlan(fileTitle: string): Promise<PlanFile> {
    const root = await this.#addBranches(fileTitle);
    await this.#addActivities(root);
    await this.#addLinks();
    await this.#addCostsAndOwners();
    await this.#addNotes();
    return this.#file.open(root, {
      ...DEFAULT_PROJECT,
      currency: this.#currency.code,
      columns: [ACTIVITY_ID],
      schedule: this.#settings(),
    });
  }

  /** A file may also hold baselines, and stubs of the projects that it has links to. */
  #currentProjects(): readonly Values[] {
    const all = this.#tables.rowsOf('PROJECT');
    const isCopy = (row: Values): boolean =>
      row.text('export_flag') === 'N' || row.text('orig_proj_id') !== '';
    const copies = all.filter(isCopy);
    if (copies.length === 0 || copies.length === all.length) return all;
    const names = someOf(copies.map((row) => quoted(row.text('proj_short_name'))));
    this.#file.warnings.push(`Left out baselines and projects that were not exported: ${names}.`);
    return all.filter((row) => !isCopy(row));
  }

  #rowsOfProjects(table: string): Values[] {
    const left = new Set(this.#tables.rowsOf('PROJECT').map((row) => row.text('proj_id')));
    for (const project of this.#projects) left.delete(project.text('proj_id'));
    return this.#tables.rowsOf(table).filter((row) => !left.has(row.text('proj_id')));
  }

  /** Gives the root: the one project, or a row above several. */
  async #addBranches(fileTitle: string): Promise<ScheduleItem> {
    const order = (row: Values): number => row.number('seq_num') ?? 0;
    const rows = this.#rowsOfProjects('PROJWBS').sort((a, b) => order(a) - order(b));
    const isTop = (row: Values): boolean => row.text('proj_node_flag') === 'Y';
    const topRows = byField(rows.filter(isTop), 'proj_id');
    for (const project of this.#projects) {
      const [row] = topRows.get(project.text('proj_id')) ?? [];
      const code = project.text('proj_short_name');
      const top = this.#file.add(row?.text('wbs_name') || code || fileTitle, code);
      const due = project.moment('plan_end_date');
      if (due) setField(top.content, 'pmDueDate', dayOf(instantOf(due) - 1));
      const at = firstMomentOf(project);
      if (at && this.#projects.length > 1) {
        setTiming(top.content, { constraints: [{ type: 'startNoEarlier', at }] });
      }
      this.#tops.set(project.text('proj_id'), top);
      if (row) this.#branches.set(row.text('wbs_id'), top);
    }
    const [only, another] = this.#tops.values();
    const root = only && !another ? only : this.#file.add(fileTitle, '');
    if (another) root.children = [...this.#tops.values()];

    const below = byField(rows, 'parent_wbs_id');
    const waiting = [...this.#branches];
    const add = (row: Values, parent: ScheduleItem): void => {
      if (this.#branches.has(row.text('wbs_id'))) return;
      // The project's own code is left out, since each revision of a schedule may have another.
      const above = parent === root ? '' : `${parent.content.fileKey}.`;
      const item = this.#file.add(row.text('wbs_name'), `${above}${row.text('wbs_short_name')}`);
      parent.children.push(item);
      this.#branches.set(row.text('wbs_id'), item);
      waiting.push([row.text('wbs_id'), item]);
    };
    const addWaiting = (): void => {
      for (let next = waiting.pop(); next; next = waiting.pop()) {
        for (const row of below.get(next[0]) ?? []) add(row, next[1]);
      }
    };
    addWaiting();
    // Branches whose parent is missing, and then those that are each other's parents.
    const ids = new Set(rows.map((row) => row.text('wbs_id')));
    const orphans = rows.filter((row) => !ids.has(row.text('parent_wbs_id')));
    await eachInSlices([...orphans, ...rows], (row) => {
      add(row, this.#tops.get(row.text('proj_id')) ?? root);
      addWaiting();
    });
    return root;
  }

  /** As in Primavera, a branch's own activities come before the branches under it. */
  async #addActivities(root: ScheduleItem): Promise<void> {
    const activities = new Map<ScheduleItem, { item: ScheduleItem; order: string }[]>();
    const spanning: string[] = [];
    await eachInSlices(this.#rowsOfProjects('TASK'), (task) => {
      const item = this.#activityOf(task);
      const parent =
        this.#branches.get(task.text('wbs_id')) ?? this.#tops.get(task.text('proj_id')) ?? root;
      const entry = { item, order: task.text('task_code') };
      addTo(activities, parent, entry);
      if (SPANNING_TYPES.includes(task.text('task_type'))) spanning.push(quoted(item.content.name));
    });
    const { compare } = new Intl.Collator('en', { numeric: true });
    await eachInSlices([...activities], ([parent, entries]) => {
      const items = entries.sort((a, b) => compare(a.order, b.order)).map(({ item }) => item);
      parent.children = [...items, ...parent.children];
    });
    if (spanning.length === 0) return;
    this.#file.warnings.push(
      `Read ${counted(spanning.length, 'level-of-effort or WBS summary row')} as plain tasks, which do not stretch: ${someOf(spanning)}.`,
    );
  }

  #activityOf(task: Values): ScheduleItem {
    const code = task.text('task_code');
    const item = this.#file.add(task.text('task_name'), code, task.text('task_id'));
    const calendar = this.#calendars.of(task) ?? this.#calendar;
    this.#usedCalendars.add(calendar);
    // A day is always the project's, so work in days of another length is given in hours.
    const day = this.#calendars.minutesPerDay(calendar) ?? this.#units.day;
    const unit = day === this.#units.day ? 'day' : 'hr';
    setField(item.content, DURATION.key, lengthText(durationOf(task), this.#units, { unit }));
    if (code) setField(item.content, ACTIVITY_ID.key, code);
    const constraints = constraintsOf(task);
    setTiming(item.content, {
      calendar: calendar === this.#calendar ? undefined : calendar.id,
      constraints: constraints.length > 0 ? constraints : undefined,
      ...timingOf(task),
    });
    const [start, finish] = statedDates(task);
    this.#file.state(item, start, finish);
    return item;
  }

  async #addLinks(): Promise<void> {
    await eachInSlices(this.#rowsOfProjects('TASKPRED'), (link) => {
      const type = link.read('pred_type', (code) => getOwn(LINK_TYPES, code.slice(0, 5))) ?? 'FS';
      const days = ((link.number('lag_hr_cnt') ?? 0) * 60) / this.#units.day;
      const lagDays = usableLag(link, 'lag_hr_cnt', days);
      const terms = { ...(type !== 'FS' && { type }), ...(lagDays !== 0 && { lagDays }) };
      const item = this.#file.task(link.text('task_id'));
      if (item) this.#file.link(item, link.text('pred_task_id'), terms);
      else this.#file.loseLink(link.text('task_id'), link.text('pred_task_id'));
    });
  }

  async #addCostsAndOwners(): Promise<void> {
    const resources = byField(this.#tables.rowsOf('RSRC'), 'rsrc_id');
    const entries = ['TASKRSRC', 'PROJCOST'].flatMap((table) => this.#rowsOfProjects(table));
    const costOf = (row: Values): number => sumOf(COST_FIELDS, (key) => row.number(key) ?? 0);
    await eachInSlices([...byField(entries, 'task_id')], ([id, rows]) => {
      const content = this.#file.task(id)?.content;
      if (!content) {
        for (const row of rows.filter(costOf)) row.refuse('task_id', 'a cost of no activity');
        return;
      }
      setCost(content, sumOf(rows, costOf) * this.#currency.rate, this.#currency.code);
      const assigned = rows.flatMap((row) => resources.get(row.text('rsrc_id')) ?? []);
      const people = assigned.filter((resource) => resource.text('rsrc_type') !== 'RT_Mat');
      setOwners(
        content,
        people.map((resource) => resource.text('rsrc_name')),
      );
    });
  }

  async #addNotes(): Promise<void> {
    const note = (item: ScheduleItem | undefined, html: string): void => {
      if (item) append(item.content, 'notes', textOfMemo(html));
    };
    await eachInSlices(this.#tables.rowsOf('WBSMEMO'), (memo) =>
      note(this.#branches.get(memo.text('wbs_id')), memo.text('wbs_memo')),
    );
    await eachInSlices(this.#tables.rowsOf('TASKMEMO'), (memo) =>
      note(this.#file.task(memo.text('task_id')), memo.text('task_memo')),
    );
  }

  #settings(): ScheduleSettings {
    const earliest = (key: string): string | undefined =>
      this.#projects.flatMap((project) => project.moment(key) ?? []).sort()[0];
    const statusDate = earliest('last_recalc_date');
    const start = earliest('plan_start_date') ?? statusDate;
    const [options] = this.#rowsOfProjects('SCHEDOPTIONS');
    const lagCalendar = options?.read('sched_calendar_on_relationship_lag', (code) =>
      getOwn(LAG_CALENDARS, code),
    );
    const criticalHours = this.#projects[0]?.number('critical_drtn_hr_cnt');
    return {
      ...(start && { start }),
      ...(statusDate && { statusDate }),
      calendars: [...this.#usedCalendars],
      ...this.#unitSettings,
      ...(criticalHours && { criticalFloatDays: (criticalHours * 60) / this.#units.day }),
      lagCalendar: lagCalendar ?? 'predecessor',
      rules: 'primavera',
    };
  }
}

/** Primavera writes Windows-1252 unless it is set to write Unicode. */
function decodeXer(bytes: Uint8Array): { text: string; isAssumed: boolean } {
  const isPlainBytes = bytes[0] === 0x45 && bytes[1] === 0x52;
  if (!isPlainBytes) return { text: decodeText(bytes, []), isAssumed: false };
  try {
    return { text: new TextDecoder('utf-8', { fatal: true }).decode(bytes), isAssumed: false };
  } catch {
    return { text: decode(bytes, 'windows-1252'), isAssumed: true };
  }
}

export async function readXer(
  bytes: Uint8Array,
  fileTitle: string,
  encoding?: string,
): Promise<PlanFile> {
  const { text, isAssumed } = encoding
    ? { text: decode(bytes, encoding), isAssumed: false }
    : decodeXer(bytes);
  const file = new ScheduleFile('Primavera');
  const tables = await parseXer(text, TABLES, file.unread);
  if (tables.rowsOf('PROJECT').length + tables.rowsOf('TASK').length === 0) {
    throw new FileError('The file holds no project. In Primavera, export with the type “Project”.');
  }
  // Runs of accented letters are what other alphabets turn into.
  const looksForeign = (task: Values): boolean => /[^\0-\x7f]{3}/.test(task.text('task_name'));
  if (isAssumed && tables.rowsOf('TASK').some(looksForeign)) {
    file.warnings.push(`${NOT_UNICODE}, and was read as Windows-1252. Check its names.`);
  }
  return new Conversion(tables, file).toPlan(fileTitle);
}
