import type { Run } from '../../research/run';
import { shoppingData } from '../../workflows/shopping/data-export';
import type { ShoppingDetail } from '../../workflows/shopping/detail';
import { download, fileNameFor } from '../files/download';
import { hidingKeys } from '../keys';
import { type Started, startWorkflow } from '../runs/start';

export function shoppingDetailOf(run: Run): ShoppingDetail | undefined {
  return run.report?.detail as ShoppingDetail | undefined;
}

/** Shops for what a run was about, and lands the products where its findings would go. */
export function findPricesFor(run: Run, extras: { freshLook?: boolean } = {}): Promise<Started> {
  const text = (run.workflow === 'shop' && shoppingDetailOf(run)?.goal) || run.title;
  return startWorkflow('shop', { text, destination: run.report?.proposal?.destination, extras });
}

export function downloadResearchState(run: Run): void {
  const text = hidingKeys(shoppingDetailOf(run)?.stateDocument ?? '');
  download(new Blob([text], { type: 'text/markdown' }), 'research_state.md');
}

export function downloadShoppingData(run: Run): void {
  const detail = shoppingDetailOf(run);
  if (!run.report || !detail) return;
  const text = hidingKeys(JSON.stringify(shoppingData(run.report, detail), null, 2));
  download(
    new Blob([text], { type: 'application/json' }),
    fileNameFor(hidingKeys(run.title), 'json'),
  );
}
