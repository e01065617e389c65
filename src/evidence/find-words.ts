import { escapeForRegExp } from '../common/text';
import { foldSigns, isLetter } from '../text/patterns';
import type { Range } from './markdown';

const isDigit = (character = ''): boolean => /\d/.test(character);

/** Gives one form to what a model varies when it copies. Offsets stay true. */
function folded(text: string): string {
  return foldSigns(text)
    .replace(/[‐–—]/g, '-')
    .replace(/[“”„«»]/g, '"')
    .replaceAll('‘', "'")
    .replaceAll('‹', '<');
}

/** "8 weeks" does not stand in "18 weeks", nor "$36" in "$36,480". */
function splitsToken(text: string, at: number): boolean {
  const [before, after] = [text[at - 1], text[at]];
  if (isLetter(before) && isLetter(after)) return true;
  if (isDigit(before) && isDigit(after)) return true;
  if (/^[.,]00(?!\d)/.test(text.slice(at, at + 4))) return false;
  return /\d[.,]\d/.test(text.slice(Math.max(0, at - 2), at + 2));
}

/** Each place where some words stand in a text, whatever their case, spacing and dashes. */
export function findWords(text: string, words: string): Range[] {
  const wanted = folded(words).trim();
  if (wanted === '' || wanted.length > text.length * 2) return [];
  const within = folded(text);
  const pattern = wanted.split(/\s+/).map(escapeForRegExp).join('\\s+');
  return [...within.matchAll(new RegExp(pattern, 'gi'))]
    .map(({ 0: match, index }) => ({ start: index, end: index + match.length }))
    .filter(({ start, end }) => !splitsToken(within, start) && !splitsToken(within, end));
}
