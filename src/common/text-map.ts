/** Drawn for each page, so that no file can be made of texts that all collide. */
const SEED = crypto.getRandomValues(new Int32Array(1))[0] as number;

/** FNV-1a, cut to what V8 holds without allocating. */
function smallHashOf(text: string): number {
  let hash = SEED;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 2;
}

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
    for (let slot = smallHashOf(key); ; slot++) {
      const entry = this.#entries.get(slot);
      if (!entry || entry[0] === key) return slot;
    }
  }
}
