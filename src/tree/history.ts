import { invert, type Patch } from './patch';

export const HISTORY_LIMIT = 500;

/** The undo and redo stacks. It hands out patches; the caller applies them. */
export class History {
  #done: Patch[] = [];
  #undone: Patch[] = [];

  get undoLabel(): string | null {
    return this.#done.at(-1)?.label ?? null;
  }

  get redoLabel(): string | null {
    return this.#undone.at(-1)?.label ?? null;
  }

  record(patch: Patch): void {
    this.#done.push(patch);
    if (this.#done.length > HISTORY_LIMIT) this.#done.shift();
    this.#undone = [];
  }

  takeUndo(): Patch | null {
    const patch = this.#done.pop();
    if (!patch) return null;
    this.#undone.push(patch);
    return invert(patch);
  }

  takeRedo(): Patch | null {
    const patch = this.#undone.pop();
    if (!patch) return null;
    this.#done.push(patch);
    return patch;
  }
}
