import 'fake-indexeddb/auto';
import { afterEach, beforeEach, vi } from 'vitest';
import { type Key, transact } from '../../src/storage/database';

/** Gives each test of a file an empty IndexedDB and localStorage. */
export function useFakeStore() {
  beforeEach(async () => {
    localStorage.clear();
    globalThis.sessionStorage?.clear();
    await transact('readwrite', (store) => store.clear());
  });
  afterEach(() => {
    vi.restoreAllMocks();
  });
}

export const putRaw = (key: Key, value: unknown) =>
  transact('readwrite', (store) => store.put(value, key));

/** Lets `allowed` more values in, then refuses as a full store does. Returns the way to stop. */
export function fillStore(allowed = 0) {
  const { put } = IDBObjectStore.prototype;
  let left = allowed;
  const spy = vi.spyOn(IDBObjectStore.prototype, 'put');
  spy.mockImplementation(function (this: IDBObjectStore, value, key) {
    if (left-- <= 0) throw new DOMException('No room.', 'QuotaExceededError');
    return put.call(this, value, key);
  });
  return () => spy.mockRestore();
}
