import { clip } from '../../common/text';
import { riskText } from '../../estimate/risk-words';
import { formatTotal } from '../../estimate/total';
import { Totals } from '../../estimate/totals';
import { isQuote, validityOf } from '../../evidence/quotes';
import { formatRounded } from '../../fields/money';
import { formatValue, isBlank } from '../../fields/values';
import type { RowDates } from '../../schedule/dates';
import { daysText } from '../../schedule/reasons';
import type { Schedule } from '../../schedule/schedule';
import { today } from '../../text/calendar';
import { DRAFTED_BUDGET, isDrafted } from '../../tree/drafted';
import { evidenceOf, fieldOf, fieldText, type NodeId, type TreeNode } from '../../tree/node';
import { fieldsOf } from '../../tree/patterns';
import { nodeAt, projectOf, type Tree } from '../../tree/tree';
import { pathTo, walk } from '../../tree/walk';

/** As much of a plan as one request may carry. The model refers to nodes by number. */
export interface Excerpt {
  readonly outline: string;
  /** Node 1 comes first. */
  readonly ids: readonly NodeId[];
}

export const MOST_CHARACTERS = 30_000;
const MOST_NODES = 400;
const MOST_FOCUSED = 10;
const DEEPEST_PATH = 12;
const LONGEST_LINE = 400;
const LONGEST_PART = 120;
/** Room for a line's indent, number and count of hidden children. */
const LINE_EXTRAS = 60;

/** Worked-out dates. Those of a row that lies on its typed ones would only repeat them. */
function datesInWords(dates: RowDates | undefined): string[] {
  if (!dates || dates.driver.kind === 'datesOnly') return [];
  const { startDay, finishDay, floatDays, isCritical, order, daysLate } = dates;
  return [
    `Scheduled: ${startDay} to ${finishDay}`,
    isCritical ? 'Critical' : `Float: ${daysText(floatDays)}`,
    order && !order.isPlaced && `Order by: ${order.orderBy}`,
    daysLate && `Misses its Due date by ${daysText(daysLate)}`,
  ].flatMap((part) => part || []);
}

function quotedIn(node: TreeNode, key: string): string {
  const source = evidenceOf(node, key)?.source;
  if (!source || !isQuote(source)) return '';
  return ` (${[source.title, validityOf(source, today(), String)].filter(Boolean).join(', ')})`;
}

function describer(tree: Tree, schedule?: Schedule): (node: TreeNode) => string {
  const project = projectOf(tree);
  const fields = fieldsOf(project);
  const totals = new Totals(tree);
  return (node) => {
    const total = node.children.length > 0 && formatTotal(totals.of(node.id));
    const computed = totals.computedCost(node);
    const { problem } = totals.ownOf(node);
    const isRoot = node.parent === null;
    const needs = node.dependencies?.flatMap(({ on }) => tree.get(on)?.name ?? []).join(', ');
    const parts = [
      node.name || 'Untitled',
      computed && `Worked-out cost: ${formatRounded(computed.amount, computed.currency)}`,
      problem && `Not counted: ${problem}`,
      riskText(totals, node),
      ...datesInWords(schedule?.hasWork ? schedule.of(node.id) : undefined),
      ...fields
        .filter(({ key }) => !isBlank(fieldOf(node, key)))
        .map(({ key, label }) => `${label}: ${fieldText(node, key)}${quotedIn(node, key)}`),
      total && `Branch total: ${total}`,
      isRoot &&
        project.budget &&
        `${isDrafted(node, DRAFTED_BUDGET) ? 'Budget (a model’s guess)' : 'Budget'}: ${formatValue(project.budget)}`,
      node.alternatives && 'Its children are alternatives',
      needs && `Depends on: ${needs}`,
      node.description,
      node.notes,
    ];
    const kept = parts.flatMap((part) => (part ? clip(part, LONGEST_PART) : []));
    return clip(kept.join(' | '), LONGEST_LINE).replace(/\s+/g, ' ');
  };
}

/** The nodes in focus with their ancestors and branches, then the rest from the top down. */
export function excerptOf(tree: Tree, focus: readonly NodeId[], schedule?: Schedule): Excerpt {
  const describe = describer(tree, schedule);
  const lines = new Map<NodeId, string>();
  let length = 0;

  const include = (node: TreeNode, share: number): boolean => {
    if (lines.has(node.id)) return true;
    const line = describe(node);
    const longer = length + line.length + LINE_EXTRAS;
    if (longer > MOST_CHARACTERS * share || lines.size >= MOST_NODES * share) return false;
    length = longer;
    lines.set(node.id, line);
    return true;
  };
  const includeBelow = (starts: readonly NodeId[], share: number): void => {
    const queue = [...starts];
    for (const id of queue) {
      const node = nodeAt(tree, id);
      if (!include(node, share)) return;
      if (queue.length < MOST_NODES) queue.push(...node.children.slice(0, MOST_NODES));
    }
  };

  const focused = focus.filter((id) => tree.get(id)).slice(-MOST_FOCUSED);
  for (const id of focused) {
    for (const node of pathTo(tree, id).slice(-DEEPEST_PATH)) include(node, 0.5);
  }
  includeBelow(focused, 0.6);
  includeBelow([tree.rootId], 1);

  const ids: NodeId[] = [];
  const rows: string[] = [];
  walk(tree, tree.rootId, (node, depth) => {
    const line = lines.get(node.id);
    if (line === undefined) return;
    const hidden = node.children.filter((child) => !lines.has(child)).length;
    const more = hidden > 0 ? ` (${hidden} children not shown)` : '';
    rows.push(`${'  '.repeat(Math.min(depth, DEEPEST_PATH))}[${ids.push(node.id)}] ${line}${more}`);
  });
  return { outline: rows.join('\n'), ids };
}
