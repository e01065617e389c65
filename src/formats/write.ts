import type { NodeId } from '../tree/node';
import type { TreeReader } from '../tree/tree';
import { writeJson } from './json/write-json';
import { outlineOrder } from './slices';

export const EXPORT_FORMATS = {
  json: { label: 'JSON', extension: 'json' },
  opml: { label: 'OPML', extension: 'opml' },
  markdown: { label: 'Markdown', extension: 'md' },
  csv: { label: 'CSV', extension: 'csv' },
  xlsx: { label: 'Excel', extension: 'xlsx' },
} as const;

export type ExportFormat = keyof typeof EXPORT_FORMATS;

export async function writePlanFile(
  tree: TreeReader,
  format: ExportFormat,
  folded: ReadonlySet<NodeId>,
): Promise<Blob> {
  if (format === 'json') return writeJson(tree, folded);
  throw new Error(`"${format}" is not an export format.`);
}

/** The branches as an indented list. */
export function writeClipboardText(tree: TreeReader, ids: readonly NodeId[]): string {
  const placed = ids.flatMap((id) => outlineOrder(tree, id));
  return placed.map(({ node, depth }) => `${'  '.repeat(depth)}- ${node.name}`).join('\n');
}
