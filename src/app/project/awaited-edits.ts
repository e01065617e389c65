import type { History } from '../../tree/history';
import type { Patch } from '../../tree/patch';

interface AwaitedEdit {
  readonly label: string;
  /** The undo step that it follows. */
  after: Patch | null;
}

/** Edits that nothing can hurry, since they wait for a reader. Undo must not reach past them. */
export class AwaitedEdits {
  readonly #history: History;
  #edits: AwaitedEdit[] = [];

  constructor(history: History) {
    this.#history = history;
  }

  /** Calls `make` with what was read, unless the edit has been called off. */
  async add<Read, Result>(
    label: string,
    reading: Promise<Read>,
    make: (read: Read) => Result,
  ): Promise<Result | undefined> {
    const edit = { label, after: this.#history.lastDone };
    this.#edits.push(edit);
    try {
      const read = await reading;
      if (!this.#edits.includes(edit)) return undefined;
      const result = make(read);
      for (const later of this.#edits) later.after = this.#history.lastDone;
      return result;
    } finally {
      this.#edits = this.#edits.filter((other) => other !== edit);
    }
  }

  /** Gives the label of the last one, unless there is none or a later step is to be undone first. */
  callOff(): string | undefined {
    const isLatest = this.#edits.at(-1)?.after === this.#history.lastDone;
    return isLatest ? this.#edits.pop()?.label : undefined;
  }
}
