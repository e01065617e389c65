/** Every local HTML file shares one localStorage, so our names carry a prefix. */
export const storageKey = (name: string): string => `treebeard:${name}`;

/** `undefined` when the value is absent or damaged, or the browser denies access. */
export function readLocal(name: string): unknown {
  try {
    const text = localStorage.getItem(storageKey(name));
    // An error thrown during start-up makes the browser parse the whole script again.
    return text === null ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** `undefined` removes the value. Returns whether the browser took it. */
export function writeLocal(name: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(storageKey(name));
    else localStorage.setItem(storageKey(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function localNames(prefix: string): string[] {
  try {
    const keys = Array.from({ length: localStorage.length }, (_, index) => localStorage.key(index));
    return keys.flatMap((key) =>
      key?.startsWith(storageKey(prefix)) ? [key.slice(storageKey('').length)] : [],
    );
  } catch {
    return [];
  }
}

/** What this tab has kept across a reload, or ''. */
export function readForTab(name: string): string {
  try {
    return sessionStorage.getItem(storageKey(name)) ?? '';
  } catch {
    return '';
  }
}

export function writeForTab(name: string, text: string): void {
  try {
    // Where the text does not fit, an older one must not come back in its place.
    sessionStorage.removeItem(storageKey(name));
    if (text) sessionStorage.setItem(storageKey(name), text);
  } catch {
    // It lasts until the page closes.
  }
}
