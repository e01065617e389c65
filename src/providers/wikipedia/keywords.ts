import { STOP_WORDS } from '../../text/stop-words';

const MAX_KEYWORDS = 12;
const ACCENTED = /[^a-z']/;

/** What people say in asking. */
const ASKING: Readonly<Record<string, string>> = {
  en: 'best compare explain find give info information list look main please research search show tell top wikipedia',
  es: 'busca buscar investiga mejores',
  fr: 'cherche meilleurs recherche',
  de: 'besten recherchiere suche',
  it: 'cerca migliori',
  pt: 'melhores pesquise',
  nl: 'beste zoek',
  ru: 'найди',
  uk: 'знайди',
  ja: '教え 調べ ください',
  zh: '请',
};
const FILLERS = new Map(
  [...STOP_WORDS].map(([language, stopWords]) => [
    language,
    new Set([...stopWords, ...(ASKING[language]?.split(' ') ?? [])]),
  ]),
);

/** The first script that matches names the likely language. */
const SCRIPTS: readonly (readonly [RegExp, string])[] = [
  [/[\p{sc=Hiragana}\p{sc=Katakana}]/u, 'ja'],
  [/\p{sc=Hangul}/u, 'ko'],
  [/\p{sc=Han}/u, 'zh'],
  [/[іїєґ]/, 'uk'],
  [/\p{sc=Cyrillic}/u, 'ru'],
  [/[پچژگ]/, 'fa'],
  [/\p{sc=Arabic}/u, 'ar'],
  [/\p{sc=Hebrew}/u, 'he'],
  [/\p{sc=Greek}{3}/u, 'el'],
  [/\p{sc=Devanagari}/u, 'hi'],
  [/\p{sc=Thai}/u, 'th'],
  [/[¿¡]/, 'es'],
];

function wordsOf(question: string): string[] {
  const segments = new Intl.Segmenter(undefined, { granularity: 'word' }).segment(question);
  return [...segments].filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment);
}

function languageOf(question: string, words: readonly string[], browserLanguage: string): string {
  const browser = /^[a-z]{2,3}\b/.exec(browserLanguage)?.[0] ?? 'en';
  const [, byScript] = SCRIPTS.find(([script]) => script.test(question)) ?? [];
  if (byScript) return byScript === 'zh' && browser === 'ja' ? browser : byScript;
  // One foreign little word, as in "Rio de Janeiro", does not outweigh the browser's language.
  const headStarts = new Map([
    ['en', 0.5],
    [browser, 1],
  ]);
  const scoreOf = (language: string): number =>
    words
      .filter((word) => FILLERS.get(language)?.has(word))
      .reduce(
        (score, word) => score + (ACCENTED.test(word) ? 2 : 1),
        headStarts.get(language) ?? 0,
      );
  return [browser, ...FILLERS.keys()].reduce((best, language) =>
    scoreOf(language) > scoreOf(best) ? language : best,
  );
}

export interface Search {
  readonly language: string;
  readonly terms: string;
}

/**
 * The searches to try, strictest first. Wikipedia wants every term to be in an article and reads
 * `?`, `"`, `-` and `:` as operators, so a question is cut down to its plain words.
 */
export function searchesFor(question: string, browserLanguage: string): Search[] {
  const plain = question.slice(0, 300).toLowerCase().replaceAll('’', "'").replaceAll(':', ' ');
  const words = wordsOf(plain);
  const language = languageOf(plain, words, browserLanguage);
  const meaningful = words.filter((word) => !FILLERS.get(language)?.has(word));
  const keywords = [...new Set(meaningful.length > 0 ? meaningful : words)].slice(0, MAX_KEYWORDS);
  if (keywords.length === 0) return [];
  const all = keywords.join(' ');
  const longest = keywords
    .toSorted((a, b) => b.length - a.length)
    .slice(0, Math.max(2, keywords.length >> 1));
  const fewer = keywords.filter((word) => longest.includes(word)).join(' ');
  const searches = [...new Set([all, fewer, keywords.join(' OR ')])].map((terms) => ({
    language,
    terms,
  }));
  return language === 'en' ? searches : [...searches, { language: 'en', terms: all }];
}
