import type { NodeId } from '../../tree/node';
import { nodeAt, type TreeReader } from '../../tree/tree';
import type { Project } from '../project/project';

/** A position among a node's children. Without an index, where `indexForNewRows` says. */
export interface Place {
  readonly parent: NodeId;
  readonly index?: number;
}

/** Just before a node. The root has no siblings, so for it this is its first child's place. */
export function placeBefore(tree: TreeReader, id: NodeId): Required<Place> {
  const { parent } = nodeAt(tree, id);
  if (parent === null) return { parent: id, index: 0 };
  return { parent, index: nodeAt(tree, parent).children.indexOf(id) };
}

/** After a node as its sibling; for the top row, or no node, at the end of the view. */
export function placeAfter(project: Project, id: NodeId | undefined): Place {
  const top = project.zoom.value;
  if (id === undefined || id === top || id === project.tree.rootId) return { parent: top };
  const { parent, index } = placeBefore(project.tree, id);
  return { parent, index: index + 1 };
}

/** Where the next row on screen would be: inside an open branch, else after the node. */
export function placeBelow(project: Project, id: NodeId): Place {
  const isOpen = project.rows.value.childrenOf(id).length > 0;
  return isOpen ? { parent: id, index: 0 } : placeAfter(project, id);
}
