// The branch that a question names, as in "flooring for Shop York".
import type { NodeId, TreeNode } from '../tree/node';
import { nodeAt, type TreeReader } from '../tree/tree';
import { pathTo } from '../tree/walk';
import { mentions, qualifiersOf, subjectOf, termsOf } from './match/subject';
import { priceOf } from './same-thing';
import type { TreeIndex } from './tree-index';

const MOST_CHILDREN_READ = 30;

/** The terms of a node's name and of the names above it. */
export const termsAlong = (tree: TreeReader, { id }: TreeNode): Set<string> =>
  new Set(pathTo(tree, id).flatMap(({ name }) => termsOf(name)));

/** A phase, or a holder of rows that is no item itself. */
function isBranch(tree: TreeReader, node: TreeNode): boolean {
  if (node.parent === null || node.alternatives || priceOf(node)) return false;
  if (tree.get(node.parent)?.alternatives) return false;
  return node.children.length > 0 || node.parent === tree.rootId;
}

/**
 * None when two fit equally well. A name counts after a word such as "for" or "in", or, with
 * `anywhere`, wherever it leaves the question a subject of its own.
 */
export function branchNamedIn(
  tree: TreeReader,
  { names }: TreeIndex,
  question: string,
  anywhere: boolean,
): TreeNode | undefined {
  const [asked, subject] = [new Set(termsOf(question)), subjectOf(question)];
  const phrases = qualifiersOf(question).filter((terms) => terms.length > 0);
  const isNamed = ({ name }: TreeNode): boolean => {
    const own = termsOf(name);
    if (subject.every((term) => own.includes(term))) return false;
    if (phrases.some((terms) => terms.every((term) => own.includes(term)))) return true;
    if (anywhere) return mentions(question, name);
    return own.length > 0 && own.every((term) => phrases.flat().includes(term));
  };
  const accepts = (id: NodeId): boolean => isBranch(tree, nodeAt(tree, id));
  const alike = [question, ...asked].flatMap((words) => names.near(words, 1, accepts));
  const below = alike.flatMap((id) => nodeAt(tree, id).children.slice(0, MOST_CHILDREN_READ));
  const [best, next] = [...new Set([...alike, ...below.filter(accepts)])]
    .map((id) => nodeAt(tree, id))
    .filter(isNamed)
    .map((node) => ({
      node,
      fit: [...termsAlong(tree, node)].filter((term) => asked.has(term)).length,
    }))
    .sort((a, b) => b.fit - a.fit);
  return best?.fit === next?.fit ? undefined : best?.node;
}
