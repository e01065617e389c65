import { writeTable } from '../../formats/write';
import type { Run } from '../../research/run';
import { draftsOf } from '../../workflows/listing/report';
import { listingTable } from '../../workflows/listing/table';
import { download, fileNameFor } from '../files/download';
import { showToast } from '../toasts';

export async function downloadListings(run: Run, format: 'csv' | 'xlsx'): Promise<void> {
  const drafts = draftsOf(run);
  if (drafts.length === 0) showToast('No listing has been drafted yet.');
  else download(await writeTable(listingTable(drafts), format), fileNameFor(run.title, format));
}
