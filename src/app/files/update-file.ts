import { signal } from '@preact/signals';
import { pause } from '../../common/pause';
import { oncePer } from '../../common/remembered';
import { eachOf, inRanges, runSliced, type Steps } from '../../common/steps';
import { counted, grouped } from '../../common/text';
import { formatTotal, type Total } from '../../estimate/total';
import { costKeyOf } from '../../estimate/totals';
import { totalsInSteps } from '../../estimate/totals-in-steps';
import { trialOf } from '../../merge/outcome';
import {
  CHANGE_KINDS,
  type CompareOptions,
  compareWithFile,
  type Revision,
  type RowChange,
} from '../../merge/revision/compare';
import { totalOfOwnRows } from '../../merge/revision/own-rows';
import { takeChanges, type Update, type UpdateCounts } from '../../merge/revision/take';
import { DEFAULT_TICKS, isTicked, type Ticks, withKinds } from '../../merge/revision/ticks';
import { nameOf } from '../../tree/node';
import { changedId } from '../../tree/patch';
import { projectOf } from '../../tree/tree';
import type { App } from '../app';
import { showUndoToast } from '../editing/undo-toast';
import { editInTurn } from '../project/one-revision';
import { MOST_REVEALED } from '../review/accept';
import { type IncomingFile, readIncoming } from './incoming-file';
import { revisedSettings } from './revised-settings';

/** The file whose changes are being reviewed. */
export const fileToUpdateFrom = oncePer((_: App) => signal<IncomingFile | null>(null));

/** What the user has said in the review. */
export interface UpdateChoices extends Offers {
  readonly ticks: Ticks;
}

/** What the review lists only when asked, and the rows that the user has paired. */
export type Offers = Pick<CompareOptions, 'claimsUnmarked' | 'offersLaterEdits' | 'sameRows'>;

export interface UpdateEffect {
  readonly ticked: number;
  readonly counts: UpdateCounts;
  readonly before: Total;
  readonly after: Total;
  /** What the file's rows would come to, if the plan has others too. */
  readonly ofOwnRows: Total | undefined;
}

/** A larger patch is tried on a copy of the plan, whose totals can be added up in slices. */
const MOST_TRIED_IN_PLACE = 400;

const lastCompared = new WeakMap<IncomingFile, { conditions: string; revision: Revision }>();

/** While the plan stays as it is, so does the comparison: what is taken is what was reviewed. */
export function* revisionOf(
  file: IncomingFile,
  { claimsUnmarked = false, offersLaterEdits = false, sameRows }: Offers = {},
): Steps<Revision> {
  const { tree, selection, revision: version } = file.project;
  const conditions = `${version.peek()} ${claimsUnmarked} ${offersLaterEdits} ${[...(sameRows ?? [])]}`;
  const last = lastCompared.get(file);
  if (last?.conditions === conditions) return last.revision;
  const options = {
    columns: file.columns,
    selected: selection.peek().at(-1),
    claimsUnmarked,
    offersLaterEdits,
    sameRows,
    exported: file.exported,
    settings: revisedSettings(file),
  };
  const revision = yield* compareWithFile(tree, file.tree, options);
  lastCompared.set(file, { conditions, revision });
  return revision;
}

function* updateOf(
  file: IncomingFile,
  revision: Revision,
  ticks: Ticks,
): Steps<Update & { ticked: number }> {
  const ticked: RowChange[] = [];
  yield* eachOf(revision.changes, (change) => {
    if (isTicked(revision, change, ticks)) ticked.push(change);
  });
  // A rate is taken by its own tick.
  const extras = { ...file.extras, rates: {} };
  return { ...(yield* takeChanges(revision, ticked, extras)), ticked: ticked.length };
}

/** The totals come from the very patch that these ticks would apply. */
export function* effectOfUpdate(
  file: IncomingFile,
  revision: Revision,
  ticks: Ticks,
): Steps<UpdateEffect> {
  const { tree } = file.project;
  const { patch, counts, ticked } = yield* updateOf(file, revision, ticks);
  const ofOwnRows = yield* totalOfOwnRows(revision, patch);
  const fits = (): boolean =>
    patch.changes.every((change) => (tree.get(changedId(change)) ?? null) === change[0]);
  if (patch.changes.length <= MOST_TRIED_IN_PLACE) {
    const trial = trialOf(tree, costKeyOf(projectOf(tree)));
    yield* trial.warmUp();
    if (fits()) return { ticked, counts, ofOwnRows, ...trial.effectOf(patch) };
  }
  const copy = yield* revision.plan.copy();
  yield* inRanges(patch.changes.length, (from, to) =>
    copy.apply({ ...patch, changes: patch.changes.slice(from, to) }),
  );
  const after = (yield* totalsInSteps(copy)).of(copy.rootId);
  return { ticked, counts, ofOwnRows, before: file.project.totalOf(tree.rootId), after };
}

