import { Tree } from '../tree/tree';
import type { Head } from './head';
import { isWholeTree, salvage } from './integrity';
import { readProject, readRemains } from './read-project';

type LoadedProject =
  | { readonly state: 'whole'; readonly tree: Tree; readonly head: Head }
  /** The tree is what could be saved from it. The stored data is left as it is. */
  | { readonly state: 'damaged'; readonly tree: Tree }
  | { readonly state: 'missing' };

/** Rejects when the store fails, or with a `SaveError` when a newer version wrote the project. */
export async function loadProject(projectId: string): Promise<LoadedProject> {
  const found = await readProject(projectId, null);
  if (found && !found.isDamaged) {
    const tree = new Tree(found.head.rootId, found.nodes);
    if (await isWholeTree(tree)) return { state: 'whole', tree, head: found.head };
  }
  const remains = found?.nodes ?? (await readRemains(projectId));
  return remains.size > 0 ? { state: 'damaged', tree: salvage(remains) } : { state: 'missing' };
}
