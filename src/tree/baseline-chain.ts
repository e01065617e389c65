import { runAtOnce } from '../common/steps';
import { type Baseline, type BaselineLink, linksWhere } from './baseline';
import type { NodeId, TreeNode } from './node';
import { changedId } from './patch';
import { type Overlay, rootOf, type Tree, type TreeReader } from './tree';

const oldestFirst = (a: Baseline, b: Baseline): number =>
  a.savedAt - b.savedAt || (a.id < b.id ? -1 : 1);

/** The baselines of a plan that goes on changing. Only the last link has to follow it. */
export class BaselineChain {
  readonly #listeners = new Set<() => void>();
  #links: readonly BaselineLink[] = [];
  /** The last link's records. */
  #growing: Map<NodeId, TreeNode | null> | null = null;

  constructor(links: readonly BaselineLink[] = []) {
    this.#set(links);
  }

  /** Call it before anything else subscribes to the tree, which may ask for a baseline. */
  static following(tree: Tree, links: readonly BaselineLink[] = []): BaselineChain {
    const chain = new BaselineChain(links);
    tree.subscribe(({ changes }) => {
      if (chain.#growing) for (const change of changes) chain.note(changedId(change), change[0]);
    });
    return chain;
  }

  /** The oldest first. */
  get list(): Baseline[] {
    return this.#links.map(({ baseline }) => baseline).sort(oldestFirst);
  }

  /** Against the plan as it is at the call. Later edits leave them alone. */
  links(): BaselineLink[] {
    return this.#links.map(({ baseline, records }) => ({
      baseline,
      records: records === this.#growing ? new Map(records) : records,
    }));
  }

  /**
   * What to lay over a copy of the plan, in this order, to get a baseline. The first may still
   * grow, but only by records that such a copy holds already.
   */
  overlaysFor(id: string): Overlay[] | undefined {
    const index = this.#links.findIndex(({ baseline }) => baseline.id === id);
    return index < 0
      ? undefined
      : this.#links
          .slice(index)
          .map(({ records }) => records)
          .reverse();
  }

  /** The plan's record of a node is no longer `before`. */
  note(id: NodeId, before: TreeNode | null): void {
    if (this.#growing && !this.#growing.has(id)) this.#growing.set(id, before);
  }

  /** Adds links that were made against `plan`. */
  extend(links: readonly BaselineLink[], plan: Pick<TreeReader, 'get'>): void {
    if (links.length === 0) return;
    for (const { records } of links) {
      for (const id of records.keys()) this.note(id, plan.get(id) ?? null);
    }
    this.#set([...this.#links, ...links]);
  }

  rename(id: string, name: string): void {
    const renamed = (link: BaselineLink): BaselineLink =>
      link.baseline.id === id ? { ...link, baseline: { ...link.baseline, name } } : link;
    this.#set(this.#links.map(renamed));
  }

  remove(id: string): void {
    this.#set(linksWhere(this.#links, (baseline) => baseline.id !== id));
  }

  /** Calls the listener after each change to the list. */
  subscribe(listener: () => void): void {
    this.#listeners.add(listener);
  }

  #set(links: readonly BaselineLink[]): void {
    const last = links.at(-1);
    if (last?.records !== this.#growing) this.#growing = last ? new Map(last.records) : null;
    const records = this.#growing;
    this.#links = last && records ? links.with(-1, { ...last, records }) : [];
    for (const listener of this.#listeners) listener();
  }
}

/** A plan under another name, with baselines that still give the names that it had. */
export function renamedCopy(
  tree: Tree,
  links: readonly BaselineLink[],
  name: string,
): { tree: Tree; baselines: BaselineLink[] } {
  const root = rootOf(tree);
  const copy = runAtOnce(tree.copy());
  const chain = BaselineChain.following(copy, links);
  copy.apply({ label: 'Rename', changes: [[root, Object.freeze({ ...root, name })]] });
  return { tree: copy, baselines: chain.links() };
}
