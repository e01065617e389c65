import {
  ArrowDown,
  ArrowUp,
  CircleCheck,
  CircleDot,
  ClipboardPaste,
  Copy,
  CopyPlus,
  CornerDownRight,
  FolderInput,
  IndentDecrease,
  IndentIncrease,
  Pencil,
  Plus,
  Redo2,
  Scissors,
  Search,
  Split,
  Trash2,
  Undo2,
} from 'lucide-preact';
import { counted } from '../../common/text';
import { FileError } from '../../formats/plan-file';
import { type NodeId, shortNameOf } from '../../tree/node';
import { nodeAt } from '../../tree/tree';
import type { App } from '../app';
import { markAlternatives, tellingOfChoice } from '../editing/alternatives';
import { clipFromMenu, pasteFromMenu } from '../editing/clipboard';
import { optionState, toggleChoice, toggleDone } from '../editing/marks';
import { type Place, placeAfter } from '../editing/places';
import { addAndName, startRenaming, stopRenaming } from '../editing/renaming';
import { activeId, selectEverything } from '../editing/selection';
import * as structure from '../editing/structure';
import type { Project } from '../project/project';
import type { Command } from './commands';
import { ON_NODE, ON_SELECTION, onActive, onBranches, opens } from './handlers';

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
  const name = shortNameOf(nodeAt(open.tree, ids[0] as NodeId));
  open.renaming.value = null;
  const removed = structure.removeBranches(open, ids, 'Delete');
  if (ids.length > 1) return `Deleted ${counted(removed, 'node')}`;
  return `Deleted "${name}"${removed > 1 ? ` and ${counted(removed - 1, 'node')} under it` : ''}`;
}

function duplicate(open: Project, ids: NodeId[]): string | undefined {
  try {
    open.renaming.value = null;
    return void structure.duplicate(open, ids);
  } catch (error) {
    if (error instanceof FileError) return error.message;
    throw error;
  }
}

function moveUnder(app: App, open: Project, ids: NodeId[], parent?: string): unknown {
  if (!parent || !open.tree.get(parent)) return app.layout.openDialog('move', parent);
  if (!structure.canMove(open, ids, parent)) return 'A branch cannot move into itself.';
  structure.moveTo(open, ids, { parent });
  return `Moved under "${shortNameOf(nodeAt(open.tree, parent))}"`;
}

type Move = (open: Project, ids: NodeId[]) => void;

function moving(move: Move): Command['run'] {
  return onBranches((open, ids) => tellingOfChoice(open, ids, () => move(open, ids)));
}

/** Under a sort the plan's order would change out of sight. */
function reordering(move: Move): Command['run'] {
  const refusal = 'The rows are sorted. Choose “Use the plan’s order” in a heading’s menu first.';
  return (app) => (app.project.value.order.value ? refusal : moving(move)(app));
}

function choose(open: Project, id: NodeId): string | undefined {
  if (optionState(open.tree, nodeAt(open.tree, id))) return void toggleChoice(open, id);
  return 'Mark its parent as alternatives first.';
}

function replay(open: Project, direction: 'undo' | 'redo'): string {
  open.flush();
  const typing = open.renaming.value;
  const label = open[direction]();
  open.renaming.value = null;
  if (typing && activeId(open) === typing.id) startRenaming(open, typing.id, 'end');
  if (!label) return `Nothing to ${direction}`;
  return `${direction === 'undo' ? 'Undid' : 'Redid'}: ${label}`;
}

function openMenu(open: Project): void {
  stopRenaming(open);
  open.menu.value = 'focus';
}

function clearFilter(open: Project): void {
  open.filter.value = null;
}

