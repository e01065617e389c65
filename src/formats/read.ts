import type { ProjectInfo } from '../tree/node';
import { buildFromItems, newItem } from './build-tree';
import { readJson } from './json/read-json';
import { checkSize, type PlanFile } from './plan-file';

export type { PlanFile } from './plan-file';

/** For a file picker. */
export const READABLE_EXTENSIONS =
  '.json,.treelisty,.opml,.xml,.mm,.md,.markdown,.txt,.csv,.tsv,.xlsx';

/** Rejects with a message for the user. */
export async function readPlanFile(file: File): Promise<PlanFile> {
  checkSize(file.size);
  return readJson(await file.text());
}

/** The root's children are what was pasted. */
export async function readPastedText(text: string, project: ProjectInfo): Promise<PlanFile> {
  const root = newItem();
  root.content.project = project;
  root.children = text.split(/\r?\n/).filter(Boolean).map(newItem);
  return { tree: await buildFromItems(root, []), warnings: [], folded: [] };
}
