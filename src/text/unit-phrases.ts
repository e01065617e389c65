import { anyOf, LETTER, matchAt, words } from './patterns';
import { stopWordsOf } from './stop-words';
import { MEASURES, TIME_UNITS } from './unit-names';

/**
 * Units are an open class, but the words that end a noun phrase are not: prepositions,
 * conjunctions, pronouns, auxiliaries, and the commonest adverbs and irregular verbs.
 */
const ENDS_PHRASE = new Set([
  ...stopWordsOf('en'),
  ...words(`those his her they he she while if unless because since so than then though although but
    nor plus minus within without via over under above below after before across through until
    down off out around among against been being had did may might must not no now today here
    too also still just only even once instead however alone apiece each every all more less
    extra last next total overall online retail wholesale list net gross max upfront
    nationwide worldwide direct due sold built paid spent bought made laid sent driven taken
    seem remain apply make mean look sound rose fell became went came got took gave including
    excluding depending according assuming using making starting shipping compared inc incl
    inkl ex excl exkl zzgl vat gst tax und oder bei für mit ab de du en et ou y o con para`),
]);
const VERB_OR_ADVERB = /(?:[^e]ed|(?<!supp|assemb|fami)ly)$/;
const PLURAL_OR_VERB = /[^sui]s$/;
const MAX_WORDS = 4;

const UNIT_NAME = anyOf([...MEASURES.keys(), ...TIME_UNITS.keys()]);
const LENGTH = String.raw`\d[\d,.]{0,8}(?<![,.])(?:["'″′]|[ -]?(?:${UNIT_NAME}|in\b(?= ?[x×]))|[km]\b| (?:million|thousand))?`;
const SIZE = new RegExp(
  `${LENGTH}(?: ?(?:[x×]|by) ?${LENGTH}){0,2}|million|thousand|hundred`,
  'iy',
);
const WORD = new RegExp(
  `([ -]?)((?:sq|cu|lin)\\.|[${LETTER}]{2,20}[²³]?)(?![${LETTER}$'\\d])`,
  'y',
);
const CLAUSE_END = /$|[.,;:)/]| per /y;

const SECOND_MEASURE = new RegExp(`[ -](?=[a-z]{2})${anyOf(MEASURES.keys())}`, 'y');

/** Whether a unit goes on with another: "acre-foot", "ton mile". */
export function joinsMeasure(text: string, offset: number): boolean {
  return matchAt(SECOND_MEASURE, text, offset) !== null;
}

const isCapitalised = (word: string): boolean => /^\p{Lu}\p{Ll}/u.test(word);

/** Whether a word goes on naming the unit that `earlier` began. */
function continues(word: string, earlier: string[], isCounted: boolean, isLast: boolean): boolean {
  const [first] = earlier;
  if (ENDS_PHRASE.has(word.toLowerCase()) || (first && /^[A-Z]{3}$/.test(word))) return false;
  if (first === undefined) return !isCounted || !VERB_OR_ADVERB.test(word);
  // A capital starts a name, except in German: "laufendem Meter".
  if (isCapitalised(word) && !isCapitalised(first)) return isLast && first.endsWith('em');
  if (VERB_OR_ADVERB.test(word)) return false;
  // One of a thing is singular, so in "per panel makes" the s is a verb's.
  if (PLURAL_OR_VERB.test(word)) return isCounted;
  return !word.endsWith('ing') || isLast;
}

/** Where the unit after "per" ends: "linear foot", "pallet position", "4 ft x 8 ft sheet". */
export function unitPhraseAt(text: string, offset: number): number | null {
  const size = matchAt(SIZE, text, offset)?.[0] ?? '';
  const hasMeasure =
    /\d[ -]?(?![km]$|million|thousand)[a-z"']/i.test(size) && !/^\d+x\d+$/.test(size);
  const taken: string[] = [];
  let end = offset + size.length;
  while (taken.length < MAX_WORDS) {
    const [whole, gap, word = ''] = matchAt(WORD, text, end) ?? [];
    if (!whole) break;
    const isLast = matchAt(CLAUSE_END, text, end + whole.length) !== null;
    const earlier = hasMeasure ? [size, ...taken] : taken;
    if (gap !== '-' && !continues(word, earlier, size !== '' && !hasMeasure, isLast)) break;
    taken.push(word);
    end += whole.length;
    if (joinsMeasure(text, end)) continue;
    if (MEASURES.has(word) || TIME_UNITS.has(word) || (size && PLURAL_OR_VERB.test(word))) break;
  }
  return taken.length > 0 || hasMeasure ? end : null;
}
