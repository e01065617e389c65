// A quantity and a price that no longer fit leave the total, so such an edit is shown first.

import { lineOf } from '../../estimate/line';
import { costKeyOf } from '../../estimate/totals';
import type { NodeId } from '../../tree/node';
import { projectOf, type TreeReader } from '../../tree/tree';
import { quoted } from '../replies/reply';
import type { Orders } from './orders';
import { type Edit, subjectsOf } from './preview';

const setsValue = ({ action, value }: Edit): boolean => action === 'update' && Boolean(value);

function lossAt(id: NodeId, before: TreeReader, after: TreeReader): string | undefined {
  const costKey = costKeyOf(projectOf(before));
  const node = after.get(id);
  // Options follow their group's quantity.
  for (const rowId of node?.alternatives ? node.children : [id]) {
    const [old, row] = [before.get(rowId), after.get(rowId)];
    const line = old && row && lineOf(after, row, costKey);
    if (line?.kind !== 'misfit' || !old || !row) continue;
    if (lineOf(before, old, costKey)?.kind === 'product')
      return `That would take ${quoted(row)} out of the total. ${line.problem}`;
  }
  return undefined;
}

/** The orders, in doubt if a row that is a product in `before` would no longer be one. */
export function mindingTheTotal<Read extends Orders>(orders: Read, before: TreeReader): Read {
  if (orders.question) return orders;
  for (const id of new Set(orders.edits.filter(setsValue).flatMap(subjectsOf))) {
    const text = lossAt(id, before, orders.stage.tree);
    if (text) return { ...orders, doubts: [...orders.doubts, { kind: 'loss', weight: 1, text }] };
  }
  return orders;
}
