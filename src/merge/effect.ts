// What a patch would do, found by comparing the plan with and without it.

import { type Line, lineBehind } from '../estimate/line';
import { taxRowOver } from '../estimate/tax-rows';
import { countedLine, type Total } from '../estimate/total';
import type { Totals } from '../estimate/totals';
import { isMoney, type Money } from '../fields/money';
import type { FieldValue } from '../fields/values';
import { isBlank, sameValue } from '../fields/values';
import { evidenceOf, fieldOf, type NodeId, type TreeNode } from '../tree/node';
import type { Patch } from '../tree/patch';
import { PERCENT, patternFor, UNIT_PRICE } from '../tree/patterns';
import { nodeAt, projectOf, type Tree, type TreeReader } from '../tree/tree';
import { ancestorsOf, pathTo } from '../tree/walk';
import { trialOf, withPatch } from './outcome';

/** What a node holds now: a value, or the line that gives it its amount. */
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
  /** Amounts, typed or worked out, that give way to another. */
  readonly repriced: readonly (Held<Line> & { readonly by: Line | undefined })[];
  /** Any other values that do. */
  readonly replaced: readonly (Held & { readonly by: FieldValue | undefined })[];
  /** Estimates that give way to the prices of their options. */
  readonly uncounted: readonly Held<Line>[];
  /** Amounts that would count beside those beneath them, where one side is new. */
  readonly stacked: readonly (Held<Line> & { readonly isNew: boolean })[];
  /** New prices that cannot count yet. */
  readonly waiting: readonly { readonly node: TreeNode; readonly problem: string }[];
  /** Nodes whose new price is on another tax basis than the brief asks for. */
  readonly otherTax: readonly TreeNode[];
  /** Nodes whose new price includes the tax that a percentage row adds. */
  readonly taxedTwice: readonly { readonly node: TreeNode; readonly by: TreeNode }[];
}

type Edit = readonly [before: TreeNode, after: TreeNode];

function held<Value>(node: TreeNode, field: string, value: Value, from = field): Held<Value> {
  return { node, field, value, isTyped: evidenceOf(node, from) === undefined };
}

/** The field that a line's amount comes from. */
function keyOf(line: Line, costKey: string): string {
  if (line.kind === 'typed') return costKey;
  return line.kind === 'percent' ? PERCENT.key : line.key;
}

function heldLine(totals: Totals, node: TreeNode): Held<Line> | undefined {
  const line = totals.lineOf(node);
  return line && held(node, totals.field, line, keyOf(line, totals.field));
}

function isRepriced(
  { node, value, field }: Held<Line>,
  by: Line | undefined,
  is: TreeNode,
): boolean {
  const key = keyOf(value, field);
  return !by || keyOf(by, field) !== key || !sameValue(node.fields[key], is.fields[key]);
}

