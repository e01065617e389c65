// What a group's options say, field by field, and what choosing each would do.

import type { App } from '../../app/app';
import { activeId } from '../../app/editing/selection';
import { fieldsByWeight, leftoverFields } from '../../app/fields/node-fields';
import { totalInWords } from '../../app/review/effect';
import { finishInWords, isSlowToSchedule } from '../../app/review/finish-effect';
import type { Steps } from '../../common/steps';
import { measureOf } from '../../estimate/line';
import { costKeyOf } from '../../estimate/totals';
import { isBlank, shownValueIn } from '../../fields/values';
import { trialOf } from '../../merge/outcome';
import { Draft } from '../../tree/draft';
import {
  evidenceOf,
  type FieldEvidence,
  fieldOf,
  type NodeId,
  type TreeNode,
} from '../../tree/node';
import type { Patch } from '../../tree/patch';
import type { FieldDefinition } from '../../tree/pattern';
import { QUANTITY, TERM } from '../../tree/patterns';
import { nodeAt, projectOf, type Tree } from '../../tree/tree';
import { pathTo } from '../../tree/walk';

export interface ComparedValue {
  readonly text: string;
  /** The evidence of a researched value, and otherwise whose it is. */
  readonly origin: FieldEvidence | 'typed' | 'group';
}

export interface ComparedField {
  readonly field: FieldDefinition;
  /** One for each option. */
  readonly values: readonly (ComparedValue | undefined)[];
}

/** The group that the selected row is, or lies in. Failing that, the plan's only group. */
export function openComparison(app: App): string | undefined {
  const project = app.project.peek();
  const { tree } = project;
  const isGroup = ({ alternatives }: TreeNode): boolean => alternatives !== undefined;
  const around = pathTo(tree, activeId(project) ?? tree.rootId).findLast(isGroup);
  const [group, another] = around ? [around] : [...tree.nodes()].filter(isGroup);
  if (!group) return 'This plan has no options yet. Mark a branch as alternatives first.';
  if (another) return 'Select the group whose options you want to compare.';
  app.layout.openDialog('compare', group.id);
  return undefined;
}

function comparedValue(tree: Tree, option: TreeNode, key: string): ComparedValue | undefined {
  const own = fieldOf(option, key);
  const { currency } = projectOf(tree);
  if (!isBlank(own))
    return { text: shownValueIn(own, currency), origin: evidenceOf(option, key) ?? 'typed' };
  const handed =
    key === QUANTITY.key || key === TERM.key ? measureOf(tree, option, key) : undefined;
  return handed === undefined
    ? undefined
    : { text: shownValueIn(handed, currency), origin: 'group' };
}

/** Each field that any of the options has. */
export function comparedFields(tree: Tree, options: readonly TreeNode[]): ComparedField[] {
  const project = projectOf(tree);
  const leftovers = options.flatMap((option) => leftoverFields(option, project));
  const fields = new Map([...fieldsByWeight(project), ...leftovers].map((one) => [one.key, one]));
  return [...fields.values()]
    .map((field) => ({
      field,
      values: options.map((option) => comparedValue(tree, option, field.key)),
    }))
    .filter(({ values }) => values.some(Boolean));
}

/** Choosing the chosen option takes the choice back. */
export function choosing(tree: Tree, group: NodeId, option: NodeId): Patch {
  const chosen = nodeAt(tree, group).alternatives?.chosen === option ? null : option;
  const draft = new Draft(tree);
  draft.update(group, { alternatives: { chosen } });
  return draft.toPatch('');
}

/** By option: what its button does to the plan's total and finish. The chosen one's takes the choice back. */
export function* effectsOfChoosing(
  tree: Tree,
  group: NodeId,
  options: readonly NodeId[],
): Steps<Map<NodeId, string>> {
  const trial = trialOf(tree, costKeyOf(projectOf(tree)));
  yield* trial.warmUp();
  const effects = new Map<NodeId, string>();
  for (const id of options) {
    const patch = choosing(tree, group, id);
    const finish = !isSlowToSchedule(tree) && finishInWords(tree, patch);
    const parts = [totalInWords({ total: trial.effectOf(patch) }), finish];
    effects.set(id, parts.filter(Boolean).join(' · '));
    yield;
  }
  return effects;
}
