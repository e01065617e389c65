import type * as v from 'valibot';
import { isStale, REFRESH_SECTION, refreshSettingsSchema } from '../../research/cells/staleness';
import { today } from '../../text/calendar';
import type { FieldEvidence } from '../../tree/node';
import { type SettingsSection, settingsSection } from '../settings';

export const refreshSettings: SettingsSection<v.InferOutput<typeof refreshSettingsSchema>> =
  settingsSection(REFRESH_SECTION, refreshSettingsSchema);

/** Tells which researched values are older than the set age, as of now. */
export function staleTest(): (evidence: FieldEvidence) => boolean {
  const { staleAfterDays } = refreshSettings.value;
  const day = today();
  return (evidence) => isStale(evidence, day, staleAfterDays);
}
