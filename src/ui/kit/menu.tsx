import { Check, type LucideIcon } from 'lucide-preact';
import type { VNode } from 'preact';
import { formatShortcut } from '../../app/editing/shortcuts';
import { Button, type ButtonProps, IconButton } from './button';
import { classes } from './classes';
import { type Anchor, Popover, useOpener } from './popover';
import './menu.css';

interface MenuItem {
  label: string;
  run: () => void;
  icon?: LucideIcon;
  shortcut?: string;
  /** Dim text at the right. */
  hint?: string;
  /** Makes it one of a set of choices. */
  checked?: boolean;
  danger?: boolean;
  disabled?: boolean;
}

export type MenuEntry = MenuItem | 'separator' | { heading: string };

interface MenuProps {
  label: string;
  anchor: Anchor;
  items: readonly MenuEntry[];
  onClose: () => void;
  align?: 'start' | 'end';
}

function itemForKey(items: HTMLElement[], key: string): HTMLElement | undefined {
  const current = items.indexOf(document.activeElement as HTMLElement);
  const onward = [...items.slice(current + 1), ...items.slice(0, current + 1)];
  if (key === 'ArrowDown') return onward[0];
  if (key === 'ArrowUp') return items.at(Math.max(current, 0) - 1);
  if (key === 'Home') return items[0];
  if (key === 'End') return items.at(-1);
  if (!/^\S$/.test(key)) return undefined;
  return onward.find((item) => item.textContent?.toLowerCase().startsWith(key.toLowerCase()));
}

export function Menu({ items, onClose, ...popover }: MenuProps): VNode {
  function onKeyDown(event: KeyboardEvent): void {
    const menu = event.currentTarget as HTMLElement;
    const next = itemForKey([...menu.querySelectorAll<HTMLElement>('button:enabled')], event.key);
    if (next || event.key === 'Tab') event.preventDefault();
    if (event.key === 'Tab') onClose();
    next?.focus();
  }

  return (
    <Popover {...popover} role="menu" class="menu" onClose={onClose} onKeyDown={onKeyDown}>
      {items.map((entry, index) => (
        <Entry key={index} entry={entry} onClose={onClose} />
      ))}
    </Popover>
  );
}

function Entry({ entry, onClose }: { entry: MenuEntry; onClose: () => void }): VNode {
  if (entry === 'separator') return <hr />;
  if ('heading' in entry) return <div class="menu-heading">{entry.heading}</div>;
  const { label, icon: Icon, shortcut, hint, checked } = entry;
  const role = checked === undefined ? 'menuitem' : 'menuitemradio';
  const semantics = { role, 'aria-checked': checked } as const;
  return (
    <button
      type="button"
      {...semantics}
      class={classes('menu-item', entry.danger && 'menu-item-danger')}
      tabIndex={-1}
      disabled={entry.disabled}
      onPointerMove={(event) => event.currentTarget.focus({ preventScroll: true })}
      onClick={() => {
        onClose();
        entry.run();
      }}
    >
      {Icon && <Icon size={15} aria-hidden />}
      <span class="truncate">{label}</span>
      <span class="menu-hint" aria-hidden>
        {shortcut ? formatShortcut(shortcut) : hint}
      </span>
      {checked && <Check size={14} aria-hidden />}
    </button>
  );
}

type MenuButtonProps = ButtonProps & {
  label: string;
  items: readonly MenuEntry[];
  align?: 'start' | 'end';
};

/** A button that opens a menu. With an icon and no children it is an icon button. */
export function MenuButton({ label, items, align, ...button }: MenuButtonProps): VNode {
  const { anchor, trigger, close } = useOpener('menu');
  return (
    <>
      {button.icon && !button.children ? (
        <IconButton {...button} {...trigger} icon={button.icon} label={label} />
      ) : (
        <Button {...button} {...trigger} />
      )}
      {anchor && <Menu label={label} anchor={anchor} items={items} align={align} onClose={close} />}
    </>
  );
}
