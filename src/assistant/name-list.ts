import { groupBy } from '../common/records';
import { oncePer } from '../common/remembered';
import { fieldOf, type NodeId, type TreeNode } from '../tree/node';
import type { Tree } from '../tree/tree';

const NOT_PLAIN = /[^ -~]/;
const OPENING = 3;
/** With more changed names than this, a new list is quicker than testing each of them. */
const MOST_CHANGED = 500;

const ownerOf = (node: TreeNode | null): unknown => node && fieldOf(node, 'pmAssignee');

/** A plan's names laid end to end, so that they can be searched many times over. */
class NameList {
  /** Nodes that were added, removed, renamed or given an owner since the list was made. */
  readonly changed = new Set<NodeId>();
  readonly #tree: Tree;
  readonly #plain: NodeId[] = [];
  /** Names with accents or in other scripts, which take a pattern to compare. */
  readonly #others: NodeId[] = [];
  readonly #owned: NodeId[] = [];
  /** Where each plain name starts in the text, and last where the text ends. */
  readonly #starts: number[] = [0];
  readonly #text: string;
  #byOpening: Map<string, NodeId[]> | undefined;

  constructor(tree: Tree) {
    const names: string[] = [];
    let end = 0;
    for (const node of tree.nodes()) {
      if (ownerOf(node)) this.#owned.push(node.id);
      if (NOT_PLAIN.test(node.name)) this.#others.push(node.id);
      else {
        end += node.name.length + 1;
        names.push(node.name);
        this.#plain.push(node.id);
        this.#starts.push(end);
      }
    }
    this.#tree = tree;
    this.#text = `${names.join('\n')}\n`.toLowerCase();
  }

  /** The nodes whose name holds the folded text. `pattern` finds it in a name that is not plain. */
  holding(text: string, pattern: () => RegExp): TreeNode[] {
    const found: NodeId[] = [];
    let index = 0;
    for (let at = this.#text.indexOf(text); at >= 0 && index < this.#plain.length; ) {
      while (this.#startOf(index + 1) <= at) index++;
      found.push(this.#plain[index] as NodeId);
      at = this.#text.indexOf(text, this.#startOf(++index));
    }
    return this.#unchanged(found).concat(this.#amongTheRest(pattern));
  }

  /** The nodes whose whole name is the folded text. */
  called(text: string, pattern: () => RegExp): TreeNode[] {
    const mayHold = this.#text.startsWith(`${text}\n`) || this.#text.includes(`\n${text}\n`);
    const found = (mayHold ? this.#plain : []).filter((_, index) =>
      this.#text.startsWith(`${text}\n`, this.#startOf(index)),
    );
    return this.#unchanged(found).concat(this.#amongTheRest(pattern));
  }

  /** The nodes whose name is about as long as the folded text, and starts or ends as it does. */
  resembling(text: string, pattern: (start: string, end: string) => RegExp): TreeNode[] {
    const [start, end] = [text.slice(0, 2).toWellFormed(), text.slice(-3).toWellFormed()];
    const isAsLong = (length: number): boolean => Math.abs(length - text.length) <= 2;
    const found = this.#plain.filter((_, index) => {
      const from = this.#startOf(index);
      const to = this.#startOf(index + 1) - 1;
      if (!isAsLong(to - from)) return false;
      return this.#text.startsWith(start, from) || this.#text.endsWith(end, to);
    });
    const rest = this.#amongTheRest(() => pattern(start, end));
    return this.#unchanged(found).concat(rest.filter(({ name }) => isAsLong(name.length)));
  }

  /** At least every node whose name or owner stands in the folded text. */
  perhapsIn(text: string): TreeNode[] {
    let index = 0;
    this.#byOpening ??= groupBy(this.#plain, () => {
      const from = this.#startOf(index++);
      return this.#text.slice(from, from + OPENING);
    });
    const groups = [...this.#byOpening].filter(
      ([opening]) => text.includes(opening) || /[^\w-]/.test(opening),
    );
    const found = groups.flatMap(([, ids]) => ids).concat(this.#owned);
    return this.#unchanged(found).concat(this.#amongTheRest(() => /^/));
  }

  #startOf(index: number): number {
    return this.#starts[index] ?? Number.POSITIVE_INFINITY;
  }

  #unchanged(ids: readonly NodeId[]): TreeNode[] {
    const nodes: TreeNode[] = [];
    for (const id of ids) {
      const node = this.changed.has(id) ? undefined : this.#tree.get(id);
      if (node) nodes.push(node);
    }
    return nodes;
  }

  #amongTheRest(pattern: () => RegExp): TreeNode[] {
    const changed = [...this.changed].flatMap((id) => this.#tree.get(id) ?? []);
    const rest = this.#unchanged(this.#others).concat(changed);
    const test = rest.length > 0 ? pattern() : undefined;
    return rest.filter(({ name }) => test?.test(name));
  }
}

const keptFor = oncePer((tree: Tree) => {
  const kept: { list?: NameList } = {};
  tree.subscribe(({ changes }) => {
    for (const [before, after] of changes) {
      if (!kept.list) return;
      const isSame = before?.name === after?.name && ownerOf(before) === ownerOf(after);
      if (!isSame) kept.list.changed.add((after ?? before)?.id ?? '');
      if (kept.list.changed.size > MOST_CHANGED) kept.list = undefined;
    }
  });
  return kept;
});

/** The tree is read once, and its patches keep the list true. */
export function namesOf(tree: Tree): NameList {
  const kept = keptFor(tree);
  kept.list ??= new NameList(tree);
  return kept.list;
}
