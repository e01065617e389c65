import type { Project } from '../../app/project/project';
import { formatTotal } from '../../estimate/total';
import { isBlank, shownValueIn } from '../../fields/values';
import { fieldOf, type NodeContent, type TreeNode } from '../../tree/node';
import { patternFor, UNIT_PRICE } from '../../tree/patterns';
import { riskAround } from '../../tree/risk';
import { projectOf } from '../../tree/tree';

const SAYS_NOTHING_ALONE = /^(\d{1,3}(\.\d+)?|Yes|No)$/;

/** For content that has no total of its own yet, such as a suggestion. */
export function ownValueOf(project: Project, content: Pick<NodeContent, 'fields'>): string {
  const { totalField, mainField, fields } = patternFor(projectOf(project.tree).pattern);
  const key = [totalField, UNIT_PRICE.key, mainField].find(
    (key) => key && !isBlank(fieldOf(content, key)),
  );
  if (!key) return '';
  const text = shownValueIn(fieldOf(content, key), projectOf(project.tree).currency);
  if (!SAYS_NOTHING_ALONE.test(text)) return text;
  return `${fields.find((field) => field.key === key)?.label ?? key}: ${text}`;
}

/** The one value shown beside a name: the total, or else the pattern's main field. */
export function mainValueOf(project: Project, node: TreeNode): string {
  const total = formatTotal(project.totalOf(node.id));
  const isAtRisk = project.totals().risks.size > 0 && riskAround(project.tree, node.id);
  if (isAtRisk) return total ? `Risk: ${total}` : 'Risk';
  return total || ownValueOf(project, node);
}
