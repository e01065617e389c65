import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import type { Run } from '../../research/run';
import type { Settings } from '../settings';

/** What lists of runs are filtered and sorted by. */
const AT_HAND = ['id', 'projectId', 'workflow', 'state', 'createdAt', 'tracePruned'];

const shelves = new WeakMap<Run, Shelf>();
const getters = new Map<string, PropertyDescriptor>();

/** One for each key, so that all shelved runs share a shape. */
function getterOf(key: string): PropertyDescriptor {
  const getter = getters.get(key) ?? {
    enumerable: true,
    get(this: Run): unknown {
      return shelves.get(this)?.whole[key as keyof Run];
    },
  };
  getters.set(key, getter);
  return getter;
}

/** Holds an old run deflated, in under half its memory, behind a `run` that reads as before. */
export class Shelf {
  readonly run: Run;
  readonly #bytes: Uint8Array;
  readonly #settings: Settings;
  #opened: Run | undefined;

  constructor(run: Run, settings: Settings) {
    this.#bytes = deflateSync(strToU8(JSON.stringify(run)));
    this.#settings = settings;
    const parts = Object.entries(run).map(([key, value]) => [
      key,
      AT_HAND.includes(key) ? { value, enumerable: true } : getterOf(key),
    ]);
    this.run = Object.defineProperties({}, Object.fromEntries(parts)) as Run;
    shelves.set(this.run, this);
  }

  get whole(): Run {
    this.#opened ??= JSON.parse(strFromU8(inflateSync(this.#bytes))) as Run;
    return this.#settings.hidingKeys(this.#opened);
  }

  /** Lets go of the copy that reading it has made. */
  close(): void {
    this.#opened = undefined;
  }
}
