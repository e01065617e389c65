import { clip } from '../../common/text';
import { measureOf } from '../../estimate/line';
import { costKeyOf } from '../../estimate/totals';
import { quantityOf } from '../../fields/quantity';
import type { FieldType, FieldValue } from '../../fields/values';
import { isBlank } from '../../fields/values';
import { amountKeysOf } from '../../merge/merge-rule';
import { fieldOf, fieldText, type NodeId, type TreeNode } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { QUANTITY } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';
import { branchOf, pathTo } from '../../tree/walk';
import { factsOf } from '../steps/brief';
import type { Wanted } from '../steps/quote-value';
import type { WorkflowRequest } from '../workflow';

/** One value of one node, to be researched by a search of its own. */
export interface Cell {
  readonly id: string;
  readonly nodeId: NodeId;
  readonly name: string;
  /** Where the node sits and what it is. Empty when the tree is kept out of requests. */
  readonly background: string;
  readonly field: FieldDefinition;
  readonly question: string;
  /** What the field held when the run began. */
  readonly present: FieldValue | null;
  readonly earlier?: Wanted['earlier'];
  readonly needed?: Wanted['needed'];
  /** For a row's cost or unit price: each field that may give it its amount, and what it held. */
  readonly held?: readonly (readonly [key: string, value: FieldValue | null])[];
  /** For a price: the vendor and the lead time, to be read from the same offer. */
  readonly along?: readonly Cell[];
}

/** What the user ticks before "Start research". */
export interface CellPlan {
  /** What is asked of each row, whose name takes the place of `ROW_SLOT`. */
  readonly question?: string;
  readonly rows: readonly {
    readonly id: string;
    readonly label: string;
    readonly remark: string;
    readonly ticked: boolean;
  }[];
  /** The type of a column that the plan does not have yet. */
  readonly newColumnType?: FieldType;
}

export const ROW_SLOT = '{row}';
export const MOST_CELLS = 500;
export const TOO_MANY_CELLS = `That would be more than ${MOST_CELLS} rows. Select a smaller branch first.`;

const LONGEST_NAME = 200;

export function cellOf(
  request: WorkflowRequest,
  node: TreeNode,
  field: FieldDefinition,
  question: string,
): Cell {
  const path = pathTo(request.tree, node.id).slice(1, -1).slice(-4);
  const vendor = fieldText(node, 'vendor');
  const background = [
    path.length > 0 &&
      `Listed under: ${path.map(({ name }) => clip(name, LONGEST_NAME)).join(' > ')}`,
    ...factsOf(request.tree, node),
    vendor && field.key !== 'vendor' && `Vendor: ${clip(vendor, LONGEST_NAME)}`,
  ];
  const present = fieldOf(node, field.key);
  const amountKeys = amountKeysOf(costKeyOf(projectOf(request.tree)));
  const held = amountKeys.map((key) => [key, fieldOf(node, key) ?? null] as const);
  return {
    ...(amountKeys.includes(field.key) && { held }),
    id: `${node.id}/${field.key}`,
    nodeId: node.id,
    needed: quantityOf(measureOf(request.tree, node, QUANTITY.key)),
    name: clip(node.name.trim(), LONGEST_NAME),
    background: request.shareTree ? background.filter(Boolean).join('\n') : '',
    field,
    question,
    present: present === undefined || isBlank(present) ? null : present,
  };
}

/** The selected branches, or the whole plan, each node once and in outline order. */
export function nodesInScope({ tree, selection }: WorkflowRequest): TreeNode[] {
  const selected = selection.filter((id) => tree.get(id));
  const tops = selected.length > 0 ? selected : [tree.rootId];
  return [...new Set(tops.flatMap((id) => branchOf(tree, id)))];
}
