// The offer to link a plan's own quantity and price columns to its costs.
import { type Signal, signal } from '@preact/signals';
import * as v from 'valibot';
import { pause } from '../../common/pause';
import { sameJson } from '../../common/records';
import { oncePer } from '../../common/remembered';
import { runSliced } from '../../common/steps';
import { counted } from '../../common/text';
import type { Agreement } from '../../estimate/own-columns';
import defer * as columns from '../../estimate/own-columns';
import { formatMoney } from '../../fields/money';
import { Draft } from '../../tree/draft';
import { PERCENT } from '../../tree/patterns';
import type { App } from '../app';
import { showUndoToast } from '../editing/undo-toast';
import type { Project } from '../project/project';
import { settingsSection } from '../settings';

/** By project. Saying no changes nothing in the plan, so it is kept on this device. */
const answers = settingsSection(
  'linking',
  v.object({ declined: v.optional(v.array(v.string()), []) }),
);

export const linkOffer = oncePer((_: Project): Signal<Agreement | undefined> => signal(undefined));

export async function offerLink(app: App, project: Project): Promise<void> {
  const isDeclined = (): boolean => answers(app).value.declined.includes(project.id);
  if (isDeclined() || project.totalOf(project.tree.rootId).length === 0) return;
  const revision = project.revision.peek();
  const found = await runSliced(columns.findColumns(project.tree));
  if (found && revision !== project.revision.peek() && linkOffer(project).peek() === undefined) {
    return offerLink(app, project);
  }
  if (!isDeclined() && revision === project.revision.peek()) linkOffer(project).value = found;
}

export function declineLink(app: App, project: Project): void {
  answers(app).update({ declined: [...answers(app).value.declined, project.id] });
  linkOffer(project).value = undefined;
}

/** For one who declined, and has thought again. */
export async function askToLink(app: App): Promise<void> {
  const project = app.project.peek();
  answers(app).update({ declined: answers(app).value.declined.filter((id) => id !== project.id) });
  await offerLink(app, project);
  if (linkOffer(project).peek()) app.layout.activePane.value = 'plan';
  else app.toasts.show('No two columns multiply to the cost on most of their rows.');
}

/** What linking leaves alone, and what it does to the total. */
export function linkEffect(project: Project, { disagreeing, held, rounding }: Agreement): string {
  const bound = rounding.map(formatMoney).join(' + ');
  const percentages = project.totals().uses(PERCENT.key) ? ', before percentages' : '';
  const stay = (rows: number): string => (rows === 1 ? 'stays as it is' : 'stay as they are');
  const differing = counted(disagreeing, 'row that disagrees', 'rows that disagree');
  return [
    disagreeing > 0 && `${differing} ${stay(disagreeing)}.`,
    held > 0 && `${counted(held, 'row')} with a researched cost or with options ${stay(held)}.`,
    bound
      ? `Rounding changes the total by at most ${bound}${percentages}.`
      : 'The total does not change.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** One undo step, and only as it was offered. */
export async function acceptLink(app: App, project: Project, offered: Agreement): Promise<void> {
  project.flush();
  const revision = project.revision.peek();
  const draft = new Draft(project.tree);
  const done = await runSliced(columns.linkColumns(project.tree, offered, draft));
  const patch = draft.toPatch('Link quantities and prices');
  await pause();
  project.flush();
  if (revision !== project.revision.peek() || !sameJson(done, offered)) {
    app.toasts.show('The plan has changed, so nothing was linked. Look at the offer again.');
    return offerLink(app, project);
  }
  linkOffer(project).value = undefined;
  project.commit(patch);
  const linked = `Linked ${counted(done.agreeing, 'row')}.`;
  showUndoToast(app, project, `${linked} ${linkEffect(project, done)}`);
}
