import { withoutAccents, withoutAccentsInPlace } from '../../text/fold';
import { foldInPlace } from './words';

type Slots = Readonly<Record<string, string>>;

/** Keeps a message that repeats "to" a hundred times from being read in every possible way. */
const MOST_SPLITS = 5;

/** Turns a comma-separated list of wordings into one choice for a phrase or a cue. */
export function anyOf(list: string): string {
  const wordings = list.split(/,\s/).map((wording) => wording.trim().replace(/\s+/g, ' '));
  return `(?:${wordings.join('|')})`;
}

/**
 * A way to word a whole message, such as `(rename|retitle) {node} to {name}`.
 * The text between the slots is a regular expression in lower case, blind to case and accents.
 */
export class Phrase {
  readonly #slots: string[];
  readonly #literals: string[];
  /** Made on first use, since most messages need few of them. */
  readonly #patterns: RegExp[] = [];

  constructor(template: string) {
    const parts = template.split(/\{([a-zA-Z]+)\}/);
    const literals = parts.filter((_, index) => index % 2 === 0);
    this.#slots = parts.filter((_, index) => index % 2 === 1);
    this.#literals = literals.map((literal, index) => {
      const start = index === 0 ? '^' : '';
      const end = index === literals.length - 1 ? '$' : '';
      return `${start}(?:${literal})${end}`;
    });
  }

  /** "move Go to market to Launch" can be read in two ways; the tree tells which is meant. */
  readings(text: string, folded: string = foldInPlace(text)): Slots[] {
    const [opening] = this.#occurrences(0, folded, 0);
    return opening ? this.#fill(0, opening.end, text, folded) : [];
  }

  #fill(slot: number, from: number, text: string, folded: string): Slots[] {
    const name = this.#slots[slot];
    if (name === undefined) return [{}];
    return this.#occurrences(slot + 1, folded, from + 1).flatMap(({ start, end }) => {
      const value = text.slice(from, start).trim();
      if (value === '') return [];
      return this.#fill(slot + 1, end, text, folded).map((rest) => ({ [name]: value, ...rest }));
    });
  }

  #occurrences(index: number, folded: string, from: number): { start: number; end: number }[] {
    this.#patterns[index] ??= new RegExp(withoutAccentsInPlace(this.#literals[index] ?? ''), 'g');
    const literal = this.#patterns[index];
    const most = index === 0 || index === this.#slots.length ? 1 : MOST_SPLITS;
    const found = [];
    for (let position = from; found.length < most; ) {
      literal.lastIndex = position;
      const match = literal.exec(folded);
      if (!match) break;
      position = match.index + Math.max(match[0].length, 1);
      found.push({ start: match.index, end: match.index + match[0].length });
    }
    return found;
  }
}

/** The first reading by any of the phrases. */
export function readAs(phrases: readonly Phrase[], text: string): Slots | undefined {
  const folded = foldInPlace(text);
  return phrases.flatMap((phrase) => phrase.readings(text, folded))[0];
}

export const phrases = (...templates: string[]): Phrase[] =>
  templates.map((template) => new Phrase(template));

// Cues are tested against `plain` text.
export const anywhere = (wording: string): RegExp =>
  new RegExp(`(?:^| )${withoutAccents(wording)}(?= |$)`);
export const atStart = (wording: string): RegExp =>
  new RegExp(`^${withoutAccents(wording)}(?= |$)`);
/** For scripts without spaces, and for stems. */
export const inside = (wording: string): RegExp => new RegExp(withoutAccents(wording));

export const NODE_NOUN = anyOf(`nodes?, items?, (sub[- ]?)?tasks?, rows?, branch(es)?, phases?,
  sections?, entry, entries, child, children, sub-?items?, bullets?`);

/** The verbs that open an edit. */
export const ORDER_VERB = anyOf(`add, insert, create, make, put, move, rename, delete, remove, drop,
  set, change, update, mark, assign, give, clear, duplicate, copy, swap, choose, push, bump, raise,
  increase, lower, reduce, link, undo, show, research, save, export`);
export const OPENS_AN_ORDER: RegExp = new RegExp(`^${ORDER_VERB} `);
