import defer * as fuse from 'fuse.js';
import { escapeForRegExp } from '../common/text';
import { NOT_ASCII } from '../text/fold';
import type { Range } from './search-text';

const LETTER = /[\p{L}\p{N}]/u;
const SHORTEST_WITH_TYPO = 4;
const SHORTEST_WITH_TWO_TYPOS = 9;
/** The longest pattern that Fuse matches in one piece. */
const LONGEST_WITH_TYPO = 32;

function isLetterAt(text: string, index: number): boolean {
  const code = text.charCodeAt(index);
  if (code >= 128) return LETTER.test(text.charAt(index));
  return (code >= 97 && code <= 122) || (code >= 48 && code <= 57);
}

export const startsWord = (text: string, index: number): boolean => !isLetterAt(text, index - 1);

/** A number or a model name with one digit changed is another thing, not a typo. */
function typosAllowed(word: string): number {
  if (word.length < SHORTEST_WITH_TYPO || word.length > LONGEST_WITH_TYPO) return 0;
  if (/\P{L}/u.test(word)) return 0;
  return word.length < SHORTEST_WITH_TWO_TYPOS ? 1 : 2;
}

/** One word of a query. It and the texts that it is given are folded. */
export class Term {
  readonly word: string;
  readonly #typos: number;
  /** Fuse counts two swapped letters as two mistakes, and people as one. */
  readonly #swaps: string[] = [];
  /** One of these survives the typos, so only words that hold one are worth asking Fuse about. */
  readonly #pieces: string[] = [];
  readonly #verdicts = new Map<string, boolean>();
  /** One of the pieces, or a character that folding may turn into part of one. */
  readonly #trace: RegExp;

  constructor(word: string) {
    this.word = word;
    this.#typos = typosAllowed(word);
    if (this.#typos > 0) this.#prepareForTypos(word);
    const pieces = this.#typos > 0 ? this.#pieces : [word];
    this.#trace = new RegExp([...pieces.map(escapeForRegExp), NOT_ASCII.source].join('|'), 'i');
  }

  /** Takes text as it stands, so that most nodes are passed over without being folded. */
  mayBeIn(unfolded: string): boolean {
    return this.#trace.test(unfolded);
  }

  #prepareForTypos(word: string): void {
    for (let at = 1; at < word.length; at++) {
      this.#swaps.push(word.slice(0, at - 1) + word[at] + word[at - 1] + word.slice(at + 1));
    }
    const length = word.length / (this.#typos + 1);
    for (let piece = 0; piece <= this.#typos; piece++) {
      this.#pieces.push(word.slice(Math.round(piece * length), Math.round((piece + 1) * length)));
    }
    // A swap across the middle spoils both halves.
    if (this.#typos === 1) this.#pieces.push(this.#swaps[Math.round(length) - 1] ?? word);
  }

  /** Prefers the start of a word. */
  findExact(text: string): Range | null {
    const first = text.indexOf(this.word);
    if (first < 0) return null;
    let at = first;
    while (at >= 0 && !startsWord(text, at)) at = text.indexOf(this.word, at + 1);
    const start = at < 0 ? first : at;
    return [start, start + this.word.length];
  }

  /** The first word of the text that this one is a misspelling of. */
  findMisspelt(text: string): Range | null {
    for (const piece of this.#pieces) {
      for (let at = text.indexOf(piece); at >= 0; ) {
        let start = at;
        let end = at + piece.length;
        while (isLetterAt(text, start - 1)) start--;
        while (isLetterAt(text, end)) end++;
        if (this.#resembles(text.slice(start, end))) return [start, end];
        at = text.indexOf(piece, end);
      }
    }
    return null;
  }

  #resembles(word: string): boolean {
    if (word.length < this.word.length - this.#typos) return false;
    const verdict = this.#verdicts.get(word) ?? this.#compare(word);
    this.#verdicts.set(word, verdict);
    return verdict;
  }

  /** Only the start of a longer word counts, as if the user were still typing it. */
  #compare(word: string): boolean {
    const start = word.slice(0, this.word.length + this.#typos);
    if (this.#swaps.some((swapped) => start.startsWith(swapped))) return true;
    const threshold = (this.#typos + 0.01) / this.word.length;
    return fuse.default.match(this.word, start, { threshold, ignoreLocation: true }).isMatch;
  }
}
