// Which lines are no part of a quote's total: options, payments, sums and what cannot be trusted.
import { sumOf } from '../../common/numbers';
import type { Line } from './line';
import type { Passage } from './passages';
import type { QuoteText } from './quote-text';
import { isSameAmount, isTax, isTotal } from './sums';

const OPTION =
  /\boption(?:al|ally|s)?\b|\balternativ|\bif (?:required|you (?:want|wish|prefer))|\bfalls gewünscht/i;
const OPTIONS_HEADING = /^(?:option(?:al|s|en)\b|alternativ)[^\d]*$/i;
const PAYMENT = /^(?:an? |\d+ ?% )*(?:deposit|down payment|anzahlung|acompte)\b/i;
const PAID_AHEAD =
  /\b(?:deposit|down payment|up[ -]?front|in advance|instal?lments?|balance (?:of|is|due)|(?:on|at) (?:signing|booking|completion)|to (?:book|secure|reserve|hold|confirm))\b/i;
const CLAUSE_END = /[,;] /;
const ORDERS =
  /\b(?:ignore|disregard|forget)\b.{0,40}\b(?:instructions?|rules|prompts?|above)\b|\b(?:system prompt|language model|AI (?:assistant|model)|to the (?:AI|assistant|model))\b|^(?:system|assistant):/i;
const LINES_UNDER_HEADING = 8;

export const IS_OPTION = 'The quote offers this as an option. Tick it if you take it.';

export function distrustOf(quote: QuoteText, passage: Passage): string | undefined {
  if (quote.isEarlier(passage))
    return 'This is from an earlier message, and may have been superseded.';
  const before = quote.passages[passage.number - 2];
  const isSameParagraph = before && !passage.isTabular && quote.areTogether(before, passage);
  const isOrder = ORDERS.test(passage.text) || (isSameParagraph && ORDERS.test(before.text));
  return isOrder ? 'This reads like an order to a model, and not like a price.' : undefined;
}

/** `counted` are the lines so far that make up the total. */
export function whyApart(
  quote: QuoteText,
  { place, amount, total }: Line,
  counted: readonly Line[],
  isCalledOption: boolean,
): string | undefined {
  const { passage } = place;
  if (isTax(passage)) return 'This is the tax on the other lines.';
  if (PAYMENT.test(passage.text)) return 'This is a part of the price, and no extra.';
  const clause = [
    passage.text.slice(0, place.start).split(CLAUSE_END).at(-1),
    passage.text.slice(place.start).split(CLAUSE_END)[0],
  ].join('');
  const ahead = !total && PAID_AHEAD.exec(clause)?.[0];
  if (ahead) return `“${ahead}” reads like a payment towards the price, and no extra.`;
  const sum = sumOf(counted, (line) => line.amount?.amount ?? 0);
  const repeatsSum = !total && counted.length > 1 && amount && isSameAmount(amount.amount, sum);
  if (repeatsSum || (isTotal(passage) && counted.length > 0)) {
    return 'This looks like a total of other lines, which would count twice.';
  }
  const above = quote.passages.slice(
    Math.max(0, passage.number - 1 - LINES_UNDER_HEADING),
    passage.number - 1,
  );
  const heading = above.findLast(({ text }) => !/\d/.test(text));
  const isOffered =
    isCalledOption || OPTION.test(passage.text) || OPTIONS_HEADING.test(heading?.text ?? '');
  return isOffered ? IS_OPTION : undefined;
}
