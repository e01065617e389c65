import { isRecord, sameJson } from '../../common/records';
import { counted } from '../../common/text';
import type { NodeId } from '../../tree/node';
import { levelAt } from '../../tree/patterns';
import { type Branch, blankContent, type Content } from '../build-tree';
import type { Raw } from '../records';
import type { Fingerprint } from './baselines';
import { isPlainValue } from './fields';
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

const isText = (value: unknown): boolean => typeof value === 'string' && value !== '';

/** Whether it holds only texts and children, as most nodes of a large outline do. */
function isBare(raw: Raw, depth: number): boolean {
  for (const key in raw) {
    const value = raw[key];
    switch (key) {
      case 'id':
      case 'name':
      case 'description':
      case 'notes':
        if (!isText(value)) return false;
        break;
      case 'type':
        if (value !== levelAt(depth)) return false;
        break;
      case 'children':
      case 'items':
      case 'subItems':
      case 'subtasks':
        if (!Array.isArray(value)) return false;
        break;
      default:
        if (key !== 'expanded') return false;
    }
  }
  return true;
}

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
  readonly #bare = blankContent();
  readonly #branch: Branch<unknown> = {
    id: '',
    content: this.#bare,
    children: [],
    isMarked: false,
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
    const id = readId(raw.id);
    if (id === undefined) this.#missingIds++;
    // Only in our own files is a fold the user's choice: TreeListy saves most branches closed.
    else if (this.isOurs && raw.expanded === false) this.folded.push(id);
    const branch = this.#branch;
    branch.id = id;
    branch.children = this.#childrenOf(raw);
    branch.content = isBare(raw, depth) ? this.#readBare(raw) : this.#readWhole(raw, depth);
    branch.isMarked = this.#isMarking && depth > 0;
    this.#hasMarked ||= branch.isMarked;
    this.#fingerprint?.add(raw, depth);
    return branch;
  }

  #childrenOf(raw: Raw): readonly unknown[] {
    const children = childrenOf(raw);
    if (children.length === 0 || children.every(isRecord)) return children;
    const readable = children.filter((child) => isRecord(child) || isPlainValue(child));
    this.#notNodes += children.length - readable.length;
    return readable;
  }

  #readBare({ name = '', description = '', notes = '' }: Raw): Content {
    const content = this.#bare;
    content.name = name as string;
    content.description = description as string;
    content.notes = notes as string;
    return content;
  }

  #readWhole(raw: Raw, depth: number): Content {
    const content = this.nodes.read(raw, depth);
    this.#amounts?.read(content);
    this.hasLinks ||= content.dependencies !== undefined;
    if (content.fileKey !== undefined) this.#isMarking = false;
    return content;
  }
}
