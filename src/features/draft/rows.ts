// From the model's rows to phases and linked rows. Whatever is changed on the way is said.
import { groupBy } from '../../common/records';
import { eachOf, type Steps } from '../../common/steps';
import { clip, oneLine } from '../../common/text';
import { type FieldValue, kindOf } from '../../fields/values';
import type { Suggestion } from '../../merge/proposal';
import { fold } from '../../text/fold';
import { addDependency } from '../../tree/dependencies';
import { Draft } from '../../tree/draft';
import type { NodeId, TreeNode } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { DURATION, QUANTITY } from '../../tree/patterns';
import { nodeAt, Tree } from '../../tree/tree';
import { childrenOf } from '../../tree/walk';
import type { ReplyRow } from './reply';
import { isUnsourced, unsourcedName, unsourcedProse } from './unsourced';

const LONGEST_NAME = 120;
const LONGEST_DESCRIPTION = 500;
const LONGEST_QUOTED = 40;
const MOST_LINKS = 50;
const NOTHING = /^(?:|-|–|—|n\/?a|none|null)$/i;
const INVENTED = 'The model wrote a price or a source here. It is left out, as nothing backs it.';

const keyOf = (name: string): string => fold(oneLine(name));
const quoted = (words: string): string =>
  isUnsourced(words) ? `“${clip(words, LONGEST_QUOTED)}”` : 'something';

export const nameFrom = (words: string): string =>
  unsourcedName(clip(oneLine(words), LONGEST_NAME));

export interface DraftedRows {
  /** For working out its dates. */
  readonly plan: Draft;
  readonly suggestions: readonly Suggestion[];
  /** How many rows have something said about them. */
  readonly remarked: number;
}

class RowReader {
  readonly #plan = new Draft(Tree.empty(''));
  readonly #remarks = new Map<NodeId, Set<string>>();
  readonly #phases = new Map<string, NodeId>();
  readonly #namesakes = new Map<string, number>();

  *read(rows: readonly ReplyRow[]): Steps<DraftedRows> {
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
    const suggestions = childrenOf(this.#plan, this.#plan.rootId).map((top) => this.#offer(top));
    return { plan: this.#plan, suggestions, remarked: this.#remarks.size };
  }

  #remark(id: NodeId, remark: string): void {
    this.#remarks.set(id, (this.#remarks.get(id) ?? new Set<string>()).add(remark));
  }

  #phaseNamed(words: string): NodeId {
    const name = nameFrom(words);
    if (!name) return this.#plan.rootId;
    const known = this.#phases.get(keyOf(name));
    if (known) return known;
    const id = this.#plan.add(this.#plan.rootId, { id: `phase ${this.#phases.size + 1}`, name });
    this.#phases.set(keyOf(name), id);
    return id;
  }

  #add(row: ReplyRow, id: NodeId): void {
    const parent = this.#phaseNamed(row.phase);
    const prose = oneLine(row.description);
    const description = unsourcedProse(clip(prose, LONGEST_DESCRIPTION));
    if (prose.length > LONGEST_DESCRIPTION) this.#remark(id, 'Its description is shortened.');
    const texts = [row.phase, row.name, prose].map((one) =>
      clip(oneLine(one), LONGEST_DESCRIPTION),
    );
    if (!texts.every(isUnsourced)) this.#remark(id, INVENTED);
    this.#plan.add(parent, { id, name: this.#ownName(id, parent, row.name), description });
    this.#plan.setField(id, QUANTITY.key, this.#value(id, QUANTITY, row.quantity));
    this.#plan.setField(id, DURATION.key, this.#value(id, DURATION, row.duration));
  }

  /** Two rows of one name are both kept, since each may have its own links. */
  #ownName(id: NodeId, parent: NodeId, words: string): string {
    const given = nameFrom(words);
    if (!given) this.#remark(id, 'The model gave it no name.');
    const name = given || 'Unnamed row';
    const key = `${parent} ${keyOf(name)}`;
    const count = (this.#namesakes.get(key) ?? 0) + 1;
    this.#namesakes.set(key, count);
    if (count === 1) return name;
    this.#remark(id, 'The model listed this name before. Untick it if it is the same work.');
    return `${name} (${count})`;
  }

  #value(id: NodeId, field: FieldDefinition, written: string): FieldValue | undefined {
    const words = clip(oneLine(written), LONGEST_NAME);
    if (NOTHING.test(words)) return undefined;
    if (!isUnsourced(words)) return void this.#remark(id, INVENTED);
    const reading = kindOf(field).parse(words, { ...field, min: 0 }, { currency: '' });
    if ('problem' in reading)
      return void this.#remark(id, `${field.label} left out: ${reading.problem}`);
    if (reading.guess) this.#remark(id, `${field.label}: ${reading.guess}`);
    return reading.value;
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

  #offer({ id, name, description, fields, dependencies, children }: TreeNode): Suggestion {
    const remarks = this.#remarks.get(id);
    const before = dependencies?.map(({ on }) => nodeAt(this.#plan, on).name);
    const rows = children.map((child) => this.#offer(nodeAt(this.#plan, child)));
    return {
      key: id,
      name,
      distinct: true,
      description,
      fields,
      drafted: { name, ...(description && { description }), ...fields },
      ...(dependencies && { dependencies, linksInWords: `After ${before?.join(', ')}` }),
      ...(remarks && { omissions: [...remarks] }),
      ...(rows.length > 0 && { heading: true, children: rows }),
    };
  }
}

export const readRows = (rows: readonly ReplyRow[]): Steps<DraftedRows> =>
  new RowReader().read(rows);
