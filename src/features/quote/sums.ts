// A quote's own totals: never lines to add, but what the lines are checked against.

import { sumOf } from '../../common/numbers';
import type { Steps } from '../../common/steps';
import { counted } from '../../common/text';
import { MENTIONS_TAX, TAX_WORDS, taxBasisOf } from '../../evidence/tax-basis';
import { formatAmount, type Money } from '../../fields/money';
import { tidy } from '../../text/arithmetic';
import { figuresIn, percentagesIn } from './figures';
import type { Line } from './line';
import type { Passage } from './passages';
import type { QuoteText } from './quote-text';

/** A label is followed by its figure, and not by more of a name, as in "Total station hire". */
const THEN_FIGURE = String.raw`(?:[^\p{L}\d]+(?:price|cost|amount|payable|excl\w*|incl\w*|inkl|before|after|netto|gross|brutto|mwst|comes|[a-z]{2,3})){0,5}[^\p{L}\d]*\d`;
const TOTAL = new RegExp(
  `^(?:(?:the|our|your|grand|net|gross|order|quote|project) )*(?:sub-? ?total|total|net|balance|amount due|(?:zwischen|gesamt|end|netto|brutto)?(?:summe|betrag)|gesamt|netto|brutto|sous-total)${THEN_FIGURE}`,
  'iu',
);
const TAX = new RegExp(
  String.raw`^(?:(?:plus|zzgl\.?|\+|[\d.,]+ ?%) ?){0,3}(?:sales )?${TAX_WORDS}${THEN_FIGURE}`,
  'iu',
);
const MOST_TOTALS = 50;
const CENT = 0.011;

export const isTotal = ({ text }: Passage): boolean => TOTAL.test(text);
export const isTax = ({ text }: Passage): boolean => TAX.test(text);
export const isSameAmount = (a: number, b: number): boolean => Math.abs(a - b) < CENT;

export interface Check {
  readonly verdict: 'agrees' | 'differs' | 'unchecked';
  readonly text: string;
}

/** The amount that a line of totals or of tax gives. */
export interface Stated {
  readonly passage: Passage;
  readonly value: number;
}

export interface Checked {
  readonly check: Check;
  /** The lines add up to a total that holds tax. */
  readonly isGross?: boolean;
  /** The lines and the tax add up to a total. */
  readonly isNet?: boolean;
  /** The totals account for the quote’s tax. */
  readonly tellsTax?: boolean;
  /** A total beneath the one that the lines add up to, and less: an agreed price. */
  readonly lower?: Stated;
  /** Why a line may be the whole gap to the total. */
  readonly suspects?: ReadonlyMap<Line, string>;
}

function* statedIn(quote: QuoteText, isWanted: (passage: Passage) => boolean): Steps<Stated[]> {
  const stated: Stated[] = [];
  for (const passage of quote.passages) {
    yield;
    if (quote.isEarlier(passage) || !isWanted(passage)) continue;
    const figures = figuresIn(quote, passage).filter(({ value }) => Number.isFinite(value));
    const last = figures.findLast(({ looksLikeMoney }) => looksLikeMoney) ?? figures.at(-1);
    if (last) stated.push({ passage, value: last.value });
  }
  return stated;
}

function basisOf({ text }: Passage): ReturnType<typeof taxBasisOf> {
  if (/^(?:total )?net\b/i.test(text)) return 'excluded';
  const [, before = '', figure = '', after = ''] =
    /^(.*?)(\p{Sc}?\d[\d.,]*\d)(?![\d.,]* ?%)(.*)$/u.exec(text) ?? [];
  return taxBasisOf({ before, leadIn: before, figure, after });
}

/** Whether `whole`, the total that the lines add up to, holds tax. `remarks` speak of tax and are no items. */
function holdsTax(whole: Stated, totals: readonly Stated[], remarks: readonly Stated[]): boolean {
  const lower = totals.filter(({ value }) => value < whole.value - CENT);
  const isPart = ({ passage, value }: Stated): boolean =>
    lower.some((net) => isSameAmount(net.value + value, whole.value)) ||
    percentagesIn(passage).some((rate) =>
      isSameAmount(value, (whole.value * rate.value) / (100 + rate.value)),
    ) ||
    /\b(?:includes|including|included|of which|enth\p{L}+|davon|dont)\b/iu.test(
      passage.text.replace(/\bnot includ\w+/i, ''),
    ) ||
    (isAtRoundRate(value, whole.value - value) && !isAtRoundRate(value, whole.value)) ||
    (isTax(passage) && passage.number < whole.passage.number && value < whole.value);
  const said = basisOf(whole.passage);
  if (said) return said === 'included';
  const isLast = totals.every(({ value }) => value < whole.value + CENT);
  const hasNet = lower.some(
    ({ passage }) =>
      basisOf(passage) === 'excluded' && Math.abs(passage.number - whole.passage.number) === 1,
  );
  return isLast && (hasNet || remarks.some((one) => one.value > 0 && isPart(one)));
}

/** By how many times a line's amount is the gap. Something unread may be the gap too, so it only doubts. */
const GAPS = new Map([
  [1, 'The other lines add up to the quote’s total without this one.'],
  [2, 'The lines add up to the quote’s total if this one is taken off. Check its sign.'],
]);

