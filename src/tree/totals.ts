import { fieldOf, isMoney, type NodeId, type TreeNode } from './node';
import type { Patch } from './patch';
import { nodeAt, type TreeReader } from './tree';
import { walk } from './walk';

/** One currency and unit of a total. `min` is below `max` while an alternative is unchosen. */
export interface TotalLine {
  readonly currency: string;
  /** Set on rates, which are added up apart from one-off amounts. */
  readonly per?: string;
  readonly min: number;
  readonly max: number;
}

export type Total = readonly TotalLine[];

const NO_TOTAL: Total = Object.freeze([]);

const unitOf = ({ currency, per }: TotalLine): string => (per ? `${currency}/${per}` : currency);

/** Keeps binary rounding, as in 0.1 + 0.2, out of the sums. */
const tidy = (amount: number): number => Number(amount.toPrecision(15));

function sum(totals: readonly Total[]): Total {
  if (totals.length <= 1) return totals[0] ?? NO_TOTAL;
  const lines = new Map<string, { line: TotalLine; min: number; max: number }>();
  for (const total of totals) {
    for (const line of total) {
      const running = lines.get(unitOf(line)) ?? { line, min: 0, max: 0 };
      running.min += line.min;
      running.max += line.max;
      lines.set(unitOf(line), running);
    }
  }
  return [...lines.values()].map(({ line, min, max }) => ({
    ...line,
    min: tidy(min),
    max: tidy(max),
  }));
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

/**
 * Totals of one money field, kept until a patch touches them.
 * A branch is its own amount plus its children's. On a branch of alternatives the own amount is
 * an estimate, which the chosen option, or the range of the priced ones, replaces.
 */
export class Totals {
  readonly #tree: TreeReader;
  readonly #field: string;
  readonly #known = new Map<NodeId, Total>();

  constructor(tree: TreeReader, field: string) {
    this.#tree = tree;
    this.#field = field;
  }

  of(id: NodeId): Total {
    const start = this.#tree.get(id);
    if (!start) return NO_TOTAL;
    const unknown: TreeNode[] = [];
    walk(this.#tree, id, (node) => {
      if (node.children.length === 0 || this.#known.has(node.id)) return false;
      return unknown.push(node);
    });
    for (const node of unknown.reverse()) this.#known.set(node.id, this.#add(node));
    return this.#lookUp(id);
  }

  /** Call after each patch has been applied. */
  update(patch: Patch): void {
    for (const [before, after] of patch.changes) {
      if (before && after && !affectsTotals(before, after)) continue;
      const node = after ?? before;
      if (node) this.#known.delete(node.id);
      let ancestor = after?.parent ?? null;
      while (ancestor !== null && this.#known.delete(ancestor)) {
        ancestor = this.#tree.get(ancestor)?.parent ?? null;
      }
    }
  }

  #lookUp(id: NodeId): Total {
    return this.#known.get(id) ?? this.#own(nodeAt(this.#tree, id));
  }

  #own(node: TreeNode): Total {
    const value = fieldOf(node, this.#field);
    if (!isMoney(value) || value.amount === 0) return NO_TOTAL;
    const { amount, currency, per } = value;
    return [{ currency, ...(per && { per }), min: amount, max: amount }];
  }

  #add(node: TreeNode): Total {
    const own = this.#own(node);
    const chosen = node.alternatives?.chosen;
    const counted = chosen && node.children.includes(chosen) ? [chosen] : node.children;
    const priced = counted.map((child) => this.#lookUp(child)).filter((total) => total.length > 0);
    if (priced.length === 0) return own;
    return node.alternatives ? range(priced) : sum([own, ...priced]);
  }
}

function affectsTotals(before: TreeNode, after: TreeNode): boolean {
  return (
    before.fields !== after.fields ||
    before.children !== after.children ||
    before.alternatives !== after.alternatives
  );
}
