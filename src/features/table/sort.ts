import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { shownBaseline } from '../../app/baselines/shown';
import type { Property } from '../../app/fields/property';
import type { Project } from '../../app/project/project';
import type { RowOrder } from '../../app/project/row-index';
import { pause } from '../../common/pause';
import { oncePer } from '../../common/remembered';
import { sortedInSteps } from '../../common/sorted';
import { eachOf, runAtOnce, runSteps, type Steps } from '../../common/steps';
import { isMoney, type Money } from '../../fields/money';
import { formatValue, kindOf } from '../../fields/values';
import { findDates } from '../../text/dates';
import type { NodeId, TreeNode } from '../../tree/node';
import { projectOf } from '../../tree/tree';
import { ancestorsOf } from '../../tree/walk';
import type { PlanState } from '../../variance/plan-state';
import { inOwnCurrency, rowValue } from './cell-value';
import { isFieldless } from './date-columns';
import { isVarianceColumn } from './variance-columns';

export interface Sort {
  readonly property: Property;
  readonly direction: 'ascending' | 'descending';
}

export const sort = oncePer((_: Project) => signal<Sort | null>(null));

/** Values have changed while the rows held their places. */
export const isSortStale = oncePer((_: Project) => signal(false));

/** The rows of a large plan have yet to follow `sort`. */
export const isSorting = oncePer((_: Project) => signal(false));

export function sortAgain(project: Project): void {
  const chosen = sort(project).value;
  sort(project).value = chosen && { ...chosen };
}

/** Values are compared only within a group, and the groups keep their order in both directions. */
interface SortKey {
  readonly group: string;
  readonly value: number | string;
}

const SORTED_AT_ONCE = 2000;
const BLANK: SortKey = { group: '9', value: 0 };
/** Made on first use, because loading the browser's locale data would slow the start. */
const collator = computed(
  () => new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' }),
);

/** One-off amounts before rates, and the project's currency before the others. */
function moneyKey(project: Project, node: TreeNode, key: string): SortKey | undefined {
  const own = projectOf(project.tree).currency;
  const keys = project.totalOf(node.id, key).map(({ currency, per, max }) => ({
    group: `${per ? 2 : 1}${currency === own ? '' : currency} ${per ?? ''}`,
    value: max,
  }));
  return keys.sort((a, b) => (a.group < b.group ? -1 : 1))[0];
}

/** Unit prices compare whatever they are per, and across the currencies that have a rate. */
function priceKey(project: Project, price: Money): SortKey {
  const { amount, currency } = inOwnCurrency(project, price);
  const isOwn = currency === projectOf(project.tree).currency;
  return { group: `1${isOwn ? '' : currency} `, value: amount };
}

function sortKey(project: Project, node: TreeNode, property: Property): SortKey {
  const { rollsUp, rank, isProse } = kindOf(property);
  const money = rollsUp === 'amounts' && moneyKey(project, node, property.key);
  if (money) return money;
  const value = rowValue(project, node, property);
  if (value === undefined) return BLANK;
  if (isMoney(value)) return priceKey(project, value);
  if (typeof value === 'number' || typeof value === 'boolean') return { group: '1', value: +value };
  const text = formatValue(value);
  const place = rank?.(text, property) ?? null;
  if (place !== null) return { group: '1', value: place };
  // Patterns keep loose dates, such as "August 1769", as text.
  const [date] = isProse && /date/i.test(property.key) ? findDates(text) : [];
  return date ? { group: '2', value: date.from } : { group: '3', value: text };
}

function compareKeys(a: SortKey, b: SortKey, sign: number): number {
  if (a.group !== b.group) return a.group < b.group ? -1 : 1;
  if (typeof a.value === 'number' && typeof b.value === 'number') return sign * (a.value - b.value);
  return sign * collator.value.compare(String(a.value), String(b.value));
}

