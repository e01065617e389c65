// What accepting would do, in words. They come from the very patch that accepting applies.

import { groupBy } from '../../common/records';
import { runSliced, type Steps } from '../../common/steps';
import { clip, counted } from '../../common/text';
import { formulaOf, type Line } from '../../estimate/line';
import { formatTotal } from '../../estimate/total';
import { besideCurrency } from '../../fields/money';
import { type FieldValue, shownValueIn } from '../../fields/values';
import { importInSteps } from '../../merge/apply';
import { isNeed } from '../../merge/destination';
import { type Effect, effectOf, type Held } from '../../merge/effect';
import { labelsOf } from '../../merge/merge-rule';
import { trialOf } from '../../merge/outcome';
import type { Preview } from '../../merge/preview-types';
import { workingOf } from '../../merge/readings';
import { isNoOption } from '../../merge/roles';
import { type NodeId, nameOf, type ProjectInfo, type TreeNode } from '../../tree/node';
import { fieldsOf, patternFor } from '../../tree/patterns';
import { projectOf, type Tree } from '../../tree/tree';
import { pathTo } from '../../tree/walk';
import { onOneRevision } from '../project/one-revision';
import { finishInSteps } from './finish-effect';
import { notAddedOf } from './not-added';

export interface EffectInWords {
  /** What is added and updated. Empty when nothing would change. */
  readonly changes: string;
  /** Empty when the plan has no total, and gets none. */
  readonly total: string;
  /** Absent when the plan has no schedule, and gets none. */
  readonly finish?: string;
  /** What is left out or replaced, stops counting, was assumed, may count twice or must wait, in that order. */
  readonly warnings: readonly string[];
}

const MOST_NAMED = 2;
const MOST_PATH_STEPS = 5;
const LONGEST_NAME = 60;
const LONGEST_VALUE = 40;

const quoted = (node: Pick<TreeNode, 'name'>): string => `“${clip(nameOf(node), LONGEST_NAME)}”`;

function named(nodes: readonly TreeNode[]): string {
  return nodes.length > MOST_NAMED ? counted(nodes.length, 'row') : nodes.map(quoted).join(' and ');
}

function quotedPath(path: readonly TreeNode[]): string {
  const names = path.slice(-MOST_PATH_STEPS).map((node) => clip(nameOf(node), LONGEST_NAME));
  return `“${[...(path.length > names.length ? ['…'] : []), ...names].join(' › ')}”`;
}

function namedByPath(tree: Tree, nodes: readonly TreeNode[]): string {
  if (nodes.length > MOST_NAMED) return named(nodes);
  const paths = nodes.map(({ id }) => pathTo(tree, id).slice(id === tree.rootId ? 0 : 1));
  return paths.map(quotedPath).join(' and ');
}

/** The way down from the node that gets them all, through the phase or group that is made for them. */
function placeOfAll(
  tree: Tree,
  { added }: Effect,
  receiver: TreeNode,
  findings: Set<NodeId>,
): string {
  const path = pathTo(tree, receiver.id).slice(1);
  const inside = groupBy(added, ({ parent }) => parent);
  let [holder, another] = inside.get(receiver.id) ?? [];
  while (holder && !another && !findings.has(holder.id) && holder.children.length > 0) {
    path.push(holder);
    [holder, another] = inside.get(holder.id) ?? [];
  }
  return path.length > 0 ? `under ${quotedPath(path)}` : 'at the top level';
}

/** What only holds findings is not counted among them, as in the toast. */
function additions(tree: Tree, effect: Effect, findings: Set<NodeId>): string {
  const [receiver, ...others] = effect.receivers;
  if (!receiver) return '';
  const rows = effect.added.filter(({ id, children }) => findings.has(id) || children.length === 0);
  const what = rows.length === 1 ? named(rows) : counted(rows.length, 'row');
  const where =
    others.length > 0
      ? `under ${namedByPath(tree, effect.receivers)}`
      : placeOfAll(tree, effect, receiver, findings);
  return `add ${what} ${where}`;
}

export function totalInWords({ total }: Pick<Effect, 'total'>): string {
  const [before, after] = [formatTotal(total.before), formatTotal(total.after)];
  if (before === after) return before && `The total stays ${before}`;
  return `Plan total ${before || 'none'} → ${after || 'none'}`;
}

/** "$900", "10%" or "4 × $225 = $900". */
function lineInWords(line: Line | undefined, currency: string): string {
  if (line?.kind === 'product') return besideCurrency(workingOf(line), currency);
  return line && line.kind !== 'percent' ? shownValueIn(line.price, currency) : formulaOf(line);
}

const whose = ({ isTyped }: Held<unknown>): string => (isTyped ? 'Your' : 'The researched');

