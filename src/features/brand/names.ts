import { findWords } from '../../evidence/find-words';
import { lettersOf } from '../../text/fold';

/** Whether a run of whole words spells the name, as "coca cola" spells Coca-Cola. */
function spells(text: string, name: string): boolean {
  const wanted = lettersOf(name);
  const words = (text.match(/[\p{L}\p{N}\p{M}]+/gu) ?? []).map(lettersOf);
  return words.some((_, start) => {
    let spelt = '';
    for (const word of words.slice(start)) {
      spelt += word;
      if (spelt.length >= wanted.length) break;
    }
    return spelt === wanted;
  });
}

/** Whether one of the texts holds the name, whatever its case, accents and punctuation. */
export function isWrittenIn(texts: readonly string[], name: string): boolean {
  if (lettersOf(name) === '') return false;
  return texts.some((text) => findWords(text, name).length > 0 || spells(text, name));
}
