// Which of a row's empty fields are worth showing.
import { recurs } from '../../estimate/units';
import { isBlank } from '../../fields/values';
import { fieldOf, type TreeNode } from '../../tree/node';
import { guideFor } from '../../tree/pattern-guides';
import {
  DURATION,
  isLineField,
  LEAD_TIME,
  levelAt,
  ORDERED_ON,
  patternFor,
  QUANTITY,
  TERM,
  UNIT_PRICE,
} from '../../tree/patterns';
import { nodeAt, projectOf, type TreeReader } from '../../tree/tree';
import { pathTo } from '../../tree/walk';
import type { Project } from '../project/project';
import { isScheduled } from '../project/scheduled';

/** On each side of the row. */
const SIBLINGS_READ = 100;

const isLeaf = ({ children }: TreeNode): boolean => children.length === 0;

/** A group of options stands for one item, whose quantity they take. */
const isItem = (node: TreeNode): boolean => isLeaf(node) || node.alternatives !== undefined;

/** The keys of the fields that Details shows for a row, whether or not it has filled them. */
export function usualKeys(project: Project, node: TreeNode): string[] {
  const { tree } = project;
  const level = levelAt(pathTo(tree, node.id).length - 1);
  return [
    ...(guideFor(projectOf(tree).pattern).usualFields[level] ?? []),
    ...keysOfSiblings(tree, node),
    ...(isItem(node) ? keysOfPlan(project, node) : []),
    ...keysThatFollow(project, node),
  ];
}

/** Items learn from items, and branches from branches. A line's parts go by the row's own price. */
function keysOfSiblings(tree: TreeReader, node: TreeNode): string[] {
  const siblings = node.parent === null ? [] : nodeAt(tree, node.parent).children;
  const at = siblings.indexOf(node.id);
  return siblings
    .slice(Math.max(0, at - SIBLINGS_READ), at + SIBLINGS_READ + 1)
    .map((id) => nodeAt(tree, id))
    .filter((sibling) => isItem(sibling) === isItem(node))
    .flatMap(({ fields }) => Object.keys(fields).filter((key) => !isBlank(fields[key])))
    .filter((key) => !isLineField({ key }) && key !== ORDERED_ON.key);
}

/** What the plan asks of every item, once it has questions, amounts, quantities or dates. */
function keysOfPlan(project: Project, node: TreeNode): string[] {
  const { pattern, columns = [] } = projectOf(project.tree);
  const totals = project.totals();
  const keys = columns.filter(({ question }) => question).map(({ key }) => key);
  if (totals.of(project.tree.rootId).length > 0) keys.push(totals.field);
  if (totals.lineOf(node)?.kind === 'percent') return keys;
  if (totals.uses(QUANTITY.key) || totals.uses(UNIT_PRICE.key)) {
    keys.push(QUANTITY.key, UNIT_PRICE.key, totals.field);
  }
  if (isScheduled(project)) {
    keys.push(DURATION.key);
    const ordersThings = patternFor(pattern).fields.some(({ key }) => key === LEAD_TIME.key);
    if (ordersThings) keys.push(LEAD_TIME.key);
  }
  return keys;
}

/** What the row's own values call for: a cost that is worked out, a term, the day of an order. */
function keysThatFollow(project: Project, node: TreeNode): string[] {
  const totals = project.totals();
  const line = totals.lineOf(node);
  const per = line && 'price' in line ? line.price.per : undefined;
  const keys = line ? [totals.field] : [];
  if (per) keys.push(QUANTITY.key);
  if (per && recurs(per)) keys.push(TERM.key);
  if (fieldOf(node, LEAD_TIME.key)) keys.push(ORDERED_ON.key);
  return keys;
}
