import type { VNode } from 'preact';
import type { App } from '../../../app/app';
import type { Started } from '../../../app/runs/start';
import { startWorkflow } from '../../../app/runs/start';
import type { Run } from '../../../research/run';
import { Button } from '../../../ui/kit';
import { useApp } from '../../../ui/use-app';
import type { ShoppingDetail } from '../detail';
import { mentionsProduct } from '../mentions-product';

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
