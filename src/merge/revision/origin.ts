// Which file a row came from, and what it was called there. `fileKey` holds both: "id:7" in the
// file that the plan was opened from, and "@tag id:7" in one that joined it later.
import { addOne } from '../../common/records';
import { eachOf, type Steps, someOf } from '../../common/steps';
import { type NodeContent, type NodeId, newId, type TreeNode } from '../../tree/node';
import { Tree } from '../../tree/tree';

type Keyed = Pick<NodeContent, 'fileKey'>;

/** '' for the file that the plan was opened from. `undefined` for a row that came from none. */
export type Origin = string | undefined;

export const newOrigin = (): string => `@${newId()} `;

export function originOf({ fileKey }: Keyed): Origin {
  if (fileKey === undefined) return undefined;
  return fileKey.startsWith('@') ? fileKey.slice(0, fileKey.indexOf(' ') + 1) : '';
}

/** The row's id or WBS code in its file, or ''. */
export function codeOf(row: Keyed): string {
  return row.fileKey?.slice(originOf(row)?.length) ?? '';
}

export const isFromFile = ({ fileKey }: Keyed): boolean => fileKey !== undefined;

/** The file whose revision has these rows: the origin that most of them have, or else a new one. */
export function originAmong(matches: readonly (Keyed | undefined)[]): string {
  const counts = new Map<string, number>();
  for (const match of matches) {
    const origin = match && originOf(match);
    if (origin !== undefined) addOne(counts, origin);
  }
  return [...counts].find(([, count]) => count * 2 > matches.length)?.[0] ?? newOrigin();
}

const needsMark = (node: TreeNode): boolean => node.parent !== null && !isFromFile(node);

export function markedRow(node: TreeNode): TreeNode {
  return needsMark(node) ? Object.freeze({ ...node, fileKey: '' }) : node;
}

/** Marks the rows of an opened file. A saved plan says itself which of its rows came from files. */
export function* withRowsMarked(tree: Tree, isSheet: boolean): Steps<Tree> {
  if (!isSheet && (yield* someOf(tree.nodes(), isFromFile))) return tree;
  if (!(yield* someOf(tree.nodes(), needsMark))) return tree;
  const nodes = new Map<NodeId, TreeNode>();
  yield* eachOf(tree.nodes(), (node) => nodes.set(node.id, markedRow(node)));
  return new Tree(tree.rootId, nodes);
}
