import type { Money } from '../fields/money';
import { formatAmount, formatMoney, isMoney } from '../fields/money';
import { ChildCache } from './child-cache';
import { fieldOf, type NodeId, type TreeNode } from './node';
import type { Patch } from './patch';
import { nodeAt, type Tree, type TreeReader } from './tree';

/** One currency and unit of a total. `min` is below `max` while an alternative is unchosen. */
export interface TotalLine {
  readonly currency: string;
  /** Set on rates, which are added up apart from one-off amounts. */
  readonly per?: string;
  readonly min: number;
  readonly max: number;
}

export type Total = readonly TotalLine[];

/** For each child of a branch: its own amount if it is a leaf, and otherwise its id. */
type Parts = readonly (Total | NodeId)[];

const NO_TOTAL: Total = Object.freeze([]);
const NO_PARTS: Parts = [];

const unitOf = ({ currency, per }: TotalLine): string => (per ? `${currency}/${per}` : currency);

/** Keeps binary rounding, as in 0.1 + 0.2, out of the sums. Whole cents are spared the slow way. */
function tidy(amount: number): number {
  const isInCents = Math.abs(amount) < 1e12 && Math.round(amount * 100) / 100 === amount;
  return isInCents ? amount : Number(amount.toPrecision(15));
}

function lineOf({ currency, per }: Money | TotalLine, min: number, max: number): TotalLine {
  return per ? { currency, per, min, max } : { currency, min, max };
}

function sum(totals: readonly Total[]): Total {
  if (totals.length <= 1) return totals[0] ?? NO_TOTAL;
  const sums = new Map<string, { line: TotalLine; min: number; max: number }>();
  for (const total of totals) {
    for (const line of total) {
      const running = sums.get(unitOf(line));
      if (running) {
        running.min += line.min;
        running.max += line.max;
      } else {
        sums.set(unitOf(line), { line, min: line.min, max: line.max });
      }
    }
  }
  return [...sums.values()].map(({ line, min, max }) => lineOf(line, tidy(min), tidy(max)));
}

/** An option that is priced in another currency costs nothing in this one. */
function range(options: readonly Total[]): Total {
  const units = new Map(options.flat().map((line) => [unitOf(line), line]));
  return [...units].map(([unit, first]) => {
    let min = Number.POSITIVE_INFINITY;
    let max = Number.NEGATIVE_INFINITY;
    for (const option of options) {
      const line = option.find((candidate) => unitOf(candidate) === unit);
      min = Math.min(min, line?.min ?? 0);
      max = Math.max(max, line?.max ?? 0);
    }
    return { ...first, min, max };
  });
}

/** Nothing is nothing in any unit: "$0 + €500" is €500, and "$0 + €0" is $0. */
export function withoutIdleLines(total: Total): Total {
  if (total.length <= 1) return total;
  const lines = total.filter(({ min, max }) => min !== 0 || max !== 0);
  return lines.length > 0 ? lines : total.slice(0, 1);
}

/**
 * Totals of one money field, kept until a patch touches them.
 * A branch is its own amount plus its children's. On a branch of alternatives the own amount is
 * an estimate, which the chosen option, or the range of the priced ones, replaces.
 */
export class Totals {
  readonly #tree: TreeReader;
  readonly #field: string;
  readonly #known = new Map<NodeId, Total>();
  readonly #children: ChildCache<Parts[number]>;
  /** Every branch that has, or once had, an amount beneath it. The others need no visit. */
  readonly #priced = new Set<NodeId>();

  constructor(tree: TreeReader & Pick<Tree, 'nodes'>, field: string) {
    this.#tree = tree;
    this.#field = field;
    this.#children = new ChildCache(tree, (child) =>
      child.children.length > 0 ? child.id : this.#own(child),
    );
    for (const node of tree.nodes()) {
      if (this.#hasAmount(node)) this.#forgetAbove(node, true);
    }
  }

  of(id: NodeId): Total {
    const start = this.#tree.get(id);
    if (!start) return NO_TOTAL;
    if (start.children.length === 0) return this.#own(start);
    const pending = this.#known.has(id) ? [] : [start];
    const unknown: [TreeNode, Parts][] = [];
    for (let node = pending.pop(); node; node = pending.pop()) {
      const isPriced = this.#priced.has(node.id);
      const parts = isPriced ? this.#children.valuesOf(node.id, node.children) : NO_PARTS;
      unknown.push([node, parts]);
      for (const part of parts) {
        if (typeof part !== 'string' || this.#known.has(part)) continue;
        pending.push(nodeAt(this.#tree, part));
      }
    }
    for (const [node, parts] of unknown.reverse()) this.#known.set(node.id, this.#add(node, parts));
    return this.#known.get(id) ?? NO_TOTAL;
  }

  /** Call after each patch has been applied. */
  update(patch: Patch): void {
    this.#children.update(patch);
    for (const [before, after] of patch.changes) {
      if (before && after && !affectsTotals(before, after)) continue;
      const node = after ?? before;
      if (node) this.#known.delete(node.id);
      if (after) this.#forgetAbove(after, this.#hasAmount(after) || this.#priced.has(after.id));
      else if (before) this.#priced.delete(before.id);
    }
  }

  #forgetAbove(node: TreeNode, bringsAmount: boolean): void {
    for (let id = node.parent; id !== null; id = this.#tree.get(id)?.parent ?? null) {
      const isNewlyPriced = bringsAmount && !this.#priced.has(id);
      if (isNewlyPriced) this.#priced.add(id);
      if (!this.#known.delete(id) && !isNewlyPriced) return;
    }
  }

  #hasAmount(node: TreeNode): boolean {
    return isMoney(node.fields[this.#field]);
  }

  #own(node: TreeNode): Total {
    const value = fieldOf(node, this.#field);
    if (!isMoney(value)) return NO_TOTAL;
    return [lineOf(value, value.amount, value.amount)];
  }

  #add(node: TreeNode, parts: Parts): Total {
    const own = this.#own(node);
    const chosen = node.alternatives?.chosen ? node.children.indexOf(node.alternatives.chosen) : -1;
    const priced: Total[] = [];
    for (const part of chosen < 0 ? parts : parts.slice(chosen, chosen + 1)) {
      const total = typeof part === 'string' ? this.#known.get(part) : part;
      if (total?.length) priced.push(total);
    }
    if (priced.length === 0) return own;
    if (node.alternatives) return withoutIdleLines(range(priced));
    return withoutIdleLines(sum(own.length > 0 ? [own].concat(priced) : priced));
  }
}

function affectsTotals(before: TreeNode, after: TreeNode): boolean {
  return (
    before.fields !== after.fields ||
    before.parent !== after.parent ||
    before.children !== after.children ||
    before.alternatives !== after.alternatives
  );
}

function formatLine({ min, max, currency, per }: TotalLine): string {
  const highest = formatMoney({ amount: max, currency, per });
  return min === max ? highest : `${formatAmount(min, currency)}–${highest}`;
}

/** One-off amounts first, then rates: "$1,200 + €300–€450 + $10/user/mo". */
export function formatTotal(total: Total): string {
  const oneOff = total.filter((line) => !line.per);
  const rates = total.filter((line) => line.per);
  return [...oneOff, ...rates].map(formatLine).join(' + ');
}
