import { escapeForRegExp } from '../common/text';

const DIGIT_ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];
const FULL_WIDTH_SHIFT = 0xfee0;
const NON_ASCII = /[^\0-\x7f]/g;
const THIN_SPACE = '\u00a0';

const LOOK_ALIKES = new Map([
  ...[...'\u2007\u2009\u200a\u202f'].map((space) => [space, THIN_SPACE] as const),
  ...[...'\u3000\u2002\u2003\u200e\u200f\u061c'].map((space) => [space, ' '] as const),
  ...Object.entries({ '’': "'", ʼ: "'", '٬': "'", '٫': '.', '−': '-', '‑': '-', '٪': '%' }),
  ...Object.entries({ '￥': '¥', '￡': '£', '￦': '₩', İ: 'I' }),
]);

function foldCharacter(character: string): string {
  const code = character.charCodeAt(0);
  if (code > 0xff00 && code < 0xff5f) return String.fromCharCode(code - FULL_WIDTH_SHIFT);
  const zero = DIGIT_ZEROS.find((first) => code >= first && code <= first + 9);
  return zero ? String(code - zero) : (LOOK_ALIKES.get(character) ?? character);
}

/** Gives digits, spaces and signs of any script one form. Offsets into the text stay true. */
export function foldSigns(text: string): string {
  return text.replace(NON_ASCII, foldCharacter);
}

/** Runs a sticky pattern at one offset. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** Letters of the scripts that put spaces between words, for use inside a character class. */
export const LETTER = 'a-zA-ZÀ-ÖØ-öø-ɏḀ-ỿͰ-ԯء-يٮ-ۓ';
const IS_LETTER = new RegExp(`[${LETTER}]`);

export function isLetter(character: string | undefined): boolean {
  return character !== undefined && IS_LETTER.test(character);
}

/** Splits a list written with spaces; an underscore stands for a space inside an entry. */
export function words(list: string): string[] {
  return list
    .trim()
    .split(/\s+/)
    .map((word) => word.replaceAll('_', ' '));
}

/** Turns `[meaning, 'its words']` rows into a look-up by word. */
export function lexicon<T>(rows: readonly (readonly [T, string])[]): Map<string, T> {
  return new Map(rows.flatMap(([meaning, list]) => words(list).map((word) => [word, meaning])));
}

/** A pattern for any of the entries, longest first, that never starts or ends inside a word. */
export function anyOf(entries: Iterable<string>): string {
  const sorted = [...entries].sort((a, b) => b.length - a.length);
  const group = (list: string[]): string => list.map(escapeForRegExp).join('|') || '(?!)';
  const spaced = group(sorted.filter((entry) => isLetter(entry[0])));
  const unspaced = group(sorted.filter((entry) => !isLetter(entry[0])));
  return `(?:(?<![${LETTER}])(?:${spaced})(?![${LETTER}])|${unspaced})`;
}
