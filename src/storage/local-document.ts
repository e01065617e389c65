import { type Signal, signal } from '@preact/signals';
import * as v from 'valibot';
import { isRecord } from '../common/records';
import { readLocal, storageKey, writeLocal } from './local';
import { FORMAT_VERSION } from './version';

export type Entries = Readonly<Record<string, unknown>>;

const documentSchema = v.looseObject({ version: v.number() });

/** A small versioned object in localStorage. It follows other tabs, and works without a store. */
export class LocalDocument {
  readonly entries: Signal<Entries> = signal({});
  /** Why changes last only until the page closes. */
  readonly problem: Signal<'newer' | 'unavailable' | null> = signal(null);
  readonly #name: string;

  constructor(name: string) {
    this.#name = name;
    this.#read();
    globalThis.addEventListener?.('storage', ({ key }) => {
      if (key === null || key === storageKey(name)) this.#read();
    });
  }

  /** Starts from what is stored now, so that another tab's change is not written over. */
  change(edit: (entries: Entries) => Entries): void {
    this.#read();
    const entries = edit(this.entries.peek());
    if (this.problem.peek() !== 'newer') {
      const stored = writeLocal(this.#name, { version: FORMAT_VERSION, entries });
      this.problem.value = stored ? null : 'unavailable';
    }
    this.entries.value = entries;
  }

  #read(): void {
    if (this.problem.peek()) return;
    const stored = readLocal(this.#name);
    const document = v.is(documentSchema, stored) ? stored : null;
    if (document && document.version > FORMAT_VERSION) {
      this.problem.value = 'newer';
      return;
    }
    this.entries.value = isRecord(document?.entries) ? document.entries : {};
  }
}