function lossesOf(
  { uncounted, repriced, replaced }: Effect,
  labels: Map<string, string>,
  currency: string,
): string[] {
  const short = (value: FieldValue | undefined): string =>
    clip(shownValueIn(value, currency), LONGEST_VALUE);
  const changes = [
    ...repriced.map((one) => ({
      ...one,
      value: lineInWords(one.value, currency),
      by: lineInWords(one.by, currency),
    })),
    ...replaced.map((one) => ({ ...one, value: short(one.value), by: short(one.by) })),
  ];
  return [
    ...uncounted.map(
      (one) =>
        `${whose(one)} ${lineInWords(one.value, currency)} for ${quoted(one.node)} stops counting: its options count instead.`,
    ),
    ...changes
      .toSorted((a, b) => Number(b.isTyped) - Number(a.isTyped))
      .map((one) =>
        one.field === 'description'
          ? `The description of ${quoted(one.node)} is replaced.`
          : `${whose(one)} ${labels.get(one.field) ?? one.field} for ${quoted(one.node)} is replaced: ${one.value} becomes ${one.by || 'empty'}.`,
      ),
  ];
}

/** What was taken for granted in multiplying a price, or in not doing so. */
function assumptionsOf({ rows }: Preview): string[] {
  return rows.flatMap(({ ticked, changes, match, suggestion }) => {
    const note = ticked && changes.find((one) => one.ticked && one.pricing)?.pricing?.note;
    return note ? [`${quoted(match ?? suggestion)}: ${note}`] : [];
  });
}

/** Options that the plan has as plain rows, which count beside the group of the others. */
function straysOf(tree: Tree, { rows, group }: Preview): string[] {
  const strays: TreeNode[] = [];
  const isAmongOptions = [group !== undefined];
  for (const { depth, suggestion, match } of rows) {
    isAmongOptions[depth + 1] = isNeed(suggestion);
    const node = tree.get(match?.id ?? '');
    if (!node || !isAmongOptions[depth] || isNoOption(suggestion) || suggestion.target) continue;
    if (!tree.get(node.parent ?? '')?.alternatives && node.id !== group?.id) strays.push(node);
  }
  return strays.map(
    (node) =>
      `${quoted(node)} is one of these options, but stays outside their group and counts as well. Move it into the group to count only one.`,
  );
}

function cautionsOf(
  { stacked, waiting, otherTax, taxedTwice }: Effect,
  { brief, currency }: ProjectInfo,
): string[] {
  const [basis, wanted] = brief?.tax === 'included' ? ['without', 'with'] : ['with', 'without'];
  const taxes = `The price for ${named(otherTax)} is ${basis} tax, and the brief asks for prices ${wanted} it. It counts as stated.`;
  return [
    ...stacked.map((one) =>
      one.isNew
        ? `The amount for ${quoted(one.node)} comes on top of the amounts beneath it. Untick it if it covers them.`
        : `The new amounts come on top of the ${lineInWords(one.value, currency)} for ${quoted(one.node)}.`,
    ),
    ...[...groupBy(waiting, ({ problem }) => problem)].map(
      ([problem, rows]) =>
        `The price for ${named(rows.map(({ node }) => node))} will not count yet. ${problem}`,
    ),
    ...(otherTax.length > 0 ? [taxes] : []),
    ...[...groupBy(taxedTwice, ({ by }) => quoted(by))].map(
      ([by, rows]) =>
        `The price for ${named(rows.map(({ node }) => node))} includes tax, and ${by} in the plan would add it again.`,
    ),
  ];
}

function* wordsOf(tree: Tree, preview: Preview): Steps<EffectInWords> {
  const project = projectOf(tree);
  const { totalField } = patternFor(project.pattern);
  yield* trialOf(tree, totalField).warmUp();
  const { patch, sameAs } = yield* importInSteps(tree, preview);
  const effect = effectOf(tree, patch, totalField);
  const findings = preview.rows
    .filter(({ suggestion, ticked }) => ticked && !suggestion.heading)
    .flatMap(({ key }) => sameAs[key] ?? []);
  const updates = effect.updated.length > 0 && `update ${named(effect.updated)}`;
  const parts = [additions(tree, effect, new Set(findings)), updates].filter(Boolean);
  const changes = parts.length > 0 ? `Will ${parts.join(', and ')}.` : '';
  const labels = labelsOf([...(preview.proposal.columns ?? []), ...fieldsOf(project)]);
  const warnings = [
    ...notAddedOf(preview, totalField),
    ...lossesOf(effect, labels, project.currency),
    ...assumptionsOf(preview),
    ...straysOf(tree, preview),
    ...cautionsOf(effect, project),
  ];
  const finish = (yield* finishInSteps(tree, patch)) || undefined;
  return { changes, total: totalInWords(effect), finish, warnings };
}

/** It writes nothing, and lets the page paint however large the plan is. */
export function describeAccepting(tree: Tree, preview: Preview): Promise<EffectInWords> {
  return runSliced(onOneRevision({ tree }, () => wordsOf(tree, preview)));
}
