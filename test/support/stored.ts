import type { Page } from 'playwright-core';

export type Records = { key: unknown[]; value: unknown }[];

/** Writes straight into the page's IndexedDB. Reload the page to have it read them. */
export function putRecords(page: Page, records: Records) {
  return page.evaluate(async (records) => {
    const opening = indexedDB.open('treebeard');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const transaction = opening.result.transaction('data', 'readwrite');
    for (const { key, value } of records) transaction.objectStore('data').put(value, key);
    await new Promise((resolve) => transaction.addEventListener('complete', resolve));
  }, records);
}

/** Every chat message and run in the page's IndexedDB, as text. */
export function storedRecords(page: Page) {
  return page.evaluate(async () => {
    await window.treebeard.saved();
    const opening = indexedDB.open('treebeard');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const store = opening.result.transaction('data').objectStore('data');
    const reading = store.getAll(IDBKeyRange.bound(['record'], ['record', []]));
    await new Promise((resolve) => reading.addEventListener('success', resolve));
    return reading.result.map(({ json }) => json).join('\n');
  });
}
