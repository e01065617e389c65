import type { App } from '../../app/app';
import { refreshSettings, staleTest } from '../../app/fields/evidence';
import type { PackedPlan } from '../../app/pack-part';
import { eachOf, type Steps } from '../../common/steps';
import { grouped } from '../../common/text';
import { unpricedRows } from '../../estimate/unpriced';
import { today } from '../../text/calendar';
import type { NodeId, TreeNode } from '../../tree/node';
import type { Tree } from '../../tree/tree';
import { inOutlineOrder } from '../../tree/walk';
import { planStateOf } from '../../variance/plan-state';
import { type Sharing, shareableCopy } from './shareable';

const MOST_PACKED_ROWS = 100_000;

/** The top row is the title. */
export const rowCountOf = (tree: Tree): number => tree.size - 1;

export function sizeProblem(tree: Tree): string | undefined {
  if (rowCountOf(tree) <= MOST_PACKED_ROWS) return undefined;
  return `A pack holds up to ${grouped(MOST_PACKED_ROWS)} rows, and this plan has ${grouped(rowCountOf(tree))}. Export it as Excel or CSV instead.`;
}

export function* packedPlanOf(app: App, source: Tree, sharing: Sharing): Steps<PackedPlan> {
  const copies = new Map<TreeNode, TreeNode>();
  const tree = yield* shareableCopy(app, source, sharing, copies);
  const rows: PackedPlan['rows'][number][] = [];
  // Each is asked for several times.
  const numbers = new Map<NodeId, string>();
  const places: number[] = [];
  yield* eachOf(inOutlineOrder(tree), (row) => {
    rows.push(row);
    places.length = row.depth;
    if (row.depth > 0) places[row.depth - 1] = (places[row.depth - 1] ?? 0) + 1;
    numbers.set(row.node.id, places.join('.'));
  });
  const day = today();
  const state = yield* planStateOf(tree, day);
  return {
    ...state,
    unpriced: yield* unpricedRows(state.totals, source),
    rows,
    copies,
    numbering: { of: (id) => numbers.get(id) ?? '' },
    today: day,
    staleAfterDays: refreshSettings(app).value.staleAfterDays,
    isStale: staleTest(app),
  };
}

export const sourcesOf = ({ sources, evidence = {} }: TreeNode): TreeNode['sources'] => [
  ...sources,
  ...Object.values(evidence).map(({ source }) => source),
];
