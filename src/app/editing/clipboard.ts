import { batch, signal } from '@preact/signals';
import { oncePer } from '../../common/remembered';
import { messageOf } from '../../common/text';
import defer * as markdown from '../../formats/markdown/write-markdown';
import type { PlanFile } from '../../formats/plan-file';
import defer * as reading from '../../formats/read';
import { adoptCalendars, copyBranches } from '../../tree/copy';
import { keepDocuments } from '../../tree/documents';
import type { Draft } from '../../tree/draft';
import type { NodeId, ProjectInfo, TreeNode } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { addMissingColumns, fieldsOf } from '../../tree/patterns';
import { nodeAt, projectOf } from '../../tree/tree';
import { branchOf, topmostOf } from '../../tree/walk';
import type { App } from '../app';
import type { Project } from '../project/project';
import { optionState } from './marks';
import { placeAfter } from './places';
import { activeId, selectedBranches } from './selection';
import { isAt, type Spot, spotOf } from './spot';
import { graftWithinLimits, removeBranches } from './structure';

interface Clipping {
  readonly nodes: readonly TreeNode[];
  /** Defines the nodes' fields. */
  readonly info: ProjectInfo;
  /** The quotes that they may cite. */
  readonly documents?: TreeNode['documents'];
  readonly fromProject?: string;
  readonly wasCut?: boolean;
  /** The tops that were the chosen option of their group. */
  readonly chosen?: readonly TreeNode[];
}

/** A view in which the clipboard may carry something other than nodes. */
export interface ViewClipboard {
  /** The text for the system's clipboard, or `null` to take the selected nodes. */
  clip(action: 'copy' | 'cut'): string | null;
  /** Rejects with the cause if nothing can be pasted. */
  paste(text: string): Promise<void>;
}

/** The open view sets this, so that keys, menus and commands all go through it. */
export const viewClipboard = oncePer((_: Project) => signal<ViewClipboard | null>(null));

/** The system's clipboard gets text. While it still holds that text, a paste uses these nodes. */
const held = oncePer((_: App) => signal<(Clipping & { readonly text: string }) | null>(null));

const normalise = (text: string): string => text.replaceAll('\r\n', '\n').trimEnd();

function heldFor(app: App, text: string): Clipping | null {
  const own = held(app).value;
  return own?.nodes.length && normalise(own.text) === normalise(text) ? own : null;
}

/** Returns the text for the system's clipboard, or `null` when there is nothing to take. */
export function clipSelection(app: App, project: Project, action: 'copy' | 'cut'): string | null {
  project.flush();
  const { tree } = project;
  const cells = viewClipboard(project).peek()?.clip(action) ?? null;
  if (cells !== null) {
    held(app).value = { text: cells, nodes: [], info: projectOf(tree) };
    return cells;
  }
  const wasCut = action === 'cut';
  const ids = wasCut ? selectedBranches(project) : topmostOf(tree, project.selection.value);
  if (ids.length === 0) return null;
  const text = markdown.writeClipboardText(tree, ids);
  const nodes = ids.flatMap((id) => branchOf(tree, id));
  const tops = ids.map((id) => nodeAt(tree, id));
  const chosen = tops.filter((node) => optionState(tree, node) === 'chosen');
  const { documents } = nodeAt(tree, tree.rootId);
  held(app).value = {
    text,
    nodes,
    info: projectOf(tree),
    documents,
    fromProject: project.id,
    wasCut,
    chosen,
  };
  if (wasCut) removeBranches(project, ids, 'Cut');
  return text;
}

/** In a name, one line of text is only text. */
export function holdsNodes(app: App, text: string): boolean {
  return heldFor(app, text) !== null || /[\n\r\t]/.test(text.trim());
}

function fieldsIn({ nodes, info }: Clipping): FieldDefinition[] {
  return fieldsOf(info).filter(({ key }) => nodes.some((node) => Object.hasOwn(node.fields, key)));
}

/** An option that was cut is the choice again in its own group, unless another has been made. */
function restoreChoice(draft: Draft, { chosen }: Clipping, group: NodeId): void {
  const option = chosen?.find(({ parent }) => parent === group);
  if (option && draft.get(group)?.alternatives?.chosen === null) {
    draft.update(group, { alternatives: { chosen: option.id } });
  }
}

/**
 * Puts the nodes after the one that was selected at `spot`, and gives the ids of their tops.
 * A user who has moved on since is left where they are.
 */
