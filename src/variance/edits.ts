// What differs between two records of one row, leaving out its place and what is only for show.
import { isBlank, sameValue } from '../fields/values';
import { fieldOf, type TreeNode } from '../tree/node';
import { sameData } from '../tree/three-way';

const PARTS = [
  'name',
  'description',
  'notes',
  'dependencies',
  'alternatives',
  'percentOf',
  'timing',
  'sources',
  'photos',
] as const;

export type EditedPart = (typeof PARTS)[number];

/** An empty list is the same as none. */
const filled = (value: unknown): unknown =>
  Array.isArray(value) && value.length === 0 ? undefined : value;

export function editedParts(before: TreeNode, after: TreeNode): EditedPart[] {
  return PARTS.filter(
    (part) => before[part] !== after[part] && !sameData(filled(before[part]), filled(after[part])),
  );
}

function differsIn(before: TreeNode, after: TreeNode, key: string): boolean {
  const was = fieldOf(before, key);
  const is = fieldOf(after, key);
  return !sameValue(was, is) && !(isBlank(was) && isBlank(is));
}

/** The keys of the fields that hold another value. */
export function editedFields(before: TreeNode, after: TreeNode): string[] {
  if (before.fields === after.fields) return [];
  const gone = Object.keys(before.fields).filter((key) => !Object.hasOwn(after.fields, key));
  return [...Object.keys(after.fields), ...gone].filter((key) => differsIn(before, after, key));
}

export function isEdited(before: TreeNode, after: TreeNode): boolean {
  if (before === after) return false;
  for (const key in after.fields) if (differsIn(before, after, key)) return true;
  return editedFields(before, after).length > 0 || editedParts(before, after).length > 0;
}
