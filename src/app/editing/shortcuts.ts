export const ON_APPLE = /Mac|iPhone|iPad/.test(globalThis.navigator?.platform ?? '');

const KEY_CAPS: Readonly<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
  ...(ON_APPLE ? { Mod: '⌘', Alt: '⌥', Shift: '⇧' } : { Mod: 'Ctrl' }),
};

const SIGN_CODES: Readonly<Record<string, string>> = { '.': 'Period', ',': 'Comma' };

/** The key caps of a shortcut such as "Mod+Shift+Z". */
export function shortcutKeys(shortcut: string): string[] {
  return shortcut.split('+').map((key) => KEY_CAPS[key] ?? key);
}

export function formatShortcut(shortcut: string): string {
  return shortcutKeys(shortcut).join(ON_APPLE ? '' : '+');
}

/** Option on a Mac, and layouts without Latin letters, put another character in `key`. */
function isKey(event: KeyboardEvent, key: string): boolean {
  const pressed = event.key === ' ' ? 'Space' : event.key;
  if (pressed.toLowerCase() === key.toLowerCase()) return true;
  const isLatin = /^[ -~]+$/.test(pressed) && pressed !== 'Dead';
  const codes = [`Key${key}`, `Digit${key}`, SIGN_CODES[key]];
  return !isLatin && codes.includes(event.code);
}

export function matchesShortcut(event: KeyboardEvent, shortcut: string): boolean {
  const modifiers = shortcut.split('+');
  const key = modifiers.pop() ?? '';
  // Whether a sign such as "?" needs Shift depends on the layout.
  const isSign = /^\W$/.test(key);
  return (
    isKey(event, key) &&
    (event.ctrlKey || event.metaKey) === modifiers.includes('Mod') &&
    event.altKey === modifiers.includes('Alt') &&
    (isSign || event.shiftKey === modifiers.includes('Shift'))
  );
}
