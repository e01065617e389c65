import { counted } from '../../common/text';
import type { TreeNode } from '../../tree/node';
import type { Tree } from '../../tree/tree';
import type { NodeFinder } from '../node-finder';
import { unquote } from '../wording/words';
import { placeOf, quoted, type Reply } from './reply';
import { listing } from './scope';

function mentioning(tree: Tree, words: string): TreeNode[] {
  const wanted = words.toLowerCase().replace(/^the /, '');
  const holds = (value: unknown): boolean =>
    typeof value === 'string' && value.toLowerCase().includes(wanted);
  return [...tree.nodes()].filter(
    ({ description, notes, fields }) =>
      holds(description) || holds(notes) || Object.values(fields).some(holds),
  );
}

/** By name first; failing that, by description, notes and fields. */
export function find(typed: string, tree: Tree, finder: NodeFinder): Reply {
  const words = unquote(typed);
  const byName = finder.find(typed).nodes;
  const nodes = byName.length > 0 ? byName : mentioning(tree, words);
  const [first] = nodes;
  if (!first) return { text: `Nothing in the plan matches “${words}”.` };
  const select = [first.id];
  if (nodes.length > 1) {
    return {
      ...listing(`Found ${counted(nodes.length, 'node')}`, nodes, (node) => placeOf(tree, node)),
      select,
    };
  }
  const place = placeOf(tree, first);
  return { text: `Found ${quoted(first)}${place && ` under ${place}`}.`, select };
}
