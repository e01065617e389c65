import { withoutAccents, withoutAccentsInPlace } from '../../text/fold';

/** Sentence punctuation of every script. Hyphens, "+" and "#" belong to words. */
const PUNCTUATION = /[.,;:!?¿¡"“”„«»()[\]{}…。、，：；！？「」『』（）؟،।]/g;
const NOT_A_WORD = /[^\p{L}\p{M}\p{N}+#]+/u;

const typed = (text: string): string =>
  text.toLowerCase().replace(/[’‘`]/g, "'").replace(/\s/g, ' ');

/** Lower case without accents. The length stays, so a position holds in the original too. */
export const foldInPlace = (text: string): string => typed(withoutAccentsInPlace(text));

/** Folded, with one space in place of any punctuation. */
export function plain(text: string): string {
  return typed(withoutAccents(text)).replace(PUNCTUATION, ' ').replace(/ +/g, ' ').trim();
}

export function wordsOf(text: string): string[] {
  return typed(withoutAccents(text)).split(NOT_A_WORD).filter(Boolean);
}

export function unquote(text: string): string {
  const quoted = /^["'“‘„«「『]\s*([^"“”«»「」『』]+?)\s*["'”’“»」』]$/.exec(text.trim());
  return quoted?.[1] ?? text.trim();
}
