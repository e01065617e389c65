import { fieldOf, type TreeNode } from './node';
import { DUE_KEY, START_KEY } from './patterns';

/** A file may have left any text in a date field. */
export function dayAt(node: TreeNode, key: string): string | undefined {
  return /^\d{4}-\d\d-\d\d/.exec(String(fieldOf(node, key)))?.[0];
}

/**
 * Says so if the node starts after it is due. That is flagged and not refused, since the two
 * dates are changed one at a time. With `key`, only for those two fields.
 */
export function dateWarning(node: TreeNode, key: string = DUE_KEY): string | undefined {
  if (key !== START_KEY && key !== DUE_KEY) return undefined;
  const [start, due] = [dayAt(node, START_KEY), dayAt(node, DUE_KEY)];
  if (!start || !due || start <= due) return undefined;
  return `The start, ${start}, is after the due date, ${due}.`;
}
