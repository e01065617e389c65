import type { Source } from '../../evidence/source';
import { addDependency, removeDependency } from '../../tree/dependencies';
import type { Dependency, NodeId } from '../../tree/node';
import { nodeAt } from '../../tree/tree';
import type { Project } from '../project/project';

/** Returns the reason when the dependency is refused. */
export function dependOn(project: Project, id: NodeId, dependency: Dependency): string | null {
  return project.edit('Edit dependency', (draft) => addDependency(draft, id, dependency));
}

export function stopDepending(project: Project, id: NodeId, on: NodeId): void {
  project.edit('Remove dependency', (draft) => removeDependency(draft, id, on));
}

/** The values that it supported stay, and count as typed in from then on. */
export function removeSource(project: Project, id: NodeId, { url }: Source): void {
  project.edit('Remove source', (draft) => {
    const { sources, evidence = {} } = nodeAt(draft, id);
    const kept = Object.entries(evidence).filter(([, { source }]) => source.url !== url);
    draft.update(id, {
      sources: sources.filter((source) => source.url !== url),
      evidence: kept.length > 0 ? Object.fromEntries(kept) : undefined,
    });
  });
}
