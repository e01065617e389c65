import type { Steps } from '../common/steps';
import { doiOf } from '../evidence/doi';
import { pageKeyOf } from '../evidence/links';
import { isQuote } from '../evidence/quotes';
import type { Source } from '../evidence/source';
import type { NodeId, TreeNode } from '../tree/node';
import type { Patch } from '../tree/patch';
import type { Tree } from '../tree/tree';
import { NameIndex } from './match/name-index';

/** Filing a name takes hardly longer than reading the clock. */
const NAMES_PER_STEP = 32;

/** Of the nodes that cite one page, only the latest are looked at. */
const MOST_CITERS = 40;

/** A tree's names and cited pages. Patches only note what is to be filed, so that a huge one stays quick. */
export class TreeIndex {
  readonly names = new NameIndex<NodeId>();
  /** Counts patches, so that what was worked out for an older tree can be told apart. */
  version = 0;
  readonly #tree: Tree;
  readonly #unread: Iterator<TreeNode>;
  readonly #changed: NodeId[] = [];
  /** A node stays listed after it drops the source, so readers must check. */
  readonly #citers = new Map<string, NodeId[]>();
  /** Likewise. */
  readonly #works = new Map<string, Set<NodeId>>();
  #filed = 0;

  constructor(tree: Tree) {
    this.#tree = tree;
    this.#unread = tree.nodes();
    tree.subscribe((patch) => this.#follow(patch));
  }

  /** Several callers may run it side by side: they share the work. */
  *catchUp(): Steps<TreeIndex> {
    for (let count = 1; this.#fileNext(); count++) {
      if (count % NAMES_PER_STEP === 0) yield;
    }
    return this;
  }

  /** The nodes that cite, or once cited, any of these pages. */
  citing(sources: readonly Source[] = []): NodeId[] {
    return sources.flatMap((source) => this.#citers.get(pageKeyOf(source)) ?? []);
  }

  /** The nodes that have this DOI. */
  withDoi(doi: string): TreeNode[] {
    const nodes = [...(this.#works.get(doi) ?? [])].flatMap((id) => this.#tree.get(id) ?? []);
    return nodes.filter((node) => doiOf(node) === doi);
  }

  #file(node: TreeNode): void {
    const { id, name, sources } = node;
    const doi = doiOf(node);
    if (doi) this.#works.set(doi, (this.#works.get(doi) ?? new Set<NodeId>()).add(id));
    this.names.set(id, name);
    // A quote prices many things, so two rows that cite it are not alike for that.
    for (const page of sources.filter((source) => !isQuote(source)).map(pageKeyOf)) {
      const others = this.#citers.get(page)?.filter((other) => other !== id) ?? [];
      this.#citers.set(page, [id, ...others.slice(0, MOST_CITERS - 1)]);
    }
  }

  /** False when nothing is left to file. */
  #fileNext(): boolean {
    const unread = this.#unread.next();
    const id = unread.done ? this.#changed[this.#filed++] : unread.value.id;
    if (id === undefined) {
      this.#changed.length = 0;
      this.#filed = 0;
      return false;
    }
    const node = unread.done ? this.#tree.get(id) : unread.value;
    if (node) this.#file(node);
    return true;
  }

  #follow({ changes }: Patch): void {
    this.version++;
    for (const { 0: before, 1: after } of changes) {
      const isRefiled =
        after?.name !== before?.name ||
        after?.sources !== before?.sources ||
        doiOf(after ?? {}) !== doiOf(before ?? {});
      if (after && isRefiled) this.#changed.push(after.id);
      else if (before && !after) this.names.delete(before.id);
    }
  }
}

const indexes = new WeakMap<Tree, TreeIndex>();

export function indexInSteps(tree: Tree): Steps<TreeIndex> {
  const index = indexes.get(tree) ?? new TreeIndex(tree);
  indexes.set(tree, index);
  return index.catchUp();
}
