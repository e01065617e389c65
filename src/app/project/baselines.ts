import { batch, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import { runSliced, type Steps } from '../../common/steps';
import { saved } from '../../storage/saver';
import { AUTOMATIC, type Baseline, type BaselineLink } from '../../tree/baseline';
import type { BaselineChain } from '../../tree/baseline-chain';
import { newId } from '../../tree/node';
import type { Tree } from '../../tree/tree';

/** A failure shows in the top bar, and the write is tried again. */
const stored = (): Promise<void> => saved().catch(() => {});

/** A project's baselines. A change shows in `list` at once, and resolves when it is stored. */
export class Baselines {
  /** The id of the one that the views show beside the plan. */
  readonly shown: Signal<string | null> = signal(null);
  readonly #list: Signal<readonly Baseline[]>;
  readonly #tree: Tree;
  readonly #chain: BaselineChain;
  #lastAsked: { readonly id: string; readonly tree: Promise<Tree> } | null = null;

  constructor(tree: Tree, chain: BaselineChain) {
    this.#tree = tree;
    this.#chain = chain;
    this.#list = signal(chain.list);
    chain.subscribe(() => this.#follow());
  }

  /** The oldest first. */
  get list(): ReadonlySignal<readonly Baseline[]> {
    return this.#list;
  }

  /** Of the tree as it is at the call. */
  async save(name: string, { isAutomatic = false } = {}): Promise<Baseline> {
    const now = Date.now();
    // Two that are saved within a millisecond keep their order.
    const latest = this.#list.peek().at(-1)?.savedAt ?? 0;
    const savedAt = latest >= now && latest < now + 1000 ? latest + 1 : now;
    const baseline = { id: isAutomatic ? AUTOMATIC + newId() : newId(), name, savedAt };
    this.#chain.extend([{ baseline, records: new Map() }], this.#tree);
    await stored();
    return baseline;
  }

  async rename(id: string, name: string): Promise<void> {
    this.#chain.rename(id, name);
    await stored();
  }

  async remove(id: string): Promise<void> {
    this.#chain.remove(id);
    await stored();
  }

  /** The plan as it was, only to be read. Most unchanged nodes are the plan's own records. */
  async treeOf(id: string): Promise<Tree> {
    if (this.#lastAsked?.id === id) return this.#lastAsked.tree;
    this.#lastAsked = { id, tree: runSliced(this.treeInSteps(id)) };
    return this.#lastAsked.tree;
  }

  /** Likewise, and worked out anew. */
  treeInSteps(id: string): Steps<Tree> {
    const overlays = this.#chain.overlaysFor(id);
    if (!overlays) throw new Error('That baseline is gone.');
    return this.#tree.copy(overlays);
  }

  /** For a copy of the plan as it is at the call. */
  links(): BaselineLink[] {
    return this.#chain.links();
  }

  #follow(): void {
    const { list } = this.#chain;
    const has = (id: string | null | undefined): boolean => list.some((one) => one.id === id);
    if (!has(this.#lastAsked?.id)) this.#lastAsked = null;
    batch(() => {
      this.#list.value = list;
      if (!has(this.shown.peek())) this.shown.value = null;
    });
  }
}
