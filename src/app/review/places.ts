import { withoutAccents } from '../../evidence/text';
import type { NodeId, TreeNode } from '../../tree/node';
import { rootOf } from '../../tree/tree';
import { pathTo } from '../../tree/walk';
import { project } from '../project';

const MOST_PLACES = 40;

export interface Place {
  readonly id: NodeId;
  readonly name: string;
  /** The branches above it, without the root. */
  readonly path: string;
}

const folded = (text: string): string => withoutAccents(text.toLowerCase());

function matching(query: string): TreeNode[] {
  const words = folded(query).split(/\s+/).filter(Boolean);
  const found: TreeNode[] = [];
  for (const node of project.peek().tree.nodes()) {
    const name = folded(node.name);
    if (words.every((word) => name.includes(word)) && found.push(node) === MOST_PLACES) break;
  }
  return found.sort((a, b) => a.name.length - b.name.length);
}

/** The selection, the root and its phases. */
function likely(): TreeNode[] {
  const { tree, selection } = project.peek();
  const phases = rootOf(tree).children.slice(0, MOST_PLACES);
  const ids = new Set([...selection.peek().slice(-1), tree.rootId, ...phases]);
  return [...ids].flatMap((id) => tree.get(id) ?? []);
}

/** Nodes that could receive findings. */
export function findPlaces(query: string): Place[] {
  return (query.trim() ? matching(query) : likely()).map(({ id, name }) => {
    const above = pathTo(project.peek().tree, id).slice(1, -1);
    return { id, name, path: above.map((node) => node.name).join(' › ') };
  });
}
