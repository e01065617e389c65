import type { NodeId, TreeNode } from '../../tree/node';
import { type Patch, sharedEnds } from '../../tree/patch';

type Edit = readonly [before: TreeNode, after: TreeNode];

function hasNewContent([before, after]: Edit): boolean {
  const keys = Object.keys({ ...before, ...after }) as (keyof TreeNode)[];
  return keys.some((key) => key !== 'children' && before[key] !== after[key]);
}

/** Where a child list changed: the nodes that moved in it, or the neighbour of those that left. */
function placeOfChange([before, after]: Edit, selection: readonly NodeId[]): readonly NodeId[] {
  const [head, tail] = sharedEnds(before.children, after.children);
  const changed = after.children.slice(head, after.children.length - tail);
  const [first] = changed;
  if (first === undefined) return [after.children[head - 1] ?? after.id];
  if (selection[0] !== undefined && changed.includes(selection[0])) return selection;
  const wasFirst = before.children[head];
  return [wasFirst !== undefined && changed.at(-1) === wasFirst ? wasFirst : first];
}

/** The nodes to select so that the user sees what an undo or redo did. */
export function changedNodes({ changes }: Patch, selection: readonly NodeId[]): readonly NodeId[] {
  const arrived: TreeNode[] = [];
  const arrivedBranches = new Set<NodeId | null>();
  const edits: Edit[] = [];
  for (const { 0: before, 1: after } of changes) {
    if (!after) continue;
    if (before?.parent === after.parent) {
      edits.push([before, after]);
      continue;
    }
    arrived.push(after);
    if (after.children.length > 0) arrivedBranches.add(after.id);
  }
  const tops = arrived.filter(({ parent }) => !arrivedBranches.has(parent));
  if (tops.length > 0) return tops.map((node) => node.id);
  const rewritten = edits.filter(hasNewContent);
  if (rewritten.length > 0) return rewritten.map(([, node]) => node.id);
  return edits[0] ? placeOfChange(edits[0], selection) : [];
}
