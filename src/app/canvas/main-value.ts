import { formatTotal, formatValue } from '../../tree/format-value';
import { fieldOf, isBlank, type NodeContent, type TreeNode } from '../../tree/node';
import { patternFor } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';
import type { Project } from '../project';

/** For content that has no total of its own yet, such as a suggestion. */
export function ownValueOf(project: Project, content: Pick<NodeContent, 'fields'>): string {
  const { totalField, mainField } = patternFor(projectOf(project.tree).pattern);
  const values = [totalField, mainField].map((key) => (key ? fieldOf(content, key) : undefined));
  return formatValue(values.find((value) => !isBlank(value)));
}

/** The one value shown beside a name: the total, or else the pattern's main field. */
export function mainValueOf(project: Project, node: TreeNode): string {
  return formatTotal(project.totalOf(node.id)) || ownValueOf(project, node);
}
