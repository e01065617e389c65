// One row's change since a baseline, in words. All of it is plain text.
import { counted } from '../../common/text';
import { exchangeOf, formatRate } from '../../estimate/rates';
import { isOfLine } from '../../estimate/totals';
import { formatRounded } from '../../fields/money';
import { dependencyText } from '../../formats/dependency-text';
import {
  evidenceOf,
  type FieldEvidence,
  fieldText,
  type NodeId,
  nameOf,
  type TreeNode,
} from '../../tree/node';
import { DURATION, fieldsOf, LEAD_TIME } from '../../tree/patterns';
import { riskAround } from '../../tree/risk';
import { projectOf } from '../../tree/tree';
import { pathTo } from '../../tree/walk';
import type { Difference, RowChange } from '../../variance/compare';
import { type EditedPart, editedFields, editedParts } from '../../variance/edits';
import type { PlanState } from '../../variance/plan-state';
import { amountText, partsBeyond, pathOf, timingParts } from '../review/row-words';
import { signedAmount, type ValueChange } from './summary-words';

export interface RowChangeInWords {
  readonly name: string;
  /** The branches above the row. */
  readonly path: string;
  /** "Added", "Removed", "Changed" or "Moved". */
  readonly kind: string;
  /** "+$1,200", or '' where the total is not touched. */
  readonly effect: string;
  readonly values: readonly ValueChange[];
  /** Sentences on what the values do not tell: why it counts otherwise, and that it moved the finish. */
  readonly notes: readonly string[];
}

const KINDS = { added: 'Added', removed: 'Removed', changed: 'Changed', moved: 'Moved' } as const;

const LABELS: Record<EditedPart, string> = {
  name: 'Name',
  description: 'Description',
  notes: 'Notes',
  dependencies: 'Waits for',
  alternatives: 'Chosen option',
  percentOf: 'Percentage of',
  timing: 'Timing',
  sources: 'Sources',
  photos: 'Photos',
};

/** A row as it stands in one state of the plan. */
interface Side {
  readonly state: PlanState;
  readonly row: TreeNode;
}

function partsOf({ state: { tree }, row }: Side, part: EditedPart): string[] {
  const { schedule } = projectOf(tree);
  const nameAt = (id: NodeId): string => nameOf(tree.get(id) ?? { name: 'a deleted row' });
  switch (part) {
    case 'dependencies':
      return row.dependencies?.map((link) => dependencyText(nameAt(link.on), link, schedule)) ?? [];
    case 'alternatives':
      if (!row.alternatives) return ['no options'];
      return [row.alternatives.chosen ? nameAt(row.alternatives.chosen) : 'not chosen'];
    case 'percentOf':
      return row.percentOf?.map(nameAt) ?? ['the rows above'];
    case 'timing':
      return timingParts(row.timing, schedule);
    case 'sources':
      return row.sources.map(({ title, url }) => title || url);
    case 'photos':
      return [counted(row.photos?.length ?? 0, 'photo')];
    default:
      return [row[part]];
  }
}

function valueChange(label: string, was: string[], is: string[]): ValueChange {
  const [before, after] = [partsBeyond(was, is), partsBeyond(is, was)];
  if (before === after) return { label, after: 'changed in its details' };
  const isList = was.length > 0 && is.length > 0 && was.length !== is.length;
  if (isList && !before) return { label, after: `also ${after}` };
  if (isList && !after) return { label, after: `no longer ${before}` };
  return { label, before: before || 'none', after: after || 'none' };
}

const amountAt = ({ state, row }: Side): string => amountText(state.tree, row, state.totals.field);

function priceEvidence({ state, row }: Side): FieldEvidence | undefined {
  const line = state.totals.lineOf(row);
  if (!line || line.kind === 'percent') return undefined;
  return evidenceOf(row, line.kind === 'typed' ? state.totals.field : line.key);
}

function labelOf(key: string, ...sides: Side[]): string {
  const fields = sides.flatMap(({ state }) => fieldsOf(projectOf(state.tree)));
  return fields.find((field) => field.key === key)?.label ?? key;
}

/** What an added row brings, or a removed one took along. */
function ownValues(side: Side, end: 'before' | 'after'): ValueChange[] {
  const { row } = side;
  const cited = (evidence?: FieldEvidence): object => (end === 'after' ? { evidence } : {});
  const values = [
    { label: 'Amount', [end]: amountAt(side), ...cited(priceEvidence(side)) },
    ...[DURATION, LEAD_TIME].map(({ key }) => ({
      label: labelOf(key, side),
      [end]: fieldText(row, key),
      ...cited(evidenceOf(row, key)),
    })),
  ] as ValueChange[];
  return values.filter((value) => value[end]);
}

