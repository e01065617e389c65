import type { App } from '../../../app/app';
import { downscale } from '../../../app/photos/downscale';
import { acceptPart } from '../../../app/review/accept';
import { offerOfRun, updateReview } from '../../../app/review/offer';
import { sameJson } from '../../../common/records';
import { messageOf } from '../../../common/text';
import { isMoney } from '../../../fields/money';
import type { FieldValue } from '../../../fields/values';
import { readValue } from '../../../fields/values';
import type { Run } from '../../../research/run';
import { fieldIn, isOverride, type ListingDraft } from '../draft';
import { definitionOf, type FieldKey } from '../fields';
import type { ComparableEdit, ItemEdits } from '../item';
import { draftsOf, revisionsOf, withRevisions } from '../report';
import { listingSettings } from './settings';

/** It is stored with the run, and only has to show the product's shape. */
const PICTURE_SIDE = 512;

/** While a run is going, the engine would write over any change. */
export const canRevise = ({ state }: Run): boolean => state === 'finished';

function revise(
  app: App,
  runId: string,
  itemId: string,
  change: (edits: ItemEdits) => ItemEdits,
): void {
  app.runs.get(runId)?.update((run) => {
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
export function followSettings(app: App, run: Run): void {
  if (!canRevise(run)) return;
  const revised = (one: Run): Run =>
    withRevisions(one, { ...revisionsOf(one), settings: listingSettings(app).value });
  const { report, replies } = revised(run);
  if (!sameJson(report, run.report) || !sameJson(replies, run.replies))
    app.runs.get(run.id)?.update(revised);
}

/** `undefined` goes back to what research found. */
export function setField(
  app: App,
  runId: string,
  draft: ListingDraft,
  key: FieldKey,
  value: FieldValue | undefined,
): void {
  const { id } = draft.dossier.item;
  const field = fieldIn(draft, key);
  const overrides = isOverride({ ...field, value: value ?? field.researched });
  const added = Number(overrides) - Number(isOverride(field));
  revise(app, runId, id, (edits) => ({ ...edits, fields: { ...edits.fields, [key]: value } }));
  // An edit is final, so it may replace what the node holds.
  updateReview(app, runId, (review) => {
    const { [`${id}:${key}`]: _earlier, ...others } = review.choices.ticks ?? {};
    const ticks = value === undefined ? others : { ...others, [`${id}:${key}`]: true };
    const choices = { ...review.choices, ticks };
    return { ...review, choices, overrides: (review.overrides ?? 0) + added };
  });
}

/** Gives the reason when the text is no value of that field. */
export function typeField(
  app: App,
  runId: string,
  draft: ListingDraft,
  key: FieldKey,
  text: string,
): string | null {
  const { currency } = draft.valuation;
  const reading = text.trim() ? readValue(text, definitionOf(key), { currency }) : { value: '' };
  if ('problem' in reading) return reading.problem;
  if (isMoney(reading.value) && reading.value.amount <= 0) return 'A price must be above zero.';
  setField(app, runId, draft, key, reading.value);
  return null;
}

export function markComparable(
  app: App,
  runId: string,
  { dossier }: ListingDraft,
  comparableId: string,
  mark: ComparableEdit,
): void {
  revise(app, runId, dossier.item.id, ({ comparables, ...edits }) => ({
    ...edits,
    comparables: { ...comparables, [comparableId]: { ...comparables?.[comparableId], ...mark } },
  }));
}

/** The run goes on with one more call; all that it has had answered is reused. */
export async function comparePicture(
  app: App,
  runId: string,
  draft: ListingDraft,
  comparableId: string,
  file: File,
): Promise<void> {
  try {
    markComparable(app, runId, draft, comparableId, {
      picture: await downscale(file, PICTURE_SIDE),
    });
    await app.runs.get(runId)?.resume();
  } catch (error) {
    app.toasts.show(messageOf(error), { tone: 'error' });
  }
}

/** Writes the first queue into the plan, as one undo step. */
export async function acceptReady(app: App, run: Run): Promise<void> {
  const offer = offerOfRun(run);
  if (!offer) return;
  const ready = draftsOf(run).filter(({ queue }) => queue === 'ready');
  const suggestions = offer.proposal.suggestions.filter(({ key }) =>
    ready.some(({ dossier }) => dossier.item.id === key),
  );
  const proposal = { ...offer.proposal, suggestions };
  await acceptPart(app, offer, { proposal, choices: offer.review.choices });
}
