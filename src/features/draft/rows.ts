// From the model's rows to phases and linked rows. Whatever is changed on the way is said.
import { groupBy } from '../../common/records';
import { eachOf, type Steps } from '../../common/steps';
import { clip, counted, oneLine } from '../../common/text';
import type { Suggestion } from '../../merge/proposal';
import { addDays } from '../../text/calendar';
import { durationInDays } from '../../text/durations';
import { fold } from '../../text/fold';
import { addDependency } from '../../tree/dependencies';
import { Draft } from '../../tree/draft';
import { fieldOf, type NodeId, type TreeNode } from '../../tree/node';
import { DUE_KEY, DURATION, QUANTITY, START_KEY } from '../../tree/patterns';
import { nodeAt, Tree } from '../../tree/tree';
import { childrenOf } from '../../tree/walk';
import type { ReplyRow } from './reply';
import { EVERY_DAY } from './timing';
import { asName, figuresIn, INVENTED, isUnsourced, unsourcedName } from './unsourced';
import { durationFrom, NOTHING, quantityFrom } from './values';

const LONGEST_QUOTED = 40;
const MOST_LINKS = 50;

const keyOf = (name: string): string => fold(oneLine(name));
const quoted = (words: string): string =>
  isUnsourced(words) ? `“${clip(words, LONGEST_QUOTED)}”` : 'something';

/** The row that takes place on a day of the user's. */
export interface FixedRow {
  /** As the model refers to it. */
  readonly row: string;
  readonly day: string;
}

export interface DraftedRows {
  /** For working out its dates. */
  readonly plan: Draft;
  readonly suggestions: readonly Suggestion[];
  /** How many rows have something said about them. */
  readonly remarked: number;
  readonly event?: TreeNode;
}

class RowReader {
  readonly #plan = new Draft(Tree.empty(''));
  readonly #remarks = new Map<NodeId, Set<string>>();
  readonly #phases = new Map<string, NodeId>();
  readonly #namesakes = new Map<string, number>();
  readonly #sentence: string;
  readonly #figures: readonly number[];

  constructor(sentence: string) {
    this.#sentence = sentence;
    this.#figures = figuresIn(sentence);
  }

