import { changedId, type Patch } from '../tree/patch';
import { type Total, Totals } from '../tree/totals';
import type { TreeReader } from '../tree/tree';
import type { ImportOutcome } from './preview-types';

/** The whole plan's total of one money field, without and with a patch that is not yet applied. */
export function effectOnTotals(
  tree: TreeReader,
  patch: Patch,
  field: string,
): { before: Total; after: Total } {
  const changed = new Map(patch.changes.map((change) => [changedId(change), change[1]]));
  let isPatched = false;
  const reader: TreeReader = {
    rootId: tree.rootId,
    get: (id) => (isPatched && changed.has(id) ? (changed.get(id) ?? undefined) : tree.get(id)),
  };
  const totals = new Totals(reader, field);
  const before = totals.of(tree.rootId);
  isPatched = true;
  totals.update(patch);
  return { before, after: totals.of(tree.rootId) };
}

/** For the toast: "3 added, 1 updated". */
export function summarise(outcome: Pick<ImportOutcome, 'added' | 'updated' | 'unchanged'>): string {
  const { added, updated, unchanged } = outcome;
  const parts = [
    added > 0 && `${added.toLocaleString('en')} added`,
    updated > 0 && `${updated.toLocaleString('en')} updated`,
  ].filter(Boolean);
  if (parts.length > 0) return parts.join(', ');
  return unchanged > 0 ? 'Nothing new: already in the plan' : 'Nothing added';
}
