// What a model drafted stays marked as its draft, until the user changes or confirms it.
import { getOwn } from '../common/records';
import { type FieldValue, sameValue } from '../fields/values';
import { evidenceOf, fieldOf, type NodeContent } from './node';

/** The key of the brief's place among the top row's marks. */
export const DRAFTED_PLACE = 'brief.place';
export const DRAFTED_CURRENCY = 'project.currency';
export const DRAFTED_BUDGET = 'project.budget';
export const DRAFTED_START = 'schedule.start';

export function valueAt(node: NodeContent, key: string): FieldValue | undefined {
  if (key === 'name' || key === 'description') return node[key];
  if (key === DRAFTED_PLACE) return node.project?.brief?.place;
  if (key === DRAFTED_CURRENCY) return node.project?.currency;
  if (key === DRAFTED_BUDGET) return node.project?.budget;
  if (key === DRAFTED_START) return node.project?.schedule?.start;
  return fieldOf(node, key);
}

/** Whether a value is still the model's own. One that a source has since backed is not. */
export function isDrafted(node: NodeContent, key: string): boolean {
  const drafted = getOwn(node.drafted, key);
  return drafted !== undefined && sameValue(drafted, valueAt(node, key)) && !evidenceOf(node, key);
}

export function draftedKeys(node: NodeContent): string[] {
  return Object.keys(node.drafted ?? {}).filter((key) => isDrafted(node, key));
}

export const isDraft = (node: NodeContent): boolean =>
  node.drafted !== undefined && draftedKeys(node).length > 0;

/** The marks of a row that has taken some of the `offered` values. What it had stays its own. */
export function marksAfter(
  before: NodeContent,
  after: NodeContent,
  offered: NodeContent['drafted'],
): NodeContent['drafted'] {
  const taken = Object.entries(offered ?? {}).filter(
    ([key, value]) =>
      sameValue(value, valueAt(after, key)) && !sameValue(value, valueAt(before, key)),
  );
  return taken.length > 0 ? { ...before.drafted, ...Object.fromEntries(taken) } : before.drafted;
}

/** A plan does not record that anybody approved its budget, only whether a model guessed it. */
export const budgetName = (root: NodeContent): string =>
  isDrafted(root, DRAFTED_BUDGET) ? 'budget, a model’s guess,' : 'budget';
