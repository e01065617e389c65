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
