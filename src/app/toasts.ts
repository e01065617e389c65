import { type Signal, signal } from '@preact/signals';

export interface Toast {
  readonly id: number;
  readonly text: string;
  readonly tone?: 'error';
  /** It shows only while this project is open. */
  readonly projectId?: string;
  /** It replaces an earlier one of the same kind. */
  readonly kind?: 'undo';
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

export class Toasts {
  readonly shown: Signal<readonly Toast[]> = signal([]);
  #lastId = 0;

  show(text: string, details: Omit<Toast, 'id' | 'text'> = {}): void {
    const id = ++this.#lastId;
    const isReplaced = (toast: Toast): boolean =>
      toast.text === text || (toast.kind !== undefined && toast.kind === details.kind);
    const others = this.shown.value.filter((toast) => !isReplaced(toast));
    this.shown.value = [...others, { id, text, ...details }].slice(-MOST_AT_ONCE);
    const needsTime = details.tone === 'error' || details.action !== undefined;
    setTimeout(() => this.dismiss(id), needsTime ? LONG_SHOWN_MS : SHOWN_MS);
  }

  dismiss(id: number): void {
    this.shown.value = this.shown.value.filter((toast) => toast.id !== id);
  }
}
