import pLimit from 'p-limit';
import { oncePer } from '../../common/remembered';
import { runSliced, type Steps } from '../../common/steps';
import { importInSteps } from '../../merge/apply';
import { type AnalyzedTree, proposalFromPhases } from '../../merge/from-phases';
import { summarise } from '../../merge/outcome';
import { previewInSteps } from '../../merge/preview';
import type { ImportOutcome } from '../../merge/preview-types';
import { DEFAULT_PROJECT, projectOf, Tree } from '../../tree/tree';
import type { App } from '../app';
import { editInTurn } from '../project/one-revision';
import { MOST_REVEALED } from '../review/accept';
import { restoreWorkspace } from '../workspace/restore';
import { UNTITLED } from '../workspace/workspace';

type Counts = Pick<ImportOutcome, 'added' | 'updated' | 'unchanged'>;

function* importOf(tree: Tree, data: AnalyzedTree): Steps<ImportOutcome> {
  const proposal = proposalFromPhases(data, projectOf(tree));
  return yield* importInSteps(tree, yield* previewInSteps(tree, proposal));
}

function appendItems(app: App, data: AnalyzedTree): Promise<ImportOutcome> {
  const target = app.project.peek();
  const draft = (): Steps<ImportOutcome> => importOf(target.tree, data);
  return editInTurn(target, draft, (outcome) => {
    target.commit(outcome.patch);
    target.reveal(outcome.touched.slice(0, MOST_REVEALED), { gently: true });
    return outcome;
  });
}

async function startWithItems(
  app: App,
  data: AnalyzedTree,
  pattern: string,
): Promise<ImportOutcome> {
  const name = String(data?.projectName ?? '').trim() || UNTITLED;
  const tree = Tree.empty(name, {
    ...DEFAULT_PROJECT,
    ...(pattern && { pattern: String(pattern) }),
  });
  const outcome = await runSliced(importOf(tree, data));
  tree.apply(outcome.patch);
  app.workspace.create(tree);
  return outcome;
}

/** Imports take turns, so that each one finds the duplicates that the one before has added. */
const importsOf = oncePer((_: App) => pLimit(1));

/** Appends into the phases of those names, making any that are missing, or starts a project. */
export function importAnalyzedTree(
  app: App,
  data: AnalyzedTree,
  pattern: string,
  appendMode: boolean,
): Promise<Counts> {
  return importsOf(app)(async () => {
    await restoreWorkspace(app);
    const outcome = await (appendMode
      ? appendItems(app, data)
      : startWithItems(app, data, pattern));
    app.toasts.show(summarise(outcome));
    return { added: outcome.added, updated: outcome.updated, unchanged: outcome.unchanged };
  });
}
