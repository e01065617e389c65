import { applyPreview } from '../../merge/apply';
import { effectOnTotals } from '../../merge/outcome';
import type { Preview } from '../../merge/preview-types';
import { formatTotal } from '../../tree/format-value';
import type { NodeId } from '../../tree/node';
import { patternFor } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';
import { project } from '../project';

/** Past this many nodes a recount takes longer than a frame, so it waits to be asked for. */
const MOST_NODES_RECOUNTED = 20_000;

const totalField = (): string => patternFor(projectOf(project.peek().tree).pattern).totalField;

export function movesTotal({ rows }: Preview): boolean {
  const field = totalField();
  return rows.some(
    (row) => row.ticked && row.changes.some((change) => change.ticked && change.field === field),
  );
}

/** The first branch whose new amount would be added to the amounts of its own children. */
export function branchCountedTwice({ rows }: Preview): string | undefined {
  const open = project.peek();
  const field = totalField();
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

export function isQuickToRecount({ rows }: Preview): boolean {
  return project.peek().tree.size + 10 * rows.length <= MOST_NODES_RECOUNTED;
}

/** The plan's total without and with the ticked suggestions, as text. */
export function totalsAround(preview: Preview): { before: string; after: string } {
  const { tree } = project.peek();
  const { before, after } = effectOnTotals(tree, applyPreview(tree, preview).patch, totalField());
  return { before: formatTotal(before) || 'none', after: formatTotal(after) || 'none' };
}
