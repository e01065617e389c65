import type { Signal } from '@preact/signals';
import { signal } from '@preact/signals';

/** What the shell gives the open dialog or side pane. */
export interface PanelProps {
  id?: string;
  onClose: () => void;
}

/** A dialog or side pane by its name, and its subject or where in it to start. */
interface OpenPanel {
  readonly name: string;
  readonly id?: string;
  /** The part of its subject that was asked for. */
  readonly part?: string;
}

const ROOM_FOR_DETAILS = 1100;

/** What is on screen. */
export class Layout {
  readonly view: Signal<string>;
  /** The pane that shows at phone width, where the panes are tabs. */
  readonly activePane: Signal<'plan' | 'details' | 'chat' | 'side'> = signal('plan');
  /** What fills the wide pane beside the chat. */
  readonly sidePane: Signal<OpenPanel | null> = signal(null);
  readonly dialog: Signal<OpenPanel | null> = signal(null);
  /** Whether the details pane shows beside the plan. At phone width it is a tab instead. */
  readonly detailsOpen: Signal<boolean> = signal(globalThis.innerWidth >= ROOM_FOR_DETAILS);

  constructor(view: string) {
    this.view = signal(view);
  }

  openDialog(name: string, id?: string): void {
    this.dialog.value = { name, id };
  }

  openSidePane(name: string, id?: string, part?: string): void {
    this.sidePane.value = { name, id, part };
    this.activePane.value = 'side';
  }

  closeSidePane(): void {
    this.sidePane.value = null;
    if (this.activePane.value === 'side') this.activePane.value = 'chat';
  }

  showView(id: string): void {
    this.view.value = id;
    this.activePane.value = 'plan';
  }

  showChat(): void {
    this.activePane.value = 'chat';
  }

  openDetails(): void {
    this.sidePane.value = null;
    this.detailsOpen.value = true;
    this.activePane.value = 'details';
  }

  closeDetails(): void {
    this.detailsOpen.value = false;
    if (this.activePane.value === 'details') this.activePane.value = 'plan';
  }
}
