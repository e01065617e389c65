import type { Draft } from './draft';
import type { FieldDefinition } from './pattern';
import { fieldsOf } from './patterns';
import { projectOf } from './tree';

/** Makes columns of the fields that the project lacks. */
export function addMissingColumns(draft: Draft, fields: readonly FieldDefinition[]): void {
  const project = projectOf(draft);
  const known = new Set(fieldsOf(project).map(({ key }) => key));
  const missing = fields.filter(({ key }) => !known.has(key));
  if (missing.length === 0) return;
  const columns = [...(project.columns ?? []), ...missing];
  draft.update(draft.rootId, { project: { ...project, columns } });
}
