import { TimeSlice } from '../common/pause';
import { isMoney } from '../fields/money';
import { evidenceOf, type FieldEvidence, fieldOf, type NodeId, type TreeNode } from './node';
import { type Total, type TotalLine, withoutIdleLines } from './totals';
import type { TreeReader } from './tree';

export const BACKINGS = ['sourced', 'stale', 'typed'] as const;

/** What stands behind an amount. */
export type Backing = (typeof BACKINGS)[number];

export interface EvidenceSummary {
  readonly total: Total;
  /** Each backing's share of the total, and the nodes whose amounts make it up. */
  readonly parts: Readonly<Record<Backing, { readonly total: Total; readonly ids: NodeId[] }>>;
  /** Researched values of any field, whether or not they count in the total. */
  readonly researched: number;
  /** The nodes that hold a stale one. */
  readonly staleIds: readonly NodeId[];
}

type Split = Readonly<Record<Backing, number>>;

/** One currency and unit, with the cheapest and with the dearest of the open options. */
interface Line extends Pick<TotalLine, 'currency' | 'per'> {
  readonly low: Split;
  readonly high: Split;
}

type Lines = readonly Line[];

const NOTHING: Split = { sourced: 0, stale: 0, typed: 0 };

const sizeOf = ({ sourced, stale, typed }: Split): number => sourced + stale + typed;
const isSameUnit = (a: Line, b: Line): boolean => a.currency === b.currency && a.per === b.per;

function add(a: Split, b: Split): Split {
  return { sourced: a.sourced + b.sourced, stale: a.stale + b.stale, typed: a.typed + b.typed };
}

/** Pairs lines by unit. What is priced in another currency costs nothing in this one. */
function combine(a: Lines, b: Lines, join: (a: Line, b: Line) => Line): Lines {
  if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
  const units = [...a, ...b.filter((line) => !a.some((other) => isSameUnit(line, other)))];
  const lineIn = (lines: Lines, unit: Line): Line =>
    lines.find((line) => isSameUnit(line, unit)) ?? { ...unit, low: NOTHING, high: NOTHING };
  return units.map((unit) => join(lineIn(a, unit), lineIn(b, unit)));
}

const both = (a: Line, b: Line): Line => ({
  ...a,
  low: add(a.low, b.low),
  high: add(a.high, b.high),
});

const either = (a: Line, b: Line): Line => ({
  ...a,
  low: sizeOf(b.low) < sizeOf(a.low) ? b.low : a.low,
  high: sizeOf(b.high) > sizeOf(a.high) ? b.high : a.high,
});

function totalOf(lines: Lines, amountIn: (split: Split) => number): Total {
  const total = lines.map(({ low, high, ...unit }) => {
    const ends = [low, high].map((split) => Number(amountIn(split).toPrecision(15)));
    return { ...unit, min: Math.min(...ends), max: Math.max(...ends) };
  });
  return withoutIdleLines(total);
}

interface Visit {
  readonly node: TreeNode;
  /** False under an option that was passed over. */
  readonly counts: boolean;
  readonly chosen: NodeId | null;
  next: number;
  below: Lines;
}

function visitOf(node: TreeNode, above?: Visit): Visit {
  const counts = !above || (above.counts && (above.chosen ?? node.id) === node.id);
  const choice = node.alternatives?.chosen;
  const chosen = choice && node.children.includes(choice) ? choice : null;
  return { node, counts, chosen, next: 0, below: [] };
}

class Tally {
  readonly ids: Record<Backing, NodeId[]> = { sourced: [], stale: [], typed: [] };
  readonly staleIds: NodeId[] = [];
  researched = 0;
  readonly #field: string;
  readonly #isStale: (evidence: FieldEvidence) => boolean;

  constructor(field: string, isStale: (evidence: FieldEvidence) => boolean) {
    this.#field = field;
    this.#isStale = isStale;
  }

  /** A branch's lines, once all of its children have been added up. */
  close({ node, counts, below }: Visit): Lines {
    if (node.evidence) this.#countResearched(node, Object.keys(node.evidence));
    if (!counts) return [];
    const replacesEstimate = node.alternatives && below.length > 0;
    return replacesEstimate ? below : combine(this.#own(node), below, both);
  }

  #countResearched(node: TreeNode, keys: readonly string[]): void {
    const current = keys.flatMap((key) => evidenceOf(node, key) ?? []);
    this.researched += current.length;
    if (current.some(this.#isStale)) this.staleIds.push(node.id);
  }

  #own(node: TreeNode): Lines {
    const value = fieldOf(node, this.#field);
    if (!isMoney(value)) return [];
    const evidence = evidenceOf(node, this.#field);
    let backing: Backing = 'typed';
    if (evidence) backing = this.#isStale(evidence) ? 'stale' : 'sourced';
    this.ids[backing].push(node.id);
    const split = { ...NOTHING, [backing]: value.amount };
    return [{ currency: value.currency, per: value.per || undefined, low: split, high: split }];
  }
}

const STEPS_PER_CLOCK_READING = 512;

/**
 * How much of some branches' total is sourced, stale or typed in, by the rules of `Totals`.
 * It yields to the page, and gives `null` once the signal is aborted.
 */
export async function summariseEvidence(
  tree: TreeReader,
  tops: readonly NodeId[],
  options: { field: string; isStale: (evidence: FieldEvidence) => boolean; signal?: AbortSignal },
): Promise<EvidenceSummary | null> {
  const tally = new Tally(options.field, options.isStale);
  const slice = new TimeSlice();
  let lines: Lines = [];
  let steps = 0;
  for (const top of tops.flatMap((id) => tree.get(id) ?? [])) {
    const path = [visitOf(top)];
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      if (++steps % STEPS_PER_CLOCK_READING === 0 && slice.isOver()) await slice.next();
      if (options.signal?.aborted) return null;
      const childId = visit.node.children[visit.next++];
      if (childId !== undefined) {
        const child = tree.get(childId);
        if (child) path.push(visitOf(child, visit));
        continue;
      }
      const closed = tally.close(visit);
      path.pop();
      const above = path.at(-1);
      if (!above) lines = combine(lines, closed, both);
      else above.below = combine(above.below, closed, above.node.alternatives ? either : both);
    }
  }
  const part = (backing: Backing): EvidenceSummary['parts'][Backing] => ({
    total: tally.ids[backing].length > 0 ? totalOf(lines, (split) => split[backing]) : [],
    ids: tally.ids[backing],
  });
  return {
    total: totalOf(lines, sizeOf),
    parts: { sourced: part('sourced'), stale: part('stale'), typed: part('typed') },
    researched: tally.researched,
    staleIds: tally.staleIds,
  };
}
