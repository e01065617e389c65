import { COUNTING_WORDS } from './counting';
import { HAN_NUMERALS, ideographValue } from './ideographs';
import { anyOf, lexicon, words } from './patterns';

const counting = (first: number, step: number, list: string): [number, string][] =>
  words(list).map((word, index) => [first + index * step, word]);

const ENGLISH = lexicon([
  ...counting(0, 1, `zero ${COUNTING_WORDS.join(' ')}`),
  ...counting(13, 1, 'thirteen fourteen fifteen sixteen seventeen eighteen nineteen'),
  ...counting(20, 10, 'twenty thirty forty fifty sixty seventy eighty ninety'),
]);
const MULTIPLIERS = new Map(
  Object.entries({
    dozen: 12,
    hundred: 100,
    thousand: 1e3,
    lakh: 1e5,
    million: 1e6,
    crore: 1e7,
    billion: 1e9,
  }),
);

/** Leaves out words that mean something else in English or in a neighbouring language. */
const OTHERS = lexicon([
  ...counting(2, 1, 'zwei drei vier fünf sechs sieben acht neun zehn'),
  ...counting(2, 1, 'deux trois quatre cinq'),
  ...counting(2, 1, 'dos tres cuatro cinco seis siete ocho nueve diez'),
  ...counting(2, 1, 'dois três quatro'),
  ...counting(3, 1, 'tre quattro cinque'),
  [8, 'huit oito'],
  [10, 'dix dieci'],
  [12, 'zwölf douze doce doze dodici'],
  [14, 'vierzehn quatorze catorce'],
  [15, 'fünfzehn quinze'],
  [20, 'zwanzig vingt veinte vinte'],
  [30, 'dreißig trente treinta trinta'],
]);

const SMALL = anyOf(ENGLISH.keys());
const MULTIPLIER = anyOf(MULTIPLIERS.keys());
const BELOW_HUNDRED = `(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty[ -](?=[a-z]))?${SMALL}`;
const FIRST = `(?:\\b${BELOW_HUNDRED}|\\b(?:half )?a(?= ${MULTIPLIER}))`;
const ENGLISH_PHRASE = `${FIRST}(?: ${MULTIPLIER}(?:(?: and)? ${BELOW_HUNDRED})?){0,6}`;
const PHRASE = new RegExp(`${ENGLISH_PHRASE}|${anyOf(OTHERS.keys())}`, 'gi');

function phraseValue(phrase: string): number {
  let total = 0;
  let group = 0;
  for (const word of phrase.split(/[ -]/)) {
    const multiplier = MULTIPLIERS.get(word);
    if (word === 'half') group = 0.5;
    else if (!multiplier) group += ENGLISH.get(word) ?? OTHERS.get(word) ?? 0;
    else if (multiplier < 1e3) group = (group || 1) * multiplier;
    else [total, group] = [total + (group || 1) * multiplier, 0];
  }
  return total + group;
}

/** "takes a week" is a length of time; "900 EUR a week" and "twice a week" are rates. */
const ONE_PERIOD =
  /(?<=^|\b(?:about|around|takes?|is|of|in|within|for|over|under|than|to) )an? (?=(?:hour|day|week|month|year)\b)/gi;

/** Only before a counter, since the same characters spell ordinary words. */
const HAN_COUNTER = '[円元週周日天年人台]|[ヶかカ个個]月|時間|小时';
const HAN_NUMBER = new RegExp(
  `(?<!\\d ?|[${HAN_NUMERALS}])(?![〇零万萬億亿兆])[${HAN_NUMERALS}]{1,16}(?=(${HAN_COUNTER}))`,
  'g',
);

/** Rewrites "twenty-five", "drei" and "三百万" as digits. Offsets into the text change. */
export function withNumberWordsAsDigits(text: string): string {
  return text
    .replace(ONE_PERIOD, '1 ')
    .replace(PHRASE, (phrase) => String(phraseValue(phrase.toLowerCase())))
    .replace(HAN_NUMBER, (phrase, counter: string) =>
      String(ideographValue(phrase, counter) ?? phrase),
    );
}
