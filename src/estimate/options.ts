// Which options of a group are still in the running.
import type { NodeId, TreeNode } from '../tree/node';
import { isRisk } from '../tree/risk';
import { addedExposure, type Exposure, type Tally } from './parts';

/** The chosen option, or all of them. */
export function candidatesOf({ alternatives, children }: TreeNode): readonly NodeId[] {
  const chosen = alternatives?.chosen;
  return chosen && children.includes(chosen) ? [chosen] : children;
}

export function worstExposure(options: readonly Tally[]): Exposure | undefined {
  const all = addedExposure(options);
  const each = options.map(({ exposure }) => exposure?.expected ?? 0);
  return all && { ...all, expected: each.reduce((a, b) => Math.max(a, b)) };
}

/** Of the way from the root down to a row. */
export function isInRejectedOption(path: readonly TreeNode[]): boolean {
  return path.some((group, at) => {
    const option = path[at + 1];
    return (
      group.alternatives && option && !isRisk(option) && !candidatesOf(group).includes(option.id)
    );
  });
}
