import type { Run } from '../../research/run';
import { exportTrace } from '../../research/trace';
import type { App } from '../app';
import { download } from '../download';
import { type GradeOf, reportMarkdown } from './report-markdown';

const LONGEST_FILE_NAME = 60;

/** Saves text as a file named after the run. No API key goes with it. */
function downloadFromRun(app: App, run: Run, ending: string, type: string, text: string): void {
  const words = app.settings.hidingKeys(run.title).match(/[\p{L}\p{N}]+/gu) ?? ['research'];
  const name = words.join('-').toLowerCase().slice(0, LONGEST_FILE_NAME);
  download(new Blob([app.settings.hidingKeys(text)], { type }), `${name}${ending}`);
}

export function downloadReport(app: App, run: Run, gradeOf: GradeOf): void {
  if (run.report)
    downloadFromRun(app, run, '.md', 'text/markdown', reportMarkdown(run, run.report, gradeOf));
}

export function downloadTrace(app: App, run: Run): void {
  const keys = Object.values(app.settings.research.value.keys);
  downloadFromRun(app, run, '.trace.json', 'application/json', exportTrace(run, keys));
}
