import { batch } from '@preact/signals';
import type { Point } from '../../common/numbers';
import type { NodeId, TreeNode } from '../../tree/node';
import type { App } from '../app';
import type { Command } from '../commands/commands';
import type { Project } from '../project/project';
import { isDone, optionState } from './marks';
import { stopRenaming } from './renaming';
import { activeId, selectedBranches } from './selection';

/** The menu is about the whole selection if the node is part of it, and otherwise about the node. */
export function openNodeMenu(project: Project, id: NodeId, at: Point): void {
  batch(() => {
    stopRenaming(project);
    if (!project.tree.get(id)) return;
    if (!project.selected.value.has(id)) project.selection.value = [id];
    project.menu.value = at;
  });
}

/** With a keyboard and a mouse, keys and dragging do these. */
const MOVES = ['indent', 'outdent', 'move_up', 'move_down'];
const NOT_FOR_THE_TOP = [...MOVES, 'add_node', 'zoom_in', 'duplicate', 'cut', 'move_to', 'delete'];

/** A command's title as it applies to this node, or `null` where it does not apply. */
function titleOn(
  project: Project,
  node: TreeNode,
  { id, title, forOptions }: Command,
): string | null {
  const option = optionState(project.tree, node);
  if (node.id === project.zoom.value && NOT_FOR_THE_TOP.includes(id)) return null;
  if (forOptions && !option && !node.alternatives) return null;
  if (id === 'toggle_done') return isDone(node) ? 'Mark as not done' : 'Mark as done';
  if (id === 'choose_alternative' && !option) return null;
  if (id === 'choose_alternative' && option === 'chosen') return 'Clear the choice';
  if (id === 'toggle_alternatives' && selectedBranches(project).length > 1) return title;
  if (id === 'toggle_alternatives' && node.alternatives) return 'Count all children';
  if (id === 'toggle_alternatives' && node.children.length === 0) return null;
  return title;
}

export function nodeMenuCommands(app: App, project: Project, withMoves: boolean): Command[] {
  const node = project.tree.get(activeId(project) ?? '');
  if (!node) return [];
  const commands = app.commands.offered.flatMap((command) => {
    const isOffered = command.inMenu && (withMoves || !MOVES.includes(command.id));
    const title = isOffered ? titleOn(project, node, command) : null;
    return title ? [{ ...command, title }] : [];
  });
  return commands.sort((a, b) => Number(a.id === 'delete') - Number(b.id === 'delete'));
}
