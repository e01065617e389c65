// An add-on lands beside its item, among those of other items. What it is for tells them apart.
import { capitalised } from '../common/text';
import type { TreeNode } from '../tree/node';
import { mentions } from './match/subject';
import type { Proposal, Suggestion } from './proposal';

/** "Delivery" becomes "Delivery (Oven)". A need with options of its own is no add-on to another. */
export function withAddOnsNamed(proposal: Proposal, item: string | undefined): Proposal {
  if (!item) return proposal;
  const suggestions = proposal.suggestions.map((one): Suggestion => {
    const isNeed = one.children?.some(({ alternatives }) => alternatives);
    if (one.role !== 'add-on' || isNeed || mentions(one.name, item)) return one;
    return { ...one, name: `${one.name} (${capitalised(item)})`, addOn: { name: one.name, item } };
  });
  return { ...proposal, suggestions };
}

const bracketOf = ({ name }: TreeNode): string | undefined => /\((.+)\)$/.exec(name)?.[1];

/** Its name says that it is for this very item: "Delivery (Oven)" or "Oven delivery". */
export function isForItem(
  node: TreeNode,
  { name, item }: NonNullable<Suggestion['addOn']>,
): boolean {
  return mentions(node.name, item) && mentions(`${name} ${item}`, bracketOf(node) ?? node.name);
}

/** It is the item itself, or an add-on for another. */
export function isRuledOut(node: TreeNode, item: string): boolean {
  if (mentions(item, node.name)) return true;
  const bracket = bracketOf(node);
  return bracket !== undefined && !mentions(bracket, item) && !mentions(item, bracket);
}
