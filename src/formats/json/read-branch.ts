import { isRecord, sameJson } from '../../common/records';
import { counted } from '../../common/text';
import type { NodeId } from '../../tree/node';
import { levelAt } from '../../tree/patterns';
import { type Branch, blankContent } from '../build-tree';
import type { Raw } from '../records';
import type { Fingerprint } from './baselines';
import { CHILD_KEYS, isPlainValue } from './fields';
import { readId } from './links';
import { QuotedAmounts } from './quoted-amounts';
import { NodeReader } from './read-node';

const NO_CHILDREN: readonly unknown[] = [];

const labelOf = (node: unknown): unknown => (isRecord(node) ? (node.id ?? node.name) : node);

/** A node that stands unchanged in two of its parent's lists is one node. */
function union(first: readonly unknown[], second: readonly unknown[]): unknown[] {
  const known = new Map(first.map((node) => [labelOf(node), node]));
  return first.concat(second.filter((node) => !sameNode(known.get(labelOf(node)), node)));
}

const sameNode = (a: unknown, b: unknown): boolean => a !== undefined && sameJson(a, b);

function addList(children: readonly unknown[], list: unknown): readonly unknown[] {
  if (!Array.isArray(list) || list.length === 0) return children;
  return children.length === 0 ? list : union(children, list);
}

function childrenOf(raw: Raw): readonly unknown[] {
  const upper = addList(addList(NO_CHILDREN, raw.children), raw.items);
  return addList(addList(upper, raw.subItems), raw.subtasks);
}

const isChildKey = (key: string): boolean => (CHILD_KEYS as readonly string[]).includes(key);

const isText = (value: unknown): value is string => typeof value === 'string' && value !== '';

/** Reads the nodes of one file for `buildTree`, and notes what it meets on the way. */
export class BranchReader {
  readonly nodes: NodeReader;
  readonly folded: NodeId[] = [];
  /** Whether this page, or an earlier one, wrote the file. */
  readonly isOurs: boolean;
  hasLinks = false;
  readonly #amounts: QuotedAmounts | undefined;
  readonly #fingerprint: Fingerprint | undefined;
  /** Given again and again: garbage for each node would set the collector copying the whole file. */
  readonly #bare: Branch<unknown> = {
    id: '',
    content: blankContent(),
    children: NO_CHILDREN,
    isMarked: false,
    isBare: true,
  };
  #missingIds = 0;
  #notNodes = 0;
  #isMarking: boolean;
  #hasMarked = false;

  constructor(root: Raw, marksRows: boolean, fingerprint: Fingerprint | undefined) {
    this.nodes = new NodeReader(root);
    this.isOurs = isRecord(root.treebeard);
    // In our own files, an amount that is text was text in the plan.
    this.#amounts = this.isOurs ? undefined : new QuotedAmounts(this.nodes.project);
    this.#fingerprint = fingerprint;
    this.#isMarking = marksRows;
  }

  /** It marked rows before it met one that says which file it came from. */
  get hasMarkedWrongly(): boolean {
    return this.#hasMarked && !this.#isMarking;
  }

  get repairs(): string[] {
    return this.#missingIds > 0 ? [`Repaired ${counted(this.#missingIds, 'missing id')}.`] : [];
  }

  get warnings(): string[] {
    const values = counted(this.#notNodes, 'value');
    return [
      ...(this.#notNodes > 0
        ? [`Left out ${values} that stood among children but held no node.`]
        : []),
      ...(this.#amounts?.notes.warnings ?? []),
      ...this.nodes.warnings,
    ];
  }

  read(source: unknown, depth: number): Branch<unknown> {
    const raw = isRecord(source) ? source : { name: source };
    const branch = this.#readBare(raw, depth) ?? this.#readWhole(raw, depth);
    branch.isMarked = this.#isMarking && depth > 0;
    if (branch.isMarked) this.#hasMarked = true;
    this.#fingerprint?.add(raw, depth);
    return branch;
  }

  /**
   * Only a node with an id, texts and one list of children, as most of a large outline are. It
   * looks no key up by name, since each new shape of node would undo the engine's optimising.
   */
  #readBare(raw: Raw, depth: number): Branch<unknown> | undefined {
    let id = '';
    let name = '';
    let description = '';
    let notes = '';
    let children = NO_CHILDREN;
    for (const key in raw) {
      const value = raw[key];
      if (isText(value)) {
        if (key === 'id') id = value;
        else if (key === 'name') name = value;
        else if (key === 'description') description = value;
        else if (key === 'notes') notes = value;
        else if (key !== 'type' || value !== levelAt(depth)) return undefined;
      } else if (key === 'expanded') {
        if (value === false && this.isOurs) return undefined;
      } else if (isChildKey(key) && Array.isArray(value) && value.every(isRecord)) {
        if (children.length === 0) children = value;
        else if (value.length > 0) return undefined;
      } else return undefined;
    }
    if (id === '') return undefined;
    const branch = this.#bare;
    branch.id = id;
    branch.children = children;
    branch.content.name = name;
    branch.content.description = description;
    branch.content.notes = notes;
    return branch;
  }

  #readWhole(raw: Raw, depth: number): Branch<unknown> {
    const id = readId(raw.id);
    if (id === undefined) this.#missingIds++;
    // Only in our own files is a fold the user's choice: TreeListy saves most branches closed.
    else if (this.isOurs && raw.expanded === false) this.folded.push(id);
    const listed = childrenOf(raw);
    const children = listed.filter((child) => isRecord(child) || isPlainValue(child));
    this.#notNodes += listed.length - children.length;
    const content = this.nodes.read(raw, depth);
    this.#amounts?.read(content);
    this.hasLinks ||= content.dependencies !== undefined;
    if (content.fileKey !== undefined) this.#isMarking = false;
    return { id, content, children, isMarked: false, isBare: false };
  }
}
