import { batch, signal } from '@preact/signals';
import { oncePer } from '../../common/remembered';
import { messageOf } from '../../common/text';
import defer * as markdown from '../../formats/markdown/write-markdown';
import defer * as reading from '../../formats/read';
import { copyBranches } from '../../tree/copy';
import type { Draft } from '../../tree/draft';
import type { NodeId, ProjectInfo, TreeNode } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { addMissingColumns, fieldsOf } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';
import { branchOf, topmostOf } from '../../tree/walk';
import type { App } from '../app';
import type { Project } from '../project/project';
import { placeAfter } from './places';
import { activeId, selectedBranches } from './selection';
import { graftWithinLimits, removeBranches } from './structure';

interface Clipping {
  readonly nodes: readonly TreeNode[];
  /** Defines the nodes' fields. */
  readonly info: ProjectInfo;
  readonly fromProject?: string;
  readonly wasCut?: boolean;
}

/** The system's clipboard gets text. While it still holds that text, a paste uses these nodes. */
const held = oncePer((_: App) => signal<(Clipping & { readonly text: string }) | null>(null));

const normalise = (text: string): string => text.replaceAll('\r\n', '\n').trimEnd();

function heldFor(app: App, text: string): Clipping | null {
  const own = held(app).value;
  return own && normalise(own.text) === normalise(text) ? own : null;
}

/** Returns the text for the system's clipboard, or `null` when there is nothing to take. */
export function clipSelection(app: App, project: Project, action: 'copy' | 'cut'): string | null {
  project.flush();
  const { tree } = project;
  const wasCut = action === 'cut';
  const ids = wasCut ? selectedBranches(project) : topmostOf(tree, project.selection.value);
  if (ids.length === 0) return null;
  const text = markdown.writeClipboardText(tree, ids);
  const nodes = ids.flatMap((id) => branchOf(tree, id));
  held(app).value = { text, nodes, info: projectOf(tree), fromProject: project.id, wasCut };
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

function insert(project: Project, clipping: Clipping): void {
  project.flush();
  const { tree } = project;
  const place = placeAfter(project, activeId(project));
  const isHome = clipping.fromProject === project.id;
  const keepIds = isHome && clipping.wasCut && !clipping.nodes.some(({ id }) => tree.get(id));
  const nodes = copyBranches(clipping.nodes, place.parent, { keepIds, dropOutsideLinks: !isHome });
  const typedIn = project.renaming.value?.isNew ? tree.get(project.renaming.value.id) : undefined;
  const paste = (draft: Draft): NodeId[] => {
    const tops = graftWithinLimits(project, draft, nodes, place);
    if (typedIn?.name === '' && typedIn.children.length === 0) draft.remove(typedIn.id);
    addMissingColumns(draft, fieldsIn(clipping));
    return tops;
  };
  batch(() => {
    project.selectAll(project.edit('Paste', paste));
    project.renaming.value = null;
  });
}

async function readClipping(app: App, project: Project, text: string): Promise<Clipping> {
  const { tree, warnings } = await reading.readPastedText(text, projectOf(project.tree));
  if (warnings.length > 0) app.toasts.show(warnings.join(' '));
  return { nodes: branchOf(tree, tree.rootId).slice(1), info: projectOf(tree) };
}

/** Pastes after the selected node: our own nodes whole, and any other text as an outline. */
export async function pasteText(app: App, project: Project, text: string): Promise<void> {
  try {
    const clipping =
      heldFor(app, text) ?? (text.trim() ? await readClipping(app, project, text) : null);
    if (clipping?.nodes.length) insert(project, clipping);
    else app.toasts.show('There is nothing to paste. Copy some nodes or text first.');
  } catch (error) {
    app.toasts.show(`Nothing was pasted. ${messageOf(error)}`, { tone: 'error' });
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
