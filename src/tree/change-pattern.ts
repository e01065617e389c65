import { isBlank } from '../fields/values';
import type { Draft } from './draft';
import { fieldsOf } from './patterns';
import { projectOf } from './tree';
import { walk } from './walk';

/** No value is touched: filled fields that the new pattern lacks stay on as the project's columns. */
export function changePattern(draft: Draft, pattern: string): void {
  const project = projectOf(draft);
  if (project.pattern === pattern) return;
  const filled = new Set<string>();
  walk(draft, draft.rootId, (node) => {
    for (const [key, value] of Object.entries(node.fields)) {
      if (!isBlank(value)) filled.add(key);
    }
  });
  const changed = { ...project, pattern };
  const offered = new Set(fieldsOf(changed).map(({ key }) => key));
  const kept = fieldsOf(project).filter(({ key }) => filled.has(key) && !offered.has(key));
  const columns = [...(project.columns ?? []), ...kept];
  draft.update(draft.rootId, { project: columns.length > 0 ? { ...changed, columns } : changed });
}
