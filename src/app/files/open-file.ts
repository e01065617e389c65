import { pause } from '../../common/pause';
import { runSliced } from '../../common/steps';
import { counted, messageOf, sentences } from '../../common/text';
import { totalsInSteps } from '../../estimate/totals-in-steps';
import type { ImportChoices } from '../../formats/budget/reading';
import type { PlanFile } from '../../formats/plan-file';
import { READABLE_EXTENSIONS, type ReadOptions, readPlanFile } from '../../formats/read';
import { markedRow, withRowsMarked } from '../../merge/revision/origin';
import { mapRecords } from '../../tree/baseline';
import type { App } from '../app';
import type { Opened } from '../feature';
import type { Project } from '../project/project';
import { deleteProject } from '../workspace/bin';
import { restoreWorkspace } from '../workspace/restore';
import { isGuessedText, previewImport } from './import-preview';
import defer * as remembered from './remembered-imports';

export interface ReadFile extends PlanFile {
  /** What it was read with, where the user has had a say. */
  readonly choices?: ImportChoices;
}

const ROWS_COUNTED_AT_ONCE = 5000;
const AS_PROJECT: ReadOptions = { marksRows: true };

/** The file that a project was opened from, for as long as the page is open. */
const origins = new WeakMap<Project, { file: File; choices?: ImportChoices; revision: number }>();

async function readAsBefore(file: File, options: ReadOptions): Promise<ReadFile> {
  const plan = await readPlanFile(file, options);
  const recalled = plan.report && remembered.recallChoices(plan.report, isGuessedText(plan));
  if (!recalled) return plan;
  const again = await readPlanFile(file, { ...options, choices: recalled.choices });
  return {
    ...again,
    choices: recalled.choices,
    warnings: [...again.warnings, ...recalled.remarks(again)],
  };
}

/** Shows the cause when it rejects. */
export async function readFile(app: App, file: File, options: ReadOptions = {}): Promise<ReadFile> {
  try {
    if (typeof file?.name !== 'string') throw new Error('Give a File to open.');
    app.workspace.readingFile.value = file.name;
    return await (options.choices ? readPlanFile : readAsBefore)(file, options);
  } catch (error) {
    app.toasts.show(`Could not open “${file?.name ?? ''}”. ${messageOf(error)}`, { tone: 'error' });
    throw error;
  } finally {
    app.workspace.readingFile.value = null;
  }
}

/** As `readFile`, with the import preview for a file in doubt. `null` where the user cancels that. */
export async function readChecked(
  app: App,
  file: File,
  options: ReadOptions = {},
): Promise<ReadFile | null> {
  const plan = await readFile(app, file, options);
  const isInDoubt = plan.report?.verdict === 'check' || (plan.report && isGuessedText(plan));
  return isInDoubt ? previewImport(app, { file, plan, options }) : plan;
}

function announce(app: App, file: File, plan: PlanFile, projectId: string): void {
  const { warnings, report } = plan;
  const match = {
    matches: `Total matches the sheet: ${report?.planTotal}.`,
    subtotals: `Subtotals match the sheet. The plan adds them up to ${report?.planTotal}, which the sheet does not.`,
    unconfirmed: '',
    check: '',
  }[report?.verdict ?? 'unconfirmed'];
  const assumed =
    report?.assumedCurrency && `It names no currency, so ${report.assumedCurrency} is assumed.`;
  const action = { label: 'Review import…', run: () => void reviewImport(app) };
  if (warnings.length > 0) {
    const text = sentences(
      `Opened “${file.name}” with ${counted(warnings.length, 'warning')}.`,
      match,
      assumed,
    );
    const canReview = report !== undefined || isGuessedText(plan);
    app.workspace.notice.value = {
      text,
      details: warnings,
      projectId,
      ...(canReview && { action }),
    };
  } else if (report?.planTotal) {
    const total =
      match || `The plan adds up to ${report.planTotal}. The sheet has no total to check it by.`;
    app.toasts.show(sentences(total, assumed), { action, projectId });
  }
}

