// The part of a pattern's file that guides the user: what to fill in, and what to start from.
import guideFiles from 'virtual:pattern-guides';
import * as v from 'valibot';
import { Draft } from './draft';
import { patternFor } from './patterns';
import { projectOf, type Tree } from './tree';

const texts = v.array(v.pipe(v.string(), v.nonEmpty()));

const guideSchema = v.strictObject({
  key: v.string(),
  /** By level, the keys of the fields that Details shows even when they are empty. */
  usualFields: v.optional(v.record(v.picklist(['root', 'phase', 'item', 'subtask']), texts), {}),
  /** Names only, since a figure here would be invented. New project leads with those that have some. */
  starterRows: v.optional(
    v.array(v.strictObject({ name: v.string(), rows: v.optional(texts, []) })),
    [],
  ),
});

type Guide = v.InferOutput<typeof guideSchema>;

const GUIDES = guideFiles.map((file) => v.parse(guideSchema, file));

export function guideFor(pattern: string): Guide {
  const { key } = patternFor(pattern);
  return GUIDES.find((guide) => guide.key === key) as Guide;
}

/** For a tree that is not yet a project's. */
export function addStarterRows(tree: Tree): void {
  const draft = new Draft(tree);
  for (const { name, rows } of guideFor(projectOf(tree).pattern).starterRows) {
    const branch = draft.add(draft.rootId, { name });
    for (const row of rows) draft.add(branch, { name: row });
  }
  tree.apply(draft.toPatch('Add starter rows'));
}
