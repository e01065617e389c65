// What each row's own amount adds to the total: `countedRows` by id, without a list of them all.

import { eachOf, type Steps } from '../common/steps';
import { countedRows } from '../estimate/counted';
import type { Own } from '../estimate/own-amount';
import { countedLine } from '../estimate/total';
import type { Totals } from '../estimate/totals';
import { isMoney } from '../fields/money';
import type { NodeId, TreeNode } from '../tree/node';
import { isRisk } from '../tree/risk';
import { nodeAt, type Tree } from '../tree/tree';

export class CountedAmounts {
  readonly #tree: Tree;
  readonly #totals: Totals;
  /** The rows that may not count as they were typed. `undefined` where one adds nothing. */
  readonly #others = new Map<NodeId, number | undefined>();

  private constructor(tree: Tree, totals: Totals) {
    this.#tree = tree;
    this.#totals = totals;
  }

  /** The tree must not change while they are worked out or read. */
  static *inSteps(tree: Tree, totals: Totals): Steps<CountedAmounts> {
    const amounts = new CountedAmounts(tree, totals);
    const others = amounts.#others;
    const countedOf = ({ total }: Own): number | undefined =>
      countedLine(total, totals.currency)?.max;
    const heads: TreeNode[] = [];
    yield* eachOf(tree.nodes(), (node) => {
      if (node.alternatives || isRisk(node)) heads.push(node);
      else if (!totals.isPlain(node)) others.set(node.id, countedOf(totals.ownOf(node)));
    });

    // Only in a risk or a group of options does a row's place decide whether it counts.
    const inside = new Set<NodeId>();
    yield* eachOf(heads, ({ id }) => inside.add(id));
    yield* eachOf(inside, (id) => {
      others.set(id, undefined);
      for (const child of nodeAt(tree, id).children) inside.add(child);
    });
    for (const head of heads) {
      if (isRisk(head) || (head.parent !== null && inside.has(head.parent))) continue;
      yield* eachOf(countedRows(totals, head.id), ({ node, own, inDearest }) => {
        if (inDearest) others.set(node.id, countedOf(own));
      });
      yield;
    }
    return amounts;
  }

  /** In the plan's currency. `undefined` for a row that has no part in the total. */
  of(node: TreeNode | undefined): number | undefined {
    if (!node) return undefined;
    if (this.#others.size > 0 && this.#others.has(node.id)) return this.#others.get(node.id);
    const cost = node.fields[this.#totals.field];
    return isMoney(cost) ? cost.amount : undefined;
  }

  get(id: NodeId): number | undefined {
    return this.of(this.#tree.get(id));
  }

  has(id: NodeId): boolean {
    return this.get(id) !== undefined;
  }

  /** In no order. */
  *[Symbol.iterator](): Generator<[TreeNode, number]> {
    for (const node of this.#tree.nodes()) {
      const amount = this.of(node);
      if (amount !== undefined) yield [node, amount];
    }
  }
}
