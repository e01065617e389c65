import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { History } from '../../tree/history';
import type { Patch } from '../../tree/patch';

interface Repeatable {
  readonly label: string;
  /** Starts it afresh, for a redo. */
  again(): void;
}

interface AwaitedEdit extends Repeatable {
  /** The undo step that it follows. */
  after: Patch | null;
}

/** Edits that nothing can hurry, since they wait for a reader. Undo must not reach past them. */
export class AwaitedEdits {
  readonly areWaiting: ReadonlySignal<boolean> = computed(() => this.#edits.value.length > 0);
  readonly #history: History;
  readonly #edits = signal<readonly AwaitedEdit[]>([]);
  #calledOff: AwaitedEdit[] = [];

  constructor(history: History) {
    this.#history = history;
  }

  /** Calls `make` with what was read, unless the edit has been called off. */
  async add<Read, Result>(
    repeatable: Repeatable,
    reading: Promise<Read>,
    make: (read: Read) => Result,
  ): Promise<Result | undefined> {
    const edit = { ...repeatable, after: this.#history.lastDone };
    this.#edits.value = [...this.#edits.peek(), edit];
    try {
      const read = await reading;
      if (!this.#edits.peek().includes(edit)) return undefined;
      const result = make(read);
      for (const later of this.#edits.peek()) later.after = this.#history.lastDone;
      return result;
    } finally {
      this.#remove(edit);
    }
  }

  /** Gives the label of the last one, unless there is none or a later step is to be undone first. */
  callOff(): string | undefined {
    const edit = this.#edits.peek().at(-1);
    if (edit?.after !== this.#history.lastDone) return undefined;
    this.#remove(edit);
    this.#calledOff.push(edit);
    return edit.label;
  }

  /** Starts the one that was called off last, and gives its label. */
  resume(): string | undefined {
    const edit = this.#calledOff.pop();
    edit?.again();
    return edit?.label;
  }

  /** Once the plan has changed, a redo no longer means those. */
  forgetCalledOff(): void {
    this.#calledOff = [];
  }

  #remove(edit: AwaitedEdit): void {
    this.#edits.value = this.#edits.peek().filter((other) => other !== edit);
  }
}
