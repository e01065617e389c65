import { readLocal, storageKey, writeLocal } from './local';

const NAME = 'last-project';

function readForThisTab(): string | null {
  try {
    return sessionStorage.getItem(storageKey(NAME));
  } catch {
    return null;
  }
}

/** A reloaded tab returns to its own project, and a new tab to the last one used in any. */
export function lastProjectId(): string | null {
  const id = readForThisTab() ?? readLocal(NAME);
  return typeof id === 'string' ? id : null;
}

export function setLastProjectId(id: string): void {
  writeLocal(NAME, id);
  try {
    sessionStorage.setItem(storageKey(NAME), id);
  } catch {
    // The most recently changed project opens instead.
  }
}
