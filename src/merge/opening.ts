import type { Draft } from '../tree/draft';
import { DRAFTED_CURRENCY, DRAFTED_PLACE, DRAFTED_START, marksAfter } from '../tree/drafted';
import { fieldOf, type TreeNode } from '../tree/node';
import { DUE_KEY } from '../tree/patterns';
import { projectOf, rootOf } from '../tree/tree';

/** What a model's draft gives a project that has just been begun. */
export interface Opening {
  /** `from` is the name that it replaces, unless the user has typed another since. */
  readonly name?: { readonly from: string; readonly to: string };
  /** The user's own sentence. */
  readonly description: string;
  readonly place?: string;
  readonly currency?: string;
  /** YYYY-MM-DD. */
  readonly start?: string;
  readonly deadline?: string;
}

/** Fills what the project lacks, and marks it as drafted. `before` is the root without the new rows. */
export function openProject(draft: Draft, before: TreeNode, opening: Opening): void {
  const { name, description, place, currency, start, deadline } = opening;
  const held = projectOf(draft);
  const hasNoAmounts = before.children.length === 0 && !held.budget && !held.rates;
  const project = {
    ...held,
    ...(currency && hasNoAmounts && { currency }),
    ...(start && { schedule: { start, ...held.schedule } }),
    brief: { description, ...(place && { place }), ...held.brief },
  };
  draft.update(draft.rootId, { project, ...(name?.from === before.name && { name: name.to }) });
  if (deadline && !fieldOf(before, DUE_KEY)) draft.setField(draft.rootId, DUE_KEY, deadline);
  const offered = {
    name: name?.to ?? '',
    [DRAFTED_PLACE]: place ?? '',
    [DRAFTED_CURRENCY]: currency ?? '',
    [DRAFTED_START]: start ?? '',
    [DUE_KEY]: deadline ?? '',
  };
  draft.update(draft.rootId, { drafted: marksAfter(before, rootOf(draft), offered) });
}
