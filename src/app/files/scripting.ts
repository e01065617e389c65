import type { ExportFormat } from '../../formats/write';
import { findSemanticDuplicate, mergeItemUpdates } from '../../merge/items';
import { saved } from '../../storage/saver';
import { parsePrice } from '../../text/price';
import { project } from '../project';
import { openProject, projects } from '../workspace/workspace';
import { exportAs } from './export-file';
import { importAnalyzedTree } from './import-items';
import { openFile } from './open-file';

export const fileScripting = {
  open: openFile,
  exportAs: (format: ExportFormat): Promise<Blob> => exportAs(format),
  saved(): Promise<void> {
    project.peek().flush();
    return saved();
  },
  projects: (): { id: string; name: string }[] =>
    projects.peek().map(({ id, name }) => ({ id, name })),
  openProject,
  findSemanticDuplicate,
  mergeItemUpdates,
  importAnalyzedTree,
  parsePrice(text: string): { amount: number; currency: string | null } | null {
    const price = parsePrice(String(text ?? ''));
    return price && { amount: price.amount, currency: price.currency };
  },
};
