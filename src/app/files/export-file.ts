import { messageOf } from '../../common/text';
import { EXPORT_FORMATS, type ExportFormat, writePlanFile } from '../../formats/write';
import { rootOf } from '../../tree/tree';
import { type Project, project } from '../project';
import { showToast } from '../toasts';
import { copyTree } from '../workspace/copy-tree';
import { download, fileNameFor } from './download';

export { EXPORT_FORMATS };

export async function exportAs(
  format: ExportFormat,
  source: Project = project.peek(),
): Promise<Blob> {
  if (!Object.hasOwn(EXPORT_FORMATS, format)) {
    const known = Object.keys(EXPORT_FORMATS).join(', ');
    throw new Error(`"${format}" is not an export format. Choose from: ${known}.`);
  }
  source.flush();
  // Writing yields to the page, and edits made meanwhile must not tear the file.
  return writePlanFile(copyTree(source.tree), format, source.folded.peek());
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
