import { addOne } from '../../common/records';
import { fold, narrowed } from '../../text/fold';
import { foldSigns } from '../../text/patterns';
import { singular } from '../../text/stem';

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}ー]+/gu;
const WORD = /[\p{L}\p{N}]+/gu;
const STEM_LENGTH = 5;

/** Word stems, and pairs of characters in unspaced scripts: enough to tell what a text is about. */
export function termsOf(text: string): Set<string> {
  const terms = new Set<string>();
  const spaced = narrowed(foldSigns(text)).replace(UNSPACED, (run) => {
    const lastPair = Math.max(0, run.length - 2);
    for (let index = 0; index <= lastPair; index++) terms.add(run.slice(index, index + 2));
    return ' ';
  });
  for (const [word] of fold(spaced).replace(/\p{M}/gu, '').matchAll(WORD)) {
    terms.add(/\d/.test(word) ? word : singular(word).slice(0, STEM_LENGTH));
  }
  return terms;
}

const FEWEST_TERMS = 3;

/** Whether a model's text says something, unlike "string" or "N/A". */
export function isSentence(text: string): boolean {
  return termsOf(text).size >= FEWEST_TERMS;
}

export function sharesTerm(text: string, other: string): boolean {
  const terms = termsOf(other);
  return [...termsOf(text)].some((term) => terms.has(term));
}

/** Weighs terms by how few of the texts hold them, which mutes "the" and "de" in any language. */
export class TermWeights {
  readonly #counts = new Map<string, number>();
  readonly #texts: number;

  constructor(texts: readonly ReadonlySet<string>[]) {
    this.#texts = texts.length;
    for (const terms of texts) {
      for (const term of terms) addOne(this.#counts, term);
    }
  }

  /** How much of `terms` is found in `within`, from 0 to 1. */
  share(terms: ReadonlySet<string>, within: ReadonlySet<string>): number {
    let found = 0;
    let all = 0;
    for (const term of terms) {
      const rarity = Math.log(1 + (this.#texts + 1) / (this.#counts.get(term) ?? 1));
      const weight = /^[a-z]{1,3}$/.test(term) ? rarity / 3 : rarity;
      all += weight;
      if (within.has(term)) found += weight;
    }
    return all === 0 ? 0 : found / all;
  }
}
