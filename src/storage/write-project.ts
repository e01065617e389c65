import { promisifyRequest } from 'idb-keyval';
import * as v from 'valibot';
import { newId, type TreeNode } from '../tree/node';
import { outgrowsVersion1 } from '../tree/version-1';
import { readAll, transact, under } from './database';
import { encodeChunks, type Write } from './encoding';
import { blobSchema, type Head, readHead, type StoredBlob, samePosition, versioned } from './head';

export type Summary = Pick<Head, 'name' | 'size' | 'rootId'>;

/** The chunks that are stored already, and the last one, which goes in with the head. */
interface Staged {
  readonly blob: StoredBlob;
  readonly last: string;
}

/**
 * Stores all but the last chunk ahead, a transaction each, then lets `finish` make them count.
 * A kill before that leaves only chunks that nothing names, which housekeeping removes.
 */
async function writeStaged(
  projectId: string,
  writes: readonly Write[],
  finish: (store: IDBObjectStore, staged: Staged) => Promise<Head | null>,
): Promise<Head | null> {
  const id = `${Date.now()}-${newId()}`;
  let chunks = 0;
  let head: Head | null = null;
  try {
    let last = '';
    for await (const chunk of encodeChunks(writes)) {
      if (chunks > 0) {
        await transact('readwrite', (store) =>
          store.put(last, ['chunk', projectId, id, chunks - 1]),
        );
      }
      last = chunk;
      chunks++;
    }
    head = await transact('readwrite', (store) => finish(store, { blob: { id, chunks }, last }));
    return head;
  } finally {
    if (!head && chunks > 1) {
      const range = under('chunk', projectId, id);
      await transact('readwrite', (store) => store.delete(range)).catch(() => {});
    }
  }
}

async function completeBlob(
  store: IDBObjectStore,
  projectId: string,
  { blob, last }: Staged,
): Promise<void> {
  store.put(last, ['chunk', projectId, blob.id, blob.chunks - 1]);
  const stored = await promisifyRequest(store.count(under('chunk', projectId, blob.id)));
  if (stored !== blob.chunks) throw new Error('Part of the write was removed meanwhile.');
}

function putHead(store: IDBObjectStore, projectId: string, parts: Omit<Head, 'version'>): Head {
  const head = versioned(parts);
  store.put(head, ['head', projectId]);
  return head;
}

function versionMark(writes: readonly Write[]): Pick<Head, 'outgrewVersion1'> {
  const outgrows = writes.some((write) => typeof write !== 'string' && outgrowsVersion1(write));
  return outgrows ? { outgrewVersion1: true } : {};
}

/** `null` when another tab has stored the project first. */
export function writeWhole(
  projectId: string,
  nodes: readonly TreeNode[],
  summary: Summary,
): Promise<Head | null> {
  return writeStaged(projectId, nodes, async (store, staged) => {
    if (await readHead(store, projectId)) return null;
    store.delete(under('log', projectId));
    await completeBlob(store, projectId, staged);
    return putHead(store, projectId, {
      ...summary,
      ...versionMark(nodes),
      updatedAt: Date.now(),
      lineage: newId(),
      sequence: 0,
      snapshot: { blob: staged.blob, sequence: 0 },
      logged: 0,
    });
  });
}

/** `null` when the log has moved past `known`. An edit brings a deleted project back. */
export function appendToLog(
  projectId: string,
  known: Head,
  writes: readonly Write[],
  summary: Summary,
): Promise<Head | null> {
  return writeStaged(projectId, writes, async (store, staged) => {
    const head = await readHead(store, projectId);
    if (!head || !samePosition(head, known)) return null;
    const sequence = head.sequence + 1;
    const isLarge = staged.blob.chunks > 1;
    if (isLarge) await completeBlob(store, projectId, staged);
    store.put(isLarge ? staged.blob : staged.last, ['log', projectId, sequence]);
    const { deletedAt: _deletedAt, reprievedAt: _reprievedAt, ...kept } = head;
    const logged = head.logged + writes.length;
    return putHead(store, projectId, {
      ...kept,
      ...summary,
      ...versionMark(writes),
      updatedAt: Date.now(),
      sequence,
      logged,
    });
  });
}

/** Replaces the snapshot and the log up to `at` with `nodes`, the project as it was there. */
export function writeSnapshot(
  projectId: string,
  at: Head,
  nodes: readonly TreeNode[],
): Promise<Head | null> {
  return writeStaged(projectId, nodes, async (store, staged) => {
    const head = await readHead(store, projectId);
    if (head?.lineage !== at.lineage || head.snapshot.sequence >= at.sequence) return null;
    await completeBlob(store, projectId, staged);
    const covered = IDBKeyRange.bound(['log', projectId, 0], ['log', projectId, at.sequence]);
    const entries = (await readAll(store, covered)).map(({ value }) => value);
    for (const blob of [head.snapshot.blob, ...entries]) {
      if (v.is(blobSchema, blob)) store.delete(under('chunk', projectId, blob.id));
    }
    store.delete(covered);
    return putHead(store, projectId, {
      ...head,
      snapshot: { blob: staged.blob, sequence: at.sequence },
      logged: Math.max(0, head.logged - at.logged),
    });
  });
}