  *read(rows: readonly ReplyRow[], fixed?: FixedRow): Steps<DraftedRows> {
    const placed = rows.map((row, at) => ({ row, id: `row ${at + 1}` }));
    yield* eachOf(placed, ({ row, id }) => this.#add(row, id));
    const byId = groupBy(placed, ({ row }) => keyOf(row.id));
    const byName = groupBy(placed, ({ row }) => keyOf(row.name));
    const named = (words: string): NodeId[] => {
      const key = keyOf(words);
      const phase = this.#phases.get(key);
      return (byId.get(key) ?? byName.get(key))?.map(({ id }) => id) ?? (phase ? [phase] : []);
    };
    for (const { row, id } of placed) {
      this.#link(id, row.after, named);
      yield;
    }
    const [eventId] = fixed ? named(fixed.row).filter((id) => id.startsWith('row')) : [];
    if (fixed && eventId) this.#fix(eventId, fixed.day);
    const event = this.#plan.get(eventId ?? '');
    const suggestions = childrenOf(this.#plan, this.#plan.rootId).map((top) => this.#offer(top));
    return { plan: this.#plan, suggestions, remarked: this.#remarks.size, event };
  }

  #remark(id: NodeId, remark: string): void {
    this.#remarks.set(id, (this.#remarks.get(id) ?? new Set<string>()).add(remark));
  }

  /** A number that is not written as money may be a part of the name, so it stays, and is pointed out. */
  #name(id: NodeId, words: string, known: readonly number[]): string {
    const name = unsourcedName(words, known);
    if (name !== asName(words)) this.#remark(id, INVENTED);
    if (figuresIn(name).some((figure) => !known.includes(figure)))
      this.#remark(id, 'The number in its name is the model’s own. Nothing backs it.');
    return name;
  }

  #phaseOf({ phase }: ReplyRow, row: NodeId): NodeId {
    const name = unsourcedName(phase, this.#figures);
    if (!name && phase.trim()) this.#remark(row, INVENTED);
    if (!name) return this.#plan.rootId;
    const known = this.#phases.get(keyOf(name));
    const id = known ?? `phase ${this.#phases.size + 1}`;
    this.#name(id, phase, this.#figures);
    if (!known) this.#plan.add(this.#plan.rootId, { id, name });
    this.#phases.set(keyOf(name), id);
    return id;
  }

  #add(row: ReplyRow, id: NodeId): void {
    const parent = this.#phaseOf(row, id);
    const quantity = quantityFrom(row, this.#sentence);
    const duration = durationFrom(row);
    const known = [...this.#figures, ...figuresIn(String(quantity.value ?? ''))];
    const name = this.#ownName(id, parent, this.#name(id, row.name, known));
    this.#plan.add(parent, { id, name });
    this.#plan.setField(id, QUANTITY.key, quantity.value);
    this.#plan.setField(id, DURATION.key, duration.value);
    for (const { remark } of [quantity, duration]) if (remark) this.#remark(id, remark);
  }

  /** An event takes no notice of weekends, and its Due date flags work that would make it late. */
  #fix(id: NodeId, day: string): void {
    const written = String(fieldOf(nodeAt(this.#plan, id), DURATION.key) ?? '');
    const days = Math.max(1, Math.ceil(durationInDays(written) ?? 0));
    this.#plan.update(id, { timing: { calendar: EVERY_DAY.id } });
    this.#plan.setField(id, DURATION.key, counted(days, 'day'));
    this.#plan.setField(id, START_KEY, day);
    this.#plan.setField(id, DUE_KEY, addDays(day, days - 1));
  }

  /** Two rows of one name are both kept, since each may have its own links. */
  #ownName(id: NodeId, parent: NodeId, given: string): string {
    if (!given) this.#remark(id, 'The model gave it no name.');
    const name = given || 'Unnamed row';
    const key = `${parent} ${keyOf(name)}`;
    const count = (this.#namesakes.get(key) ?? 0) + 1;
    this.#namesakes.set(key, count);
    if (count === 1) return name;
    this.#remark(id, 'The model listed this name before. Untick it if it is the same work.');
    return `${name} (${count})`;
  }

  #link(id: NodeId, after: string, named: (words: string) => NodeId[]): void {
    // A name may hold a comma, so a whole line is tried first.
    const references = after
      .split('\n')
      .flatMap((line) => (line.trim() && named(line).length > 0 ? line : line.split(/[,;]/)))
      .map((words) => oneLine(words))
      .filter((words) => !NOTHING.test(words));
    if (references.length > MOST_LINKS)
      this.#remark(id, `Only its first ${MOST_LINKS} links are kept.`);
    for (const words of references.slice(0, MOST_LINKS)) {
      const [on, another] = named(words);
      if (!on) {
        this.#remark(id, `A link is left out: it waits for ${quoted(words)}, which is no row.`);
        continue;
      }
      const problem = addDependency(this.#plan, id, { on });
      const { name } = nodeAt(this.#plan, on);
      if (problem) this.#remark(id, `A link is left out. ${problem}`);
      else if (another)
        this.#remark(id, `Its link fits several rows. It waits for the first, “${name}”.`);
    }
  }

  #offer({ id, name, fields, timing, dependencies, children }: TreeNode): Suggestion {
    const remarks = this.#remarks.get(id);
    const before = dependencies?.map(({ on }) => nodeAt(this.#plan, on).name);
    const rows = children.map((child) => this.#offer(nodeAt(this.#plan, child)));
    return {
      key: id,
      name,
      distinct: true,
      fields,
      drafted: { name, ...fields },
      ...(dependencies && { dependencies, linksInWords: `After ${before?.join(', ')}` }),
      ...(timing && { timing }),
      ...(remarks && { omissions: [...remarks] }),
      ...(rows.length > 0 && { heading: true, children: rows }),
    };
  }
}

export const readRows = (
  rows: readonly ReplyRow[],
  sentence: string,
  fixed?: FixedRow,
): Steps<DraftedRows> => new RowReader(sentence).read(rows, fixed);
