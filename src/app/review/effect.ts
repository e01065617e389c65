import { applyPreview } from '../../merge/apply';
import { effectOnTotals } from '../../merge/outcome';
import type { Preview } from '../../merge/preview-types';
import type { NodeId } from '../../tree/node';
import { patternFor } from '../../tree/patterns';
import { formatTotal } from '../../tree/totals';
import { projectOf } from '../../tree/tree';
import type { App } from '../app';

/** Past this many nodes a recount takes longer than a frame, so it waits to be asked for. */
const MOST_NODES_RECOUNTED = 20_000;

const totalField = (app: App): string =>
  patternFor(projectOf(app.project.peek().tree).pattern).totalField;

export function movesTotal(app: App, { rows }: Preview): boolean {
  const field = totalField(app);
  return rows.some(
    (row) => row.ticked && row.changes.some((change) => change.ticked && change.field === field),
  );
}

/** The first branch whose new amount would be added to the amounts of its own children. */
export function branchCountedTwice(app: App, { rows }: Preview): string | undefined {
  const open = app.project.peek();
  const field = totalField(app);
  const isPricedBranch = (id: NodeId): boolean =>
    !open.tree.get(id)?.alternatives && open.totalOf(id).length > 0;
  return rows.find(
    ({ ticked, changes, match }) =>
      ticked &&
      match &&
      changes.some((change) => change.ticked && change.field === field && !change.overwrites) &&
      isPricedBranch(match.id),
  )?.match?.name;
}

export function isQuickToRecount(app: App, { rows }: Preview): boolean {
  return app.project.peek().tree.size + 10 * rows.length <= MOST_NODES_RECOUNTED;
}

/** The plan's total without and with the ticked suggestions, as text. */
export function totalsAround(app: App, preview: Preview): { before: string; after: string } {
  const { tree } = app.project.peek();
  const { before, after } = effectOnTotals(
    tree,
    applyPreview(tree, preview).patch,
    totalField(app),
  );
  return { before: formatTotal(before) || 'none', after: formatTotal(after) || 'none' };
}
