import { findPrices } from '../../evidence/price';
import type { PlanContext } from './plan-context';

/** A lead that names a property of a thing, such as "Price:", and not a thing. */
export const ATTRIBUTE =
  /^(pric|cost|lead time|deliver|pros\b|cons\b|best for|(key )?features|strength|weakness|overview|why\b|vendor$|supplier$|warranty|precio|prix|preis)/i;
/** Money that is talked about, and not a price to pay. */
export const NOT_A_PRICE =
  /\b(rais(ed|es|ing)|fund(ing|ed|s)|revenue|valu(ation|ed)|market (size|cap|is|was)|worth|acquir|invest|profit|sales of|fined?|sav(es?|ings?)|ARR|GDP|budget|spent|billion)\b/i;
export const ABOUT_DELIVERY =
  /lead[- ]?times?|deliver|\bship|dispatch|plazo|entrega|délai|liefer|納期|工期/i;
const TIME_UNIT =
  '(?:(?:business|working) )?(?:days?|weeks?|months?|días|semanas|meses|jours|semaines|mois|Tage|Wochen|Monate|日|週間|か月|ヶ月)';
const DURATION = new RegExp(`\\d{1,3}(?: ?(?:[-–~]|to) ?\\d{1,3})?[ -]?${TIME_UNIT}`, 'gi');

/** With two candidates there is no telling which is meant, so there is no value. */
export function theOnly<Value>(candidates: readonly Value[]): Value | undefined {
  return new Set(candidates).size === 1 ? candidates[0] : undefined;
}

export function pricesIn(sentence: string, context: Pick<PlanContext, 'marketCurrency'>): string[] {
  return findPrices(sentence, { defaultCurrency: context.marketCurrency })
    .filter(({ amount }) => amount > 0)
    .map(({ amount, currency, per }) => {
      // Three decimals would read back as thousands.
      const digits = String(amount).replace(/\.\d{3}$/, '$&0');
      return `${digits} ${currency}${per ? `/${per}` : ''}`;
    });
}

export function durationsIn(sentence: string): string[] {
  return sentence.match(DURATION) ?? [];
}

/** The price and lead time that some sentences state beyond doubt, read without a model. */
export function fieldsStatedIn(
  sentences: readonly string[],
  context: PlanContext,
): Record<string, string | undefined> {
  const prices = sentences
    .filter((sentence) => !NOT_A_PRICE.test(sentence))
    .flatMap((sentence) => pricesIn(sentence, context));
  const durations = sentences
    .flatMap((sentence) => sentence.split(/[,;] /))
    .filter((clause) => ABOUT_DELIVERY.test(clause))
    .flatMap(durationsIn);
  return { [context.totalField]: theOnly(prices), leadTime: theOnly(durations) };
}
