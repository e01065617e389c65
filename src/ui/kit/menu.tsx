import { Check, ChevronLeft, ChevronRight, type LucideIcon } from 'lucide-preact';
import type { ComponentProps, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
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

/** Its entries take the menu's place, so that it works at any width and by touch. */
interface Submenu {
  label: string;
  icon?: LucideIcon;
  items: readonly MenuEntry[];
}

export type MenuEntry = MenuItem | Submenu | 'separator' | { heading: string };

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
  const [opened, setOpened] = useState<Submenu | null>(null);
  const list = useRef<HTMLDivElement>(null);
  const left = useRef<Submenu | null>(null);
  const buttons = (): HTMLElement[] => [
    ...(list.current?.querySelectorAll<HTMLElement>('button:enabled') ?? []),
  ];

  useLayoutEffect(() => {
    if (opened) buttons()[1]?.focus();
    else
      buttons()
        .find(({ textContent }) => textContent === left.current?.label)
        ?.focus();
    left.current = opened;
  }, [opened]);

  function onKeyDown(event: KeyboardEvent): void {
    const { key, target } = event;
    const next = itemForKey(buttons(), key);
    if (next || key === 'Tab') event.preventDefault();
    if (key === 'Tab') onClose();
    if (key === 'ArrowLeft') setOpened(null);
    if (key === 'ArrowRight' && target instanceof HTMLElement && target.ariaHasPopup)
      target.click();
    next?.focus();
  }

  return (
    <Popover {...popover} role="menu" class="menu" onClose={onClose} onKeyDown={onKeyDown}>
      <div ref={list} key={opened?.label}>
        {opened && (
          <>
            <Item aria-label={`Back from ${opened.label}`} onClick={() => setOpened(null)}>
              <ChevronLeft size={15} aria-hidden />
              <strong>{opened.label}</strong>
            </Item>
            <hr />
          </>
        )}
        {(opened?.items ?? items).map((entry, index) => (
          <Entry key={index} entry={entry} onOpen={setOpened} onClose={onClose} />
        ))}
      </div>
    </Popover>
  );
}

function Item(props: ComponentProps<'button'>): VNode {
  return (
    <button
      type="button"
      role="menuitem"
      class="menu-item"
      tabIndex={-1}
      onPointerMove={(event) => event.currentTarget.focus({ preventScroll: true })}
      {...props}
    />
  );
}

interface EntryProps {
  entry: MenuEntry;
  onOpen: (submenu: Submenu) => void;
  onClose: () => void;
}

function Entry({ entry, onOpen, onClose }: EntryProps): VNode {
  if (entry === 'separator') return <hr />;
  if ('heading' in entry) return <div class="menu-heading">{entry.heading}</div>;
  if ('items' in entry) {
    return (
      <Item aria-haspopup="menu" onClick={() => onOpen(entry)}>
        {entry.icon && <entry.icon size={15} aria-hidden />}
        <span class="truncate">{entry.label}</span>
        <ChevronRight class="menu-onward" size={14} aria-hidden />
      </Item>
    );
  }
  const { label, icon: Icon, shortcut, hint, checked } = entry;
  const role = checked === undefined ? 'menuitem' : 'menuitemradio';
  const semantics = { role, 'aria-checked': checked } as const;
  return (
    <Item
      {...semantics}
      class={classes('menu-item', entry.danger && 'menu-item-danger')}
      disabled={entry.disabled}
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
    </Item>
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
