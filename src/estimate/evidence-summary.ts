import { TimeSlice } from '../common/pause';
import { isQuote } from '../evidence/quotes';
import { kindOf } from '../fields/values';
import { isDrafted } from '../tree/drafted';
import { evidenceOf, type FieldEvidence, type NodeId, type TreeNode } from '../tree/node';
import { fieldsOf, QUANTITY } from '../tree/patterns';
import { nodeAt, projectOf } from '../tree/tree';
import { countedRows } from './counted';
import { holderOf } from './line';
import { Adder, sum, type Total } from './total';
import type { Totals } from './totals';

export const BACKINGS = ['quoted', 'sourced', 'stale', 'typed'] as const;

/** What stands behind an amount. */
export type Backing = (typeof BACKINGS)[number];

export interface EvidenceSummary {
  readonly total: Total;
  /** Each backing's share of the total, and the nodes whose amounts make it up. */
  readonly parts: Readonly<Record<Backing, { readonly total: Total; readonly ids: NodeId[] }>>;
  /** Researched values that a refresh covers, whether or not they count in the total. */
  readonly researched: number;
  /** The nodes that hold a stale one. */
  readonly staleIds: readonly NodeId[];
}

interface Options {
  isStale(evidence: FieldEvidence): boolean;
  signal?: AbortSignal;
}

export function backingOf(
  evidence: FieldEvidence | undefined,
  isStale: Options['isStale'],
): Backing {
  if (!evidence) return 'typed';
  if (isStale(evidence)) return 'stale';
  return isQuote(evidence.source) ? 'quoted' : 'sourced';
}

/** That of the price from which a row has its amount. */
export function evidenceOfAmount(totals: Totals, node: TreeNode): FieldEvidence | undefined {
  const line = totals.lineOf(node);
  return evidenceOf(node, line && 'key' in line ? line.key : totals.field);
}

/** Whether a row's price is multiplied by a quantity that is still a model's own. */
export function hasDraftQuantity(totals: Totals, node: TreeNode): boolean {
  const holder = holderOf(totals.tree, node, QUANTITY.key);
  if (!holder || !isDrafted(holder, QUANTITY.key)) return false;
  const line = totals.lineOf(node);
  return line !== undefined && 'key' in line;
}

function byBacking<Value>(make: (backing: Backing) => Value): Record<Backing, Value> {
  return {
    quoted: make('quoted'),
    sourced: make('sourced'),
    stale: make('stale'),
    typed: make('typed'),
  };
}

const STEPS_PER_CLOCK_READING = 512;

/**
 * How much of some branches' total is quoted, sourced, stale or typed in.
 * It yields to the page, and gives `null` once the signal is aborted, as it must be by any patch.
 */
export async function summariseEvidence(
  totals: Totals,
  tops: readonly NodeId[],
  options: Options,
): Promise<EvidenceSummary | null> {
  const slice = new TimeSlice();
  let steps = 0;
  const isDue = (): boolean => ++steps % STEPS_PER_CLOCK_READING === 0 && slice.isOver();
  const adders = byBacking(() => new Adder());
  const ids = byBacking((): NodeId[] => []);
  const staleIds: NodeId[] = [];
  const prose = fieldsOf(projectOf(totals.tree))
    .filter((field) => kindOf(field).isProse)
    .map(({ key }) => key);
  let researched = 0;

  for (const top of tops.filter((id) => totals.tree.get(id))) {
    for (const { node, own, inCheapest, inDearest } of countedRows(totals, top)) {
      const backing = backingOf(evidenceOfAmount(totals, node), options.isStale);
      ids[backing].push(node.id);
      const share = own.total.map((line) => {
        const [min, max] = [inCheapest ? line.min : 0, inDearest ? line.max : 0];
        return { ...line, min, max, low: min, high: max };
      });
      adders[backing].add(share);
      if (isDue()) await slice.next();
      if (options.signal?.aborted) return null;
    }
    const pending = [top];
    for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
      const node = nodeAt(totals.tree, id);
      for (const child of node.children.toReversed()) pending.push(child);
      const current = Object.keys(node.evidence ?? {})
        .flatMap((key) => (!prose.includes(key) && evidenceOf(node, key)) || [])
        .filter(({ source }) => !isQuote(source));
      researched += current.length;
      if (current.some(options.isStale)) staleIds.push(id);
      if (isDue()) await slice.next();
      if (options.signal?.aborted) return null;
    }
  }
  const parts = byBacking((backing) => ({ total: adders[backing].total, ids: ids[backing] }));
  return { total: sum(tops.map((id) => totals.of(id))), parts, researched, staleIds };
}
