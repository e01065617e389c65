import { LONGEST_NAME, plainName } from './profile';
import { chunksOf, type Token } from './tokens';

const KEY_LENGTH = 4;
const SHORT_NAME = 2;

/**
 * What a name is filed under: the starts of its words, which outlast most typos and endings. A
 * short name has little else to be found by, so its word ends and initials are keys too.
 */
export function searchKeys(name: string): string[] {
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
