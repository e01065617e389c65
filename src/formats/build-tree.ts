import { TimeSlice } from '../common/pause';
import { addTo } from '../common/records';
import { remembered } from '../common/remembered';
import { counted } from '../common/text';
import type { FieldValue } from '../fields/values';
import {
  createNode,
  type NodeContent,
  type NodeId,
  newId,
  type ProjectInfo,
  type TreeNode,
} from '../tree/node';
import { NodeTable } from '../tree/node-table';
import { Tree } from '../tree/tree';
import { cycleWarnings } from './link-warnings';
import { checkDepth, checkNodeCount, LIMITS, type PlanFile } from './plan-file';

export type Content = { -readonly [Key in keyof NodeContent]: NodeContent[Key] };

/** A node as a reader gives it, with children of the reader's own kind. */
export interface Branch<Child> {
  id?: string | undefined;
  content: Content;
  children: readonly Child[];
  /** It gets an empty `fileKey`. */
  isMarked?: boolean;
  /** Known to hold nothing but its name, description and notes. */
  isBare?: boolean;
}

/** For readers that put the whole outline together before it becomes a tree. */
export interface Item extends Branch<Item> {
  children: Item[];
}

const NODES_PER_CLOCK_CHECK = 256;
const BLANK = createNode({ id: 'blank' });

export function blankContent(name = ''): Content {
  return { name, description: '', notes: '', fields: BLANK.fields, sources: BLANK.sources };
}

const BLANK_CONTENT = blankContent();

export const newItem = (name = ''): Item => ({ content: blankContent(name), children: [] });

/** Cheaper than one random id a node, and as unlikely to meet another project's. */
export function idSource(): () => NodeId {
  const prefix = newId();
  let made = 0;
  return () => `${prefix}${(made++).toString(36)}`;
}

/** A literal is much cheaper than a spread. */
function toNode(
  id: NodeId,
  parent: NodeId | null,
  children: readonly NodeId[],
  { content, isMarked, isBare }: Branch<unknown>,
): TreeNode {
  const { name, description, notes, fields, sources } = isBare ? content : BLANK_CONTENT;
  const node = isMarked
    ? { id, parent, children, name, description, notes, fields, sources, fileKey: '' }
    : { id, parent, children, name, description, notes, fields, sources };
  return isBare ? node : Object.assign(node, content);
}

const NO_COUNTS = new Int32Array(0);

interface Frame<Source> {
  readonly id: NodeId;
  readonly childIds: NodeId[];
  readonly children: readonly Source[];
  /** How many of them have been read. */
  done: number;
  /** How many nodes there were before the first of them. */
  readonly before: number;
  /** How many lie beneath each, once any of them has children. */
  beneath: Int32Array;
}

/** Where a branch was copied with its ids, each percentage is of the bearer nearest to it. */
function followRenewed(nodes: NodeTable, renewed: ReadonlyMap<NodeId, NodeId[]>): void {
  const parentOf = (id: NodeId): NodeId | undefined => nodes.get(id)?.parent ?? undefined;
  /** By each branch that holds a bearer of the id, the first of them. */
  const bearersOf = remembered((given: string) => {
    const bearers = new Map<NodeId, NodeId>();
    for (const bearer of [given, ...(renewed.get(given) ?? [])]) {
      let id: NodeId | undefined = bearer;
      for (; id !== undefined && !bearers.has(id); id = parentOf(id)) bearers.set(id, bearer);
    }
    return bearers;
  });
  for (const node of nodes.values()) {
    if (!node.percentOf?.some((id) => renewed.has(id))) continue;
    const percentOf = node.percentOf.map((given) => {
      const bearers = bearersOf(given);
      let id = parentOf(node.id);
      while (id !== undefined && !bearers.has(id)) id = parentOf(id);
      return bearers.get(id ?? '') ?? given;
    });
    nodes.set(node.id, Object.freeze({ ...node, percentOf }));
  }
}

/** The branch is copied at once, so a reader may give the same object again. */
type ReadBranch<Source> = (source: Source, depth: number) => Branch<Source>;
type Limits = { readonly nodes: number; readonly levels: number };

/** A class, since closures would be optimised afresh for each file. */
class TreeBuilder<Source> {
  readonly nodes = new NodeTable();
  /** By each id that was given more than once, the new ids of its later bearers. */
  readonly renewed = new Map<NodeId, NodeId[]>();
  readonly linked: NodeId[] = [];
  readonly survey = { hasValues: false, beneath: new Map<NodeId, Int32Array>() };
  readonly #open: Frame<Source>[] = [];
  readonly #freshId = idSource();
  readonly #read: ReadBranch<Source>;
  readonly #limits: Limits;
  #hasPhotos = false;

  constructor(read: ReadBranch<Source>, limits: Limits) {
    this.#read = read;
    this.#limits = limits;
  }

