import { PLAIN_LETTERS } from '../../common/text';

export const isAscii = (text: string): boolean => /^[ -~]*$/.test(text);

/** Drops accents and width. Marks that other scripts spell with are kept. */
export function withoutAccents(text: string): string {
  if (isAscii(text)) return text;
  return text
    .replace(/[™®©]/g, ' ')
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replace(/[ßæœøłđı]/gi, (letter) => PLAIN_LETTERS[letter.toLowerCase()] ?? letter);
}

export function singular(word: string): string {
  if (word.length <= 3 || /(ss|us|is)$/.test(word)) return word;
  return word.replace(/(?<=..)ies$/, 'y').replace(/(?<=ss|x|ch|sh)es$|s$/, '');
}

const ENDINGS =
  /(?<=.{3})(ication|icate|ation|ating|ated|ate|ment|ing|(?<=[st])ion|ed|(?<=v|ic)al|(?<=.{4})ance)$/;

/** These only look like a form of a shorter word: marketing is not a market. */
const WHOLE_WORDS = new Set(
  `accounting marketing parking housing banking clothing statement department basement apartment
  projection plantation audition mission station policy`.split(/\s+/),
);

/** Nouns that respell their verb or their singular, each with the ending that it stands for. */
const RESPELLINGS = new Map([
  ['duction', 'duce'],
  ['mission', 'mit'],
  ['cision', 'cide'],
  ['pansion', 'pand'],
  ['tension', 'tend'],
  ['scription', 'scribe'],
  ['lition', 'lish'],
  ['istration', 'ister'],
  ['newal', 'new'],
  ['elve', 'elf'],
  ['teria', 'terion'],
]);
const RESPELLED = new RegExp(`(?<=..)(?<!com|per)(${[...RESPELLINGS.keys()].join('|')})$`);
const RUSSIAN_ENDING = /(?<=[а-я]{4})([ыи][ехми]|ая|ое|о[ивм]|[аяыиьеоу])$/;

/** A rough root, so that "install", "installing" and "installation" meet. */
export function stem(word: string): string {
  if (word.length <= 3) return word;
  const one = singular(word);
  if (WHOLE_WORDS.has(one)) return one;
  return one
    .replace(RESPELLED, (ending) => RESPELLINGS.get(ending) ?? ending)
    .replace(RUSSIAN_ENDING, '')
    .replace(ENDINGS, '')
    .replace(/(?<=.{3})[ey]$/, '')
    .replace(/(?<=..)(.)\1$/, '$1')
    .replace(/(?<=[iy])z$/, 's')
    .replace(/(?<=.{3})our$/, 'or');
}

const SHORTEST_TYPO = 5;
/** In shorter words another letter mostly makes another word: "planning", "planting". */
const SHORTEST_WITH_ANY_LETTER = 9;
const SOUND_ALIKE = /^([aeiouy]{2}|[szc]{2}|[ck]{2})$/;

/** One letter missing, added, swapped with the next or mistaken, but never the first. */
export function isTypo(a: string, b: string): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (a[0] !== b[0] || long.length - short.length > 1 || short.length < SHORTEST_TYPO) return false;
  let at = 0;
  while (at < short.length && short[at] === long[at]) at++;
  if (short.length < long.length) return short.slice(at) === long.slice(at + 1);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at];
  if (isSwap) return a.slice(at + 2) === b.slice(at + 2);
  // The second letter alone tells "micro" from "macro".
  if (at < 2 || a.slice(at + 1) !== b.slice(at + 1)) return false;
  if (a.length >= SHORTEST_WITH_ANY_LETTER) return !(a.endsWith('ee') || b.endsWith('ee'));
  return a.length > SHORTEST_TYPO + 1 && SOUND_ALIKE.test(`${a[at]}${b[at]}`);
}
