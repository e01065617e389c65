import type { Steps } from '../../common/steps';
import type { TreeNode } from '../../tree/node';
import type { Tree } from '../../tree/tree';
import { NodeFinder } from '../node-finder';
import type { QuestionAction, TreeRequest, ViewAction } from '../requests/request';
import { splitList } from '../wording/list';
import { find } from './find';
import { QUESTIONS } from './questions';
import { type Reply, type Scene, SELECT_FIRST, whichNode } from './reply';
import { VIEWS } from './views';

const RESPONDERS = { ...QUESTIONS, ...VIEWS };

/** The nodes that a request names, or what to ask first. Looking does no harm, so a loose fit will do. */
function resolve(
  request: TreeRequest,
  tree: Tree,
  finder: NodeFinder,
): readonly TreeNode[] | Reply {
  const { node: words, picked } = request;
  if (picked?.node !== undefined) {
    const node = tree.get(picked.node);
    return node ? [node] : { text: 'That node is no longer in the plan.' };
  }
  if (words === undefined) return [];
  const match = finder.find(words);
  if (match.fit === 'selection') return match.nodes.length > 0 ? match.nodes : SELECT_FIRST;
  if (match.nodes.length === 1) return match.nodes;
  const parts = match.fit === 'exact' ? [] : splitList(words).map((part) => finder.find(part));
  if (parts.length > 1 && parts.every(({ fit, nodes }) => fit === 'exact' && nodes.length === 1)) {
    return [...new Set(parts.flatMap(({ nodes }) => nodes))];
  }
  const { text, options } = whichNode(words, match, tree);
  const choices = options.map(({ label, id }) => ({
    label,
    request: { ...request, picked: { node: id } },
  }));
  return { text, choices };
}

/** Answers a request that changes nothing in the plan, or says what must be asked first. */
export function* respond(request: TreeRequest, scene: Scene): Steps<Reply> {
  const action = request.action as QuestionAction | ViewAction;
  const finder = new NodeFinder(scene.tree, scene.selection, scene.focus?.nodes);
  if (action === 'find') return find(request.node ?? '', scene.tree, finder);
  const nodes = resolve(request, scene.tree, finder);
  if ('text' in nodes) return nodes;
  const about = nodes.flatMap(({ id, parent }) => (parent === null ? [] : id));
  const reply = RESPONDERS[action]({ request, scene, nodes });
  return { ...('text' in reply ? reply : yield* reply), about };
}
