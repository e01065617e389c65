import * as v from 'valibot';
import { QUEUES, type Queue } from '../../workflows/listing/draft';
import { draftsOf, revisionsOf } from '../../workflows/listing/report';
import {
  LISTING_SECTION,
  type ListingSettings,
  listingSettingsSchema,
} from '../../workflows/listing/settings';
import { downloadJson } from '../files/download';
import { projectRuns } from '../runs/store';
import { type SettingsSection, settingsSection } from '../settings';

const LARGEST_FILE_BYTES = 100_000;

export const listingSettings: SettingsSection<ListingSettings> = settingsSection(
  LISTING_SECTION,
  listingSettingsSchema,
);

/** One threshold pushes the other along, so that they never cross. */
export function setThreshold(key: 'noReviewFrom' | 'spotCheckFrom', share: number): void {
  const { noReviewFrom, spotCheckFrom } = listingSettings.value;
  listingSettings.update({
    noReviewFrom: key === 'noReviewFrom' ? share : Math.max(noReviewFrom, share),
    spotCheckFrom: key === 'spotCheckFrom' ? share : Math.min(spotCheckFrom, share),
  });
}

/** Where the present settings put the open project's items, each by its newest draft. */
export function queueCounts(): { queue: Queue; count: number }[] {
  const settings = listingSettings.value;
  const drafts = projectRuns.value.flatMap((run) =>
    draftsOf(run, { ...revisionsOf(run), settings }),
  );
  const newest = new Map(
    drafts.map(({ dossier: { item }, queue }) => [item.nodeId ?? item.name, queue]),
  );
  const queues = [...newest.values()];
  return QUEUES.map((queue) => ({ queue, count: queues.filter((one) => one === queue).length }));
}

export function exportListingSettings(): void {
  downloadJson({ listingSettings: listingSettings.value }, 'listing-settings.json');
}

const fileSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ listingSettings: listingSettingsSchema }),
);

/** Gives the reason when the file is refused. Nothing changes then. */
export async function importListingSettings(file: File): Promise<string | null> {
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
  listingSettings.update(settings);
  return null;
}
