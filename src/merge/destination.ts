import { isMoney } from '../fields/money';
import { isBlank } from '../fields/values';
import type { NodeId, TreeNode } from '../tree/node';
import { nodeAt, type TreeReader } from '../tree/tree';
import { childrenOf, pathTo } from '../tree/walk';
import { plainName } from './match/profile';
import type { Preview } from './preview-types';
import type { Choices, Proposal, Suggestion } from './proposal';

export type Landing = Pick<Preview, 'destination' | 'asAlternatives' | 'group'>;

/** The root is at depth 0 and phases at 1. */
export const isBelowPhases = (tree: TreeReader, id: NodeId): boolean => pathTo(tree, id).length > 2;

/** Marking it turns none of the user's nodes into options. */
export const canHoldOptions = (node: TreeNode): boolean =>
  node.alternatives !== undefined || node.children.length === 0;

function childrenNamed(tree: TreeReader, parent: NodeId, name: string): TreeNode[] {
  const wanted = plainName(name);
  return childrenOf(tree, parent).filter((child) => plainName(child.name) === wanted);
}

/** The node, or else the fallback phase, which has no id while it is missing. */
export function destinationFor(
  tree: TreeReader,
  proposal: Proposal,
  id: NodeId | null,
): Landing['destination'] {
  const name = proposal.fallbackName ?? 'Research Findings';
  const node = (id === null ? null : tree.get(id)) ?? childrenNamed(tree, tree.rootId, name)[0];
  return node ? { id: node.id, name: node.name } : { id: null, name };
}

/** The node that takes the options: the destination itself, or a group inside it. */
export function groupFor(
  tree: TreeReader,
  destination: NodeId | null,
  name: string,
): Landing['destination'] {
  if (destination === null) return { id: null, name };
  const node = nodeAt(tree, destination);
  const takesThem = node.alternatives || (canHoldOptions(node) && isBelowPhases(tree, node.id));
  const group = takesThem ? node : childrenNamed(tree, node.id, name).find(canHoldOptions);
  return group ? { id: group.id, name: group.name } : { id: null, name };
}

const isPriced = ({ fields }: Suggestion): boolean =>
  Object.values(fields ?? {}).some((value) => isMoney(value) && !isBlank(value));

/** Phases need no fallback phase: they belong under the root. */
export function askedDestination(
  tree: TreeReader,
  proposal: Proposal,
  choices: Choices,
): NodeId | null {
  const asked = choices.destination === undefined ? proposal.destination : choices.destination;
  return asked === null && proposal.suggestions[0]?.heading ? tree.rootId : asked;
}

export function landingFor(tree: TreeReader, proposal: Proposal, choices: Choices): Landing {
  const destination = destinationFor(tree, proposal, askedDestination(tree, proposal, choices));
  const { options, suggestions } = proposal;
  if (!options || !(choices.asAlternatives ?? suggestions.filter(isPriced).length >= 2)) {
    return { destination, asAlternatives: false };
  }
  const group = groupFor(tree, destination.id, options.groupName);
  return { destination, asAlternatives: true, group };
}

/** Options for a target that has other children get a group of their own inside it. */
export function withOptionsApart(tree: TreeReader, suggestion: Suggestion): Suggestion {
  const { alternatives, children, ...rest } = suggestion;
  const target = rest.target === undefined ? undefined : tree.get(rest.target);
  if (!alternatives || !children?.length || !target || canHoldOptions(target)) return suggestion;
  const group = { key: `${rest.key}/options`, name: 'Options', alternatives, children };
  return { ...rest, children: [group] };
}
