// An edit that takes a row out of the total is shown first, unless that is what it is for.

import { hasLine, lineOf } from '../../estimate/line';
import { isInRejectedOption } from '../../estimate/options';
import { ownAmount } from '../../estimate/own-amount';
import { exchangeOf } from '../../estimate/rates';
import { costKeyOf } from '../../estimate/totals';
import type { NodeId, TreeNode } from '../../tree/node';
import { isRisk } from '../../tree/risk';
import { projectOf, type TreeReader } from '../../tree/tree';
import { branchOf, pathTo } from '../../tree/walk';
import { quoted } from '../replies/reply';
import type { Orders } from './orders';
import { type Edit, subjectsOf } from './preview';

const mayLose = ({ action, value }: Edit): boolean =>
  action === 'move' || (action === 'update' && Boolean(value));

/** Why a row's place keeps it out of the total. */
function exclusionOf(tree: TreeReader, id: NodeId): string | undefined {
  const path = pathTo(tree, id);
  if (isInRejectedOption(path)) return 'Another option is chosen there.';
  return path.some(isRisk) ? 'A risk is counted apart.' : undefined;
}

/** Why a row's own amount cannot count. */
function problemOf(tree: TreeReader, node: TreeNode): string | undefined {
  const project = projectOf(tree);
  const line = lineOf(tree, node, costKeyOf(project));
  return ownAmount(line, project, exchangeOf(project)).problem;
}

function lossAt(id: NodeId, before: TreeReader, after: TreeReader): string | undefined {
  const node = after.get(id);
  if (!node || !before.get(id) || exclusionOf(before, id)) return undefined;
  const costKey = costKeyOf(projectOf(before));
  const exclusion = exclusionOf(after, id);
  // Options follow their group's quantity.
  for (const row of exclusion || node.alternatives ? branchOf(after, id) : [node]) {
    const old = before.get(row.id);
    const reason = exclusion ?? problemOf(after, row);
    if (!reason || !old || !hasLine(old, costKey)) continue;
    if (problemOf(before, old) || exclusionOf(before, row.id)) continue;
    return `That would take ${quoted(row)} out of the total. ${reason}`;
  }
  return undefined;
}

/** The orders, in doubt if a row that counts in `before` would no longer count. */
export function mindingTheTotal<Read extends Orders>(orders: Read, before: TreeReader): Read {
  if (orders.question) return orders;
  for (const id of new Set(orders.edits.filter(mayLose).flatMap(subjectsOf))) {
    const text = lossAt(id, before, orders.stage.tree);
    if (text) return { ...orders, doubts: [...orders.doubts, { kind: 'loss', weight: 1, text }] };
  }
  return orders;
}
