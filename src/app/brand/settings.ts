import { today } from '../../text/calendar';
import { firstPeriodIn } from '../../workflows/brand/period';
import {
  type BrandProfile,
  type BrandSettings,
  brandSettingsSchema,
  profileOf,
} from '../../workflows/brand/settings';
import { type SettingsSection, settingsSection } from '../settings';

export const brandSettings: SettingsSection<BrandSettings> = settingsSection(
  'brand',
  brandSettingsSchema,
);

export function profileFor(name: string): BrandProfile {
  return profileOf(brandSettings.value, name) ?? { name, sites: [], statements: [] };
}

/** Adds the brand where it is new. */
export function updateProfile(name: string, changes: Partial<BrandProfile>): void {
  const { profiles } = brandSettings.value;
  const current = profileFor(name);
  const all = profiles.includes(current) ? profiles : [...profiles, current];
  brandSettings.update({
    profiles: all.map((one) => (one === current ? { ...one, ...changes } : one)),
  });
}

export function removeProfile(name: string): void {
  brandSettings.update({
    profiles: brandSettings.value.profiles.filter((one) => one.name !== name),
  });
}

/** What some words mean as a period today, such as "Q3 2026". */
export function periodLabelOf(words: string): string | undefined {
  return firstPeriodIn(words, today())?.label;
}
