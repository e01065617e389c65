import { type Signal, signal } from '@preact/signals';

export interface Toast {
  readonly id: number;
  readonly text: string;
  readonly tone?: 'error';
  /** It shows only while this project is open. */
  readonly projectId?: string;
  readonly action?: {
    readonly label: string;
    readonly run: () => void;
    /** A click anywhere on the toast runs it, not only one on its button. */
    readonly anywhere?: boolean;
  };
}

const SHOWN_MS = 6000;
const LONG_SHOWN_MS = 15_000;
const MOST_AT_ONCE = 3;

export const toasts: Signal<readonly Toast[]> = signal([]);
let lastId = 0;

export function dismissToast(id: number): void {
  toasts.value = toasts.value.filter((toast) => toast.id !== id);
}

export function showToast(text: string, details: Omit<Toast, 'id' | 'text'> = {}): void {
  const id = ++lastId;
  const others = toasts.value.filter((toast) => toast.text !== text);
  toasts.value = [...others, { id, text, ...details }].slice(-MOST_AT_ONCE);
  const needsTime = details.tone === 'error' || details.action !== undefined;
  setTimeout(() => dismissToast(id), needsTime ? LONG_SHOWN_MS : SHOWN_MS);
}