  get isDone(): boolean {
    return this.#open.length === 0;
  }

  add(source: Source, parent: NodeId | null): NodeId {
    const depth = this.#open.length;
    checkDepth(depth, this.#limits.levels);
    const branch = this.#read(source, depth);
    const { children } = branch;
    const childIds = children.length > 0 ? new Array<NodeId>(children.length) : undefined;
    let id = branch.id ?? this.#freshId();
    while (!this.nodes.add(toNode(id, parent, childIds ?? BLANK.children, branch))) {
      const taken = id;
      id = this.#freshId();
      addTo(this.renewed, taken, id);
    }
    if (childIds) {
      checkNodeCount(this.nodes.size - 1 + children.length, this.#limits.nodes);
      this.#open.push({
        id,
        childIds,
        children,
        done: 0,
        before: this.nodes.size,
        beneath: NO_COUNTS,
      });
    }
    if (!branch.isBare) this.#note(id, branch.content);
    return id;
  }

  /** As many as may be read between looks at the clock. */
  addSome(): void {
    const open = this.#open;
    for (let left = NODES_PER_CLOCK_CHECK; left > 0 && open.length > 0; left--) {
      const frame = open[open.length - 1] as Frame<Source>;
      const at = frame.done++;
      if (at === frame.children.length) this.#close();
      else frame.childIds[at] = this.add(frame.children[at] as Source, frame.id);
      if (this.#hasPhotos) return;
    }
  }

  #note(id: NodeId, { fields, timing, photos, dependencies }: Content): void {
    this.#hasPhotos ||= photos !== undefined;
    this.survey.hasValues ||= fields !== BLANK.fields || timing !== undefined;
    if (dependencies) this.linked.push(id);
  }

  #close(): void {
    const open = this.#open;
    const { id, before, beneath } = open.pop() as Frame<Source>;
    if (beneath !== NO_COUNTS) this.survey.beneath.set(id, beneath);
    const parent = open.at(-1);
    if (!parent) return;
    if (parent.beneath === NO_COUNTS) parent.beneath = new Int32Array(parent.children.length);
    parent.beneath[parent.done - 1] = this.nodes.size - before;
  }
}

/** Reads nodes in outline order within the limits, and gives each an id of its own. */
export async function buildTree<Source>(
  root: Source,
  read: ReadBranch<Source>,
  warnings: string[],
  projectAfterReading: () => ProjectInfo,
  limits: Limits = LIMITS,
): Promise<Tree> {
  const builder = new TreeBuilder(read, limits);
  const { nodes, renewed, linked } = builder;
  const rootId = builder.add(root, null);
  const slice = new TimeSlice();
  while (!builder.isDone) {
    builder.addSome();
    if (slice.isOver()) await slice.next();
  }
  checkNodeCount(nodes.size - 1, limits.nodes);
  if (renewed.size > 0) {
    const repeated = [...renewed.values()].flat().length;
    warnings.push(`Repaired ${counted(repeated, 'duplicate id')}. No node was lost.`);
    followRenewed(nodes, renewed);
  }
  nodes.set(rootId, createNode({ ...nodes.get(rootId), project: projectAfterReading() }));
  warnings.push(...(await cycleWarnings(linked, nodes)));
  return new Tree(rootId, nodes, builder.survey);
}

export async function planFromItems(
  root: Item,
  project: ProjectInfo,
  warnings: string[],
  marksRows = false,
): Promise<PlanFile> {
  const tree = await buildTree(
    root,
    (item, depth) => (marksRows && depth > 0 ? { ...item, isMarked: true } : item),
    warnings,
    () => project,
  );
  return { tree, warnings, folded: [] };
}

export function setField(content: Content, key: string, value: FieldValue): void {
  content.fields = { ...content.fields, [key]: value };
}

/** Adds a paragraph to a description or a note. */
export function append(content: Content, key: 'description' | 'notes', text: string): void {
  if (text !== '') content[key] = content[key] === '' ? text : `${content[key]}\n\n${text}`;
}

/** Nests items by any measure of depth: an indent, a heading's rank or a level number. */
export class Nesting {
  readonly #root: Item;
  readonly #open: { item: Item; level: number }[] = [];
  #added = 0;

  constructor(root: Item) {
    this.#root = root;
  }

  /** The item that something at this level belongs to. Deeper items are closed. */
  parentAt(level: number): Item {
    while ((this.#open.at(-1)?.level ?? Number.NEGATIVE_INFINITY) >= level) this.#open.pop();
    return this.#open.at(-1)?.item ?? this.#root;
  }

  add(item: Item, level: number): void {
    this.parentAt(level).children.push(item);
    checkDepth(this.#open.length);
    checkNodeCount(this.#added++);
    this.#open.push({ item, level });
  }
}
