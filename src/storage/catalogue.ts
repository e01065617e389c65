import { promisifyRequest } from 'idb-keyval';
import * as v from 'valibot';
import { type Key, read, readAll, SECTIONS, transact, under } from './database';
import { blobSchema, headSchema, isNewerHead } from './head';

export interface ProjectSummary {
  readonly id: string;
  readonly name: string;
  /** Nodes, the root included. */
  readonly size: number;
  /** Epoch milliseconds. */
  readonly updatedAt: number;
  readonly problem?: 'newer' | 'damaged';
}

/** How long a deletion can be undone. */
export const UNDO_DELETE_MS = 10 * 60_000;
/** No write takes this long, so chunks this old that nothing names are left from a killed one. */
const ABANDONED_MS = 60 * 60_000;

const listingSchema = v.object({
  name: v.fallback(v.string(), 'Unreadable project'),
  size: v.fallback(v.number(), 0),
  updatedAt: v.fallback(v.number(), 0),
  deletedAt: v.fallback(v.optional(v.number()), undefined),
});

const asObject = (value: unknown): object => (typeof value === 'object' && value) || {};
const listingOf = (head: unknown): v.InferOutput<typeof listingSchema> =>
  v.parse(listingSchema, { ...asObject(head) });

function problemOf(head: unknown): ProjectSummary['problem'] {
  if (isNewerHead(head)) return 'newer';
  return v.is(headSchema, head) ? undefined : 'damaged';
}

/** The most recently changed first. */
export async function listProjects(): Promise<ProjectSummary[]> {
  const heads = await transact('readonly', (store) => readAll(store, under('head')));
  return heads
    .flatMap(({ key, value }) => {
      const { deletedAt, ...listing } = listingOf(value);
      return deletedAt ? [] : [{ id: String(key[1]), ...listing, problem: problemOf(value) }];
    })
    .sort((a, b) => b.updatedAt - a.updatedAt);
}

/** Hides or shows a project. It is erased by `tidyUp` once the time to undo has passed. */
export function setDeleted(projectId: string, isDeleted: boolean): Promise<boolean> {
  return transact('readwrite', async (store) => {
    const head = await read(store, ['head', projectId]);
    if (head === undefined || isNewerHead(head)) return false;
    const deletedAt = isDeleted ? Date.now() : undefined;
    store.put({ ...asObject(head), deletedAt }, ['head', projectId]);
    return true;
  });
}

function erase(store: IDBObjectStore, projectId: string): void {
  for (const section of SECTIONS) store.delete(under(section, projectId));
}

/** At once and for good, for when the store is full. */
export function eraseProject(projectId: string): Promise<void> {
  return transact('readwrite', async (store) => {
    if (!isNewerHead(await read(store, ['head', projectId]))) erase(store, projectId);
  });
}

/** `null` where we cannot tell, and must leave every chunk alone. */
async function blobsInUse(store: IDBObjectStore, projectId: string): Promise<Set<string> | null> {
  const head = await read(store, ['head', projectId]);
  if (head === undefined) return new Set();
  if (!v.is(headSchema, head)) return null;
  const entries = (await readAll(store, under('log', projectId))).map(({ value }) => value);
  const blobs = [head.snapshot.blob, ...entries].filter((entry) => v.is(blobSchema, entry));
  return new Set(blobs.map((blob) => blob.id));
}

async function removeAbandonedChunks(store: IDBObjectStore, now: number): Promise<void> {
  const keys = (await promisifyRequest(store.getAllKeys(under('chunk')))) as Key[];
  const old = keys.filter((key) => now - Number.parseInt(String(key[2]), 10) > ABANDONED_MS);
  for (const projectId of new Set(old.map((key) => String(key[1])))) {
    const inUse = await blobsInUse(store, projectId);
    for (const key of old) {
      if (inUse && key[1] === projectId && !inUse.has(String(key[2]))) store.delete(key);
    }
  }
}

/** Frees the space of deleted projects and of writes that were killed. */
export function tidyUp(now: number = Date.now()): Promise<void> {
  return transact('readwrite', async (store) => {
    for (const { key, value } of await readAll(store, under('head'))) {
      const { deletedAt } = listingOf(value);
      const isDue = deletedAt !== undefined && now - deletedAt >= UNDO_DELETE_MS;
      if (isDue && !isNewerHead(value)) erase(store, String(key[1]));
    }
    await removeAbandonedChunks(store, now);
  });
}
