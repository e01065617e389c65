// Seeded damage to text and files.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import type { chance } from '../faults/faults';

export type Dice = ReturnType<typeof chance>;

export const NUMBERS = [
  ...'0 -0 1 -1 2 12 007 0.5 .5 1,5 1.125 1,250 1.250,50 1,00,000 2k 1.5M 3bn ½ ٣ ４'.split(' '),
  ...'1e3 1.2E+06 1e21 1e308 1e999 1e-320 0x10 NaN Infinity 4294967296 9007199254740993'.split(' '),
  '0.0000001',
  '9'.repeat(14),
  '9'.repeat(30),
  '9'.repeat(320),
];
const WORDS = [
  ...'$ € £ ¥ USD EUR kr % m² sq ft kg each per box mo yr user dozen million 万 half'.split(' '),
  ...'d days wks weeks months years hours working elapsed ed FS SS FF SF (order)'.split(' '),
  ...'to and about from incl. excl. VAT credit total Q4 March 2027-02-30 9999-12-31'.split(' '),
  ...'constructor __proto__ toString'.split(' '),
];
export const SIGNS = [...'-–+*x/=@~()[]<>&.,;:"\'\\|? \t\n\u00a0\u200b\u202e\u0000İß😀', '\ud83d'];

const anyToken = (dice: Dice) => dice.of(dice.of([NUMBERS, WORDS, SIGNS]));

/** Where the pattern matches, once, at random. */
export function replaceOne(dice: Dice, text: string, pattern: RegExp, by: (old: string) => string) {
  const match = dice.of([...text.matchAll(pattern)]);
  if (!match) return text;
  return text.slice(0, match.index) + by(match[0]) + text.slice(match.index + match[0].length);
}

const NUMBER = /\d+(?:\.\d+)?/g;
const LINE = /.*\n/g;

const CHANGES: ((dice: Dice, text: string) => string)[] = [
  (dice, text) => replaceOne(dice, text, NUMBER, () => dice.of(NUMBERS)),
  (dice, text) => replaceOne(dice, text, NUMBER, () => dice.of(text.match(NUMBER))),
  (dice, text) => replaceOne(dice, text, /\p{L}+/gu, () => anyToken(dice)),
  (dice, text) => replaceOne(dice, text, /\b|$/g, () => anyToken(dice)),
  (dice, text) => replaceOne(dice, text, /\w+|\W/g, (old) => old.repeat(dice.of([0, 0, 2]))),
  (dice, text) => replaceOne(dice, text, LINE, (old) => old.repeat(dice.of([0, 2]))),
  (dice, text) => `${text}${dice.of(['', ' '])}${anyToken(dice)}`,
];

export function mutated(dice: Dice, text: string, most = 3) {
  let result = text;
  for (let left = dice.below(most); left >= 0; left--) result = dice.of(CHANGES)(dice, result);
  return result;
}

/** A cell or an element's text, which leaves the file's form whole. */
const VALUE = /(?<=>)[^<>\n]+(?=<)|(?<=[\t,;])[^\t,;\n<>]+/g;

function mutatedValues(dice: Dice, text: string) {
  let result = text;
  const change = (old: string) =>
    dice.of([mutated(dice, old, 1), dice.of(NUMBERS), '']).replace(/[<&]/g, '');
  for (let left = dice.of([1, 3, 12]); left > 0; left--)
    result = replaceOne(dice, result, VALUE, change);
  return result;
}

function mutatedDocument(dice: Dice, bytes: Uint8Array) {
  const text = strFromU8(bytes);
  return strToU8(dice.below(3) > 0 ? mutatedValues(dice, text) : mutated(dice, text, 5));
}

/** A workbook is damaged inside its archive, or hardly a case would get past the unpacking. */
export function mutatedFile(dice: Dice, name: string, bytes: Uint8Array): Uint8Array {
  const roll = dice.below(20);
  if (roll === 0) return bytes.slice(0, dice.below(bytes.length));
  if (roll === 1) return bytes.with(dice.below(bytes.length), dice.below(256));
  if (!name.endsWith('.xlsx')) return mutatedDocument(dice, bytes);
  const parts = unzipSync(bytes);
  const names = Object.keys(parts).filter((part) => /^xl\/.*\.(xml|rels)$/.test(part));
  const part = dice.of(dice.of([names, names.filter((one) => /sheet\d+\.xml$/.test(one))]));
  return zipSync({ ...parts, [part]: mutatedDocument(dice, parts[part]) }, { level: 0 });
}
