import { clamp } from '../../common/numbers';
import type { NodeId } from '../../tree/node';
import type { Project } from '../project/project';
import type { Row } from '../project/visible-rows';
import { setFolded } from './folding';
import { activeId, extendSelection } from './selection';

const PAGE_ROWS = 20;

const ROW_STEPS: Readonly<Record<string, number>> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -PAGE_ROWS,
  PageDown: PAGE_ROWS,
  Home: Number.NEGATIVE_INFINITY,
  End: Number.POSITIVE_INFINITY,
};

function stepOut(project: Project, { node, depth, expanded }: Row): void {
  if (depth === 0) return;
  if (expanded) setFolded(project, [node.id], true);
  else if (node.parent !== null) project.select(node.parent);
}

function stepIn(project: Project, { node, expanded }: Row): void {
  const [first] = project.rows.value.childrenOf(node.id);
  if (expanded === false) setFolded(project, [node.id], false);
  else if (first !== undefined) project.select(first);
}

/** The row that lies `steps` after a node's, or the nearest end. */
function rowAfter(project: Project, id: NodeId | undefined, steps: number): Row | undefined {
  const rows = project.rows.value;
  const index = id === undefined ? -1 : rows.indexOf(id);
  return rows.at(clamp(index + steps, 0, rows.count - 1));
}

/** Moves through the tree as its keyboard pattern has it. Returns whether the key was one of its. */
export function navigate(project: Project, key: string, extend: boolean): boolean {
  const id = activeId(project);
  const steps = ROW_STEPS[key];
  if (steps !== undefined) {
    const next = rowAfter(project, id, steps)?.node.id;
    if (next !== undefined && extend) extendSelection(project, next);
    else if (next !== undefined) project.select(next);
    return true;
  }
  const row = id === undefined ? undefined : project.rows.value.rowOf(id);
  if (row && key === 'ArrowLeft') stepOut(project, row);
  if (row && key === 'ArrowRight') stepIn(project, row);
  return key === 'ArrowLeft' || key === 'ArrowRight';
}
