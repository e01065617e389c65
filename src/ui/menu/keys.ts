import type { App } from '../../app/app';
import type { Command } from '../../app/commands/commands';
import { clipSelection, holdsNodes, pasteText } from '../../app/editing/clipboard';
import { toggleFold } from '../../app/editing/folding';
import { navigate } from '../../app/editing/navigation';
import { startRenaming, startTyping } from '../../app/editing/renaming';
import { activeId } from '../../app/editing/selection';
import { matchesShortcut, ON_APPLE } from '../../app/editing/shortcuts';
import { showUndoToast } from '../../app/editing/undo-toast';
import { isComposing, isTyping } from '../kit';

/** Where the keyboard is. A view marks the element that takes the plan's keys `data-plan-keys`. */
type Zone = 'plan' | 'name' | 'text' | 'controls' | 'dialog';

/** The browser turns these shortcuts into clipboard events, which need no permission. */
const CLIPBOARD_COMMANDS = ['cut', 'copy', 'paste'];
const GROUPS_WHILE_TYPING = ['Project', 'Help'];

/** True while Tab is walking through the page, so that passing the plan indents nothing. */
let tabbingThrough = false;

function zoneOf(event: Event): Zone {
  const { target } = event;
  if (document.querySelector('dialog[open]')) return 'dialog';
  if (!(target instanceof Element) || target === document.body) return 'plan';
  if (target.matches('.name-editor')) return 'name';
  if (isTyping(event)) return 'text';
  const isControl = target.matches('button, a, input, summary');
  return !isControl && target.closest('[data-plan-keys]') ? 'plan' : 'controls';
}

function appliesIn(zone: Zone, { id, group }: Command, shortcut: string): boolean {
  const hasMod = shortcut.startsWith('Mod+');
  const hasAlt = shortcut.includes('Alt+');
  if (zone === 'dialog' || CLIPBOARD_COMMANDS.includes(id)) return false;
  if (zone === 'plan' || (id === 'rename' && zone !== 'name')) return true;
  if (id === 'select_all') return false;
  if (zone === 'text') return hasMod && (id === 'search' || GROUPS_WHILE_TYPING.includes(group));
  if (zone === 'controls') return hasMod || hasAlt || group === 'Help';
  // On a Mac, Option and a letter types a character.
  if (ON_APPLE && !hasMod && /^Alt\+.$/.test(shortcut)) return false;
  return hasMod || hasAlt || /Tab|Enter|F10|ContextMenu/.test(shortcut);
}

/** Runs a command from a key or a menu. The toast of a deletion or a grouping offers the way back. */
export function runFromControl(app: App, id: string, argument?: string): void {
  const open = app.project.value;
  const { size } = open.tree;
  const message = app.commands.perform(id, argument);
  if (!message) return;
  const offersUndo = ['delete', 'toggle_alternatives'].includes(id) && open.tree.size !== size;
  if (offersUndo) showUndoToast(app, open, message);
  else app.toasts.show(message);
}

function runShortcut(app: App, event: KeyboardEvent, zone: Zone): boolean {
  const command = app.commands.all.find((candidate) =>
    candidate.shortcuts?.some(
      (shortcut) => matchesShortcut(event, shortcut) && appliesIn(zone, candidate, shortcut),
    ),
  );
  if (command) runFromControl(app, command.id);
  return command !== undefined;
}

function pressPlanKey(app: App, event: KeyboardEvent): boolean {
  const open = app.project.value;
  const id = activeId(open);
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  if (navigate(open, event.key, event.shiftKey)) return true;
  if (id === undefined) return false;
  if (event.key === 'Escape') open.selection.value = [];
  else if (event.key === ' ') toggleFold(open, id);
  else if ([...event.key].length === 1 && event.target !== document.body) {
    startTyping(open, id, event.key);
  } else return false;
  return true;
}

function leavesPlan(app: App, event: KeyboardEvent): boolean {
  const nothingToIndent = app.project.value.selection.value.length === 0;
  return tabbingThrough || nothingToIndent || event.target === document.body;
}

function handleKey(app: App, event: KeyboardEvent): boolean {
  const zone = zoneOf(event);
  if (zone === 'plan' && event.key === 'Tab' && leavesPlan(app, event)) return false;
  return runShortcut(app, event, zone) || (zone === 'plan' && pressPlanKey(app, event));
}

function onKeyDown(app: App, event: KeyboardEvent): void {
  // Autofill sends key events that have no key.
  if (!event.key || event.key === 'Shift') return;
  if (isComposing(event) || event.key === 'Dead') {
    const id = activeId(app.project.value);
    if (id !== undefined && zoneOf(event) === 'plan') startRenaming(app.project.value, id, 'end');
    return;
  }
  if (!event.defaultPrevented && handleKey(app, event)) event.preventDefault();
  tabbingThrough = event.key === 'Tab' && !event.defaultPrevented;
}

function onClip(app: App, event: ClipboardEvent): void {
  const selectedText = getSelection()?.toString();
  if (event.defaultPrevented || selectedText || zoneOf(event) !== 'plan') return;
  const text = clipSelection(app, app.project.value, event.type === 'cut' ? 'cut' : 'copy');
  if (text === null) return;
  event.clipboardData?.setData('text/plain', text);
  event.preventDefault();
}

function onPaste(app: App, event: ClipboardEvent): void {
  const text = event.clipboardData?.getData('text/plain');
  const zone = zoneOf(event);
  if (event.defaultPrevented || !text) return;
  if (zone !== 'plan' && !(zone === 'name' && holdsNodes(app, text))) return;
  event.preventDefault();
  void pasteText(app, app.project.value, text);
}

/** One keyboard for all views. A view keeps a key for itself with `preventDefault`. */
export function listenForKeys(app: App, signal: AbortSignal): void {
  const stopTabbing = (): void => {
    tabbingThrough = false;
  };
  addEventListener('keydown', (event) => onKeyDown(app, event), { signal });
  addEventListener('pointerdown', stopTabbing, { signal });
  addEventListener('copy', (event) => onClip(app, event), { signal });
  addEventListener('cut', (event) => onClip(app, event), { signal });
  addEventListener('paste', (event) => onPaste(app, event), { signal });
}
