// How wide a column must be for its amounts. It is worked out, since measuring would force a layout.

import { type Property, valueIn } from '../../app/fields/property';
import type { Project } from '../../app/project/project';
import { formatTotal } from '../../estimate/total';
import { isMoney, type Money } from '../../fields/money';
import { kindOf, shownValueIn } from '../../fields/values';
import { projectOf } from '../../tree/tree';
import { linesOf } from '../../ui/budget/long-amount';

/** In bold, in the widest of the systems' fonts. */
const WIDTH_PER_DIGIT = 8.5;
const SMALL_TYPE = 0.85;
const PADDING = 18;
const SAMPLED_NODES = 300;

export const holdsAmounts = ({ type }: Property): boolean => type === 'money' || type === 'price';

export const amountWidth = (text: string): number => text.length * WIDTH_PER_DIGIT + PADDING;

function widthInTwoLines(text: string): number {
  const [first = '', second] = linesOf(text);
  if (!second) return amountWidth(text);
  return Math.max(first.length, second.length) * WIDTH_PER_DIGIT * SMALL_TYPE + PADDING;
}

const digitsOf = ({ amount, low = 0 }: Money): number =>
  String(amount).length + (low ? String(low).length : 0);

function longestValue({ tree }: Project, property: Property): string {
  let longest: Money | undefined;
  let seen = 0;
  for (const node of tree.nodes()) {
    if (++seen > SAMPLED_NODES) break;
    const value = valueIn(node, property);
    if (isMoney(value) && (!longest || digitsOf(value) > digitsOf(longest))) longest = value;
  }
  return shownValueIn(longest, projectOf(tree).currency);
}

/** For the plan's total and the longest of its first values: on one line, and at the least. */
export function widthsFor(project: Project, property: Property): { ideal: number; least: number } {
  if (!holdsAmounts(property)) return { ideal: 0, least: 0 };
  const addsUp = kindOf(property).rollsUp === 'amounts';
  const total = addsUp ? formatTotal(project.totalOf(project.tree.rootId, property.key)) : '';
  const texts = [total, longestValue(project, property)];
  return {
    ideal: Math.max(...texts.map(amountWidth)),
    least: Math.max(...texts.map(widthInTwoLines)),
  };
}