async function createFrom(app: App, file: File, plan: ReadFile): Promise<Opened> {
  const { warnings, folded, columns, choices, report } = plan;
  const tree = await runSliced(withRowsMarked(plan.tree, columns !== undefined));
  const totals = (tree === plan.tree && plan.totals) || (await runSliced(totalsInSteps(tree)));
  const links = plan.baselines ?? [];
  const baselines = tree === plan.tree ? links : await runSliced(mapRecords(links, markedRow));
  const session = app.workspace.begin(tree, folded, baselines);
  const { project } = session;
  project.adoptTotals(totals);
  // Counting the rows and drawing them each get a task of their own.
  await pause();
  if (project.rows.peek().count > ROWS_COUNTED_AT_ONCE) await pause();
  app.workspace.show(session);
  if (report || isGuessedText(plan) || choices)
    origins.set(project, { file, choices, revision: project.revision.peek() });
  announce(app, file, plan, project.id);
  return { nodes: tree.size, warnings };
}

/** `null` where no feature takes the file. */
async function openByFeature(app: App, file: File): Promise<Opened | null> {
  if (typeof file?.name !== 'string') return null;
  const name = file.name.toLowerCase();
  if (READABLE_EXTENSIONS.split(',').some((extension) => name.endsWith(extension))) return null;
  for (const { fileKind } of app.features) {
    const opened = await fileKind?.open(app, file);
    if (opened) return opened;
  }
  return null;
}

/** As a new project, without asking. A bad file rejects, and leaves the open project alone. */
export async function openFile(app: App, file: File): Promise<Opened> {
  await restoreWorkspace(app);
  return (
    (await openByFeature(app, file)) ?? createFrom(app, file, await readFile(app, file, AS_PROJECT))
  );
}

export async function openFiles(app: App, files: readonly File[]): Promise<void> {
  await restoreWorkspace(app);
  for (const file of files) {
    const plan = await openByFeature(app, file)
      .then((opened) => (opened ? null : readChecked(app, file, AS_PROJECT)))
      .catch(() => null);
    if (plan) await createFrom(app, file, plan);
  }
}

export async function pickAndOpen(app: App): Promise<void> {
  const others = app.features.flatMap(({ fileKind }) => fileKind?.extension ?? []);
  const accept = [READABLE_EXTENSIONS, ...others].join(',');
  await openFiles(app, await pickFiles({ multiple: true, accept }));
}

/** The preview of the file that the open plan came from, or else of one that the user picks. */
export async function reviewImport(app: App): Promise<void> {
  const project = app.project.peek();
  const origin = origins.get(project);
  const [file] = origin ? [origin.file] : await pickFiles({ multiple: false });
  const choices = origin?.choices;
  const read = file && (await readFile(app, file, { choices }).catch(() => null));
  if (!file || !read) return;
  project.flush();
  const hasChat = app.chat.thread.peek().length > 0 || app.runs.ofProject.peek().length > 0;
  const isUnedited = (): boolean => !hasChat && project.revision.peek() === origin?.revision;
  const note =
    origin && !isUnedited()
      ? 'You have worked on this plan, so it stays, and the file opens as another.'
      : undefined;
  const plan = await previewImport(app, { file, plan: { choices, ...read }, options: {}, note });
  if (!plan) return;
  await createFrom(app, file, plan);
  if (isUnedited()) await deleteProject(app, project.id, { quietly: true });
}

/** Resolves with no files when the user cancels. */
export function pickFiles({
  multiple,
  accept = READABLE_EXTENSIONS,
}: {
  multiple: boolean;
  accept?: string;
}): Promise<File[]> {
  const input = document.createElement('input');
  Object.assign(input, { type: 'file', accept, multiple, hidden: true });
  // Safari sends no events to an input that is not in the page.
  document.body.append(input);
  return new Promise((resolve) => {
    const finish = (): void => {
      resolve([...(input.files ?? [])]);
      input.remove();
    };
    input.addEventListener('change', finish);
    input.addEventListener('cancel', finish);
    input.click();
  });
}