function suspectsAmong(
  items: readonly Line[],
  totals: readonly Stated[],
  sum: number,
  tax: number,
): Map<Line, string> {
  const last = totals.slice(-MOST_TOTALS);
  const suspects = new Map<Line, string>();
  for (const line of items) {
    const { amount, place } = line;
    if (!amount || amount.amount <= 0) continue;
    const beneath = last.filter(({ passage }) => passage.number > place.passage.number);
    for (const [times, doubt] of GAPS) {
      const rest = sum - times * amount.amount;
      const isMet = ({ value }: Stated): boolean =>
        isSameAmount(value, rest) || isSameAmount(value, rest + tax);
      if (beneath.some(isMet)) suspects.set(line, doubt);
    }
  }
  return suspects;
}

/** Less than half is the tax or a deposit, and what is due has had a payment taken off. */
function undercuts({ passage, value }: Stated, whole: Stated): boolean {
  const isLower = value < whole.value - CENT && value > whole.value / 2;
  return isLower && passage.number > whole.passage.number && !/balance|due/i.test(passage.text);
}

/** Rates of tax are whole or half percents. */
function isAtRoundRate(tax: number, net: number): boolean {
  const rate = Math.round((tax / net) * 200) / 200;
  return isSameAmount(net * rate, tax);
}

/** `named` are the totals that a model pointed at, beside those known by their labels. */
export function* checkTotal(
  quote: QuoteText,
  items: readonly Line[],
  named: readonly Stated[],
): Steps<Checked> {
  const stated = [...(yield* statedIn(quote, isTotal)), ...named];
  const taxes = yield* statedIn(quote, isTax);
  const tax = sumOf(taxes, ({ value }) => value) || sumOf(items, (line) => line.tax ?? 0);
  const known = items.flatMap(({ amount }) => amount ?? []);
  const sum = sumOf(known, ({ amount }) => amount);
  const totals = stated.map(({ value }) => value);
  const isNet = tax !== 0 && totals.some((total) => isSameAmount(total, sum + tax));
  const check = checkOf(known, totals, isNet ? tax : 0);
  const whole = stated.findLast(({ value }) => isSameAmount(value, sum));
  const lower = whole && stated.find((one) => undercuts(one, whole));
  const last = totals.slice(-MOST_TOTALS);
  const isBetween = last.some((net) => last.some((gross) => isSameAmount(net + tax, gross)));
  const tellsTax = isNet || (tax !== 0 && isBetween);
  if (check.verdict === 'differs')
    return { check, tellsTax, suspects: suspectsAmong(items, stated, sum, tax) };
  if (check.verdict !== 'agrees' || isNet || !whole) return { check, isNet, tellsTax, lower };
  const priced = new Set(items.map(({ place }) => place.passage));
  const remarks = yield* statedIn(
    quote,
    (one) => !priced.has(one) && MENTIONS_TAX.test(one.text) && /\p{Sc}|[.,]\d\d\b/u.test(one.text),
  );
  if (!holdsTax(whole, stated, remarks)) return { check, tellsTax, lower };
  const text = `${check.text} That total includes tax, and so do the prices.`;
  return { check: { ...check, text }, isGross: true, tellsTax: true };
}

/** `tax` is what is known to lie between the lines and one of the totals. */
function checkOf(known: readonly Money[], totals: readonly number[], tax: number): Check {
  const [currency, another] = new Set(known.map((amount) => amount.currency));
  if (totals.length === 0)
    return {
      verdict: 'unchecked',
      text: 'No total was found in the quote to check the lines against.',
    };
  if (!currency) {
    const text = 'No line has an amount to add up, so the quote’s total was not checked.';
    return { verdict: 'unchecked', text };
  }
  if (another) {
    const text =
      'The lines could not be added up in one currency, so the quote’s total was not checked.';
    return { verdict: 'unchecked', text };
  }
  const shown = (amount: number): string => formatAmount(tidy(amount), currency);
  const sum = sumOf(known, ({ amount }) => amount);
  const lines = `The ${counted(known.length, 'line adds', 'lines add')} up to ${shown(sum)}`;
  if (tax !== 0) {
    const text = `${lines}. With ${shown(tax)} of tax, which is not proposed, that is the quote’s total of ${shown(sum + tax)}.`;
    return { verdict: 'agrees', text };
  }
  const [nearest = 0] = totals.toSorted((a, b) => Math.abs(a - sum) - Math.abs(b - sum));
  if (isSameAmount(nearest, sum)) {
    const highest = totals.reduce((a, b) => Math.max(a, b));
    const more = highest > sum + CENT ? ` It also states a total of ${shown(highest)}.` : '';
    return { verdict: 'agrees', text: `${lines}, as the quote states.${more}` };
  }
  const gap = `${shown(Math.abs(nearest - sum))} ${nearest > sum ? 'more' : 'less'}`;
  const text = `${lines}, but the quote states ${shown(nearest)}, which is ${gap}. A line may be missing or misread.`;
  return { verdict: 'differs', text };
}
