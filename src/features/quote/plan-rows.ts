// The rows that a quote's lines may be for.

import { clip, oneLine } from '../../common/text';
import { measureOf } from '../../estimate/line';
import { covers, isTaxRow } from '../../estimate/tax-rows';
import { costKeyOf } from '../../estimate/totals';
import { quantityOf } from '../../fields/quantity';
import { isBlank } from '../../fields/values';
import type { WorkflowRequest } from '../../research/workflow';
import { type NodeId, nameOf, type TreeNode } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { fieldsOf, QUANTITY, TERM, VENDOR_KEY } from '../../tree/patterns';
import { projectOf, type TreeReader } from '../../tree/tree';
import { branchOf } from '../../tree/walk';
import type { Subject } from './line';

export interface PlanRow extends Subject {
  readonly id: NodeId;
  /** With its parent's name, for the model. */
  readonly path: string;
  readonly hasVendor?: boolean;
}

const MOST_ROWS = 300;
const LONGEST_NAME = 100;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}{4,}/gu) ?? [];

export function costFieldOf(tree: TreeReader): FieldDefinition {
  const key = costKeyOf(projectOf(tree));
  const field = fieldsOf(projectOf(tree)).find((one) => one.key === key);
  // A discount is a line too.
  return { ...(field ?? { key, label: 'Cost', type: 'money' }), min: Number.MIN_SAFE_INTEGER };
}

export function rowOf(tree: TreeReader, node: TreeNode): PlanRow {
  const parent = tree.get(node.parent ?? '');
  const names = [...(parent?.parent ? [parent] : []), node].map((one) =>
    clip(oneLine(nameOf(one)), LONGEST_NAME),
  );
  const quantity = quantityOf(measureOf(tree, node, QUANTITY.key));
  const hasVendor = !isBlank(node.fields[VENDOR_KEY]);
  const hasTerm = !isBlank(measureOf(tree, node, TERM.key));
  return { id: node.id, name: nameOf(node), path: names.join(' > '), quantity, hasTerm, hasVendor };
}

/** Rows without rows under them: the selected ones first, and in a large plan only those that share a word with the quote. */
export function rowsFor({ tree, selection, shareTree, text }: WorkflowRequest): {
  rows: PlanRow[];
  isWholePlan: boolean;
  taxRow?: string;
} {
  const isItem = ({ children, name, parent }: TreeNode): boolean =>
    children.length === 0 && parent !== null && name.trim() !== '';
  const chosen = selection.flatMap((id) => tree.get(id) ?? []).filter(isItem);
  const nodes = branchOf(tree, tree.rootId);
  const taxRows = nodes.filter(isTaxRow);
  const all = shareTree ? nodes.filter(isItem) : [];
  const rows = new Set(all.length <= MOST_ROWS ? [...all, ...chosen] : chosen);
  const written = new Set(all.length > MOST_ROWS ? wordsOf(text) : []);
  for (const node of all) {
    if (rows.size >= MOST_ROWS) break;
    if (wordsOf(node.name).some((word) => written.has(word))) rows.add(node);
  }
  return {
    rows: [...rows].slice(0, MOST_ROWS).map((node) => ({
      ...rowOf(tree, node),
      taxedBy: taxRows.find((one) => covers(tree, one, node.id))?.name,
    })),
    taxRow: taxRows[0]?.name,
    isWholePlan: shareTree && all.length <= MOST_ROWS,
  };
}