function replacedIn([before, after]: Edit): Effect['replaced'] {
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

const isUpdated = ([before, after]: Edit): boolean =>
  before.dependencies !== after.dependencies ||
  before.project?.rates !== after.project?.rates ||
  CONTENT.some((key) => before[key] !== after[key]);

const editsOf = ({ changes }: Patch): Edit[] =>
  changes.flatMap(([was, is]) => (is && was ? [[was, is] as const] : []));

const counts = (totals: Totals, total: Total): boolean =>
  countedLine(total, totals.currency) !== undefined;

/** Whether a row's own amount is part of its total. */
function countsOwn(totals: Totals, node: TreeNode): boolean {
  if (node.alternatives && totals.optionsOf(node).length > 0) return false;
  const own = totals.ownOf(node);
  return own.problem === undefined && own.total.length > 0;
}

/** It lies in an option other than the chosen one, so it does not count as it is. */
function isPassedOver(tree: TreeReader, { id }: TreeNode): boolean {
  const path = pathTo(tree, id);
  return path.slice(0, -1).some(({ alternatives, children }, at) => {
    const chosen = alternatives?.chosen;
    return chosen && chosen !== path[at + 1]?.id && children.includes(chosen);
  });
}

/** Only a present node at or above a changed one can be affected. */
function nodesAround(tree: Tree, after: TreeReader, changed: readonly NodeId[]): TreeNode[] {
  const ids = new Set([...changed, ...ancestorsOf(after, changed)]);
  return [...ids].flatMap((id) => tree.get(id) ?? []);
}

export function uncountedBy(tree: Tree, patch: Patch): Held<Line>[] {
  const after = withPatch(tree, patch);
  const changed = editsOf(patch).map(([{ id }]) => id);
  const { totalField } = patternFor(projectOf(tree).pattern);
  const groups = nodesAround(tree, after, changed).filter(
    (node) => nodeAt(after, node.id).alternatives && !isPassedOver(tree, node),
  );
  const moneyKeys = groups.flatMap(({ fields }) =>
    Object.keys(fields).filter((key) => key !== UNIT_PRICE.key && isMoney(fields[key])),
  );
  return [...new Set(groups.length > 0 ? [totalField, ...moneyKeys] : [])].flatMap((field) => {
    const trial = trialOf(tree, field);
    const { totals } = trial;
    const counting = groups.flatMap((node) =>
      countsOwn(totals, node) ? (heldLine(totals, node) ?? []) : [],
    );
    const isReplaced = ({ node }: Held<Line>): boolean =>
      totals.optionsOf(nodeAt(after, node.id)).length > 0;
    return counting.length > 0 ? trial.under(patch, () => counting.filter(isReplaced)) : [];
  });
}

function stackedBy(tree: Tree, patch: Patch, after: TreeReader, field: string): Effect['stacked'] {
  const trial = trialOf(tree, field);
  const { totals } = trial;
  const counted = new Set(
    editsOf(patch).flatMap(([was]) => (countsOwn(totals, was) ? [was.id] : [])),
  );
  return trial.under(patch, () => {
    const priced = new Set(
      patch.changes.flatMap(([, is]) =>
        is && !counted.has(is.id) && countsOwn(totals, is) ? [is.id] : [],
      ),
    );
    return nodesAround(tree, after, [...priced]).flatMap(({ id }) => {
      const node = nodeAt(after, id);
      const line = !node.alternatives && countsOwn(totals, node) && heldLine(totals, node);
      if (
        !line ||
        !node.children.some((child) => !totals.risks.has(child) && counts(totals, totals.of(child)))
      )
        return [];
      return [{ ...line, isNew: priced.has(id) }];
    });
  });
}

/** The prices that a patch writes into rows' lines. */
function newPrices(
  { changes }: Patch,
  costKey: string,
): { node: TreeNode; price: Money; key: string }[] {
  return changes.flatMap(([was, node]) =>
    [costKey, UNIT_PRICE.key].flatMap((key) => {
      const price = node?.fields[key];
      const isNew = node && isMoney(price) && !sameValue(was?.fields[key], price);
      return isNew ? [{ node, price, key }] : [];
    }),
  );
}

function taxedTwice(totals: Totals, prices: ReturnType<typeof newPrices>): Effect['taxedTwice'] {
  const taxed = prices.filter(({ price }) => price.tax === 'included');
  return taxed.flatMap(({ node }) => {
    const by = taxRowOver(totals, node.id);
    return by ? { node, by } : [];
  });
}

/** A unit price that does not fit waits behind the cost that the row had. */
function problemOf(totals: Totals, node: TreeNode, key: string): string | undefined {
  const line = key === UNIT_PRICE.key ? lineBehind(totals.tree, node, totals.field) : undefined;
  return line?.kind === 'misfit' ? line.problem : totals.ownOf(node).problem;
}

/** Of a patch that adds and updates nodes, and is not yet applied. */
export function effectOf(tree: Tree, patch: Patch, totalField: string): Effect {
  const after = withPatch(tree, patch);
  const added = patch.changes.flatMap(([was, is]) => (is && !was ? [is] : []));
  const edits = editsOf(patch);
  const parents = new Set(added.flatMap(({ parent }) => parent ?? []));
  const trial = trialOf(tree, totalField);
  const { totals } = trial;
  const lines = edits.flatMap(([was]) => heldLine(totals, was) ?? []);
  const prices = newPrices(patch, totalField);
  const { repriced, waiting, twice } = trial.under(patch, () => ({
    twice: taxedTwice(totals, prices),
    repriced: lines.flatMap((line) => {
      const is = nodeAt(after, line.node.id);
      const by = totals.lineOf(is);
      return isRepriced(line, by, is) ? [{ ...line, by }] : [];
    }),
    waiting: prices.flatMap(({ node, key }) => {
      const problem = problemOf(totals, node, key);
      return problem ? [{ node, problem }] : [];
    }),
  }));
  const told = new Set(repriced.map(({ node, value }) => `${node.id} ${keyOf(value, totalField)}`));
  const wanted = projectOf(tree).brief?.tax;
  return {
    added,
    receivers: [...parents].flatMap((id) => tree.get(id) ?? []),
    updated: edits.filter(isUpdated).map(([, is]) => is),
    total: trial.effectOf(patch),
    repriced,
    replaced: edits
      .flatMap(replacedIn)
      .filter(({ node, field }) => !told.has(`${node.id} ${field}`)),
    uncounted: uncountedBy(tree, patch),
    stacked: stackedBy(tree, patch, after, totalField),
    waiting,
    taxedTwice: twice,
    otherTax: prices.flatMap(({ node, price: { tax } }) =>
      wanted && tax && tax !== wanted ? node : [],
    ),
  };
}
