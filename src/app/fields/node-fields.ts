import { isBlank, kindOf, typeOfValue } from '../../fields/values';
import type { ProjectInfo, TreeNode } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import {
  COMMON_FIELDS,
  fieldsOf,
  PATTERNS,
  patternFor,
  QUANTITY,
  TERM,
  UNIT_PRICE,
} from '../../tree/patterns';

/** Fields that the node has a value for and the project does not define. */
export function leftoverFields(node: TreeNode, info: ProjectInfo): FieldDefinition[] {
  const defined = new Set(fieldsOf(info).map(({ key }) => key));
  return Object.entries(node.fields)
    .filter(([key, value]) => !defined.has(key) && !isBlank(value))
    .map(([key, value]) => {
      const known = PATTERNS.flatMap(({ fields }) => fields).find((field) => field.key === key);
      return known ?? { key, label: key, type: typeOfValue(value) };
    });
}

/** Every pattern can hold a cost, but a biography or a thesis is not about it. */
export const isAboutMoney = ({ pattern }: ProjectInfo): boolean =>
  patternFor(pattern).fields.some((field) => kindOf(field).rollsUp === 'amounts');

/** The project's fields, with the amount that adds up and the pattern's main field first. */
export function fieldsByWeight(info: ProjectInfo): FieldDefinition[] {
  const { totalField, mainField } = patternFor(info.pattern);
  const common = COMMON_FIELDS.map(({ key }) => key);
  const questions = info.columns?.flatMap(({ key, question }) => (question ? [key] : [])) ?? [];
  const main = isAboutMoney(info)
    ? [QUANTITY.key, UNIT_PRICE.key, TERM.key, totalField, mainField, ...common]
    : [mainField];
  const leading = [...main, ...questions];
  const rank = ({ key }: FieldDefinition): number =>
    leading.includes(key) ? leading.indexOf(key) : leading.length;
  return fieldsOf(info).sort((a, b) => rank(a) - rank(b));
}
