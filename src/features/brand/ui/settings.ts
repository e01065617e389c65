import type { App } from '../../../app/app';
import { settingsSection } from '../../../app/settings';
import { today } from '../../../text/calendar';
import { firstPeriodIn } from '../../../text/past-periods';
import { type BrandProfile, brandSettingsSchema, profileOf } from '../settings';

export const brandSettings = settingsSection('brand', brandSettingsSchema);

export function profileFor(app: App, name: string): BrandProfile {
  return profileOf(brandSettings(app).value, name) ?? { name, sites: [], statements: [] };
}

/** Adds the brand where it is new. */
export function updateProfile(app: App, name: string, changes: Partial<BrandProfile>): void {
  const { profiles } = brandSettings(app).value;
  const current = profileFor(app, name);
  const all = profiles.includes(current) ? profiles : [...profiles, current];
  brandSettings(app).update({
    profiles: all.map((one) => (one === current ? { ...one, ...changes } : one)),
  });
}

export function removeProfile(app: App, name: string): void {
  brandSettings(app).update({
    profiles: brandSettings(app).value.profiles.filter((one) => one.name !== name),
  });
}

/** What some words mean as a period today, such as "Q3 2026". */
export function periodLabelOf(words: string): string | undefined {
  return firstPeriodIn(words, today())?.label;
}
