import { words } from './text';

const SCRIPTS = Object.entries({
  cjk: /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{2}/gu,
  ko: /\p{sc=Hangul}{2}/gu,
  ar: /\p{sc=Arabic}{2,}/gu,
  he: /\p{sc=Hebrew}{2,}/gu,
  ru: /\p{sc=Cyrillic}{2,}/gu,
  el: /\p{sc=Greek}{2,}/gu,
  hi: /\p{sc=Devanagari}{2,}/gu,
  th: /\p{sc=Thai}{4}/gu,
});

const COMMON_WORDS = Object.entries({
  en: 'the and is are was of for with to from it its has at by that a an in on per',
  de: 'der die das und ist sind für mit von ein eine einen nicht pro im bei auf zu den dem wird',
  es: 'el la los las y es son de del para con por un una al en que se su',
  fr: 'le la les et est sont de des du pour avec par un une au en que dans à',
  pt: 'o os e é são de do da para com por um uma em que não ao',
  it: 'il la gli e è sono di del della per con un una che non al',
  nl: 'de het en is zijn van voor met een niet per op bij',
}).map(([language, list]) => [language, new Set(words(list))] as const);

const FEWEST_SIGNS = 2;

/** How many words of a text speak for each language. */
export function languageSigns(text: string): Map<string, number> {
  const written = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  return new Map([
    ...SCRIPTS.map(([language, run]) => [language, text.match(run)?.length ?? 0] as const),
    ...COMMON_WORDS.map(
      ([language, common]) =>
        [language, written.filter((word) => common.has(word)).length] as const,
    ),
  ]);
}

export function likeliestLanguage(signs: ReadonlyMap<string, number>): string {
  return [...signs].reduce((best, each) => (each[1] > best[1] ? each : best))[0];
}

/** Whether a text is plainly in another language. A few words that could be either are not. */
export function isForeignTo(language: string, text: string): boolean {
  const signs = languageSigns(text);
  const most = Math.max(...signs.values());
  return most >= FEWEST_SIGNS && most > (signs.get(language) ?? 0);
}
