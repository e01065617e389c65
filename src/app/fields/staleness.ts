import { isStale, REFRESH_SECTION, refreshSettingsSchema } from '../../research/cells/staleness';
import { today } from '../../text/calendar';
import type { FieldEvidence } from '../../tree/node';
import type { App } from '../app';
import { settingsSection } from '../settings';

export const refreshSettings = settingsSection(REFRESH_SECTION, refreshSettingsSchema);

/** Tells which researched values are older than the set age, as of now. */
export function staleTest(app: App): (evidence: FieldEvidence) => boolean {
  const { staleAfterDays } = refreshSettings(app).value;
  const day = today();
  return (evidence) => isStale(evidence, day, staleAfterDays);
}