export const EDITING_COMMANDS: readonly Command[] = [
  {
    id: 'rename',
    title: 'Rename',
    group: 'Edit',
    argument: 'name',
    shortcuts: ['F2'],
    ...ON_NODE,
    icon: Pencil,
    run: onActive(rename),
  },
  {
    id: 'add_node',
    title: 'Add node',
    group: 'Edit',
    argument: 'name',
    shortcuts: ['Enter'],
    inMenu: true,
    icon: Plus,
    run: onActive((open, id, name) => add(open, placeAfter(open, id), name)),
  },
  {
    id: 'add_child',
    title: 'Add child',
    group: 'Edit',
    argument: 'name',
    shortcuts: ['Shift+Enter'],
    inMenu: true,
    icon: CornerDownRight,
    run: onActive((open, id, name) => add(open, { parent: id }, name)),
  },
  {
    id: 'toggle_done',
    title: 'Mark as done or not done',
    group: 'Edit',
    shortcuts: ['Mod+Enter'],
    ...ON_NODE,
    icon: CircleCheck,
    run: onActive((open) => toggleDone(open, open.selection.value)),
  },
  {
    id: 'toggle_alternatives',
    title: 'Mark as alternatives',
    group: 'Edit',
    description: 'Only the chosen child counts in totals. Several rows are grouped',
    shortcuts: ['Alt+A'],
    ...ON_NODE,
    icon: Split,
    run: onActive(markAlternatives),
  },
  {
    id: 'choose_alternative',
    title: 'Choose this option',
    group: 'Edit',
    shortcuts: ['Alt+C'],
    ...ON_NODE,
    icon: CircleDot,
    run: onActive(choose),
  },
  {
    id: 'indent',
    title: 'Indent',
    group: 'Edit',
    shortcuts: ['Tab'],
    ...ON_NODE,
    icon: IndentIncrease,
    run: moving(structure.indent),
  },
  {
    id: 'outdent',
    title: 'Outdent',
    group: 'Edit',
    shortcuts: ['Shift+Tab'],
    ...ON_NODE,
    icon: IndentDecrease,
    run: moving(structure.outdent),
  },
  {
    id: 'move_up',
    title: 'Move up',
    group: 'Edit',
    shortcuts: ['Alt+ArrowUp', 'Alt+Shift+ArrowUp', 'Mod+Shift+ArrowUp'],
    ...ON_NODE,
    icon: ArrowUp,
    run: reordering(structure.moveUp),
  },
  {
    id: 'move_down',
    title: 'Move down',
    group: 'Edit',
    shortcuts: ['Alt+ArrowDown', 'Alt+Shift+ArrowDown', 'Mod+Shift+ArrowDown'],
    ...ON_NODE,
    icon: ArrowDown,
    run: reordering(structure.moveDown),
  },
  {
    id: 'move_to',
    title: 'Move to…',
    group: 'Edit',
    argument: 'node',
    shortcuts: ['Alt+M'],
    ...ON_NODE,
    icon: FolderInput,
    run: (app, parent) => onBranches((open, ids) => moveUnder(app, open, ids, parent))(app),
  },
  {
    id: 'duplicate',
    title: 'Duplicate',
    group: 'Edit',
    shortcuts: ['Mod+D'],
    ...ON_NODE,
    icon: CopyPlus,
    run: onBranches(duplicate),
  },
  {
    id: 'cut',
    title: 'Cut',
    group: 'Edit',
    shortcuts: ['Mod+X'],
    ...ON_NODE,
    icon: Scissors,
    run: (app) => onBranches((open) => clipFromMenu(app, open, 'cut'))(app),
  },
  {
    id: 'copy',
    title: 'Copy',
    group: 'Edit',
    shortcuts: ['Mod+C'],
    ...ON_NODE,
    icon: Copy,
    run: (app) => clipFromMenu(app, app.project.value, 'copy'),
  },
  {
    id: 'paste',
    title: 'Paste',
    group: 'Edit',
    shortcuts: ['Mod+V'],
    inMenu: true,
    icon: ClipboardPaste,
    run: (app) => pasteFromMenu(app, app.project.value),
  },
  {
    id: 'delete',
    title: 'Delete',
    group: 'Edit',
    shortcuts: ['Delete', 'Backspace', 'Mod+Shift+Backspace'],
    ...ON_NODE,
    icon: Trash2,
    run: onBranches(remove),
  },
  {
    id: 'undo',
    title: 'Undo',
    group: 'Edit',
    shortcuts: ['Mod+Z'],
    icon: Undo2,
    run: (app) => replay(app.project.value, 'undo'),
  },
  {
    id: 'redo',
    title: 'Redo',
    group: 'Edit',
    shortcuts: ['Mod+Shift+Z', 'Mod+Y'],
    icon: Redo2,
    run: (app) => replay(app.project.value, 'redo'),
  },
  {
    id: 'search',
    title: 'Search the plan',
    group: 'Select',
    argument: 'text',
    shortcuts: ['Mod+F'],
    icon: Search,
    run: opens('search'),
  },
  {
    id: 'select_all',
    title: 'Select all',
    group: 'Select',
    shortcuts: ['Mod+A'],
    run: onActive(selectEverything),
  },
  {
    id: 'node_menu',
    title: 'Open the menu of the selection',
    group: 'Select',
    shortcuts: ['Shift+F10', 'ContextMenu'],
    ...ON_SELECTION,
    run: onActive(openMenu),
  },
  { id: 'clear_filter', title: 'Clear the filter', group: 'Select', run: onActive(clearFilter) },
];
