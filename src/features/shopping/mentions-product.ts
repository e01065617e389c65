import type { Run } from '../../research/run';
import { NOT_A_PRICE } from '../../research/steps/vocabulary';
import { findPrices } from '../../text/price';

const PRODUCT_WORDS =
  /\b(buy(ing)?|prices?|pricing|priced|in stock|retail(ers?)?|products?|brands?|specs?|specifications?|warranty|reviews?|cheap(est)?|affordable|for sale|i (need|want)|looking for|find me|pack|sizes?|colou?rs?|ounces?|inch(es)?)\b/i;

/** Whether a plain result is about something that can be bought, so "Find prices" makes sense. */
export function mentionsProduct({ title, report }: Run): boolean {
  const findings = report?.sections.flatMap((section) => section.findings) ?? [];
  const texts = [report?.summary ?? '', ...findings.map(({ detail }) => detail)];
  const statesPrice = (text: string): boolean =>
    !NOT_A_PRICE.test(text) && findPrices(text).length > 0;
  return (
    findings.length > 0 &&
    (PRODUCT_WORDS.test([title, ...texts].join('\n')) || texts.some(statesPrice))
  );
}
