import * as v from 'valibot';
import type { App } from '../../../app/app';
import { downloadJson } from '../../../app/download';
import { settingsSection } from '../../../app/settings';
import { QUEUES, type Queue } from '../draft';
import { draftsOf, revisionsOf } from '../report';
import { LISTING_SECTION, listingSettingsSchema } from '../settings';

const LARGEST_FILE_BYTES = 100_000;

export const listingSettings = settingsSection(LISTING_SECTION, listingSettingsSchema);

/** One threshold pushes the other along, so that they never cross. */
export function setThreshold(app: App, key: 'noReviewFrom' | 'spotCheckFrom', share: number): void {
  const { noReviewFrom, spotCheckFrom } = listingSettings(app).value;
  listingSettings(app).update({
    noReviewFrom: key === 'noReviewFrom' ? share : Math.max(noReviewFrom, share),
    spotCheckFrom: key === 'spotCheckFrom' ? share : Math.min(spotCheckFrom, share),
  });
}

/** Where the present settings put the open project's items, each by its newest draft. */
export function queueCounts(app: App): { queue: Queue; count: number }[] {
  const settings = listingSettings(app).value;
  const drafts = app.runs.ofProject.value.flatMap((run) =>
    draftsOf(run, { ...revisionsOf(run), settings }),
  );
  const newest = new Map(
    drafts.map(({ dossier: { item }, queue }) => [item.nodeId ?? item.name, queue]),
  );
  const queues = [...newest.values()];
  return QUEUES.map((queue) => ({ queue, count: queues.filter((one) => one === queue).length }));
}

export function exportListingSettings(app: App): void {
  downloadJson({ listingSettings: listingSettings(app).value }, 'listing-settings.json');
}

const fileSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ listingSettings: listingSettingsSchema }),
);

/** Gives the reason when the file is refused. Nothing changes then. */
export async function importListingSettings(app: App, file: File): Promise<string | null> {
  const text = file.size > LARGEST_FILE_BYTES ? '' : await file.text().catch(() => '');
  const reading = v.safeParse(fileSchema, text);
  if (!reading.success) {
    const key = reading.issues[0].path?.[1]?.key;
    return key
      ? `“${file.name}” has an invalid value for ${String(key)}. Nothing was changed.`
      : `“${file.name}” holds no listing settings. Choose a file that was exported here.`;
  }
  const settings = reading.output.listingSettings;
  if (settings.spotCheckFrom > settings.noReviewFrom)
    return `“${file.name}” puts the spot check above the no-review threshold. Nothing was changed.`;
  listingSettings(app).update(settings);
  return null;
}
