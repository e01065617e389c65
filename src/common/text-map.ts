import { quickHashOf } from './quick-hash';

/**
 * For keys that are made up for each row of a large plan. V8 keeps every text that a `Map` is asked
 * about until a full collection, whose pause then grows by 8 ms for each 100,000.
 */
export class TextMap<Value> {
  readonly #entries = new Map<number, [string, Value]>();

  get(key: string): Value | undefined {
    return this.#entries.get(this.#slotOf(key))?.[1];
  }

  set(key: string, value: Value): void {
    this.#entries.set(this.#slotOf(key), [key, value]);
  }

  /** In the order in which the keys were first set. */
  [Symbol.iterator](): Iterator<readonly [string, Value]> {
    return this.#entries.values();
  }

  /** The key's slot, or the free one that it would take. */
  #slotOf(key: string): number {
    for (let slot = quickHashOf(key); ; slot++) {
      const entry = this.#entries.get(slot);
      if (!entry || entry[0] === key) return slot;
    }
  }
}
