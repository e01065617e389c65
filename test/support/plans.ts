import { applyPreview } from '../../src/merge/apply';
import { previewProposal } from '../../src/merge/preview';
import type { Choices } from '../../src/merge/proposal';
import type { Run } from '../../src/research/run';
import { Draft } from '../../src/tree/draft';
import type { NodeContent } from '../../src/tree/node';
import { Tree } from '../../src/tree/tree';
import { walk } from '../../src/tree/walk';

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

export function linesOf(tree: Tree) {
  const lines: string[] = [];
  walk(tree, tree.rootId, ({ name }, depth) => {
    if (depth > 0) lines.push('  '.repeat(depth - 1) + name);
  });
  return lines;
}

export async function accept(tree: Tree, { report }: Run, choices: Choices = {}) {
  if (!report?.proposal) throw new Error(`The run proposes nothing: ${report?.message}`);
  const outcome = applyPreview(tree, await previewProposal(tree, report.proposal, choices));
  tree.apply(outcome.patch);
  return outcome;
}
