// The size of the pack that a price is for. Only a closed form of words that is attached to the
// figure gives it: any other number in the sentence may be that of a case, an order or an extra.
import type { Quantity } from '../fields/quantity';
import { parseNumber } from '../text/numbers';
import { anyOf, words } from '../text/patterns';
import { MEASURES } from '../text/unit-names';
import type { Range } from './markdown';
import { inDigits } from './price-terms';

export interface PricedPack extends Quantity {
  /** What it holds, if that is said: the "cups" of "a case of 500 paper cups". */
  readonly thing?: string;
}

const BOX = `(?:${words('set pack box case carton bundle bag sack roll reel coil tin can tub drum bottle').join('|')})`;
const COUNT = String.raw`(?<count>\d(?:[\d,.]*\d)?)`;
const UNIT = `(?:[ -]?(?<unit>${anyOf(MEASURES.keys())}))?`;
const THINGS = String.raw`(?: (?!(?:for|with|and|or|of|to|in|at|from) )(?<thing>\p{L}+)){0,4}?`;
const SIZE = `(?<box>${BOX}(?: of | \\())?${COUNT}${UNIT}(?:(?<boxAfter>[ -]${BOX})|${THINGS})`;
const CLOSES = String.raw`(?=[.,;](?!\d)|$| \(| \+| (?:at|from|plus|inc|incl\w*|ex|excl\w*)\b)`;
/** After a bracket has opened, only its end closes the form. */
const AFTER = new RegExp(String.raw`^\(?${SIZE}(?:\)|(?<!\(.*)${CLOSES})`, 'iu');
const BEFORE = new RegExp(String.raw`\ban? ${SIZE} (?:for|at|is|costs) $`, 'iu');
const OPENING = /^ (?:for (?:an? )?|(?=\())/i;
/** "For 5 L" is a tin, but "for 90 m²" may be somebody's job. */
const CONTENTS = new Set(words('L ml kg g lb oz'));
const REACH = 80;

const spelt = (text: string): string =>
  inDigits(text)
    .replace(/\bpair(?: of)?\b/gi, 'set of 2')
    .replace(/(?<=\d)m\b/g, ' m');

function formAt(sentence: string, { start, end }: Range, per: string): RegExpExecArray | null {
  const after = sentence.slice(end, end + REACH);
  if (per) return AFTER.exec(spelt(per + after));
  const opening = OPENING.exec(after)?.[0];
  const following = opening ? AFTER.exec(spelt(after.slice(opening.length))) : null;
  return following ?? BEFORE.exec(spelt(sentence.slice(Math.max(0, start - REACH), start)));
}

/** As in "per case (1,000 cups)", "per 100 m roll", "for 5 L" and "a pair of stools for". */
export function pricedPack(sentence: string, marked: Range, per: string): PricedPack | undefined {
  const form = formAt(sentence, marked, per);
  if (!form?.groups) return undefined;
  const { box, boxAfter, count: numeral = '', unit: written = '', thing } = form.groups;
  const count = parseNumber(numeral);
  const unit = MEASURES.get(written.toLowerCase()) ?? '';
  // "Per 2 m post" is the price of a post.
  if (!count || (unit && thing)) return undefined;
  const isContents = CONTENTS.has(unit) && form[0].startsWith(numeral);
  return box || boxAfter || per || isContents ? { count, unit, thing } : undefined;
}
