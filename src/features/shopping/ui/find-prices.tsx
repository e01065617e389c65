import type { VNode } from 'preact';
import type { App } from '../../../app/app';
import type { Started } from '../../../app/runs/start';
import { startWorkflow } from '../../../app/runs/start';
import type { Run } from '../../../research/run';
import { NOT_A_PRICE } from '../../../research/steps/vocabulary';
import { findPrices } from '../../../text/price';
import { Button } from '../../../ui/kit';
import { useApp } from '../../../ui/use-app';
import type { ShoppingDetail } from '../detail';

const PRODUCT_WORDS =
  /\b(buy(ing)?|prices?|pricing|priced|in stock|retail(ers?)?|products?|brands?|specs?|specifications?|warranty|reviews?|cheap(est)?|affordable|for sale|i (need|want)|looking for|find me|pack|sizes?|colou?rs?|ounces?|inch(es)?)\b/i;

/** Whether a plain result is about something that can be bought, so "Find prices" makes sense. */
function mentionsProduct({ title, report }: Run): boolean {
  const findings = report?.sections.flatMap((section) => section.findings) ?? [];
  const texts = [report?.summary ?? '', ...findings.map(({ detail }) => detail)];
  const statesPrice = (text: string): boolean =>
    !NOT_A_PRICE.test(text) && findPrices(text).length > 0;
  return (
    findings.length > 0 &&
    (PRODUCT_WORDS.test([title, ...texts].join('\n')) || texts.some(statesPrice))
  );
}

export function shoppingDetailOf(run: Run): ShoppingDetail | undefined {
  return run.report?.detail as ShoppingDetail | undefined;
}

/** Shops for what a run was about, and lands the products where its findings would go. */
export function findPricesFor(
  app: App,
  run: Run,
  extras: { freshLook?: boolean } = {},
): Promise<Started> {
  const text = (run.workflow === 'shop' && shoppingDetailOf(run)?.goal) || run.title;
  return startWorkflow(app, app.workflow('shop'), {
    text,
    destination: run.report?.proposal?.destination,
    extras,
  });
}

/** On a plain result about a product. */
export function FindPrices({ run }: { run: Run }): VNode | null {
  const app = useApp();
  if (run.options.provider || !mentionsProduct(run)) return null;
  return <Button onClick={() => findPricesFor(app, run)}>Find prices</Button>;
}
