// What a patch would do, found by comparing the plan with and without it.

import type { Total } from '../estimate/total';
import { isMoney, type Money } from '../fields/money';
import type { FieldValue } from '../fields/values';
import { isBlank, sameValue } from '../fields/values';
import { evidenceOf, fieldOf, type NodeId, type TreeNode } from '../tree/node';
import type { Patch } from '../tree/patch';
import { nodeAt, type Tree, type TreeReader } from '../tree/tree';
import { ancestorsOf, pathTo } from '../tree/walk';
import { trialOf, withPatch } from './outcome';

/** A value that a node holds now. */
export interface Held<Value = FieldValue> {
  readonly node: TreeNode;
  /** A field key, or "description". */
  readonly field: string;
  readonly value: Value;
  /** No research stands behind it. */
  readonly isTyped: boolean;
}

export interface Effect {
  /** As they would be. */
  readonly added: readonly TreeNode[];
  /** The present nodes that would get the added ones. */
  readonly receivers: readonly TreeNode[];
  readonly updated: readonly TreeNode[];
  readonly total: { readonly before: Total; readonly after: Total };
  readonly replaced: readonly (Held & { readonly by: FieldValue | undefined })[];
  /** Estimates that give way to the prices of their options. */
  readonly uncounted: readonly Held<Money>[];
  /** Amounts that would count beside those beneath them, where one side is new. */
  readonly stacked: readonly (Held<Money> & { readonly isNew: boolean })[];
}

function held<Value>(node: TreeNode, field: string, value: Value): Held<Value> {
  return { node, field, value, isTyped: evidenceOf(node, field) === undefined };
}

function amountsOf(node: TreeNode): Held<Money>[] {
  return Object.entries(node.fields).flatMap(([field, value]) =>
    isMoney(value) && !isBlank(value) ? [held(node, field, value)] : [],
  );
}

function replacedIn(before: TreeNode, after: TreeNode): Effect['replaced'] {
  const values = [
    { ...held(before, 'description', before.description), by: after.description },
    ...Object.entries(before.fields).map(([field, value]) => ({
      ...held(before, field, value),
      by: fieldOf(after, field),
    })),
  ];
  return values.filter(({ value, by }) => !isBlank(value) && !sameValue(value, by));
}

const CONTENT = [
  'description',
  'notes',
  'fields',
  'sources',
  'evidence',
  'photos',
  'extra',
] as const;

const isUpdated = (before: TreeNode, after: TreeNode): boolean =>
  before.dependencies !== after.dependencies || CONTENT.some((key) => before[key] !== after[key]);

type TotalOf = (id: NodeId) => Total;

/** The totals of the children that count: all of them, or the chosen one. */
function hasPricedChild({ alternatives, children }: TreeNode, totalOf: TotalOf): boolean {
  const chosen = alternatives?.chosen;
  const counting = chosen && children.includes(chosen) ? [chosen] : children;
  return counting.some((id) => totalOf(id).length > 0);
}

const isReplaced = (node: TreeNode, totalOf: TotalOf): boolean =>
  node.alternatives !== undefined && hasPricedChild(node, totalOf);

/** It lies in an option other than the chosen one, so it does not count as it is. */
function isPassedOver(tree: TreeReader, { id }: TreeNode): boolean {
  const path = pathTo(tree, id);
  return path.slice(0, -1).some(({ alternatives, children }, at) => {
    const chosen = alternatives?.chosen;
    return chosen && chosen !== path[at + 1]?.id && children.includes(chosen);
  });
}

/** Only an amount at or above a changed node can be affected. */
function amountsAround(tree: Tree, after: TreeReader, changed: readonly NodeId[]): Held<Money>[] {
  const ids = new Set([...changed, ...ancestorsOf(after, changed)]);
  return [...ids].flatMap((id) => (tree.get(id) ? amountsOf(nodeAt(tree, id)) : []));
}

export function uncountedBy(tree: Tree, patch: Patch): Held<Money>[] {
  const after = withPatch(tree, patch);
  const changed = patch.changes.flatMap(([was, is]) => (was && is ? [is.id] : []));
  return amountsAround(tree, after, changed).filter(({ node, field }) => {
    const becomes = nodeAt(after, node.id);
    if (!becomes.alternatives || isPassedOver(tree, node)) return false;
    const trial = trialOf(tree, field);
    if (isReplaced(node, trial.totalOf)) return false;
    return trial.under(patch, () => isReplaced(becomes, trial.totalOf));
  });
}

function stackedBy(tree: Tree, patch: Patch, after: TreeReader, field: string): Effect['stacked'] {
  const amountIn = (node: TreeNode | null | undefined): Held<Money> | undefined =>
    node ? amountsOf(node).find((amount) => amount.field === field) : undefined;
  const priced = patch.changes.flatMap(([was, is]) =>
    is && !amountIn(was) && amountIn(is) ? [is.id] : [],
  );
  const ids = [...new Set([...priced, ...ancestorsOf(after, priced)])].filter((id) => tree.get(id));
  if (!ids.some((id) => amountIn(after.get(id)))) return [];
  const trial = trialOf(tree, field);
  return trial.under(patch, () =>
    ids.flatMap((id) => {
      const node = nodeAt(after, id);
      const amount = amountIn(node);
      if (!amount || node.alternatives || !hasPricedChild(node, trial.totalOf)) return [];
      return [{ ...amount, isNew: !amountIn(tree.get(id)) }];
    }),
  );
}

/** Of a patch that adds and updates nodes, and is not yet applied. */
export function effectOf(tree: Tree, patch: Patch, totalField: string): Effect {
  const after = withPatch(tree, patch);
  const added = patch.changes.flatMap(([was, is]) => (is && !was ? [is] : []));
  const edits = patch.changes.flatMap(([was, is]) => (is && was ? [[was, is] as const] : []));
  const parents = new Set(added.flatMap(({ parent }) => parent ?? []));
  return {
    added,
    receivers: [...parents].flatMap((id) => tree.get(id) ?? []),
    updated: edits.filter((edit) => isUpdated(...edit)).map(([, is]) => is),
    total: trialOf(tree, totalField).effectOf(patch),
    replaced: edits.flatMap((edit) => replacedIn(...edit)),
    uncounted: uncountedBy(tree, patch),
    stacked: stackedBy(tree, patch, after, totalField),
  };
}
