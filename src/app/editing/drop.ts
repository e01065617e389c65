import type { NodeId } from '../../tree/node';
import type { Project } from '../project/project';
import { type Place, placeBefore, placeBelow } from './places';
import { selectedBranches } from './selection';
import { canMove } from './structure';

export interface Drop {
  readonly over: NodeId;
  readonly side: 'before' | 'inside' | 'after';
  /** For `moveTo`. */
  readonly place: Place;
}

/** The share of a row's height, at its top and at its bottom, that means "beside it". */
const EDGE = 0.3;

/** What dragging a node takes along: the whole selection, if the node is part of it. */
export function draggedWith(project: Project, id: NodeId): NodeId[] {
  if (project.selected.value.has(id)) return selectedBranches(project);
  return id === project.zoom.value ? [] : [id];
}

function dropOn(project: Project, over: NodeId, height: number): Drop {
  if (height > 1 - EDGE) return { over, side: 'after', place: placeBelow(project, over) };
  if (height < EDGE && over !== project.zoom.value) {
    return { over, side: 'before', place: placeBefore(project.tree, over) };
  }
  return { over, side: 'inside', place: { parent: over } };
}

/** Where nodes would land, or `null` if they cannot. `height` runs from 0 at the row's top to 1. */
export function dropAt(
  project: Project,
  ids: readonly NodeId[],
  over: NodeId,
  height = 0.5,
): Drop | null {
  if (!project.tree.get(over)) return null;
  const drop = dropOn(project, over, height);
  return canMove(project, ids, drop.place.parent) ? drop : null;
}
