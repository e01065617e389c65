import type { Run } from '../../research/run';
import { exportTrace } from '../../research/trace';
import { download } from '../files/download';
import { hidingKeys } from '../keys';
import { researchSettings } from '../settings';
import { type GradeOf, reportMarkdown } from './report-markdown';

const LONGEST_FILE_NAME = 60;

/** Saves text as a file named after the run. No API key goes with it. */
function downloadFromRun(run: Run, ending: string, type: string, text: string): void {
  const words = hidingKeys(run.title).match(/[\p{L}\p{N}]+/gu) ?? ['research'];
  const name = words.join('-').toLowerCase().slice(0, LONGEST_FILE_NAME);
  download(new Blob([hidingKeys(text)], { type }), `${name}${ending}`);
}

export function downloadReport(run: Run, gradeOf: GradeOf): void {
  if (run.report)
    downloadFromRun(run, '.md', 'text/markdown', reportMarkdown(run, run.report, gradeOf));
}

export function downloadTrace(run: Run): void {
  const keys = Object.values(researchSettings.value.keys);
  downloadFromRun(run, '.trace.json', 'application/json', exportTrace(run, keys));
}
