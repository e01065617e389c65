// The clauses of a sentence, and what it says besides its prices.
import { withNumberWordsAsDigits } from '../text/number-words';
import { anyOf, foldSigns, words } from '../text/patterns';
import { locatePrices } from './locate-figures';
import type { Range } from './markdown';

export const ABOUT_DELIVERY =
  /lead[- ]?times?|deliver|\bship|dispatch|plazo|entrega|délai|liefer|納期|工期|التسليم|التوريد/i;

const CONTRASTS =
  'while whereas but versus vs compared_to compared_with während mientras aber pero';
const AND = anyOf(words('and und y et'));
const PUNCTUATION = '[,;،] |[、；]';

/** Between two clauses. "And" parts them only after a figure: "Alder and Birch" is one subject. */
const CLAUSE_BREAK = new RegExp(
  String.raw`(?<=${PUNCTUATION})| (?=${anyOf(words(CONTRASTS))} )| (?=${AND} \D)(?<=\d.{0,20})`,
  'i',
);

const BREAKS = new RegExp(CLAUSE_BREAK, 'gi');

export function clausesOf(sentence: string): Range[] {
  const starts = [0, ...[...sentence.matchAll(BREAKS)].map(({ index }) => index)];
  return starts.map((start, index) => ({ start, end: starts[index + 1] ?? sentence.length }));
}

export function clauseAt(sentence: string, offset: number): Range {
  const whole = { start: 0, end: sentence.length };
  return clausesOf(sentence).findLast(({ start }) => start <= offset) ?? whole;
}

/** "Plus a week", and not "5 days a week". */
const ONE_PERIOD =
  /(?<![\d_] ?\p{L}* )\b(?:an?|another)(?: extra| further| additional)?(?= (?:day|week|month)\b)/giu;
export const NOWHERE: Range = { start: 0, end: 0 };

/** A sentence without the value and without prices, whose rates are no lengths of time. */
export function restOf(text: string, marked: Range): string {
  const characters = foldSigns(text).split('');
  for (const { start, end } of [marked, ...locatePrices(text)]) characters.fill('_', start, end);
  return withNumberWordsAsDigits(characters.join('')).replace(ONE_PERIOD, '1');
}
