import { createNode, type NodeContent, type NodeId, newId, type TreeNode } from '../tree/node';
import { TimeSlice } from '../tree/pause';
import { Tree } from '../tree/tree';
import { checkDepth, checkNodeCount, count } from './plan-file';

export type Content = { -readonly [Key in keyof NodeContent]: NodeContent[Key] };

/** A node as a reader gives it, with children of the reader's own kind. */
export interface Branch<Child> {
  id?: string | undefined;
  content: Content;
  children: readonly Child[];
}

/** For readers that put the whole outline together before it becomes a tree. */
export interface Item extends Branch<Item> {
  children: Item[];
}

const BLANK = createNode({ id: 'blank' });

export function blankContent(name = ''): Content {
  return { name, description: '', notes: '', fields: BLANK.fields, sources: BLANK.sources };
}

export const newItem = (name = ''): Item => ({ content: blankContent(name), children: [] });

/** Cheaper than one random id a node, and as unlikely to meet another project's. */
export function idSource(): () => NodeId {
  const prefix = newId();
  let made = 0;
  return () => `${prefix}${(made++).toString(36)}`;
}

interface Frame<Source> {
  readonly id: NodeId;
  readonly childIds: NodeId[];
  readonly children: readonly Source[];
}

/** Reads nodes in outline order within the limits, and gives each an id of its own. */
export async function buildTree<Source>(
  root: Source,
  read: (source: Source, depth: number) => Branch<Source>,
  warnings: string[],
): Promise<Tree> {
  const nodes = new Map<NodeId, TreeNode>();
  const open: Frame<Source>[] = [];
  const freshId = idSource();
  let repeated = 0;

  function add(source: Source, parent: NodeId | null): NodeId {
    checkDepth(open.length);
    const { id: given, content, children } = read(source, open.length);
    const isTaken = given !== undefined && nodes.has(given);
    if (isTaken) repeated++;
    const id = given === undefined || isTaken ? freshId() : given;
    let childIds = BLANK.children;
    if (children.length > 0) {
      checkNodeCount(nodes.size + children.length);
      const frame: Frame<Source> = { id, childIds: [], children };
      childIds = frame.childIds;
      open.push(frame);
    }
    nodes.set(id, Object.freeze({ id, parent, children: childIds, ...content }));
    return id;
  }

  const rootId = add(root, null);
  const slice = new TimeSlice();
  for (let frame = open.at(-1); frame; frame = open.at(-1)) {
    const next = frame.children[frame.childIds.length];
    if (next === undefined) open.pop();
    else frame.childIds.push(add(next, frame.id));
    if (nodes.size % 256 === 0 && slice.isOver()) await slice.next();
  }
  checkNodeCount(nodes.size - 1);
  if (repeated > 0) warnings.push(`Repaired ${count(repeated, 'duplicate id')}. No node was lost.`);
  return new Tree(rootId, nodes);
}

export function buildFromItems(root: Item, warnings: string[]): Promise<Tree> {
  return buildTree(root, (item) => item, warnings);
}
