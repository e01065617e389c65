import { computed } from '@preact/signals';
import type { App } from '../../app/app';
import { acceptOffer, acceptPart } from '../../app/review/accept';
import { finishInWords, isSlowToSchedule } from '../../app/review/finish-effect';
import { choose, updateReview } from '../../app/review/offer';
import { type PendingPreview, pendingPreviews } from '../../app/review/pending';
import { oncePer } from '../../common/remembered';
import { counted } from '../../common/text';
import type { Total } from '../../estimate/total';
import { formatTotal } from '../../estimate/total';
import { costKeyOf } from '../../estimate/totals';
import { isMoney } from '../../fields/money';
import { sameValue } from '../../fields/values';
import { applyPreview } from '../../merge/apply';
import { uncountedBy } from '../../merge/effect';
import { labelsOf } from '../../merge/merge-rule';
import { effectOnTotals } from '../../merge/outcome';
import type { Preview, PreviewRow, ValueChange } from '../../merge/preview-types';
import { tickChoice } from '../../merge/ticks';
import { withSeen } from '../../research/tally';
import { fieldOf, type NodeId, type TreeNode } from '../../tree/node';
import { fieldsOf, isLineField } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';

/** A value that research offers for one cell. */
export interface ProposedValue extends PendingPreview {
  readonly row: PreviewRow;
  readonly change: ValueChange;
}

/** Leaves out the values that the user has turned down. */
export function proposedIn({ offer, preview }: PendingPreview): ProposedValue[] {
  const ticks = offer.review.choices.ticks ?? {};
  return preview.rows.flatMap((row) => {
    const { target, fields = {} } = row.suggestion;
    if (target === undefined || !row.match || ticks[row.key] === false) return [];
    return row.changes
      .filter(({ key, field }) => Object.hasOwn(fields, field) && ticks[key] !== false)
      .map((change) => ({ offer, preview, row, change }));
  });
}

export const isTicked = ({ row, change }: ProposedValue): boolean => row.ticked && change.ticked;

export const cellKey = (id: NodeId, field: string): string => `${id}\n${field}`;

/** Where two runs offer a value for one cell, the newer shows. */
const proposedValues = oncePer((app: App) =>
  computed(() => {
    const values = pendingPreviews(app).value.flatMap(proposedIn);
    return new Map(values.map((one) => [cellKey(one.row.match?.id ?? '', one.change.field), one]));
  }),
);

export const proposedFields = oncePer((app: App) =>
  computed(
    () => new Set([...proposedValues(app).value.values()].map(({ change }) => change.field)),
  ),
);

/** The fields in which a proposed value stands beside an old one. */
export const replacedFields = oncePer((app: App) =>
  computed(() => {
    const changes = [...proposedValues(app).value.values()].map(({ change }) => change);
    return new Set(changes.filter(({ overwrites }) => overwrites).map(({ field }) => field));
  }),
);

export function proposedAt(app: App, node: TreeNode, field: string): ProposedValue | undefined {
  const proposed = proposedValues(app).value.get(cellKey(node.id, field));
  return proposed && !sameValue(proposed.change.after, fieldOf(node, field)) ? proposed : undefined;
}

export async function acceptValue(
  app: App,
  { offer, preview, row, change }: ProposedValue,
): Promise<void> {
  const { key, name, target, fields, evidence } = row.offered;
  const { offeredAs = change.field, choice } = change.pricing ?? {};
  const only = <Value>(record: Readonly<Record<string, Value>> = {}): Record<string, Value> =>
    Object.fromEntries(Object.entries(record).filter(([field]) => field === offeredAs));
  const suggestion = {
    key,
    name,
    target,
    fields: only(fields),
    evidence: only(evidence),
    sources: change.source ? [change.source] : [],
  };
  const reading = choice?.readings?.find(({ isChosen }) => isChosen);
  const picked = choice && tickChoice(choice, choice.isEach, reading?.key);
  const ticks = { [key]: true, [change.key]: true, ...picked };
  const proposal = { ...offer.proposal, suggestions: [suggestion] };
  await acceptPart(app, offer, { proposal, choices: { ticks }, whole: preview });
}

export function rejectValue(app: App, { offer, preview, change }: ProposedValue): void {
  choose(app, offer, { ticks: { [change.key]: false } });
  updateReview(app, offer.id, (review) => {
    // With the last one turned down, nothing waits any more: the run counts as reviewed.
    const isSettled = proposedIn({ offer: { ...offer, review }, preview }).length === 0;
    return isSettled ? { ...review, tally: withSeen(review.tally, preview) } : review;
  });
}

/** One undo step. An offer with more to come, or to settle by cell, stays open. */
export async function acceptAll(app: App, pending: PendingPreview): Promise<void> {
  const { offer } = pending;
  const isFinished = (app.runs.byId.peek().get(offer.id)?.state ?? 'finished') === 'finished';
  if (isFinished && proposedIn(pending).every(isTicked)) await acceptOffer(app, offer);
  else await acceptPart(app, offer, { proposal: offer.proposal, choices: offer.review.choices });
}

/** The preview in which only this value is ticked. */
export function previewOfOne({ preview, row, change }: ProposedValue): Preview {
  return { ...preview, rows: [{ ...row, ticked: true, changes: [{ ...change, ticked: true }] }] };
}

/** What the ticked values would do to the plan's totals and finish: "Cost total $900 → $1,200". */
export function describeEffect(app: App, preview: Preview): string {
  const { tree } = app.project.peek();
  const amounts = preview.rows
    .flatMap((row) => (row.ticked ? row.changes : []))
    .filter(({ ticked, after, field: key }) => ticked && (isMoney(after) || isLineField({ key })));
  const project = projectOf(tree);
  const summed = amounts.map(({ field }) =>
    isLineField({ key: field }) ? costKeyOf(project) : field,
  );
  const fields = [...(preview.proposal.columns ?? []), ...fieldsOf(project)];
  const names = labelsOf(fields);
  const isTimeField = (key: string): boolean =>
    fields.some((field) => field.key === key && ['duration', 'date'].includes(field.type));
  const labels = new Map(summed.map((field) => [field, names.get(field) ?? field]));
  const movesDates = preview.rows.some(
    (row) => row.ticked && row.changes.some(({ ticked, field }) => ticked && isTimeField(field)),
  );
  const patch = (labels.size > 0 || movesDates) && applyPreview(tree, preview).patch;
  if (!patch) return '';
  const effects = [...labels].flatMap(([field, label]) => {
    const { before, after } = effectOnTotals(tree, patch, field);
    const [from, to] = [linesNotIn(after, before), linesNotIn(before, after)];
    return from === to ? [] : [`${label} total ${from || 'none'} → ${to || 'none'}`];
  });
  const lost = uncountedBy(tree, patch);
  const estimates =
    lost.length > 0 ? [`${counted(lost.length, 'estimate')} would stop counting`] : [];
  const unclear = amounts.filter(({ pricing }) => pricing?.note).length;
  const assumed = unclear > 0 && `${counted(unclear, 'price')} may be for one or for all`;
  const finish = movesDates && !isSlowToSchedule(tree) && finishInWords(tree, patch);
  return [...effects, finish, ...estimates, assumed].filter(Boolean).join('; ');
}

/** Currencies that do not move are left out. */
function linesNotIn(other: Total, total: Total): string {
  const unmoved = new Set(other.map((line) => formatTotal([line])));
  return formatTotal(total.filter((line) => !unmoved.has(formatTotal([line]))));
}
