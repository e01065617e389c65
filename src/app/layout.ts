import { computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import { type PaneSizes, readLayout, storeLayout } from '../storage/stored-layout';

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

type Pane = 'plan' | 'details' | 'chat' | 'side';

/** Up to this width the panes are tabs. */
const PHONE_WIDTH = 800;

const isPhone = (): boolean => globalThis.innerWidth <= PHONE_WIDTH;

/** What is on screen. */
export class Layout {
  readonly view: Signal<string>;
  /** The pane last asked for. At phone width only it shows. */
  readonly activePane: Signal<Pane> = signal('plan');
  /** What stands over the chat, in place of the details. */
  readonly sidePane: Signal<OpenPanel | null> = signal(null);
  readonly dialog: Signal<OpenPanel | null> = signal(null);
  readonly detailsOpen: ReadonlySignal<boolean>;
  /** Those that the user has set. */
  readonly sizes: Signal<PaneSizes>;
  readonly #details: Signal<'always' | 'with-selection' | 'never'>;

  /** Starts as it was left, or else with the first of the views. */
  constructor(views: readonly string[], hasSelection: () => boolean) {
    const { view = '', hidesDetails, sizes = {} } = readLayout();
    this.view = signal(views.includes(view) ? view : (views[0] ?? ''));
    this.#details = signal(hidesDetails || isPhone() ? 'never' : 'with-selection');
    this.sizes = signal(sizes);
    this.detailsOpen = computed(() => {
      if (this.sidePane.value) return false;
      const when = this.#details.value;
      return when === 'with-selection' ? hasSelection() : when === 'always';
    });
  }

  /** `undefined` gives the pane its usual size again. */
  resize(name: keyof PaneSizes, size: number | undefined): void {
    this.sizes.value = { ...this.sizes.peek(), [name]: size };
    storeLayout({ sizes: this.sizes.peek() });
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
    if (this.activePane.value === 'side') this.activePane.value = isPhone() ? 'chat' : 'plan';
  }

  showView(id: string): void {
    this.view.value = id;
    storeLayout({ view: id });
    this.activePane.value = 'plan';
  }

  showChat(): void {
    this.activePane.value = 'chat';
  }

  /** The user is at work outside the chat again. */
  leaveChat(): void {
    if (this.activePane.peek() === 'chat') this.activePane.value = 'plan';
  }

  openDetails(): void {
    this.sidePane.value = null;
    this.#details.value = 'always';
    storeLayout({ hidesDetails: false });
    this.activePane.value = 'details';
  }

  closeDetails(): void {
    this.#details.value = 'never';
    storeLayout({ hidesDetails: true });
    if (this.activePane.value === 'details') this.activePane.value = 'plan';
  }
}
