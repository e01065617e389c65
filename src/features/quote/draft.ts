// The text that is being pasted. It outlasts its pane, and a reload of the tab.
import { signal } from '@preact/signals';
import * as v from 'valibot';
import type { App } from '../../app/app';
import { QUOTE_PANE } from '../../app/fields/show-quote';
import type { Project } from '../../app/project/project';
import { hasModel } from '../../app/runs/availability';
import { oncePer } from '../../common/remembered';
import { readForTab, writeForTab } from '../../storage/local';
import { citedIn, runsOf } from './corrections';
import { textOfFile, tidied } from './incoming';
import { idOfText, type Terms } from './terms';

export interface QuoteDraft {
  readonly text: string;
  readonly corrected: Partial<Terms>;
  /** Why the last file was not taken. */
  readonly refusal?: string;
  /** What a file took the place of. */
  readonly replaced?: QuoteDraft;
}

export const NO_DRAFT: QuoteDraft = { text: '', corrected: {} };
const keptDraft = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ text: v.string(), corrected: v.record(v.string(), v.string()) }),
);

const nameFor = ({ id }: Project): string => `pasted-quote:${id}`;

export const draftOf = oncePer((project: Project) => {
  const kept = v.safeParse(keptDraft, readForTab(nameFor(project)));
  return signal<QuoteDraft>(kept.success ? kept.output : NO_DRAFT);
});

export function setDraft(app: App, project: Project, draft: QuoteDraft): void {
  draftOf(project).value = draft;
  const { text, corrected } = draft;
  writeForTab(
    nameFor(project),
    text && JSON.stringify(app.settings.hidingKeys({ text, corrected })),
  );
  // An untouched plan would not be there after a reload.
  if (text) app.workspace.sessions.peek().get(project.id)?.replica.keep();
}

function replaceText(app: App, project: Project, text: string): void {
  const before = draftOf(project).peek();
  const replaced =
    before.text.trim() && before.text !== text
      ? { text: before.text, corrected: before.corrected }
      : undefined;
  setDraft(app, project, { text, corrected: {}, replaced });
}

/** A text that has been put to use makes room for the next. */
export function openPasteForm(app: App): void {
  const project = app.project.peek();
  const id = idOfText(tidied(draftOf(project).peek().text));
  const isUsed = runsOf(app, id).length > 0 || citedIn(project.tree, id) !== undefined;
  if (isUsed) setDraft(app, project, NO_DRAFT);
  app.layout.openSidePane(QUOTE_PANE);
}

/** Without a text, or a model to read it, the pane opens instead of a run. */
export function openInstead(app: App, text: string): string | undefined {
  if (text && hasModel(app)) return undefined;
  openPasteForm(app);
  if (text) replaceText(app, app.project.peek(), text);
  return text
    ? 'No model is set up, so pick the figures by hand.'
    : 'Paste the quote into the pane.';
}

export async function takeFile(app: App, file: File): Promise<void> {
  const project = app.project.peek();
  const read = await textOfFile(file);
  if ('text' in read) replaceText(app, project, read.text);
  else draftOf(project).value = { ...draftOf(project).peek(), refusal: read.refusal };
  app.layout.openSidePane(QUOTE_PANE);
}