/** '' where the file's rows come to its total. One in another currency cannot be held against them. */
export function mismatchInWords(
  { tree, totals, project }: IncomingFile,
  effect: UpdateEffect,
): string {
  const inFile = formatTotal(totals.of(tree.rootId));
  const inPlan = formatTotal(effect.ofOwnRows ?? effect.after);
  const isConverted = effect.after.every(({ currency }) => currency !== totals.currency);
  if (inFile === '' || inFile === inPlan) return '';
  if (isConverted && totals.currency !== projectOf(project.tree).currency) return '';
  return effect.ofOwnRows
    ? `With these ticks, this file’s rows come to ${inPlan || 'nothing'}, which is not its total.`
    : 'With these ticks, the plan’s total is not the file’s.';
}

/** "2 changed, 3 added", or '' where there is nothing. */
export function countsInWords(counts: UpdateCounts): string {
  const kinds = (['changed', 'added', 'moved', 'removed'] as const).filter((kind) => counts[kind]);
  return kinds.map((kind) => `${grouped(counts[kind])} ${kind}`).join(', ');
}

/** Takes the ticked changes into the plan as it is now, in one undo step. */
export function acceptUpdate(
  app: App,
  file: IncomingFile,
  { ticks, ...offers }: UpdateChoices,
): Promise<UpdateCounts> {
  const { project } = file;
  function* draft(): Steps<Update> {
    return yield* updateOf(file, yield* revisionOf(file, offers), ticks);
  }
  return editInTurn(project, draft, ({ patch, counts, touched }) => {
    project.commit(patch);
    project.reveal(touched.slice(0, MOST_REVEALED), { gently: true });
    const text = `Updated from “${file.name}”: ${countsInWords(counts) || 'new codes'}`;
    if (patch.changes.length > 0) showUndoToast(app, project, text);
    else app.toasts.show(`Nothing changed from “${file.name}”`);
    return counts;
  });
}

/** A file without rows would remove them all, and is far more likely the wrong one. */
async function readRevised(app: App, file: File, asks = false): Promise<IncomingFile> {
  const incoming = await readIncoming(app, file, asks);
  if (incoming.tree.size > 1) return incoming;
  const message = 'The file has no rows to update the plan from.';
  app.toasts.show(`Could not update from “${file.name}”. ${message}`, { tone: 'error' });
  throw new Error(message);
}

export function reviewUpdate(app: App, file: IncomingFile): void {
  if (app.project.peek() !== file.project) return;
  fileToUpdateFrom(app).value = file;
  app.layout.openDialog('update-file');
}

/** Shows what the file would change in the open plan. Nothing does until the user accepts. */
export async function previewUpdate(app: App, file: File | undefined): Promise<void> {
  const incoming = file && (await readRevised(app, file, true).catch(() => null));
  if (!incoming) return;
  await pause();
  reviewUpdate(app, incoming);
}

export const laterEditsInWords = (count: number): string =>
  `The plan has ${counted(count, 'change')} from after this workbook was exported, which the update leaves alone.`;

function sideWarnings({ changes, byKind, laterEdits }: Revision): string[] {
  const [lost, ...alsoLost] = byKind.removed.filter(({ losesWork }) => losesWork);
  const [first, ...others] = changes.filter(({ side }) => side === 'both');
  return [
    laterEdits > 0 && laterEditsInWords(laterEdits),
    first &&
      `The file replaced ${counted(others.length + 1, 'change')} that the plan had since the export, as in “${nameOf(first.row)}”.`,
    lost &&
      `Removed ${counted(alsoLost.length + 1, 'row')} with notes, sources, fields or links from the plan, such as “${nameOf(lost.row)}”. Undo brings everything back.`,
  ].flatMap((warning) => warning || []);
}

/** With every change ticked. The file's warnings stay on show, as there is no review to read. */
export async function updateFromFile(app: App, file: File): Promise<UpdateCounts> {
  const incoming = await readRevised(app, file);
  const ticks = withKinds(DEFAULT_TICKS, CHANGE_KINDS, true);
  const details = [
    ...incoming.updateWarnings,
    ...sideWarnings(await runSliced(revisionOf(incoming))),
  ];
  const counts = await acceptUpdate(app, incoming, { ticks });
  const { project } = incoming;
  if (details.length > 0) {
    const text = `Updated from “${file.name}” with ${counted(details.length, 'warning')}.`;
    app.workspace.notice.value = { text, details, projectId: project.id };
  }
  return counts;
}
