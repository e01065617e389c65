// What a cost field shows on a row whose cost is worked out.
import defer * as riskWords from '../../estimate/risk-words';
import { costKeyOf } from '../../estimate/totals';
import type { Working } from '../../estimate/working';
import defer * as workings from '../../estimate/working';
import { besideCurrency, formatRounded } from '../../fields/money';
import type { NodeId, TreeNode } from '../../tree/node';
import { projectOf } from '../../tree/tree';
import type { Project } from '../project/project';
import type { Property } from './property';

const isCost = (project: Project, { key }: Property): boolean =>
  key === costKeyOf(projectOf(project.tree));

/** It follows every patch, since a percentage changes with other rows. */
export function lineNoteAt(
  project: Project,
  node: TreeNode,
  property: Property,
): Working | undefined {
  if (!isCost(project, property) || project.totals().isPlain(node)) return undefined;
  return workings.workingOf(project.liveTotals, node);
}

/** Why a row's cost is not in the total, where it is a risk or lies in one. Otherwise ''. */
export function riskNoteAt(project: Project, node: TreeNode): string {
  if (project.totals().risks.size === 0) return '';
  return riskWords.riskNote(project.liveTotals, node);
}

/** What its editor starts with, or ''. */
export function workedOutText(project: Project, id: NodeId, property: Property): string {
  const node = project.tree.get(id);
  if (!node || !isCost(project, property)) return '';
  const line = project.liveTotals.lineOf(node);
  if (line?.kind === 'percent') return `${line.percent}%`;
  const cost = project.totals().computedCost(node);
  if (!cost) return '';
  return besideCurrency(formatRounded(cost.amount, cost.currency), project.totals().currency);
}
