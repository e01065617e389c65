import { commitPreview } from '../../merge/apply';
import { type AnalyzedTree, proposalFromPhases } from '../../merge/from-phases';
import { summarise } from '../../merge/outcome';
import { previewProposal } from '../../merge/preview';
import type { ImportOutcome } from '../../merge/preview-types';
import type { Patch } from '../../tree/patch';
import { DEFAULT_PROJECT, projectOf, Tree } from '../../tree/tree';
import { project } from '../project';
import { MOST_REVEALED } from '../review/accept';
import { showToast } from '../toasts';
import { restoreWorkspace } from '../workspace/restore';
import { createProject, UNTITLED } from '../workspace/workspace';

type Counts = Pick<ImportOutcome, 'added' | 'updated' | 'unchanged'>;

async function importInto(
  tree: Tree,
  data: AnalyzedTree,
  commit: (patch: Patch) => void,
): Promise<ImportOutcome> {
  const proposal = proposalFromPhases(data, projectOf(tree));
  return commitPreview(tree, await previewProposal(tree, proposal), commit);
}

async function appendItems(data: AnalyzedTree): Promise<ImportOutcome> {
  const target = project.peek();
  const outcome = await importInto(target.tree, data, (patch) => target.commit(patch));
  target.reveal(outcome.touched.slice(0, MOST_REVEALED), { gently: true });
  return outcome;
}

async function startWithItems(data: AnalyzedTree, pattern: string): Promise<ImportOutcome> {
  const name = String(data?.projectName ?? '').trim() || UNTITLED;
  const tree = Tree.empty(name, {
    ...DEFAULT_PROJECT,
    ...(pattern && { pattern: String(pattern) }),
  });
  const outcome = await importInto(tree, data, (patch) => tree.apply(patch));
  createProject(tree);
  return outcome;
}

/** Imports take turns, so that each one finds the duplicates that the one before has added. */
let lastImport: Promise<unknown> = Promise.resolve();

/** Appends into the phases of those names, making any that are missing, or starts a project. */
export function importAnalyzedTree(
  data: AnalyzedTree,
  pattern: string,
  appendMode: boolean,
): Promise<Counts> {
  const counts = lastImport.then(async () => {
    await restoreWorkspace();
    const outcome = await (appendMode ? appendItems(data) : startWithItems(data, pattern));
    showToast(summarise(outcome));
    return { added: outcome.added, updated: outcome.updated, unchanged: outcome.unchanged };
  });
  lastImport = counts.catch(() => {});
  return counts;
}
