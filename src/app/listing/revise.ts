import { sameJson } from '../../common/records';
import { messageOf } from '../../common/text';
import { readValue } from '../../fields/values';
import type { Run } from '../../research/run';
import { type FieldValue, isMoney } from '../../tree/node';
import { fieldIn, isOverride, type ListingDraft } from '../../workflows/listing/draft';
import { definitionOf, type FieldKey } from '../../workflows/listing/fields';
import type { ComparableEdit, ItemEdits } from '../../workflows/listing/item';
import { draftsOf, revisionsOf, withRevisions } from '../../workflows/listing/report';
import { downscale } from '../photos/downscale';
import { acceptPart } from '../review/accept';
import { offerOfRun, updateReview } from '../review/offer';
import { resumeRun } from '../runs/control';
import { updateRun } from '../runs/store';
import { showToast } from '../toasts';
import { listingSettings } from './settings';

/** It is stored with the run, and only has to show the product's shape. */
const PICTURE_SIDE = 512;

/** While a run is going, the engine would write over any change. */
export const canRevise = ({ state }: Run): boolean => state === 'finished';

function revise(runId: string, itemId: string, change: (edits: ItemEdits) => ItemEdits): void {
  updateRun(runId, (run) => {
    if (!canRevise(run)) return run;
    const { edits, settings } = revisionsOf(run);
    return withRevisions(run, {
      settings,
      edits: { ...edits, [itemId]: change(edits[itemId] ?? {}) },
    });
  });
}

/**
 * Routes and prices a finished run again, if the settings or the rules have changed since, so
 * that what is accepted is what its cards show.
 */
export function followSettings(run: Run): void {
  if (!canRevise(run)) return;
  const revised = (one: Run): Run =>
    withRevisions(one, { ...revisionsOf(one), settings: listingSettings.value });
  const { report, replies } = revised(run);
  if (!sameJson(report, run.report) || !sameJson(replies, run.replies)) updateRun(run.id, revised);
}

/** `undefined` goes back to what research found. */
export function setField(
  runId: string,
  draft: ListingDraft,
  key: FieldKey,
  value: FieldValue | undefined,
): void {
  const { id } = draft.dossier.item;
  const field = fieldIn(draft, key);
  const overrides = isOverride({ ...field, value: value ?? field.researched });
  const added = Number(overrides) - Number(isOverride(field));
  revise(runId, id, (edits) => ({ ...edits, fields: { ...edits.fields, [key]: value } }));
  // An edit is final, so it may replace what the node holds.
  updateReview(runId, (review) => {
    const { [`${id}:${key}`]: _earlier, ...others } = review.choices.ticks ?? {};
    const ticks = value === undefined ? others : { ...others, [`${id}:${key}`]: true };
    const choices = { ...review.choices, ticks };
    return { ...review, choices, overrides: (review.overrides ?? 0) + added };
  });
}

/** Gives the reason when the text is no value of that field. */
export function typeField(
  runId: string,
  draft: ListingDraft,
  key: FieldKey,
  text: string,
): string | null {
  const { currency } = draft.valuation;
  const reading = text.trim() ? readValue(text, definitionOf(key), { currency }) : { value: '' };
  if ('problem' in reading) return reading.problem;
  if (isMoney(reading.value) && reading.value.amount <= 0) return 'A price must be above zero.';
  setField(runId, draft, key, reading.value);
  return null;
}

export function markComparable(
  runId: string,
  { dossier }: ListingDraft,
  comparableId: string,
  mark: ComparableEdit,
): void {
  revise(runId, dossier.item.id, ({ comparables, ...edits }) => ({
    ...edits,
    comparables: { ...comparables, [comparableId]: { ...comparables?.[comparableId], ...mark } },
  }));
}

/** The run goes on with one more call; all that it has had answered is reused. */
export async function comparePicture(
  runId: string,
  draft: ListingDraft,
  comparableId: string,
  file: File,
): Promise<void> {
  try {
    markComparable(runId, draft, comparableId, { picture: await downscale(file, PICTURE_SIDE) });
    await resumeRun(runId);
  } catch (error) {
    showToast(messageOf(error), { tone: 'error' });
  }
}

/** Writes the first queue into the plan, as one undo step. */
export async function acceptReady(run: Run): Promise<void> {
  const offer = offerOfRun(run);
  if (!offer) return;
  const ready = draftsOf(run).filter(({ queue }) => queue === 'ready');
  const suggestions = offer.proposal.suggestions.filter(({ key }) =>
    ready.some(({ dossier }) => dossier.item.id === key),
  );
  const proposal = { ...offer.proposal, suggestions };
  await acceptPart(offer, { proposal, choices: offer.review.choices });
}