function placeChange(was: Side, is: Side): ValueChange {
  const { row, state } = is;
  if (was.row.parent !== row.parent) {
    const [before, after] = [was, is].map((side) => pathOf(side.state.tree, side.row));
    return { label: 'Under', before: before || 'the top level', after: after || 'the top level' };
  }
  const siblings = state.tree.get(row.parent ?? '')?.children ?? [];
  const previous = state.tree.get(siblings[siblings.indexOf(row.id) - 1] ?? '');
  return { label: 'Place', after: previous ? `after ${nameOf(previous)}` : 'first' };
}

function editedValues(was: Side, is: Side): ValueChange[] {
  const info = projectOf(is.state.tree);
  const [before, after] = [amountAt(was), amountAt(is)];
  const values: ValueChange[] = [];
  if (before !== after) {
    const evidence = priceEvidence(is);
    values.push({ label: 'Amount', before: before || 'none', after: after || 'none', evidence });
  }
  for (const key of editedFields(was.row, is.row)) {
    if (before !== after && isOfLine({ key }, info)) continue;
    const [old = [], now = []] = [was, is].map(({ row }) => [fieldText(row, key)]);
    const evidence = evidenceOf(is.row, key);
    values.push({ ...valueChange(labelOf(key, is, was), old, now), evidence });
  }
  for (const part of editedParts(was.row, is.row)) {
    const change = valueChange(LABELS[part], partsOf(was, part), partsOf(is, part));
    values.push({ ...change, isPrivate: part === 'notes' });
  }
  return values;
}

/** Why a row's own amount is no part of the total, if it has one and it is not. */
function exclusionOf({ state: { tree, totals, amounts }, row }: Side): string | undefined {
  if (amounts.has(row.id) || !totals.lineOf(row)) return undefined;
  const risk = riskAround(tree, row.id);
  if (risk) return risk === row ? 'It is a risk.' : `It is part of the risk “${nameOf(risk)}”.`;
  const { problem } = totals.ownOf(row);
  if (problem) return problem;
  if (row.alternatives && totals.optionsOf(row).length > 0) return 'Its options count instead.';
  // The outermost choice that goes another way.
  const path = pathTo(tree, row.id);
  const isPassedOver = ({ alternatives }: TreeNode, at: number): boolean =>
    alternatives !== undefined && at < path.length - 1 && alternatives.chosen !== path[at + 1]?.id;
  const group = path.find(isPassedOver);
  if (!group) return undefined;
  const other = group.alternatives?.chosen ? 'Another option' : 'The dearest option';
  return `${other} of “${nameOf(group)}” counts instead.`;
}

function rateOf({ state, row }: Side): string | undefined {
  const line = state.totals.lineOf(row);
  const info = projectOf(state.tree);
  if (!line || line.kind === 'percent' || line.price.currency === info.currency) return undefined;
  const rate = exchangeOf(info).get(line.price.currency);
  return rate === undefined ? undefined : formatRate(line.price.currency, rate, info.currency);
}

function whyItCountsOtherwise(was: Side, is: Side): string | undefined {
  const [before, now] = [exclusionOf(was), exclusionOf(is)];
  if (now) return `${before ? 'Not in the total' : 'No longer in the total'}. ${now}`;
  if (before) return is.state.amounts.has(is.row.id) ? 'It now counts in the total.' : undefined;
  const [old, rate] = [rateOf(was), rateOf(is)];
  if (old && rate && old !== rate) return `The rate went from ${old} to ${rate}.`;
  return undefined;
}

/** A percentage stays "10%" while what it comes to changes. */
function shareChange(was: Side, is: Side): ValueChange[] {
  if (is.state.totals.lineOf(is.row)?.kind !== 'percent') return [];
  const [before, after] = [was, is].map(({ state: { amounts, totals }, row }) => {
    const amount = amounts.get(row.id);
    return amount === undefined ? 'nothing' : formatRounded(amount, totals.currency);
  });
  return before === after ? [] : [{ label: `${amountAt(is)} comes to`, before, after }];
}

function detailsOf(was?: Side, is?: Side): { values: ValueChange[]; note: string | undefined } {
  if (was && is) {
    const values = [...editedValues(was, is), ...shareChange(was, is)];
    return { values, note: whyItCountsOtherwise(was, is) };
  }
  if (!is) return { values: was ? ownValues(was, 'before') : [], note: undefined };
  const exclusion = exclusionOf(is);
  return { values: ownValues(is, 'after'), note: exclusion && `Not in the total. ${exclusion}` };
}

export function rowChangeInWords({ past, now }: Difference, change: RowChange): RowChangeInWords {
  const was = change.before && { state: past, row: change.before };
  const is = change.after && { state: now, row: change.after };
  const { state, row } = (is ?? was) as Side;
  const { values, note } = detailsOf(was, is);
  if (change.isMoved && was && is) values.push(placeChange(was, is));
  return {
    name: nameOf(row),
    path: pathOf(state.tree, row),
    kind: KINDS[change.kind],
    effect: change.effect === 0 ? '' : signedAmount(change.effect, now.totals.currency),
    values,
    notes: [note, change.movesFinish && 'It moved the finish.'].flatMap((one) => one || []),
  };
}
