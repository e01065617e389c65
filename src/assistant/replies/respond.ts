import type { TreeNode } from '../../tree/node';
import type { Tree } from '../../tree/tree';
import { childrenOf, isWithin } from '../../tree/walk';
import { NodeFinder, type NodeMatch } from '../node-finder';
import type { NodeSlot, TreeRequest } from '../requests/request';
import { splitList } from '../wording/list';
import { unquote } from '../wording/words';
import { EDITS } from './edits';
import { find } from './find';
import { QUESTIONS } from './questions';
import { named, nameOf, placeOf, type Reply, type Scene, SELECT_FIRST } from './reply';
import { VIEWS } from './views';

const MOST_CHOICES = 6;
const RESPONDERS = { ...EDITS, ...QUESTIONS, ...VIEWS };

const isEdit = ({ action }: TreeRequest): boolean => Object.hasOwn(EDITS, action);

/** The question to ask when words fit no node for certain, and the nodes to offer as answers. */
export function whichNode(
  words: string,
  { fit, nodes }: NodeMatch,
  tree: Tree,
): { text: string; options: { label: string; id: string }[] } {
  const name = `“${unquote(words)}”`;
  const options = nodes.slice(0, MOST_CHOICES).map((node) => {
    const place = placeOf(tree, node);
    return { id: node.id, label: place ? `${nameOf(node)} (${place})` : nameOf(node) };
  });
  if (fit === 'none') return { text: `There is no node called ${name} in this plan.`, options };
  if (fit === 'loose') return { text: `No node is called exactly ${name}. Did you mean:`, options };
  const more = nodes.length > MOST_CHOICES ? ' If it is not here, select it and say “this”.' : '';
  return { text: `Several nodes are called ${name}. Which one?${more}`, options };
}

/** Adding under a name that the plan lacks: make it, or keep "to …" as part of the new name. */
function otherWaysToAdd(request: TreeRequest): NonNullable<Reply['choices']> {
  if (request.action !== 'add' || !(request.name ?? request.names)) return [];
  const newParent = unquote(request.parent ?? '').replace(/^(my|our|the) /i, '');
  const withoutParent = { ...request, parent: undefined };
  return [
    { label: `Create “${newParent}”`, request: { ...withoutParent, newParent } },
    { label: 'Add it here instead', request: withoutParent },
  ];
}

class Resolver {
  readonly #request: TreeRequest;
  readonly #tree: Tree;
  readonly #finder: NodeFinder;

  constructor(request: TreeRequest, tree: Tree, finder: NodeFinder) {
    this.#request = request;
    this.#tree = tree;
    this.#finder = finder;
  }

  /** The nodes that a slot names, or what to ask first. An edit never acts on a loose match. */
  resolve(slot: NodeSlot, within?: TreeNode): readonly TreeNode[] | Reply {
    const request = this.#request;
    const pickedId = request.picked?.[slot];
    const words = request[slot];
    if (pickedId !== undefined) {
      const picked = this.#tree.get(pickedId);
      return picked ? [picked] : { text: 'That node is no longer in the plan.' };
    }
    if (words === undefined) return [];
    const match = this.#match(words, within);
    if (match.fit === 'selection') return match.nodes.length > 0 ? match.nodes : SELECT_FIRST;
    if (match.nodes.length === 1 && (match.fit === 'exact' || !isEdit(request))) return match.nodes;
    const several = slot === 'node' && match.fit !== 'exact' && this.#several(words, within);
    if (several) return several;

    const { text, options } = whichNode(words, match, this.#tree);
    const choices = options.map(({ label, id }) => ({
      label,
      request: { ...request, picked: { ...request.picked, [slot]: id } },
    }));
    return {
      text,
      choices: [...choices, ...(match.fit === 'exact' ? [] : otherWaysToAdd(request))],
    };
  }

  #match(words: string, within?: TreeNode): NodeMatch {
    const match = this.#finder.find(words);
    if (!within) return match;
    const nodes = match.nodes.filter(({ id }) => isWithin(this.#tree, id, within.id));
    return { fit: nodes.length > 0 ? match.fit : 'none', nodes };
  }

  /** "Fence and Gate", when each is the name of exactly one node. */
  #several(words: string, within?: TreeNode): TreeNode[] | undefined {
    const matches = splitList(words).map((part) => this.#match(part, within));
    const isCertain = matches.every(({ fit, nodes }) => fit === 'exact' && nodes.length === 1);
    if (matches.length < 2 || !isCertain) return undefined;
    return [...new Set(matches.flatMap(({ nodes }) => nodes))];
  }
}

/** Works out what a request does to the plan as it is now, or what must be asked first. */
export function respond(request: TreeRequest, scene: Scene): Reply {
  const { action } = request;
  const finder = new NodeFinder(scene.tree, scene.selection);
  if (action === 'find') return find(request.node ?? '', scene.tree, finder);

  const resolver = new Resolver(request, scene.tree, finder);
  const parents = resolver.resolve('parent');
  if ('text' in parents) return parents;
  const parent = parents.at(-1);
  const nodes = resolver.resolve('node', action === 'delete' ? parent : undefined);
  if ('text' in nodes) return nodes;
  if (!request.contents) return RESPONDERS[action]({ request, scene, nodes, parent });
  const children = nodes.flatMap(({ id }) => childrenOf(scene.tree, id));
  if (children.length === 0) return { text: `There is nothing under ${named(nodes)}.` };
  return RESPONDERS[action]({ request, scene, nodes: children, parent });
}
