import { computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';

export type Theme = 'system' | 'light' | 'dark';

const STORAGE_KEY = 'treebeard.theme';

export const theme: Signal<Theme> = signal('system');
const systemIsDark = signal(false);

/** For views that paint their own pixels, and so must read the tokens again when it changes. */
export const isDark: ReadonlySignal<boolean> = computed(() =>
  theme.value === 'system' ? systemIsDark.value : theme.value === 'dark',
);

function show(next: Theme): void {
  document.documentElement.dataset.theme = next;
  theme.value = next;
}

export function setTheme(next: Theme): void {
  show(next);
  try {
    localStorage.setItem(STORAGE_KEY, next);
  } catch {
    // With storage blocked, the choice lasts until the page closes.
  }
}

export function restoreTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  systemIsDark.value = system.matches;
  system.addEventListener('change', () => {
    systemIsDark.value = system.matches;
  });
  try {
    const stored = localStorage.getItem(STORAGE_KEY);
    if (stored === 'light' || stored === 'dark') show(stored);
  } catch {
    // With storage blocked, the system's theme applies.
  }
}
