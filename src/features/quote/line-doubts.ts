// What is in doubt about a line's values.

import { isMoney } from '../../fields/money';
import { formatQuantity, quantityOf } from '../../fields/quantity';
import type { FieldValue } from '../../fields/values';
import type { QuotedValue } from '../../research/steps/quote-value';
import { singular } from '../../text/stem';

import type { Line, Subject } from './line';

export const EACH_OF =
  /^ ?(?:for each|each|per|an?|\/) ?\b(?!(?:if|for|and|or|in|inc\w*|ex|exc\w*|plus|with|when|on|at|to|from|but|as|net|\w+ed)\b)(\p{L}+)/iu;
const ANY_THING = /^(?:unit|each|ea|piece|pc|item|stk|stück)$/;
export const PACKAGING =
  /\b(?:box|pack|packet|bag|case|carton|tray|roll|ream|pallet|pair|set|bundle|crate)(?=(?:e?s)?\b)/i;
const PERSON = /^(?:person|people|head|guest|attendee|delegate)$/;

export function doubting(found: QuotedValue, doubt: string | false | undefined): QuotedValue {
  if (!doubt || found.doubt?.includes(doubt)) return found;
  return { ...found, doubt: found.doubt ? `${found.doubt} ${doubt}` : doubt };
}

export function withValue(found: QuotedValue, value: FieldValue): QuotedValue {
  return { ...found, value, evidence: found.evidence && { ...found.evidence, value } };
}

export const UNSIGNED = 'It has no minus sign, but reads like a deduction, and was taken as one.';

/** A line's values without the doubts that end once its amount is known to be right. */
export function borneOut({ values, countDoubt = '' }: Line): QuotedValue[] {
  return values.map((one) => {
    const left = one.doubt?.replace(UNSIGNED, '').replace(countDoubt, '').trim();
    return { ...one, doubt: left || undefined };
  });
}

export const nounsIn = (text: string): string[] =>
  (text.toLowerCase().match(/\p{L}+/gu) ?? []).map(singular);

const nounAfter = (count: QuotedValue | undefined): string | undefined =>
  nounsIn(count?.quotation.quote.slice(count.quotation.marked?.end) ?? '')[0];

/** As in "4 rolls at £118.50 a roll". */
export function isForOneCounted(
  { quotation }: QuotedValue,
  quantity: QuotedValue | undefined,
): boolean {
  const [unit] = nounsIn(EACH_OF.exec(quotation.quote.slice(quotation.marked?.end))?.[1] ?? '');
  return unit !== undefined && unit === nounAfter(quantity);
}

/** A price for a box, or for an hour, says nothing of a count of something else. */
export function unitDoubt(
  { value, quotation }: QuotedValue,
  quantity: QuotedValue | undefined,
  subject: Subject,
): string | undefined {
  const counted = quantityOf(quantity?.value) ?? subject.quantity;
  const per = isMoney(value) ? value.per : undefined;
  // Two units are compared exactly, by `misfitDoubt`.
  if (!counted || (per && counted.unit)) return undefined;
  const { quote, marked } = quotation;
  // A count in the line itself is of whatever the line sells.
  const packaging = quantity ? undefined : PACKAGING.exec(quote)?.[0].toLowerCase();
  const unit = per ?? EACH_OF.exec(quote.slice(marked?.end))?.[1] ?? packaging ?? '';
  const [noun] = nounsIn(unit);
  if (noun ? ANY_THING.test(noun) : !per) return undefined;
  const thing = nounsIn(subject.rowName ?? subject.name).at(-1);
  const named = [nounAfter(quantity), thing, ...nounsIn(counted.unit)];
  if ((noun && named.includes(noun)) || (PERSON.test(noun ?? '') && PERSON.test(named[0] ?? '')))
    return undefined;
  return `The price seems to be per ${unit}, and the quantity of ${formatQuantity(counted)} may count something else.`;
}
