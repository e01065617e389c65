import { chunksOf, LONG_CODE, type Token } from './tokens';
import { FILLERS, LEGAL_FORMS, TOPICS } from './vocabulary';

export interface Named {
  readonly name: string;
  readonly description?: string;
}

/** A legal form follows a name. At the start it is a word, as in "AB testing". */
const asWord = (token: Token): Token =>
  LEGAL_FORMS.has(token.text) ? { ...token, kind: 'word', weight: 0.6 } : token;

/** After a device or a model number, "SE" is an edition and not a European company. */
const DEVICE = /\d|phone|watch|pad\b/i;

/** A name or a description, ready to be compared. */
export class Passage {
  /** With stop words, in order. */
  readonly all: Token[] = [];
  /** Without stop words. */
  readonly tokens: Token[] = [];
  readonly terms = new Set<string>();
  readonly codes: string[] = [];
  /** Letters and digits alone, so that a code is found however it is punctuated. */
  readonly compact: string = '';

  constructor(text: string) {
    for (const chunk of chunksOf(text)) {
      this.compact += chunk.compact;
      if (chunk.isCode && !this.codes.includes(chunk.compact)) this.codes.push(chunk.compact);
      for (const read of chunk.tokens) {
        const isWord = this.all.length === 0 || (read.text === 'se' && DEVICE.test(text));
        const token = isWord ? asWord(read) : read;
        this.all.push(token);
        if (token.kind === 'stop') continue;
        this.tokens.push(token);
        this.terms.add(token.term);
      }
    }
  }
}

/** Text past these lengths adds time, and nothing to the verdict. */
export const LONGEST_NAME = 400;
const LONGEST_DESCRIPTION = 600;
const BARE_VALUE = /^[^\p{L}\d]*\d[^\p{L}]*$/u;

/** What the matcher knows of a thing. Most pairs part on their names, so the rest is read late. */
export class Profile {
  readonly name: Passage;
  readonly writtenName: string;
  readonly description: string;
  /** Parts of the description that are a figure and nothing else: a year, a price, a length. */
  readonly values: readonly string[];
  /** The description is a list of attributes, as from a catalogue, and not prose. */
  readonly isRecord: boolean;
  #details: Passage | undefined;

  constructor({ name, description = '' }: Named) {
    this.writtenName = name;
    this.name = new Passage(name.slice(0, LONGEST_NAME));
    this.description = description;
    const parts = description.split(';').map((part) => part.trim());
    const isList = parts.length >= 3 && !/\p{Ll}\.$/u.test(parts.at(-1) ?? '');
    this.values = parts.filter((part) => BARE_VALUE.test(part));
    this.isRecord = isList || this.values.length > 0;
  }

  get details(): Passage {
    this.#details ??= new Passage(this.description.slice(0, LONGEST_DESCRIPTION));
    return this.#details;
  }
}

export const profileOf = (named: Named): Profile => new Profile(named);

const MOST_REMEMBERED = 2000;

/** A `profileOf` that keeps its latest results, for a job that meets the same things again. */
export function rememberProfiles(): (named: Named) => Profile {
  const known = new Map<Named, Profile>();
  return (named) => {
    if (known.size >= MOST_REMEMBERED) known.clear();
    const profile = known.get(named) ?? profileOf(named);
    known.set(named, profile);
    return profile;
  };
}

/** Equal for names that differ only in case and spacing. */
export const plainName = (name: string): string => name.trim().toLowerCase().replace(/\s+/g, ' ');

/** A name such as "Pricing" or "Step 1", which means something only under its parent. */
export const isGeneric = ({ name }: Profile): boolean =>
  name.tokens.every(({ kind, term }) =>
    kind === 'word' ? TOPICS.has(term) || FILLERS.has(term) : kind !== 'code',
  );

export const hasModelCode = ({ name }: Profile): boolean =>
  name.codes.some((code) => code.length >= LONG_CODE);
