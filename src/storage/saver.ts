import { computed, type ReadonlySignal, signal } from '@preact/signals';

type SaveProblem = 'full' | 'unavailable' | 'newer';

const MESSAGES: Record<SaveProblem, string> = {
  full: 'The browser’s storage is full, so your latest changes are not saved.',
  unavailable: 'The browser’s storage is not available, so your changes are not saved.',
  newer: 'A newer version of this app has saved this project, so changes made here are not saved.',
};

/** Its message is for the user. */
export class SaveError extends Error {
  readonly problem: SaveProblem;

  constructor(problem: SaveProblem, cause?: unknown) {
    super(MESSAGES[problem], { cause });
    this.problem = problem;
  }
}

function toSaveError(error: unknown): SaveError {
  if (error instanceof SaveError) return error;
  const isFull = (error as Error | null)?.name === 'QuotaExceededError';
  return new SaveError(isFull ? 'full' : 'unavailable', error);
}

const FIRST_RETRY_MS = 1000;
const SLOWEST_RETRY_MS = 15_000;

/** The savers with work left, each with its last failure. */
const unfinished = signal<ReadonlyMap<Saver, SaveError | null>>(new Map());

/** Stays set until the write that failed has gone through. */
export const saveError: ReadonlySignal<SaveError | null> = computed(
  () => [...unfinished.value.values()].find((error) => error !== null) ?? null,
);

export const saveState: ReadonlySignal<'saved' | 'saving' | 'failed'> = computed(() => {
  if (saveError.value) return 'failed';
  return [...unfinished.value.keys()].some((saver) => !saver.isQuiet) ? 'saving' : 'saved';
});

const heldWrites = new Set<() => void>();

/** Puts a write off for a moment, or until `saved()` or the closing page asks for it. */
export function holdWrite(write: () => void, ms: number): void {
  const release = (): void => {
    if (heldWrites.delete(release)) write();
  };
  heldWrites.add(release);
  setTimeout(release, ms);
}

export function releaseHeldWrites(): void {
  for (const release of [...heldWrites]) release();
}

/** Resolves once every change so far is stored. It tries failed writes again, or rejects. */
export async function saved(): Promise<void> {
  releaseHeldWrites();
  await Promise.all([...unfinished.peek().keys()].map((saver) => saver.flush()));
}

/** Runs one write at a time, at once, and again after a failure until it goes through. */
export class Saver {
  /** Awaited by `saved()`, but too slight to show as saving. */
  readonly isQuiet: boolean;
  readonly #write: () => Promise<void>;
  #wanted = false;
  #running: Promise<void> | null = null;
  #retryMs = FIRST_RETRY_MS;
  #retry: ReturnType<typeof setTimeout> | undefined;

  /** `write` stores whatever is unsaved at the time of the call. */
  constructor(write: () => Promise<void>, { isQuiet = false }: { isQuiet?: boolean } = {}) {
    this.isQuiet = isQuiet;
    this.#write = write;
  }

  request(): void {
    this.#wanted = true;
    if (!unfinished.peek().has(this)) this.#report(null);
    // A failure shows through `saveError`.
    this.flush().catch(() => {});
  }

  flush(): Promise<void> {
    if (this.#wanted) this.#running ??= Promise.resolve().then(() => this.#run());
    return this.#running ?? Promise.resolve();
  }

  /** Gives up on what is unsaved. */
  cancel(): void {
    clearTimeout(this.#retry);
    this.#wanted = false;
    unfinished.value = new Map([...unfinished.peek()].filter(([saver]) => saver !== this));
  }

  async #run(): Promise<void> {
    clearTimeout(this.#retry);
    try {
      while (this.#wanted) {
        this.#wanted = false;
        await this.#write();
      }
    } catch (cause) {
      this.#running = null;
      if (unfinished.peek().has(this)) throw this.#fail(cause);
    }
    this.#running = null;
    this.#retryMs = FIRST_RETRY_MS;
    this.cancel();
  }

  #fail(cause: unknown): SaveError {
    const error = toSaveError(cause);
    this.#wanted = true;
    this.#retry = setTimeout(() => this.request(), this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, SLOWEST_RETRY_MS);
    this.#report(error);
    return error;
  }

  #report(error: SaveError | null): void {
    unfinished.value = new Map(unfinished.peek()).set(this, error);
  }
}
