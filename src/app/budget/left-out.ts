import { eachOf, runSteps } from '../../common/steps';
import { countedRows } from '../../estimate/counted';
import type { NodeId } from '../../tree/node';
import type { Project } from '../project/project';

/** Filters the plan to the rows that its total leaves out. An edit meanwhile calls it off. */
export async function showLeftOut(project: Project, label: string): Promise<void> {
  project.flush();
  const ids = new Set<NodeId>();
  const stop = new AbortController();
  const unsubscribe = project.tree.subscribe(() => stop.abort());
  const search = eachOf(countedRows(project.totals(), project.tree.rootId), ({ node, own }) => {
    if (own.problem) ids.add(node.id);
  });
  await runSteps(search, stop.signal, () => {
    project.filter.value = { ids, label };
  });
  unsubscribe();
}
