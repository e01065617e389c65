import { type Signal, signal } from '@preact/signals';

export type ViewId = 'outline' | 'table' | 'canvas' | '3d';

export const view: Signal<ViewId> = signal('outline');

/** The pane that shows at phone width, where the panes are tabs. */
export const activePane: Signal<'plan' | 'details' | 'chat' | 'side'> = signal('plan');

/** What fills the wide pane beside the chat: a name in `ui/side-panes.ts`, and its subject. */
export const sidePane: Signal<{ readonly name: string; readonly id?: string } | null> =
  signal(null);

/** The open dialog: a name in `ui/dialogs.ts`, and where in it to start. */
export const dialog: Signal<{ readonly name: string; readonly id?: string } | null> = signal(null);

/** What the shell gives the open dialog or side pane. */
export interface PanelProps {
  id?: string;
  onClose: () => void;
}

export function openDialog(name: string, id?: string): void {
  dialog.value = { name, id };
}

export function openSidePane(name: string, id?: string): void {
  sidePane.value = { name, id };
  activePane.value = 'side';
}

export function closeSidePane(): void {
  sidePane.value = null;
  if (activePane.value === 'side') activePane.value = 'chat';
}

export function showView(id: ViewId): void {
  view.value = id;
  activePane.value = 'plan';
}

const ROOM_FOR_DETAILS = 1100;

/** Whether the details pane shows beside the plan. At phone width it is a tab instead. */
export const detailsOpen: Signal<boolean> = signal(globalThis.innerWidth >= ROOM_FOR_DETAILS);

export function openDetails(): void {
  sidePane.value = null;
  detailsOpen.value = true;
  activePane.value = 'details';
}

export function closeDetails(): void {
  detailsOpen.value = false;
  if (activePane.value === 'details') activePane.value = 'plan';
}
