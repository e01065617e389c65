import { anyOf, LETTER, matchAt, words } from './patterns';
import { MEASURES, TIME_UNITS } from './unit-names';

/**
 * Units are an open class, but the words that end a noun phrase are not: prepositions,
 * conjunctions, pronouns, auxiliaries, and the commonest adverbs and irregular verbs.
 */
const ENDS_PHRASE = new Set(
  words(`a an the this that these those its our their your my his her it they we you he she there
    which who where when while if unless because since so as than then though although but and or nor
    plus minus vs versus per of in on at to for from by with within without via into over under above
    below after before across between through until up down off out about around among against
    is are was were be been being has have had do does did will would can could may might must should
    not no now today here too also still just only even once instead however alone apiece each every
    all any some more less extra last next total overall online retail wholesale list net gross max
    upfront nationwide worldwide direct due sold built paid spent bought made laid sent driven taken
    seem remain apply make mean look sound rose fell became went came got took gave
    including excluding depending according assuming using making starting shipping compared
    inc incl inkl ex excl exkl zzgl vat gst tax und oder bei für mit ab de du en et ou y o con para`),
);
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
