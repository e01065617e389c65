import type { LucideIcon } from 'lucide-preact';
import { Dot, FolderOpen, Sparkles } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { App } from '../../app/app';
import type { Command } from '../../app/commands/commands';
import { nodeMenuCommands } from '../../app/editing/node-menu';
import { type Anchor, Menu, type MenuEntry } from '../kit';
import { useApp } from '../use-app';
import { runFromControl } from './keys';

const STARTS_A_SECTION = ['rename', 'toggle_done', 'indent', 'move_to', 'delete'];
const TALLEST_ROW = 40;

const GROUP_ICONS: Partial<Record<Command['group'], LucideIcon>> = {
  Research: Sparkles,
  Project: FolderOpen,
};

export const iconFor = ({ icon, group }: Command): LucideIcon => icon ?? GROUP_ICONS[group] ?? Dot;

function entriesFor(app: App, commands: readonly Command[]): MenuEntry[] {
  return commands.flatMap((command, index): MenuEntry[] => {
    const item = {
      label: command.title,
      icon: iconFor(command),
      shortcut: command.shortcuts?.[0],
      danger: command.id === 'delete',
      run: (): void => runFromControl(app, command.id),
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

/** The right-click menu of every view. A view opens it with `openNodeMenu`. */
export function NodeMenu(): VNode | null {
  const app = useApp();
  const { menu } = app.project.value;
  const at = menu.value;
  const close = (): void => {
    menu.value = null;
  };
  const anchor = useMemo(() => (at === 'focus' ? nearFocus() : at), [at]);
  if (!anchor) return null;
  const isHandheld = matchMedia('(any-pointer: coarse), (width <= 800px)').matches;
  const items = entriesFor(app, nodeMenuCommands(app, app.project.value, isHandheld));
  if (items.length === 0) return null;
  return <Menu label="Node actions" anchor={anchor} items={items} onClose={close} />;
}
