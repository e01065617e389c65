import { compose, invert, leadingTo, type Patch } from './patch';

export const HISTORY_LIMIT = 500;

/** Fits a stored patch to the tree as it is now. */
type Adapt = (patch: Patch) => Patch;

const unchanged: Adapt = (patch) => patch;

/** The undo and redo stacks. It hands out patches; the caller applies them. */
export class History {
  #done: Patch[] = [];
  #undone: Patch[] = [];
  #openStep: object | undefined;

  /** The step that an undo would take back. */
  get lastDone(): Patch | null {
    return this.#done.at(-1) ?? null;
  }

  get undoLabel(): string | null {
    return this.lastDone?.label ?? null;
  }

  get redoLabel(): string | null {
    return this.#undone.at(-1)?.label ?? null;
  }

  /** Whether undo or redo can still reach such a step. */
  holds(isWanted: (patch: Patch) => boolean): boolean {
    return this.#done.some(isWanted) || this.#undone.some(isWanted);
  }

  /** Patches that follow one another with the same `step` are undone together. */
  record(patch: Patch, step?: object): void {
    const last = this.#done.at(-1);
    const goesOn = step && step === this.#openStep && last;
    const joined = goesOn ? compose(leadingTo(last, patch), patch) : null;
    if (joined) this.#done.pop();
    const recorded = joined ?? patch;
    if (recorded.changes.length > 0) this.#done.push(recorded);
    if (this.#done.length > HISTORY_LIMIT) this.#done.shift();
    this.#openStep = recorded.changes.length > 0 ? step : undefined;
    this.#undone = [];
  }

  takeUndo(adapt: Adapt = unchanged): Patch | null {
    return this.#take(this.#done, this.#undone, adapt);
  }

  takeRedo(adapt: Adapt = unchanged): Patch | null {
    return this.#take(this.#undone, this.#done, adapt);
  }

  /** Each stack holds patches as they were applied, so a step is always taken back by inverting. */
  #take(from: Patch[], to: Patch[], adapt: Adapt): Patch | null {
    const applied = from.pop();
    if (!applied) return null;
    const patch = adapt(invert(applied));
    to.push(patch);
    this.#openStep = undefined;
    return patch;
  }
}
