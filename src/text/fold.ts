// The one way in which spellings are made to meet: "Łódź", "Lodz" and "lodz".

export const NOT_ASCII = /[\u0080-\uffff]/;
/** Latin, Greek, Cyrillic, Hebrew and Arabic marks, which people leave out when they type. */
export const OPTIONAL_MARKS = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]/g;

/** Letters that Unicode does not split into a base and an accent, as people type them without. */
const PLAIN_LETTERS: Readonly<Record<string, string>> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
};
const SPECIAL_LETTERS = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'gi');

function plainLetter(letter: string): string {
  const lower = letter.toLowerCase();
  const plain = PLAIN_LETTERS[lower] ?? lower;
  return letter === lower ? plain : plain.toUpperCase();
}

/** Keeps the case, and the marks that other scripts spell with. */
export function withoutAccents(text: string): string {
  if (!NOT_ASCII.test(text)) return text;
  return text
    .normalize('NFD')
    .replace(OPTIONAL_MARKS, '')
    .normalize('NFC')
    .replace(SPECIAL_LETTERS, plainLetter);
}

/** Leaves the few letters that would become two, so that a position holds in the original too. */
export function withoutAccentsInPlace(text: string): string {
  return text.replace(/[^\0-\x7f]/g, (letter) => {
    const plain = withoutAccents(letter);
    return plain.length === 1 ? plain : letter;
  });
}

/** One form for wide letters and ligatures. "™" would become letters of the word before it. */
export const narrowed = (text: string): string => text.replace(/[™℠®©]/g, ' ').normalize('NFKC');

/** Lower case, without accents, and with one form for wide letters, ligatures and apostrophes. */
export function fold(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return withoutAccents(narrowed(text).toLowerCase()).replaceAll('’', "'");
}

/** For comparing names: "L'Oréal" and "loreal" are the same, as are "Unit_Price" and "unit price". */
export function lettersOf(text: string): string {
  return fold(text).replace(/[^\p{L}\p{N}#]/gu, '');
}
