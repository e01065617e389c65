import { applyPreview } from '../../src/merge/apply';
import { previewProposal } from '../../src/merge/preview';
import type { Choices, Proposal } from '../../src/merge/proposal';
import type { Run } from '../../src/research/run';
import { Draft } from '../../src/tree/draft';
import type { NodeContent } from '../../src/tree/node';
import { Tree } from '../../src/tree/tree';
import { childrenOf, walk } from '../../src/tree/walk';

export const eur = (amount: number) => ({ amount, currency: 'EUR' });

/** Applies a change, and gives its patch. */
export function edit(tree: Tree, change: (draft: Draft) => unknown) {
  const draft = new Draft(tree);
  change(draft);
  const patch = draft.toPatch('Edit');
  tree.apply(patch);
  return patch;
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

/** A CAPEX plan from indented names. Each node's id is its name. */
export function planOf(lines: string[], content: Record<string, Partial<NodeContent>> = {}) {
  const tree = Tree.empty('Solar farm', { pattern: 'capex', currency: 'USD' });
  const draft = new Draft(tree);
  const parents = [tree.rootId];
  for (const line of lines) {
    const name = line.trim();
    const depth = line.indexOf(name) / 2;
    parents[depth + 1] = draft.add(parents[depth], { id: name, name, ...content[name] });
  }
  tree.apply(draft.toPatch('Build'));
  return tree;
}

/** The reverse of `planOf`. */
export function linesOf(tree: Tree) {
  const lines: string[] = [];
  walk(tree, tree.rootId, ({ name }, depth) => {
    if (depth > 0) lines.push('  '.repeat(depth - 1) + name);
  });
  return lines;
}

export function nodeNamed(tree: Tree, name: string) {
  const node = [...tree.nodes()].find((candidate) => candidate.name === name);
  if (!node) throw new Error(`No node is named "${name}".`);
  return node;
}

export const idOf = (tree: Tree, name: string) => nodeNamed(tree, name).id;

/** Applies a proposal, or that of a run. */
export async function accept(tree: Tree, offered: Proposal | Run, choices?: Choices) {
  const proposal = 'suggestions' in offered ? offered : offered.report?.proposal;
  if (!proposal) throw new Error(`The run proposes nothing: ${offered.report?.message}`);
  const outcome = applyPreview(tree, await previewProposal(tree, proposal, choices));
  tree.apply(outcome.patch);
  return outcome;
}
