import { NOT_ASCII, narrowed, withoutAccents } from '../../text/fold';
import { singular } from '../../text/stem';
import {
  CONTRASTS,
  FILLERS,
  LEGAL_FORMS,
  LEGAL_FORMS_CASED,
  LEGAL_FORMS_UNSPACED,
  NUMBER_WORDS,
  SILENT_WORDS,
  termOf,
} from './vocabulary';

export interface Token {
  /** A code mixes letters and digits, or is a long number. A label is a single letter. */
  readonly kind: 'word' | 'number' | 'label' | 'code' | 'stop';
  /** In lower case, without accents or a plural ending. */
  readonly text: string;
  /** What equal tokens share: the root of a word, or the digits of a number. */
  readonly term: string;
  /** How much it tells. With no corpus to count in, length stands in for rarity. */
  readonly weight: number;
  readonly capitalised: boolean;
}

/** A stretch of text between spaces, such as "KD-R320". */
export interface Chunk {
  readonly tokens: readonly Token[];
  /** Its letters and digits alone. */
  readonly compact: string;
  /** Whether it could be a model or part number. */
  readonly isCode: boolean;
}

const UNSPACED_SCRIPTS = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer'];
const UNSPACED = `[ー${UNSPACED_SCRIPTS.map((script) => `\\p{sc=${script}}`).join('')}]`;
const NUMBER = String.raw`\d+(?:\.\d+)*(?:(?:st|nd|rd|th)\b)?`;
const WORD = String.raw`(?:(?!${UNSPACED})[\p{L}\p{M}])+(?:\+{1,2}(?!\w)|(?<=\b\w)#)?`;
const ATOMS = new RegExp(`${NUMBER}|${UNSPACED}+|${WORD}`, 'giu');
const STARTS_UNSPACED = new RegExp(`^${UNSPACED}`, 'u');
const CHUNKS = /[^\s,;:()[\]|、。]+/g;
/** "500gb", "5-port", "10x12" and "FY2027" measure or date a thing; they do not identify it. */
const MEASURE =
  /^(\d{1,3}[a-z]{2,}|\d+(x\d+)+[a-z]*|\d+[kmg]?(w|v|b|hz|p|ah|wh|va)|[a-z]{0,2}20\d\d)$/;
const SHORTEST_CODE = 3;
/** Shorter codes are compared by their parts, so that "CS3" meets "CS 3". */
export const LONG_CODE = 5;

function numberToken(text: string): Token {
  const term = text.replace(/^0+(?=\d)|\.0+$/g, '');
  return { kind: 'number', text, term, weight: 0.8, capitalised: false };
}

function wordToken(written: string): Token {
  const text = written.toLowerCase();
  const capitalised = written !== text;
  const number = NUMBER_WORDS.get(text);
  if (text.length === 1) {
    return { kind: 'label', text, term: number ?? text, weight: 0.2, capitalised };
  }
  if (number) return { ...numberToken(number), text };
  if (SILENT_WORDS.has(text) || LEGAL_FORMS.has(text) || LEGAL_FORMS_CASED.has(written)) {
    return { kind: 'stop', text, term: text, weight: 0, capitalised };
  }
  const term = termOf(text);
  const weight = FILLERS.has(term) ? 0.3 : Math.min(1, 0.4 + text.length / 10);
  return { kind: 'word', text: singular(text), term, weight, capitalised };
}

/** A script without spaces is read by the character, and particles are passed over. */
function unspacedTokens(run: string): Token[] {
  const parts = run.replace(/[のをと的]/g, ' ').match(/[\p{sc=Katakana}ー]+|\S/gu) ?? [];
  return parts.map((part): Token => {
    const number = NUMBER_WORDS.get(part);
    if (number) return numberToken(number);
    const text = part.length > 1 ? part.replaceAll('ー', '') : part;
    const weight = part.length > 1 || CONTRASTS.has(part) ? 1 : 0.5;
    return { kind: 'word', text, term: text, weight, capitalised: false };
  });
}

function atomTokens(atom: string): Token[] {
  if (/^\d/.test(atom)) return [numberToken(atom.replace(/\D+$/, ''))];
  return STARTS_UNSPACED.test(atom) ? unspacedTokens(atom) : [wordToken(atom)];
}

function readChunk(written: string): Chunk {
  const atoms = written.match(ATOMS) ?? [];
  const compact = atoms.join('').toLowerCase().replaceAll('.', '');
  const parts = atoms.flatMap(atomTokens);
  const mixes = /[a-z]/.test(compact) && /\d/.test(compact) && /^\w+$/.test(compact);
  const isCode = mixes
    ? compact.length >= SHORTEST_CODE && !MEASURE.test(compact) && !/\d\.\d/.test(written)
    : /^\d{5,}$/.test(compact) && !written.includes('.');
  if (!isCode || compact.length < LONG_CODE) return { tokens: parts, compact, isCode };
  const code: Token = { kind: 'code', text: compact, term: compact, weight: 1, capitalised: true };
  return { tokens: [code], compact, isCode };
}

const MOST_REMEMBERED = 20_000;
const remembered = new Map<string, Chunk>();

function chunkOf(written: string): Chunk {
  const known = remembered.get(written);
  if (known) return known;
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  const chunk = readChunk(written);
  remembered.set(written, chunk);
  return chunk;
}

const POSSESSIVE = /['’](?=s\b)/gi;
const CLOSING_PLUS = /(?<=\d)\+(?!\S)/g;
const THOUSANDS = /(?<=\d),(?=\d{3}\b)/g;
/** "S.A.", "R&D", "A/S". */
const INITIALS = /\b(?:[a-z][.&/])+[a-z]\b/gi;
const BESIDE_UNSPACED = new RegExp(`${UNSPACED}+`, 'gu');

const ONLY_PLAIN_WORDS = /^[\w -]*$/;

function tidy(text: string): string {
  if (ONLY_PLAIN_WORDS.test(text)) return text;
  const plain = withoutAccents(narrowed(text))
    .replace(POSSESSIVE, '')
    .replace(THOUSANDS, '')
    .replace(CLOSING_PLUS, ' plus')
    .replace(INITIALS, (initials) => initials.replace(/\W/g, ''));
  if (!NOT_ASCII.test(plain)) return plain;
  return plain.replace(LEGAL_FORMS_UNSPACED, ' ').replace(BESIDE_UNSPACED, ' $& ');
}

export const chunksOf = (text: string): Chunk[] => (tidy(text).match(CHUNKS) ?? []).map(chunkOf);
