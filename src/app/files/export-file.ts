import { TimeSlice } from '../../common/pause';
import { messageOf } from '../../common/text';
import { EXPORT_FORMATS, type ExportFormat, writePlanFile } from '../../formats/write';
import type { NodeId, TreeNode } from '../../tree/node';
import { rootOf, Tree } from '../../tree/tree';
import { hidingKeys } from '../keys';
import { type Project, project } from '../project';
import { showToast } from '../toasts';
import { download, fileNameFor } from './download';

/** Exporting yields to the page, and edits made meanwhile must not tear the file. */
async function copyWithoutKeys(tree: Tree): Promise<Tree> {
  const nodes = new Map<NodeId, TreeNode>();
  const slice = new TimeSlice();
  for (const node of [...tree.nodes()]) {
    nodes.set(node.id, hidingKeys(node));
    if (slice.isOver()) await slice.next();
  }
  return new Tree(tree.rootId, nodes);
}

export async function exportAs(
  format: ExportFormat,
  source: Project = project.peek(),
): Promise<Blob> {
  if (!Object.hasOwn(EXPORT_FORMATS, format)) {
    const known = Object.keys(EXPORT_FORMATS).join(', ');
    throw new Error(`"${format}" is not an export format. Choose from: ${known}.`);
  }
  source.flush();
  return writePlanFile(await copyWithoutKeys(source.tree), format, source.folded.peek());
}

export async function downloadAs(
  format: ExportFormat,
  source: Project = project.peek(),
): Promise<void> {
  try {
    const blob = await exportAs(format, source);
    download(blob, fileNameFor(rootOf(source.tree).name, EXPORT_FORMATS[format].extension));
  } catch (error) {
    showToast(`Could not export the plan. ${messageOf(error)}`, { tone: 'error' });
  }
}
