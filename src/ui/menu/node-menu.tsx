import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { nodeMenu, nodeMenuCommands } from '../../app/editing/node-menu';
import { project } from '../../app/project';
import type { Command } from '../../assistant/commands/command';
import { type Anchor, Menu, type MenuEntry } from '../kit';
import { iconFor } from './command-icons';
import { runFromControl } from './keys';

const STARTS_A_SECTION = ['rename', 'toggle_done', 'move_to', 'delete'];
const TALLEST_ROW = 40;

function entriesFor(commands: readonly Command[]): MenuEntry[] {
  return commands.flatMap((command, index): MenuEntry[] => {
    const item = {
      label: command.title,
      icon: iconFor(command),
      shortcut: command.shortcuts?.[0],
      danger: command.id === 'delete',
      run: (): void => runFromControl(command.id),
    };
    const previous = commands[index - 1];
    const isApart = previous?.group !== command.group || STARTS_A_SECTION.includes(command.id);
    return previous && isApart ? ['separator', item] : [item];
  });
}

function nearFocus(): Anchor {
  const box = (document.activeElement ?? document.body).getBoundingClientRect();
  const y = box.height > TALLEST_ROW ? box.top + box.height / 3 : box.bottom;
  return { x: box.left + box.width / 2, y };
}

function close(): void {
  nodeMenu.value = null;
}

/** The right-click menu of every view. A view opens it with `openNodeMenu`. */
export function NodeMenu(): VNode | null {
  const at = nodeMenu.value;
  const anchor = useMemo(() => (at === 'focus' ? nearFocus() : at), [at]);
  const items = anchor ? entriesFor(nodeMenuCommands(project.value)) : [];
  if (!anchor || items.length === 0) return null;
  return <Menu label="Node actions" anchor={anchor} items={items} onClose={close} />;
}
