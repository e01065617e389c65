import { LONGEST_NAME, plainName } from './profile';
import { chunksOf, type Token } from './tokens';

const KEY_LENGTH = 4;
const SHORT_NAME = 2;

/**
 * What a name is filed under: the starts of its words, which outlast most typos and endings. A
 * short name has little else to be found by, so its word ends and initials are keys too.
 */
function searchKeys(name: string): string[] {
  const tokens: Token[] = [];
  for (const chunk of chunksOf(name.slice(0, LONGEST_NAME))) {
    for (const token of chunk.tokens) if (token.kind !== 'stop') tokens.push(token);
  }
  const keys: string[] = [];
  const add = (key: string): void => {
    if (!keys.includes(key)) keys.push(key);
  };
  for (const { kind, term } of tokens) {
    add(kind === 'word' ? term.slice(0, KEY_LENGTH) : term);
    if (kind === 'code') term.match(/\d+/g)?.forEach(add);
    if (kind === 'word' && tokens.length <= SHORT_NAME) add(term.slice(-KEY_LENGTH));
  }
  if (tokens.length > 1 && tokens.length <= KEY_LENGTH) {
    add(tokens.map(({ text }) => text[0]).join(''));
  }
  return keys.length > 0 ? keys : [plainName(name)];
}

/** How many names may be read for each key, summed over all the look-ups of one job. */
const READING_BUDGET = 20_000_000;
const LEAST_READ = 200;
/** Candidates that share less than this part of the best one's weight are not worth comparing. */
const SHARE_OF_BEST = 0.7;

/** The more look-ups a job has, the fewer candidates each of them gets. */
function candidatesFor(lookUps: number): number {
  if (lookUps <= 200) return 6;
  return lookUps <= 20_000 ? 2 : 1;
}

/** Apart from the loop that calls it, where a closure would cost an allocation on every turn. */
function insertByScore<Scored extends { score: number }>(best: Scored[], scored: Scored): void {
  const place = best.findIndex((other) => other.score < scored.score);
  best.splice(place < 0 ? best.length : place, 0, scored);
}

/** Narrows many names down to the few that are worth comparing with one. */
export class NameIndex<T> {
  readonly #slotsByKey = new Map<string, number[]>();
  readonly #slotOf = new Map<T, number>();
  /** `undefined` once removed. */
  readonly #entries: (T | undefined)[] = [];
  readonly #lengths: number[] = [];
  /** Working space for a look-up, kept so that thousands of them make no garbage. */
  #scores = new Float32Array(0);
  #scored = new Int32Array(0);

  /** Replaces the entry's earlier name, if it had one. */
  set(entry: T, name: string): void {
    this.delete(entry);
    const slot = this.#entries.push(entry) - 1;
    const keys = searchKeys(name);
    this.#slotOf.set(entry, slot);
    this.#lengths.push(Math.sqrt(keys.length));
    for (const key of keys) {
      const slots = this.#slotsByKey.get(key);
      if (slots) slots.push(slot);
      else this.#slotsByKey.set(key, [slot]);
    }
  }

  delete(entry: T): void {
    const slot = this.#slotOf.get(entry);
    if (slot === undefined) return;
    this.#entries[slot] = undefined;
    this.#slotOf.delete(entry);
  }

  /**
   * The entries that share the most and the rarest keys with the name, best first. `lookUps` is the
   * size of the whole job; in a huge one, only the latest names of a common key are read.
   */
  near(name: string, lookUps: number, accepts?: (entry: T) => boolean): T[] {
    const limit = candidatesFor(lookUps);
    const best: { entry: T; score: number }[] = [];
    const mostPerKey = Math.max(LEAST_READ, Math.floor(READING_BUDGET / lookUps));
    let floor = 0;
    const count = this.#score(searchKeys(name), mostPerKey);
    const [scores, scored, lengths] = [this.#scores, this.#scored, this.#lengths];
    for (let at = 0; at < count; at++) {
      const slot = scored[at] as number;
      const score = (scores[slot] as number) / (lengths[slot] as number);
      scores[slot] = 0;
      if (score <= floor) continue;
      const entry = this.#entries[slot];
      if (entry === undefined || accepts?.(entry) === false) continue;
      insertByScore(best, { entry, score });
      if (best.length > limit) best.pop();
      floor = Math.max(best[limit - 1]?.score ?? 0, (best[0]?.score ?? 0) * SHARE_OF_BEST);
    }
    const least = (best[0]?.score ?? 0) * SHARE_OF_BEST;
    return best.filter(({ score }) => score >= least).map(({ entry }) => entry);
  }

  /** Adds each key's rarity to the scores of its slots, and returns how many it scored. */
  #score(keys: readonly string[], mostPerKey: number): number {
    const size = this.#entries.length;
    if (this.#scores.length < size) {
      this.#scores = new Float32Array(size * 2);
      this.#scored = new Int32Array(size * 2);
    }
    const [scores, scored] = [this.#scores, this.#scored];
    let count = 0;
    for (const key of keys) {
      const slots = this.#slotsByKey.get(key) ?? [];
      const rarity = Math.log(1 + size / slots.length);
      for (let at = Math.max(0, slots.length - mostPerKey); at < slots.length; at++) {
        const slot = slots[at] as number;
        if (scores[slot] === 0) scored[count++] = slot;
        scores[slot] = (scores[slot] as number) + rarity;
      }
    }
    return count;
  }
}
