import { pause, TimeSlice } from '../common/pause';
import { createNode, type NodeId, type TreeNode } from '../tree/node';
import { withoutUnfilled, zerosOf } from '../tree/version-1';

/** A node to put in the tree, or the id of one to take out. */
export type Write = TreeNode | NodeId;

/** Small enough to store or parse within a frame. */
const CHUNK_CHARACTERS = 400_000;
const MANY_WRITES = 1000;

interface StoredNode extends Partial<TreeNode> {
  /** The fields whose 0 is an amount. */
  readonly zeros?: readonly string[];
}

function fromStored({ zeros, ...values }: StoredNode): TreeNode {
  return Object.freeze(withoutUnfilled(createNode(values), zeros));
}

function withoutDefaults(node: TreeNode): StoredNode {
  return {
    ...node,
    zeros: zerosOf(node),
    children: node.children.length > 0 ? node.children : undefined,
    description: node.description || undefined,
    notes: node.notes || undefined,
    fields: Object.keys(node.fields).length > 0 ? node.fields : undefined,
    sources: node.sources.length > 0 ? node.sources : undefined,
  };
}

/** At least one chunk, each a JSON array. Text is far cheaper for IndexedDB than many objects. */
export async function* encodeChunks(writes: readonly Write[]): AsyncGenerator<string> {
  // Whatever made this many changes has a page to draw first.
  if (writes.length > MANY_WRITES) await pause();
  let slice = new TimeSlice();
  let parts: string[] = [];
  let length = 0;
  for (const write of writes) {
    if (length > CHUNK_CHARACTERS) {
      yield `[${parts.join(',')}]`;
      parts = [];
      length = 0;
      slice = new TimeSlice();
    }
    const part = JSON.stringify(typeof write === 'string' ? write : withoutDefaults(write));
    parts.push(part);
    length += part.length;
    if (parts.length % 256 === 0 && slice.isOver()) await slice.next();
  }
  yield `[${parts.join(',')}]`;
}

function isStoredNode(value: Partial<TreeNode> | null): boolean {
  return (
    typeof value?.id === 'string' &&
    typeof value.name === 'string' &&
    (value.children === undefined || Array.isArray(value.children))
  );
}

/** `null` when the chunk is missing or damaged. */
export function decodeChunk(chunk: unknown): Write[] | null {
  try {
    const entries: (StoredNode | NodeId)[] = JSON.parse(chunk as string);
    if (!entries.every((entry) => typeof entry === 'string' || isStoredNode(entry))) return null;
    return entries.map((entry) => (typeof entry === 'string' ? entry : fromStored(entry)));
  } catch {
    return null;
  }
}