/** Sorts every list of siblings ahead, so that drawing them has none to sort. */
function* orderBy(project: Project, chosen: Sort, keys: Map<NodeId, SortKey>): Steps<RowOrder> {
  const sign = chosen.direction === 'ascending' ? 1 : -1;
  const lists = new WeakMap<readonly NodeId[], readonly NodeId[]>();

  function keyOf(id: NodeId): SortKey {
    // A row may be deleted between two steps.
    const node = project.tree.get(id);
    const key = keys.get(id) ?? (node ? sortKey(project, node, chosen.property) : BLANK);
    keys.set(id, key);
    return key;
  }

  function* sortList(siblings: readonly NodeId[]): Steps<readonly NodeId[]> {
    const keyed: { id: NodeId; key: SortKey }[] = [];
    yield* eachOf(siblings, (id) => keyed.push({ id, key: keyOf(id) }));
    const sorted = yield* sortedInSteps(keyed, (a, b) => compareKeys(a.key, b.key, sign));
    const ids = sorted.map(({ id }) => id);
    lists.set(siblings, ids);
    return ids;
  }

  if (project.tree.size > SORTED_AT_ONCE) {
    for (const { children } of project.tree.nodes()) {
      if (children.length > 1) yield* sortList(children);
    }
  }
  return (siblings) => lists.get(siblings) ?? runAtOnce(sortList(siblings));
}

/**
 * Keeps the project's rows in the order of `sort`, until it is stopped. While `isEditing` the rows
 * hold their places, so that the next value goes to the row that the user sees next.
 */
export function followSort(project: Project, isEditing: () => boolean): () => void {
  let keys = new Map<NodeId, SortKey>();
  let applied: Sort | null = null;
  let against: PlanState | undefined;
  const edited = new Set<NodeId>();
  const edits = signal(0);
  let sorting = new AbortController();
  const unsubscribe = project.tree.subscribe(({ changes }) => {
    for (const [before, after] of applied ? changes : []) {
      if (after) edited.add(after.id);
      // Rates move every amount, any edit may move dates, and a group's quantity moves its options'.
      const movesAll =
        before?.project !== after?.project || (applied && isFieldless(applied.property));
      const moved = movesAll ? keys.keys() : after?.alternatives && after.children;
      for (const id of moved ?? []) edited.add(id);
      if (movesAll) break;
    }
    edits.value = edits.peek() + 1;
  });

  function hasMoved(id: NodeId, { property }: Sort): boolean {
    const node = project.tree.get(id);
    const before = keys.get(id);
    if (!node || !before) return false;
    const now = sortKey(project, node, property);
    return now.group !== before.group || now.value !== before.value;
  }

  function show(order: RowOrder | null): void {
    batch(() => {
      project.order.value = order;
      isSorting(project).value = false;
    });
  }

  function start(chosen: Sort | null): void {
    sorting.abort();
    sorting = new AbortController();
    keys = new Map();
    isSorting(project).value = true;
    const { signal: stopped } = sorting;
    // A large plan's rows are counted again and drawn in a task of their own.
    const finish = async (order: RowOrder): Promise<void> => {
      if (project.isLarge) await pause();
      if (!stopped.aborted) show(order);
    };
    if (chosen) void runSteps(orderBy(project, chosen, keys), stopped, finish);
    else show(null);
  }

  const stop = effect(() => {
    const chosen = sort(project).value;
    edits.value;
    const state =
      chosen && isVarianceColumn(chosen.property) ? shownBaseline(project)?.state : undefined;
    if (chosen === applied && state === against) {
      if (!chosen) return;
      const touched = [...edited, ...ancestorsOf(project.tree, edited)];
      const isStale = touched.some((id) => hasMoved(id, chosen));
      if (!isStale) edited.clear();
      if (!isStale || isEditing()) {
        isSortStale(project).value = isStale;
        return;
      }
    }
    edited.clear();
    isSortStale(project).value = false;
    applied = chosen;
    against = state;
    untracked(() => start(chosen));
  });
  return () => {
    stop();
    unsubscribe();
    sort(project).value = null;
    start(null);
  };
}
