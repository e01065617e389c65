import { findDates } from '../../evidence/dates';
import { timeUnitAt } from '../../evidence/durations';
import { type Price, pricesToPay } from '../../evidence/price';
import { anyOf, foldSigns, words } from '../../evidence/text';
import { splitRate } from '../../evidence/units';
import type { FieldDefinition } from '../../tree/pattern';
import { denies } from './negation';
import type { PlanContext } from './plan-context';
import { termsOf } from './terms';
import { ABOUT_DELIVERY, CLAUSE_BREAK, NEGATION, NOT_A_PRICE } from './vocabulary';

const UP_TO = anyOf(words('- – ~ 〜 to bis a à إلى'));
const COUNT = new RegExp(
  String.raw`(?<![\d.,])\d{1,3}(?:[.,]\d)?(?: ?${UP_TO} ?\d{1,3})?(?!\d)`,
  'g',
);
const OTHER_PERIOD = /warrant|guarantee|garant|trial|return|保証/i;
const YES_OR_NO = /^(yes|no)\b(?=[,.:;!]| [-–—])/i;
const MADE_BY =
  /\b(?:made|manufactured|supplied|sold|built|produced) by ((?:\p{Lu}[\p{L}&-]* ?){1,4})/u;

/** With two candidates there is no telling which is meant, so there is no value. */
export function theOnly<Value>(candidates: readonly Value[]): Value | undefined {
  return new Set(candidates).size === 1 ? candidates[0] : undefined;
}

export function writtenPrice({ amount, currency, per }: Price): string {
  // Three decimals would read back as thousands.
  const digits = String(amount).replace(/\.\d{3}$/, '$&0');
  return `${digits} ${currency}${per ? `/${per}` : ''}`;
}

export function clausesWithout(unwanted: RegExp, text: string): string {
  return text
    .split(CLAUSE_BREAK)
    .filter((clause) => !unwanted.test(clause))
    .map((clause) => clause.trim())
    .join(' ');
}

/** Funding is no cost, and a warranty is no lead time. */
export function clausesFor(key: string, text: string): string {
  if (key === 'cost') return clausesWithout(NOT_A_PRICE, text);
  return key === 'leadTime' ? clausesWithout(OTHER_PERIOD, text) : text;
}

/** The one price of a thing: today's, the upper end of a range, or the lowest paid tier. */
export function priceIn(
  text: string,
  { marketCurrency }: Pick<PlanContext, 'marketCurrency'>,
): string | undefined {
  const all = pricesToPay(text, { defaultCurrency: marketCurrency }).filter(
    ({ amount, opensRange }) => amount > 0 && !opensRange,
  );
  // Brackets hold the same price in other terms, as in "$10 ($12 if billed monthly)".
  const outside = all.filter(({ start }) => !/\([^()]*$/.test(text.slice(0, start)));
  const prices = outside.length > 0 ? outside : all;
  const rate = theOnly(prices.map(({ currency, per = '' }) => `${currency}/${per}`));
  const areTiers = rate !== undefined && ['mo', 'yr'].includes(splitRate(rate).period);
  const [lowest] = prices.toSorted((a, b) => a.amount - b.amount);
  if (areTiers && lowest) return writtenPrice(lowest);
  // Rates after a one-off price are its instalments or running costs.
  const main = prices[0]?.per ? prices : prices.filter(({ per }) => !per);
  return theOnly(main.map(writtenPrice));
}

export function durationsIn(sentence: string): string[] {
  const text = foldSigns(sentence);
  return [...text.matchAll(COUNT)].flatMap(({ 0: count, index }) => {
    const unit = timeUnitAt(text, index + count.length);
    const written = unit ? text.slice(index, unit.end) : '';
    // "400 W" is a power, and 4月 a month of the year.
    return written && !/\d ?[WH月]$/.test(written) ? [written] : [];
  });
}

function leadTimesIn(sentence: string): string[] {
  const clauses = sentence.split(CLAUSE_BREAK).filter((clause) => !OTHER_PERIOD.test(clause));
  return clauses.filter((clause) => ABOUT_DELIVERY.test(clause)).flatMap(durationsIn);
}

export function vendorsIn(sentence: string): string[] {
  const vendor = MADE_BY.exec(sentence)?.[1];
  return vendor ? [vendor.trim()] : [];
}

/** How a sentence answers a field's question: in so many words, or by restating or denying it. */
export function yesOrNoIn(sentence: string, field: FieldDefinition): 'Yes' | 'No' | undefined {
  const opening = YES_OR_NO.exec(sentence)?.[1];
  if (opening) return opening.toLowerCase() === 'yes' ? 'Yes' : 'No';
  const asked = (field.question ?? field.label).replace(
    /^(is|are|does|do|can|has) (it |they )?/i,
    '',
  );
  if (denies(sentence, asked)) return 'No';
  const terms = termsOf(sentence);
  const restates = [...termsOf(asked)].every((term) => terms.has(term));
  const isHedged = NEGATION.test(sentence) || /\b(whether|if|may|might|unclear)\b/i.test(sentence);
  return restates && !isHedged ? 'Yes' : undefined;
}

function datesIn(sentence: string): string[] {
  return findDates(sentence).map(({ start, end }) => sentence.slice(start, end));
}

/** The values that some sentences about one thing state beyond doubt, read without a model. */
export function fieldsStatedIn(
  sentences: readonly string[],
  context: PlanContext,
): Record<string, string | undefined> {
  return {
    [context.totalField]: priceIn(
      sentences.map((sentence) => clausesFor(context.totalField, sentence)).join('\n'),
      context,
    ),
    leadTime: theOnly(sentences.flatMap(leadTimesIn)),
    vendor: theOnly(sentences.flatMap(vendorsIn)),
    eventDate: theOnly(sentences.flatMap(datesIn)),
  };
}
