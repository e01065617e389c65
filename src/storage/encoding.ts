import { pause, TimeSlice } from '../common/pause';
import type { StepBack } from '../tree/baseline';
import { withKept, withoutKept } from '../tree/kept-parts';
import { createNode, type NodeId, type TreeNode } from '../tree/node';
import { type Change, changedId } from '../tree/patch';
import { withoutUnfilled, zerosOf } from '../tree/version-1';

/** A record, perhaps without the parts that it has `kept` from the one that it replaces. */
interface WrittenNode extends TreeNode {
  readonly kept?: unknown;
}

/** A node to put in the tree, or the id of one to take out. */
export type NodeWrite = WrittenNode | NodeId;

/** `[baseline]` begins one, and each `[baseline, write]` leads back to it. They follow the nodes. */
export type BaselineWrite = readonly [baseline: string, write?: NodeWrite];

export type Write = NodeWrite | BaselineWrite;

/** Small enough to store or parse within a frame. */
const CHUNK_CHARACTERS = 400_000;
const MANY_WRITES = 1000;
/** Sparing less is not worth shutting version 1 out of the project. */
export const WORTH_KEEPING = 16_000;
const WORTH_KEEPING_IN_BASELINE = 200;

interface StoredNode extends Partial<WrittenNode> {
  /** The fields whose 0 is an amount. */
  readonly zeros?: readonly string[];
}

export const isOfBaseline = (write: unknown): write is BaselineWrite => Array.isArray(write);

export const idOf = (write: NodeWrite): NodeId => (typeof write === 'string' ? write : write.id);

export function writeFor(change: Change, fewest: number = WORTH_KEEPING): NodeWrite {
  const [before, after] = change;
  if (!after) return changedId(change);
  const { own, kept } = withoutKept(after, before, fewest);
  return kept ? { ...own, kept } : own;
}

/** The record that a write makes of `before`. Throws where it does not fit that. */
export function recordAfter(write: NodeWrite, before: TreeNode | undefined): TreeNode | null {
  if (typeof write === 'string') return null;
  if (write.kept === undefined) return write;
  const { kept, ...own } = write;
  return withKept(own, kept, before);
}

export function* baselineWrites(steps: readonly StepBack[]): Generator<BaselineWrite> {
  for (const { baseline, changes } of steps) {
    yield [baseline.id];
    for (const change of changes) yield [baseline.id, writeFor(change, WORTH_KEEPING_IN_BASELINE)];
  }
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

function toStored(write: Write | undefined): unknown {
  if (isOfBaseline(write)) return write.map(toStored);
  return typeof write === 'object' ? withoutDefaults(write) : write;
}

function textLengthOf(write: Write): number {
  if (typeof write === 'string' || isOfBaseline(write)) return 0;
  return write.name.length + write.description.length + write.notes.length;
}

/** At least one chunk, each a JSON array. Text is far cheaper for IndexedDB than many objects. */
export async function* encodeChunks(
  writes: Iterable<Write>,
  count: number,
): AsyncGenerator<string> {
  // Whatever made this many changes has a page to draw first.
  if (count > MANY_WRITES) await pause();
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
    // The task that made so long a text has had enough to do.
    if (textLengthOf(write) > CHUNK_CHARACTERS) await pause();
    const part = JSON.stringify(toStored(write));
    parts.push(part);
    length += part.length;
    if (parts.length % 256 === 0 && slice.isOver()) await slice.next();
  }
  yield `[${parts.join(',')}]`;
}

function nodeWriteFrom(entry: StoredNode | NodeId): NodeWrite {
  if (typeof entry === 'string') return entry;
  const { zeros, ...values } = entry;
  const isNode =
    typeof values.id === 'string' &&
    typeof values.name === 'string' &&
    (values.children === undefined || Array.isArray(values.children));
  if (!isNode) throw new Error('That is no stored node.');
  return Object.freeze(withoutUnfilled(createNode(values), zeros));
}

function fromStored(entry: StoredNode | NodeId | BaselineWrite): Write {
  if (!isOfBaseline(entry)) return nodeWriteFrom(entry);
  const [baseline, write] = entry;
  return write === undefined ? [baseline] : [baseline, nodeWriteFrom(write)];
}

/** `null` when the chunk is missing or damaged. */
export function decodeChunk(chunk: unknown): Write[] | null {
  try {
    return JSON.parse(chunk as string).map(fromStored);
  } catch {
    return null;
  }
}
