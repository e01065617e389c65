import { matchAt, words } from '../text/patterns';
import { HIDDEN, type Range } from './markdown';

const CLOSERS = `[)\\]"'”’»」』）*_]{0,6}${HIDDEN}*`;
const SPACED_STOP = `[.!?…؟]{1,4}${CLOSERS}(?=\\s|$)`;
const UNSPACED_STOP = `[。！？।۔።]{1,4}${CLOSERS}`;
const STOP = new RegExp(`${SPACED_STOP}|${UNSPACED_STOP}|\\n`, 'g');
const FINISHED = new RegExp(`(?:[.!?؟。！？।۔።]${CLOSERS}|${HIDDEN})$`);
const NEXT = /\s{0,40}[*_"“(]{0,3}(.?)/uy;
const WORD_BEFORE = /(?<=([\p{L}\d.]{1,12}))/uy;

const NEVER_LAST = new Set(
  words(`mr mrs ms dr prof sr sra st mt vs e.g i.e cf approx ca incl excl z.b bzw inkl zzgl ggf
    ex exc exkl abzgl zuzgl gesetzl evtl tis tys aprox env p.ej ing dipl mme gen rev lt capt`),
);
const BEFORE_NUMBER = new Set(
  words(`no nos nr al fig vol p pp art sec ch est min max avg rs rp fr kr c b d jan feb mar apr jun jul
    aug sep sept oct nov dec`),
);
/** These close a price, whose other form may follow: "zzgl. MwSt. (119 € inkl. MwSt.)". */
const AFTER_PRICE = new Set(words('mwst ust mtl stk ea'));
const PRICE_GOES_ON = / (?:[(+/–]|\p{Sc}|\d[\d.,-]* ?(?:\p{Sc}|[A-Z]{3}\b))/uy;
const SELDOM_LAST = new Set(words('inc ltd co corp bros jr mio mrd tsd sq etc'));
const OPENS_SENTENCE =
  /\s+(?:The|It|Its|They|Their|This|These|That|A|An|In|He|She|We|But|Die|Der|Das)\s/y;
const GERMAN_ORDINAL =
  / (?:Januar|Februar|März|Mai|Juni|Juli|Oktober|Dezember|Quartal|Jahrhundert|(?:April|August|September|November) \d{4})\b/y;
/** The middle of a journal's name, as in "J. Educ. Psych.". */
const AMID_ABBREVIATIONS = /(?<=\b\p{Lu}\p{Ll}{0,4}\. \p{Lu}\p{Ll}{1,5})\. \p{Lu}\p{Ll}{1,7}\./uy;
const NOT_AN_INITIAL =
  /(?<=(?:\d ?°?|\b(?:Series|Plan|Type|Class|Phase|Option|Grade|Model) )\p{Lu})/uy;

function isAbbreviation(text: string, dot: number, next: string): boolean {
  const word = matchAt(WORD_BEFORE, text, dot)?.[1] ?? '';
  const lower = word.toLowerCase();
  if (NEVER_LAST.has(lower) || matchAt(AMID_ABBREVIATIONS, text, dot)) return true;
  if (BEFORE_NUMBER.has(lower) && /[\d$€£]/.test(next)) return true;
  if (AFTER_PRICE.has(lower)) return !!matchAt(PRICE_GOES_ON, text, dot + 1);
  if (/^\d\d?$/.test(word)) return dot === word.length || !!matchAt(GERMAN_ORDINAL, text, dot + 1);
  const initial = /^\p{Lu}$/u.test(word) && !matchAt(NOT_AN_INITIAL, text, dot);
  const dotted = /^(?:\p{L}\.)+\p{L}$/u.test(word) || word === 'z';
  if (!initial && !dotted && !SELDOM_LAST.has(lower)) return false;
  return lower !== 'etc' && !matchAt(OPENS_SENTENCE, text, dot + 1);
}

function endsSentence(text: string, at: number, stop: string): boolean {
  const after = at + stop.length;
  const next = matchAt(NEXT, text, after)?.[1] ?? '';
  if (stop.includes(HIDDEN)) return true;
  if (stop === '\n') return !/[\p{Ll}.,;]/u.test(next);
  if (!/^[.!?…]/.test(stop)) return true;
  const brandName = /^\s[a-z][A-Z]/.test(text.slice(after, after + 3));
  if (/\p{Ll}/u.test(next) && !brandName) return false;
  return stop[0] !== '.' || !isAbbreviation(text, at, next);
}

/** The sentences of one masked block, each with the citation markers that follow it. */
export function sentencesOf(text: string): Range[] {
  const sentences: Range[] = [];
  let from = 0;
  const close = (to: number): void => {
    const piece = text.slice(from, to);
    const start = to - piece.trimStart().length;
    if (start < to) sentences.push({ start, end: from + piece.trimEnd().length });
    from = to;
  };
  for (const { 0: stop, index } of text.matchAll(STOP)) {
    if (endsSentence(text, index, stop)) close(index + stop.length);
  }
  close(text.length);
  return sentences;
}

/** Whether a masked sentence that the text ends with is whole. "is 1." may be half of 1.200. */
export function isFinished(sentence: string): boolean {
  if (!FINISHED.test(sentence.slice(-12))) return false;
  if (!sentence.endsWith('.')) return true;
  const word = matchAt(WORD_BEFORE, sentence, sentence.length - 1)?.[1]?.toLowerCase() ?? '';
  return !/\d$/.test(word) && !NEVER_LAST.has(word);
}
