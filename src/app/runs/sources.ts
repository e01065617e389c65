import { type Grade, gradeSource } from '../../evidence/grades';
import type { SourceLike } from '../../evidence/links';
import { SourcePolicy } from '../../evidence/source-policy';
import { type SettingsSection, settingsSection } from '../settings';

export { trustedRatio } from '../../evidence/grades';
export { canonicalUrl, isWebUrl, publisherOf } from '../../evidence/links';

export const sourcePolicy: SettingsSection<SourcePolicy> = settingsSection(
  'sourcePolicy',
  SourcePolicy,
);

/** The grade outside brand research, where only the user's own block list applies. */
export function usualGradeOf(source: SourceLike): Grade {
  return gradeSource(source, sourcePolicy.value, { defaultBlocks: false });
}
