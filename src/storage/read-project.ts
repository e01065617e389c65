import * as v from 'valibot';
import type { NodeId, TreeNode } from '../tree/node';
import { type Key, read, readAll, transact, under } from './database';
import { decodeChunk } from './encoding';
import { type Head, logEntrySchema, readHead, type StoredBlob } from './head';

export interface StoredNodes {
  readonly head: Head;
  /** Whether `nodes` is the whole project, or only what has changed. */
  readonly isWhole: boolean;
  readonly nodes: Map<NodeId, TreeNode>;
  readonly removed: Set<NodeId>;
  /** A chunk or a log entry could not be read. */
  isDamaged: boolean;
}

function take(found: StoredNodes, chunk: unknown): void {
  const writes = decodeChunk(chunk);
  if (!writes) found.isDamaged = true;
  for (const write of writes ?? []) {
    if (typeof write === 'string') {
      found.nodes.delete(write);
      found.removed.add(write);
    } else found.nodes.set(write.id, write);
  }
}

/** A chunk per task, with the next one on its way while this one is parsed. */
async function takeBlob(
  store: IDBObjectStore,
  projectId: string,
  blob: StoredBlob,
  found: StoredNodes,
): Promise<void> {
  const keyAt = (index: number): Key => ['chunk', projectId, blob.id, index];
  let next = read(store, keyAt(0));
  for (let index = 0; index < blob.chunks; index++) {
    const chunk = await next;
    if (index + 1 < blob.chunks) next = read(store, keyAt(index + 1));
    take(found, chunk);
  }
}

/** Reads what was stored after `known`, or everything where the log no longer reaches back. */
export function readProject(projectId: string, known: Head | null): Promise<StoredNodes | null> {
  return transact('readonly', async (store) => {
    const head = await readHead(store, projectId);
    if (!head) return null;
    const isWhole = known?.lineage !== head.lineage || known.sequence < head.snapshot.sequence;
    const found: StoredNodes = {
      head,
      isWhole,
      nodes: new Map(),
      removed: new Set(),
      isDamaged: false,
    };
    if (isWhole) await takeBlob(store, projectId, head.snapshot.blob, found);
    const from = isWhole ? head.snapshot.sequence : known.sequence;
    if (from >= head.sequence) return found;
    const range = IDBKeyRange.bound(
      ['log', projectId, from + 1],
      ['log', projectId, head.sequence],
    );
    const entries = await readAll(store, range);
    if (entries.length !== head.sequence - from) found.isDamaged = true;
    for (const { value } of entries) {
      if (v.is(logEntrySchema, value) && typeof value !== 'string') {
        await takeBlob(store, projectId, value, found);
      } else take(found, value);
    }
    return found;
  });
}

/** Every node that can still be read, for a project whose head is damaged. */
export function readRemains(projectId: string): Promise<Map<NodeId, TreeNode>> {
  return transact('readonly', async (store) => {
    const nodes = new Map<NodeId, TreeNode>();
    if ((await read(store, ['head', projectId])) === undefined) return nodes;
    const chunks = await readAll(store, under('chunk', projectId));
    const entries = await readAll(store, under('log', projectId));
    for (const write of [...chunks, ...entries].flatMap(({ value }) => decodeChunk(value) ?? [])) {
      if (typeof write === 'string') nodes.delete(write);
      else nodes.set(write.id, write);
    }
    return nodes;
  });
}
