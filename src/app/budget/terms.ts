// The project's currency, approved budget and brief. Each change is one undo step.
import { sameJson } from '../../common/records';
import { oneLine } from '../../common/text';
import { isMoney } from '../../fields/money';
import type { Brief, ProjectInfo } from '../../tree/node';
import { projectOf } from '../../tree/tree';
import { type Property, readText } from '../fields/property';
import type { Project } from '../project/project';

export const BUDGET: Property = { key: ':budget', label: 'Approved budget', type: 'money' };
const DATE: Property = { key: ':date', label: 'Date', type: 'date' };

export function changeInfo(
  project: Project,
  label: string,
  change: (info: ProjectInfo) => ProjectInfo,
): void {
  project.edit(label, (draft) => {
    const before = projectOf(draft);
    const after = change(before);
    if (!sameJson(after, before)) draft.update(draft.rootId, { project: after });
  });
}

export function setCurrency(project: Project, currency: string): void {
  changeInfo(project, 'Change currency', (info) => ({ ...info, currency }));
}

/** '' clears it. Returns the reason when the text is refused. */
export function typeBudget(project: Project, text: string): string | undefined {
  const reading = readText(text, BUDGET, projectOf(project.tree));
  if ('problem' in reading) return reading.problem;
  const budget = isMoney(reading.value) ? reading.value : undefined;
  if (budget && (budget.per || budget.low !== undefined || budget.amount < 0)) {
    return 'An approved budget is one amount of 0 or more, such as 250,000.';
  }
  changeInfo(project, 'Edit approved budget', (info) => ({ ...info, budget }));
  return undefined;
}

/** A blank part is removed. */
export function changeBrief(project: Project, change: Brief): void {
  changeInfo(project, 'Edit brief', (info) => {
    const { brief, ...rest } = info;
    const parts = Object.entries({ ...brief, ...change })
      .map(([part, text = '']) => [part, oneLine(text)])
      .filter(([, text]) => text);
    return parts.length > 0 ? { ...info, brief: Object.fromEntries(parts) } : rest;
  });
}

/** Returns the reason when the text is refused. */
export function typeBriefDate(project: Project, text: string): string | undefined {
  const reading = readText(text, DATE, projectOf(project.tree));
  if ('problem' in reading) return reading.problem;
  changeBrief(project, { date: String(reading.value ?? '') });
  return undefined;
}