export function insertNodes(
  project: Project,
  clipping: Clipping,
  { step, spot }: { step?: object; spot?: Spot } = {},
): NodeId[] {
  project.flush();
  const { tree } = project;
  const left = spot && !isAt(project, spot) ? spot : undefined;
  const anchor = left?.selection.findLast((id) => tree.get(id));
  const place = placeAfter(project, anchor ?? activeId(project));
  const isHome = clipping.fromProject === project.id;
  const keepIds = isHome && clipping.wasCut && !clipping.nodes.some(({ id }) => tree.get(id));
  const nodes = copyBranches(clipping.nodes, place.parent, { keepIds, dropOutsideLinks: !isHome });
  const renaming = left ? null : project.renaming.value;
  const typedIn = renaming?.isNew ? tree.get(renaming.id) : undefined;
  const paste = (draft: Draft): NodeId[] => {
    const placed = isHome ? nodes : adoptCalendars(draft, nodes, clipping.info);
    const tops = graftWithinLimits(project, draft, placed, place);
    if (typedIn?.name === '' && typedIn.children.length === 0) draft.remove(typedIn.id);
    if (keepIds) restoreChoice(draft, clipping, place.parent);
    addMissingColumns(draft, fieldsIn(clipping));
    keepDocuments(
      draft,
      clipping.documents,
      nodes.map(({ id }) => id),
    );
    return tops;
  };
  return batch(() => {
    const tops = project.edit('Paste', paste, step);
    if (left) return tops;
    project.selectAll(tops);
    project.renaming.value = null;
    return tops;
  });
}

const NOTHING = 'There is nothing to paste. Copy some nodes or text first.';

function showFailure(app: App, error: unknown): void {
  app.toasts.show(`Nothing was pasted. ${messageOf(error)}`, { tone: 'error' });
}

/** Gives the spot from which another paste would go on. */
function insertRead(app: App, project: Project, { tree, warnings }: PlanFile, spot: Spot): Spot {
  const nodes = branchOf(tree, tree.rootId).slice(1);
  if (warnings.length > 0) app.toasts.show(warnings.join(' '));
  if (nodes.length === 0) {
    app.toasts.show(NOTHING);
    return spot;
  }
  const selection = insertNodes(project, { nodes, info: projectOf(tree) }, { spot });
  return { ...spotOf(project), selection };
}

const lastPastes = new WeakMap<Project, { from: Spot; to: Promise<Spot> }>();

/** Reads any text as an outline. A paste on the heels of another goes after its rows. */
export async function pasteAsNodes(app: App, project: Project, text: string): Promise<void> {
  project.flush();
  const from = spotOf(project);
  const last = lastPastes.get(project);
  const start = last && isAt(project, last.from) ? last.to : from;
  const read = Promise.all([reading.readPastedText(text, projectOf(project.tree)), start]);
  const again = (): void =>
    void pasteAsNodes(app, project, text).catch((error) => showFailure(app, error));
  const pasting = project.awaited.add({ label: 'Paste', again }, read, ([plan, spot]) =>
    insertRead(app, project, plan, spot),
  );
  const to = pasting.then((spot) => spot ?? start).catch(() => start);
  lastPastes.set(project, { from, to });
  await pasting;
}

/** Pastes our own nodes whole, after the selected one, and other text as the view takes it. */
export async function pasteText(app: App, project: Project, text: string): Promise<void> {
  try {
    const own = heldFor(app, text);
    const view = viewClipboard(project).peek();
    if (own) insertNodes(project, own);
    else if (text === '') app.toasts.show(NOTHING);
    else await (view ? view.paste(text) : pasteAsNodes(app, project, text));
  } catch (error) {
    showFailure(app, error);
  }
}

/** For menus, which have no clipboard event to go by. */
export async function clipFromMenu(
  app: App,
  project: Project,
  action: 'copy' | 'cut',
): Promise<void> {
  const text = clipSelection(app, project, action);
  try {
    if (text !== null) await navigator.clipboard.writeText(text);
  } catch {
    app.toasts.show('The browser kept the clipboard closed. Paste from the menu still works here.');
  }
}

export async function pasteFromMenu(app: App, project: Project): Promise<void> {
  let text = held(app).value?.text;
  try {
    text = await navigator.clipboard.readText();
  } catch {
    if (text === undefined)
      app.toasts.show('The browser kept the clipboard closed. Paste with the keyboard instead.');
  }
  if (text !== undefined) await pasteText(app, project, text);
}
