import { counted } from '../../common/text';
import { FileError } from '../../formats/plan-file';
import { type NodeId, nameOf } from '../../tree/node';
import { nodeAt } from '../../tree/tree';
import { closeDetails, detailsOpen, openDetails, openDialog, showView } from '../layout';
import { type Project, project } from '../project';
import { isDark, setTheme } from '../theme';
import { clipFromMenu, pasteFromMenu } from './clipboard';
import { foldToLevel, setFolded, zoomOut, zoomTo } from './folding';
import { optionState, toggleAlternatives, toggleChoice, toggleDone } from './marks';
import { nodeMenu } from './node-menu';
import { type Place, placeAfter } from './places';
import { addAndName, renaming, startRenaming, stopRenaming } from './renaming';
import { activeId, selectEverything, selectedBranches } from './selection';
import * as structure from './structure';

type Handler = (argument?: string) => unknown;

const opens =
  (name: string): Handler =>
  (id) =>
    openDialog(name, id);

/** Acts on the selected node, or on the top row when there is none. */
const onActive =
  (act: (open: Project, id: NodeId, argument?: string) => unknown): Handler =>
  (argument) =>
    act(project.value, activeId(project.value) ?? project.value.zoom.value, argument);

const onBranches =
  (act: (open: Project, ids: NodeId[], argument?: string) => unknown): Handler =>
  (argument) => {
    const ids = selectedBranches(project.value);
    if (ids.length === 0) return 'That does not apply to the top row. Select a node under it.';
    return act(project.value, ids, argument);
  };

function add(open: Project, place: Place, name?: string): string | undefined {
  if (!name) return void addAndName(open, place);
  structure.addNode(open, place, name);
  return `Added "${name}"`;
}

function rename(open: Project, id: NodeId, name?: string): string | undefined {
  if (!name) return void startRenaming(open, id);
  open.edit('Rename', (draft) => draft.update(id, { name }));
  return `Renamed to "${name}"`;
}

function remove(open: Project, ids: NodeId[]): string {
  open.flush();
  const name = nameOf(nodeAt(open.tree, ids[0] as NodeId));
  renaming.value = null;
  const removed = structure.removeBranches(open, ids, 'Delete');
  if (ids.length > 1) return `Deleted ${counted(removed, 'node')}`;
  return `Deleted "${name}"${removed > 1 ? ` and ${counted(removed - 1, 'node')} under it` : ''}`;
}

function duplicate(open: Project, ids: NodeId[]): string | undefined {
  try {
    renaming.value = null;
    return void structure.duplicate(open, ids);
  } catch (error) {
    if (error instanceof FileError) return error.message;
    throw error;
  }
}

function moveUnder(open: Project, ids: NodeId[], parent?: string): unknown {
  if (!parent || !open.tree.get(parent)) return openDialog('move', parent);
  if (!structure.canMove(open, ids, parent)) return 'A branch cannot move into itself.';
  structure.moveTo(open, ids, { parent });
  return `Moved under "${nameOf(nodeAt(open.tree, parent))}"`;
}

function choose(open: Project, id: NodeId): string | undefined {
  if (optionState(open, nodeAt(open.tree, id))) return void toggleChoice(open, id);
  return 'Mark its parent as alternatives first.';
}

function replay(direction: 'undo' | 'redo'): string {
  project.value.flush();
  const typing = renaming.value;
  const label = project.value[direction]();
  renaming.value = null;
  if (typing && activeId(project.value) === typing.id) {
    startRenaming(project.value, typing.id, 'end');
  }
  if (!label) return `Nothing to ${direction}`;
  return `${direction === 'undo' ? 'Undid' : 'Redid'}: ${label}`;
}

function showLevels(argument = '2'): string | undefined {
  const levels = Number(argument);
  if (Number.isInteger(levels) && levels > 0) return void foldToLevel(project.value, levels);
  return 'Give the number of levels to show, such as fold_to_level:2.';
}

function changeTheme(name = isDark.value ? 'light' : 'dark'): string | undefined {
  if (name === 'light' || name === 'dark' || name === 'system') return void setTheme(name);
  return 'The themes are light, dark and system.';
}

export const EDITOR_HANDLERS = {
  rename: onActive(rename),
  add_node: onActive((open, id, name) => add(open, placeAfter(open, id), name)),
  add_child: onActive((open, id, name) => add(open, { parent: id }, name)),
  toggle_done: () => toggleDone(project.value, project.value.selection.value),
  toggle_alternatives: onActive(toggleAlternatives),
  choose_alternative: onActive(choose),
  indent: onBranches(structure.indent),
  outdent: onBranches(structure.outdent),
  move_up: onBranches(structure.moveUp),
  move_down: onBranches(structure.moveDown),
  move_to: onBranches(moveUnder),
  duplicate: onBranches(duplicate),
  cut: onBranches((open) => clipFromMenu(open, 'cut')),
  copy: () => clipFromMenu(project.value, 'copy'),
  paste: () => pasteFromMenu(project.value),
  delete: onBranches(remove),
  undo: () => replay('undo'),
  redo: () => replay('redo'),
  search: opens('search'),
  select_all: () => selectEverything(project.value),
  node_menu: () => {
    stopRenaming();
    nodeMenu.value = 'focus';
  },
  clear_filter: () => {
    project.value.filter.value = null;
  },
  fold: () => setFolded(project.value, project.value.selection.value, true),
  unfold: () => setFolded(project.value, project.value.selection.value, false),
  fold_all: () => foldToLevel(project.value, 1),
  unfold_all: () => foldToLevel(project.value, Number.POSITIVE_INFINITY),
  fold_to_level: showLevels,
  zoom_in: onActive(zoomTo),
  zoom_out: () => zoomOut(project.value),
  zoom_home: () => zoomTo(project.value, project.value.tree.rootId),
  view_outline: () => showView('outline'),
  view_table: () => showView('table'),
  view_canvas: () => showView('canvas'),
  view_3d: () => showView('3d'),
  toggle_details: () => (detailsOpen.value ? closeDetails() : openDetails()),
  theme: changeTheme,
  settings: opens('settings'),
  palette: opens('palette'),
  shortcuts: opens('shortcuts'),
} satisfies Record<string, Handler>;
