import { fieldOf, type TreeNode } from './node';

const START = 'pmStartDate';
const DUE = 'pmDueDate';

/** A file may have left any text in a date field. */
function dayAt(node: TreeNode, key: string): string | undefined {
  return /^\d{4}-\d\d-\d\d/.exec(String(fieldOf(node, key)))?.[0];
}

/**
 * Says so if the node starts after it is due. That is flagged and not refused, since the two
 * dates are changed one at a time. With `key`, only for those two fields.
 */
export function dateWarning(node: TreeNode, key: string = DUE): string | undefined {
  if (key !== START && key !== DUE) return undefined;
  const [start, due] = [dayAt(node, START), dayAt(node, DUE)];
  if (!start || !due || start <= due) return undefined;
  return `The start, ${start}, is after the due date, ${due}.`;
}
