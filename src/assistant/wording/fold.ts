const ACCENTED = /[\u00c0-\u024f\u1e00-\u1effёЁأإآ]/g;
/** Sentence punctuation of every script. Hyphens, "+" and "#" belong to words. */
const PUNCTUATION = /[.,;:!?¿¡"“”„«»()[\]{}…。、，：；！？「」『』（）؟،।]/g;
const NOT_A_WORD = /[^\p{L}\p{M}\p{N}+#]+/u;

export const withoutAccents = (text: string): string =>
  text.replace(ACCENTED, (letter) => letter.normalize('NFD').charAt(0));

/** Lower case without accents. The length stays, so a position holds in the original too. */
export function fold(text: string): string {
  return withoutAccents(text).toLowerCase().replace(/[’‘`]/g, "'").replace(/\s/g, ' ');
}

/** Folded, with one space in place of any punctuation. */
export function plain(text: string): string {
  return fold(text).replace(PUNCTUATION, ' ').replace(/ +/g, ' ').trim();
}

export function wordsOf(text: string): string[] {
  return fold(text).split(NOT_A_WORD).filter(Boolean);
}

/** Good enough to compare two English words, though not to show one. */
export function singular(word: string): string {
  if (word.length <= 3) return word;
  return word.replace(/ies$/, 'y').replace(/(ch|sh|ss|x)es$|([^s])s$/, '$1$2');
}

export function unquote(text: string): string {
  const quoted = /^["'“‘„«「『]\s*([^"“”«»「」『』]+?)\s*["'”’“»」』]$/.exec(text.trim());
  return quoted?.[1] ?? text.trim();
}
