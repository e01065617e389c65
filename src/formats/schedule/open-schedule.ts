// What the readers of MS Project and Primavera share: rows become a plan on the tool's own days.
import { pause } from '../../common/pause';
import { runSliced } from '../../common/steps';
import { clip, counted, grouped } from '../../common/text';
import { holdsFor, type StatedDates } from '../../schedule/holds';
import { Schedule } from '../../schedule/schedule';
import { today } from '../../text/calendar';
import { Draft } from '../../tree/draft';
import { type Dependency, type NodeId, nameOf, type ProjectInfo } from '../../tree/node';
import { DONE_STATUS } from '../../tree/patterns';
import type { Timing } from '../../tree/timing';
import { DEFAULT_PROJECT, nodeAt, type Tree } from '../../tree/tree';
import { type Content, type Item, idSource, newItem, planFromItems, setField } from '../build-tree';
import { checkNodeCount, type PlanFile } from '../plan-file';
import type { Report } from './values';

const MOST_NAMED = 5;

export const UNKNOWN_CURRENCY = `no known currency, so costs are in ${DEFAULT_PROJECT.currency}`;
export const NO_SUCH_CALENDAR = 'the file has no such calendar';

export const quoted = (name: string): string => `“${clip(nameOf({ name }), 60)}”`;

/** The first few, and how many more. */
export function someOf(entries: readonly string[], separator = ', '): string {
  const more = entries.length - MOST_NAMED;
  const named = entries.slice(0, MOST_NAMED).join(separator);
  return more > 0 ? `${named} and ${grouped(more)} more` : named;
}

/** Leaves out what the file does not say. Progress also sets the row's Status. */
export function setTiming(content: Content, timing: Timing): void {
  const stated = Object.entries(timing).filter(([, value]) => Boolean(value) || value === 0);
  if (stated.length > 0) content.timing = Object.fromEntries(stated);
  if (timing.actualFinish || timing.percentComplete === 100) {
    setField(content, 'pmStatus', DONE_STATUS);
  } else if (timing.actualStart || timing.percentComplete) {
    setField(content, 'pmStatus', 'In Progress');
  }
}

export function setCost(content: Content, amount: number, currency: string): void {
  const rounded = Number(amount.toFixed(4));
  if (rounded !== 0) setField(content, 'cost', { amount: rounded, currency });
}

export function setOwners(content: Content, names: readonly string[]): void {
  const owners = [...new Set(names.filter(Boolean))];
  if (owners.length > 0) setField(content, 'pmAssignee', owners.join(', '));
}

export interface ScheduleItem extends Item {
  id: NodeId;
}

/** Collects a file's rows, their links, and the dates that its tool gave them. */
export class ScheduleFile {
  readonly warnings: string[] = [];
  readonly #tool: string;
  readonly #newId = idSource();
  readonly #tasks = new Map<string, ScheduleItem>();
  readonly #stated = new Map<NodeId, StatedDates>();
  readonly #repeated: string[] = [];
  readonly #lostLinks: string[] = [];
  readonly #unread = new Set<string>();
  readonly #unused = new Set<string>();
  readonly #reversed: string[] = [];
  #rows = 0;

  constructor(tool: string) {
    this.#tool = tool;
  }

  /** `key` is how the file's links name the row. */
  add(name: string, fileKey: string, key?: string): ScheduleItem {
    checkNodeCount(this.#rows++);
    const item = { ...newItem(name), id: this.#newId() };
    item.content.fileKey = fileKey;
    if (!key) return item;
    if (this.#tasks.has(key)) this.#repeated.push(quoted(name));
    else this.#tasks.set(key, item);
    return item;
  }

  task(key: string): ScheduleItem | undefined {
    return this.#tasks.get(key);
  }

  /** Once every row has been added. */
  link({ content }: ScheduleItem, predecessor: string, terms: Omit<Dependency, 'on'>): void {
    const on = this.#tasks.get(predecessor)?.id;
    if (on === undefined) {
      this.#lostLinks.push(
        `${quoted(content.name)} waits for task ${clip(predecessor, 20) || '?'}`,
      );
    } else if (content.dependencies) (content.dependencies as Dependency[]).push({ on, ...terms });
    else content.dependencies = [{ on, ...terms }];
  }

  /** For a link whose successor is missing. */
  loseLink(successor: string, predecessor: string): void {
    const name = this.#tasks.get(predecessor)?.content.name;
    const waitedFor = name === undefined ? `task ${clip(predecessor, 20)}` : quoted(name);
    this.#lostLinks.push(`task ${clip(successor, 20)} waits for ${waitedFor}`);
  }

  state(
    { id, content }: ScheduleItem,
    start: string | undefined,
    finish: string | undefined,
  ): void {
    if (!start || !finish) return;
    if (start <= finish) this.#stated.set(id, { start, finish });
    else this.#reversed.push(quoted(content.name));
  }

  readonly unread: Report = (what, text, cause) => {
    const value = `“${clip(text, 30)}” in ${what}`;
    if (cause) this.#unused.add(`${value} (${cause})`);
    else this.#unread.add(value);
  };

  async open(root: Item, project: ProjectInfo): Promise<PlanFile> {
    // The schedule names cycles itself, also those that pass through a branch.
    const plan = await planFromItems(root, project, []);
    this.#warnOfDamage();
    if (root.children.length === 0) this.warnings.push('The file has no tasks.');
    await pause();
    const held = new Set(await this.#holdWhatDiffers(plan.tree));
    await pause();
    const schedule = new Schedule(plan.tree, { today: today() });
    await runSliced(schedule.prepare());
    // That a held row overrules its links has just been said.
    const cut = new Set(schedule.network.cycles.map((cycle) => cycle.cut.to.id));
    const problems = schedule.problems.filter(({ id }) => cut.has(id) || !held.has(id));
    this.warnings.push(...problems.slice(0, MOST_NAMED).map(({ message }) => message));
    const more = problems.length - MOST_NAMED;
    if (more > 0) this.warnings.push(`The schedule has ${counted(more, 'more problem')}.`);
    return { ...plan, warnings: this.warnings };
  }

  #warnOfDamage(): void {
    const warn = (entries: string[], noun: string, rest: string): void => {
      if (entries.length === 0) return;
      this.warnings.push(
        `${rest.replace('#', counted(entries.length, noun))}: ${someOf(entries, '; ')}.`,
      );
    };
    warn([...this.#unread], 'value', 'Left out # that could not be read');
    warn([...this.#unused], 'value', 'Left out # that cannot count');
    warn(this.#reversed, 'task', 'Left out the dates of # whose finish is before the start');
    warn(this.#lostLinks, 'link', 'Left out # to tasks that are missing from the file');
    warn(this.#repeated, 'task', 'Found # with the id of an earlier one, to which its links go');
  }

  async #holdWhatDiffers(tree: Tree): Promise<NodeId[]> {
    const held = await runSliced(holdsFor(tree, this.#stated, today()));
    if (held.length === 0) return held;
    const draft = new Draft(tree);
    for (const id of held) {
      const dates = this.#stated.get(id) as StatedDates;
      const hold = { ...dates, reason: 'differs' } as const;
      draft.update(id, { timing: { ...nodeAt(tree, id).timing, hold } });
    }
    tree.apply(draft.toPatch('Hold dates'));
    const names = someOf(held.map((id) => quoted(nodeAt(tree, id).name)));
    this.warnings.push(
      `Held ${counted(held.length, 'row')} at the dates from ${this.#tool}, where Treebeard’s rules give other days: ${names}. Splits, resource calendars and levelling can cause this. A held row does not move until you release it.`,
    );
    return held;
  }
}
