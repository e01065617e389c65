import { batch } from '@preact/signals';
import { hasPercentage, indexForNewRows } from '../../estimate/percentages';
import { checkDepth, checkNodeCount } from '../../formats/plan-file';
import { copyBranches } from '../../tree/copy';
import type { Draft } from '../../tree/draft';
import type { NodeId, TreeNode } from '../../tree/node';
import { nodeAt } from '../../tree/tree';
import { branchOf, byParent, pathTo, walk } from '../../tree/walk';
import type { Project } from '../project/project';
import { setFolded } from './folding';
import { type Place, placeAfter, placeBefore } from './places';

/** Siblings that stand next to each other, and so move as one. */
interface Run {
  readonly parent: NodeId;
  readonly ids: NodeId[];
}

function runsOf(project: Project, ids: readonly NodeId[]): Run[] {
  const runs: Run[] = [];
  for (const [parent, group] of byParent(project.tree, ids)) {
    if (parent === null) continue;
    const { children } = nodeAt(project.tree, parent);
    let previous = -1;
    for (const id of group) {
      const index = children.indexOf(id, previous + 1);
      if (previous >= 0 && index === previous + 1) runs.at(-1)?.ids.push(id);
      else runs.push({ parent, ids: [id] });
      previous = index;
    }
  }
  return runs;
}

/** One undo step that moves each run, and keeps the moved nodes in sight. */
function moveRuns(
  project: Project,
  label: string,
  runs: readonly Run[],
  destination: (run: Run, draft: Draft) => Place | undefined,
): void {
  batch(() => {
    project.edit(label, (draft) => {
      for (const run of runs) {
        const place = destination(run, draft);
        if (place) draft.moveAll(run.ids, place.parent, place.index);
      }
    });
    project.reveal(runs.flatMap((run) => run.ids));
  });
}

/** The sibling on screen that is next to a node. A filter may hide the one in the tree. */
function neighbourOf(project: Project, id: NodeId | undefined, side: -1 | 1): NodeId | undefined {
  if (id === undefined || id === project.zoom.value) return undefined;
  const { parent } = nodeAt(project.tree, id);
  const siblings = parent === null ? [] : project.rows.value.childrenOf(parent);
  const index = siblings.indexOf(id);
  return index < 0 ? undefined : siblings[index + side];
}

export function indent(project: Project, ids: readonly NodeId[]): void {
  moveRuns(project, 'Indent', runsOf(project, ids), (run) => {
    const parent = neighbourOf(project, run.ids[0], -1);
    return parent === undefined ? undefined : { parent };
  });
}

export function outdent(project: Project, ids: readonly NodeId[]): void {
  moveRuns(project, 'Outdent', runsOf(project, ids).reverse(), (run, draft) => {
    if (run.parent === project.zoom.value) return undefined;
    const { parent, index } = placeBefore(draft, run.parent);
    return { parent, index: index + 1 };
  });
}

/** Past the first sibling, nodes go on into the branch above. */
export function moveUp(project: Project, ids: readonly NodeId[]): void {
  moveRuns(project, 'Move up', runsOf(project, ids), (run, draft) => {
    const sibling = neighbourOf(project, run.ids[0], -1);
    if (sibling !== undefined) return placeBefore(draft, sibling);
    const parent = neighbourOf(project, run.parent, -1);
    return parent === undefined ? undefined : { parent };
  });
}

export function moveDown(project: Project, ids: readonly NodeId[]): void {
  moveRuns(project, 'Move down', runsOf(project, ids).reverse(), (run, draft) => {
    const sibling = neighbourOf(project, run.ids.at(-1), 1);
    if (sibling !== undefined) {
      const { parent, index } = placeBefore(draft, sibling);
      return { parent, index: index + 1 - run.ids.length };
    }
    const parent = neighbourOf(project, run.parent, 1);
    return parent === undefined ? undefined : { parent, index: 0 };
  });
}

/** False when the destination is one of the branches, or lies inside one. */
export function canMove(project: Project, ids: readonly NodeId[], parent: NodeId): boolean {
  const above = new Set(pathTo(project.tree, parent).map((node) => node.id));
  return ids.length > 0 && above.size > 0 && !ids.some((id) => above.has(id));
}

/** The place's index counts the siblings as they are now, the moved ones included. */
export function moveTo(project: Project, ids: readonly NodeId[], { parent, index }: Place): void {
  const moving = new Set(ids);
  const siblings = nodeAt(project.tree, parent).children;
  const needsCover = !ids.every((id) => hasPercentage(nodeAt(project.tree, id)));
  const end = index ?? (needsCover ? indexForNewRows(project.tree, parent) : siblings.length);
  const staying = siblings.slice(0, end).filter((id) => !moving.has(id)).length;
  const inPlace = ids.every((id, at) => siblings[staying + at] === id);
  batch(() => {
    if (!inPlace) project.edit('Move', (draft) => draft.moveAll(ids, parent, staying));
    project.selection.value = ids;
    project.reveal(ids, { gently: true });
  });
}

export function addNode(project: Project, place: Place, name: string, step?: object): NodeId {
  return batch(() => {
    const add = (draft: Draft): NodeId =>
      draft.add(place.parent, { name }, place.index ?? indexForNewRows(draft, place.parent));
    const id = project.edit('Add node', add, step);
    project.select(id);
    return id;
  });
}

/** Returns how many nodes went. The selection passes to the nearest row that is left. */
export function removeBranches(project: Project, ids: readonly NodeId[], label: string): number {
  const [first] = ids;
  if (first === undefined) return 0;
  const { parent, index } = placeBefore(project.tree, first);
  const size = project.tree.size;
  batch(() => {
    project.edit(label, (draft) => draft.removeAll(ids));
    const { children } = nodeAt(project.tree, parent);
    const near = [children[index], children[index - 1]];
    const shown = near.find((id) => id !== undefined && project.rows.value.indexOf(id) >= 0);
    project.select(shown ?? parent);
  });
  return size - project.tree.size;
}

/** Throws the message for the user if the plan would pass the limits that files are held to. */
export function graftWithinLimits(
  project: Project,
  draft: Draft,
  nodes: readonly TreeNode[],
  { parent, index }: Place,
): NodeId[] {
  checkNodeCount(project.tree.size + nodes.length);
  const tops = draft.graft(nodes, parent, index ?? indexForNewRows(draft, parent));
  const base = pathTo(draft, parent).length;
  for (const top of tops) walk(draft, top, (_, depth) => checkDepth(base + depth));
  return tops;
}

export function duplicate(project: Project, ids: readonly NodeId[]): void {
  project.flush();
  const place = placeAfter(project, ids.at(-1));
  const originals = ids.flatMap((id) => branchOf(project.tree, id));
  const copies = copyBranches(originals, place.parent);
  const wasFolded = project.folded.value;
  const isFolded = (_: TreeNode, at: number): boolean => wasFolded.has(originals[at]?.id ?? '');
  batch(() => {
    const graft = (draft: Draft): NodeId[] => graftWithinLimits(project, draft, copies, place);
    project.selectAll(project.edit('Duplicate', graft));
    const folded = copies.filter(isFolded).map((node) => node.id);
    setFolded(project, folded, true);
  });
}
