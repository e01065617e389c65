import * as v from 'valibot';
import { daysBetween } from '../../text/calendar';
import type { FieldEvidence } from '../../tree/node';

export const REFRESH_SECTION = 'refresh';

export const refreshSettingsSchema = v.object({
  staleAfterDays: v.fallback(v.pipe(v.number(), v.integer(), v.minValue(0)), 90),
});

export function isStale(evidence: FieldEvidence, today: string, staleAfterDays: number): boolean {
  return daysBetween(evidence.researched, today) > staleAfterDays;
}
