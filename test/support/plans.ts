import { applyPreview } from '../../src/merge/apply';
import { previewProposal } from '../../src/merge/preview';
import type { Choices, Proposal } from '../../src/merge/proposal';
import { Draft } from '../../src/tree/draft';
import { Tree } from '../../src/tree/tree';
import { childrenOf } from '../../src/tree/walk';

export const eur = (amount: number) => ({ amount, currency: 'EUR' });

export function edit(tree: Tree, change: (draft: Draft) => void) {
  const draft = new Draft(tree);
  change(draft);
  tree.apply(draft.toPatch('Edit'));
}

/** A tree from names, with children in brackets: "Build (Pump, Crane), Run". */
export function plan(outline: string) {
  const tree = Tree.empty('Plan');
  edit(tree, (draft) => {
    const parents = [tree.rootId];
    let last = tree.rootId;
    for (const part of outline.split(/([(),])/).map((text) => text.trim())) {
      if (part === '(') parents.unshift(last);
      else if (part === ')') parents.shift();
      else if (part && part !== ',') last = draft.add(parents[0], { name: part });
    }
  });
  return tree;
}

/** The reverse of `plan`. */
export function outlineOf(tree: Tree, id = tree.rootId): string {
  return childrenOf(tree, id)
    .map((node) =>
      node.children.length ? `${node.name} (${outlineOf(tree, node.id)})` : node.name,
    )
    .join(', ');
}

export function nodeNamed(tree: Tree, name: string) {
  const node = [...tree.nodes()].find((candidate) => candidate.name === name);
  if (!node) throw new Error(`No node is named "${name}".`);
  return node;
}

export const idOf = (tree: Tree, name: string) => nodeNamed(tree, name).id;

export async function accept(tree: Tree, proposal: Proposal, choices?: Choices) {
  const outcome = applyPreview(tree, await previewProposal(tree, proposal, choices));
  tree.apply(outcome.patch);
  return outcome;
}
