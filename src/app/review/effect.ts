// What accepting would do, in words. They come from the very patch that accepting applies.
import { groupBy } from '../../common/records';
import { runSliced } from '../../common/steps';
import { clip, counted } from '../../common/text';
import { formatTotal } from '../../estimate/total';
import { formatMoney } from '../../fields/money';
import { formatValue } from '../../fields/values';
import { commitPreview } from '../../merge/apply';
import { type Effect, effectOf, type Held } from '../../merge/effect';
import { labelsOf } from '../../merge/merge-rule';
import { trialOf } from '../../merge/outcome';
import type { Preview } from '../../merge/preview-types';
import { type NodeId, nameOf, type TreeNode } from '../../tree/node';
import type { Patch } from '../../tree/patch';
import { fieldsOf, patternFor } from '../../tree/patterns';
import { projectOf, type Tree } from '../../tree/tree';

export interface EffectInWords {
  /** What is added and updated. Empty when nothing would change. */
  readonly changes: string;
  /** Empty when the plan has no total, and gets none. */
  readonly total: string;
  /** One for each value that is replaced, stops counting or may count twice. The gravest first. */
  readonly warnings: readonly string[];
}

const MOST_NAMED = 2;
const LONGEST_NAME = 60;
const LONGEST_VALUE = 40;

const quoted = (node: TreeNode): string => `“${clip(nameOf(node), LONGEST_NAME)}”`;

function named(nodes: readonly TreeNode[]): string {
  return nodes.length > MOST_NAMED ? counted(nodes.length, 'row') : nodes.map(quoted).join(' and ');
}

/** The way down from the node that gets them all, through the phase or group that is made for them. */
function placeOfAll(
  tree: Tree,
  { added }: Effect,
  receiver: TreeNode,
  findings: Set<NodeId>,
): string {
  const path = receiver.id === tree.rootId ? [] : [receiver];
  const inside = groupBy(added, ({ parent }) => parent);
  let [holder, another] = inside.get(receiver.id) ?? [];
  while (holder && !another && !findings.has(holder.id) && holder.children.length > 0) {
    path.push(holder);
    [holder, another] = inside.get(holder.id) ?? [];
  }
  const names = path.map((node) => clip(nameOf(node), LONGEST_NAME));
  return names.length > 0 ? `under “${names.join(' › ')}”` : 'at the top level';
}

/** What only holds findings is not counted among them, as in the toast. */
function additions(tree: Tree, effect: Effect, findings: Set<NodeId>): string {
  const [receiver, ...others] = effect.receivers;
  if (!receiver) return '';
  const rows = effect.added.filter(({ id, children }) => findings.has(id) || children.length === 0);
  const what = rows.length === 1 ? named(rows) : counted(rows.length, 'row');
  const where =
    others.length > 0
      ? `under ${named(effect.receivers)}`
      : placeOfAll(tree, effect, receiver, findings);
  return `add ${what} ${where}`;
}

function totalInWords({ total }: Effect): string {
  const [before, after] = [formatTotal(total.before), formatTotal(total.after)];
  if (before === after) return before && `The total stays ${before}`;
  return `Plan total ${before || 'none'} → ${after || 'none'}`;
}

function warningsOf(
  { uncounted, replaced, stacked }: Effect,
  labels: Map<string, string>,
): string[] {
  const whose = ({ isTyped }: Held): string => (isTyped ? 'Your' : 'The researched');
  const labelOf = ({ field }: Held): string => labels.get(field) ?? field;
  const short = (value: Held['value'] | undefined): string =>
    clip(formatValue(value), LONGEST_VALUE);
  return [
    ...uncounted.map(
      (one) =>
        `${whose(one)} ${formatMoney(one.value)} for ${quoted(one.node)} stops counting: its options count instead.`,
    ),
    ...replaced
      .toSorted((a, b) => Number(b.isTyped) - Number(a.isTyped))
      .map((one) =>
        one.field === 'description'
          ? `The description of ${quoted(one.node)} is replaced.`
          : `${whose(one)} ${labelOf(one)} for ${quoted(one.node)} is replaced: ${short(one.value)} becomes ${short(one.by)}.`,
      ),
    ...stacked.map((one) =>
      one.isNew
        ? `The amount for ${quoted(one.node)} comes on top of the amounts beneath it. Untick it if it covers them.`
        : `The new amounts come on top of the ${formatMoney(one.value)} for ${quoted(one.node)}.`,
    ),
  ];
}

/** It writes nothing, and lets the page paint however large the plan is. */
export async function describeAccepting(tree: Tree, preview: Preview): Promise<EffectInWords> {
  const project = projectOf(tree);
  const { totalField } = patternFor(project.pattern);
  await runSliced(trialOf(tree, totalField).warmUp());
  let effect!: Effect;
  const compare = (patch: Patch): void => {
    effect = effectOf(tree, patch, totalField);
  };
  const { sameAs } = await commitPreview(tree, preview, compare);
  const findings = preview.rows
    .filter(({ suggestion, ticked }) => ticked && !suggestion.heading)
    .flatMap(({ key }) => sameAs[key] ?? []);
  const updates = effect.updated.length > 0 && `update ${named(effect.updated)}`;
  const parts = [additions(tree, effect, new Set(findings)), updates].filter(Boolean);
  const changes = parts.length > 0 ? `Will ${parts.join(', and ')}.` : '';
  const labels = labelsOf([...(preview.proposal.columns ?? []), ...fieldsOf(project)]);
  return { changes, total: totalInWords(effect), warnings: warningsOf(effect, labels) };
}
