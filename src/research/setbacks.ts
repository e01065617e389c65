import type { Report } from './report';
import type { Step } from './run';

const CONSEQUENCE =
  'What was found is shown without it, and any value that no model read starts unticked.';

/** Says in the report that a model did not read what was found, and why. */
export function withSetbacks(report: Report, steps: readonly Step[]): Report {
  const setbacks = steps.flatMap(({ setback }) => setback ?? []);
  const [first] = setbacks;
  if (!first || report.status === 'failed') return report;
  const calls = setbacks.length > 1 ? 'those calls' : 'that call';
  const retry = `Retry repeats ${calls}, and a later call or search only if its question then changes.`;
  if (setbacks.some(({ kind }) => kind === 'cancelled')) {
    if (report.status === 'partial') return report;
    const message = `Cancelled during the call that analyses the findings. ${CONSEQUENCE} ${retry}`;
    return { ...report, status: 'partial', message };
  }
  const where = steps.length > 1 ? ` in ${setbacks.length} of ${steps.length} steps` : '';
  const cause = `The call that analyses the findings failed${where}. ${first.message} ${CONSEQUENCE}`;
  const parts = report.message ? [report.message, cause] : [cause, retry];
  return { ...report, message: parts.join(' ') };
}
