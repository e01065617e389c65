/** Good enough to compare two English words, though not to show one. */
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
