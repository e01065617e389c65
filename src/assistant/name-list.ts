import type { TreeNode } from '../tree/node';
import type { Tree } from '../tree/tree';

const NOT_PLAIN = /[^ -~]/;

/** A plan's names laid end to end, so that one message can search them many times over. */
export class NameList {
  readonly #plain: TreeNode[] = [];
  /** Names with accents or in other scripts, which take a pattern to compare. */
  readonly #others: TreeNode[] = [];
  /** Where each plain name starts in the text, and last where the text ends. */
  readonly #starts: number[] = [0];
  readonly #text: string;

  constructor(tree: Tree) {
    let end = 0;
    for (const node of tree.nodes()) {
      if (NOT_PLAIN.test(node.name)) this.#others.push(node);
      else {
        end += node.name.length + 1;
        this.#plain.push(node);
        this.#starts.push(end);
      }
    }
    this.#text = `${this.#plain.map(({ name }) => name).join('\n')}\n`.toLowerCase();
  }

  /** The nodes whose name holds the folded text. `pattern` finds it in a name that is not plain. */
  holding(text: string, pattern: () => RegExp): TreeNode[] {
    const found: TreeNode[] = [];
    let index = 0;
    for (let at = this.#text.indexOf(text); at >= 0 && index < this.#plain.length; ) {
      while (this.#startOf(index + 1) <= at) index++;
      found.push(this.#plain[index] as TreeNode);
      at = this.#text.indexOf(text, this.#startOf(++index));
    }
    return found.concat(this.#amongOthers(pattern));
  }

  /** The nodes whose name is about as long as the folded text, and starts or ends as it does. */
  resembling(text: string, pattern: (start: string, end: string) => RegExp): TreeNode[] {
    const [start, end] = [text.slice(0, 2).toWellFormed(), text.slice(-3).toWellFormed()];
    const isAsLong = (length: number): boolean => Math.abs(length - text.length) <= 2;
    const found = this.#plain.filter((_, index) => {
      const [from, to] = [this.#startOf(index), this.#startOf(index + 1) - 1];
      if (!isAsLong(to - from)) return false;
      return this.#text.startsWith(start, from) || this.#text.endsWith(end, to);
    });
    const others = this.#amongOthers(() => pattern(start, end));
    return found.concat(others.filter(({ name }) => isAsLong(name.length)));
  }

  #startOf(index: number): number {
    return this.#starts[index] ?? Number.POSITIVE_INFINITY;
  }

  #amongOthers(pattern: () => RegExp): TreeNode[] {
    if (this.#others.length === 0) return [];
    const test = pattern();
    return this.#others.filter(({ name }) => test.test(name));
  }
}
