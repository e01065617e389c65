import { type Grade, listedGrade, type Tier } from '../../evidence/grades';
import type { SourceLike } from '../../evidence/links';
import type { App } from '../app';

export interface ShownGrade extends Grade {
  readonly label: string;
}

const LABELS: Record<Tier, string> = {
  trusted: 'Verified source',
  reputable: 'Reputable source',
  brand: 'A brand’s own site',
  unverified: 'Non verified source',
  blocked: 'Blocked source',
};

/** Outside brand research, being on no list says nothing about a publisher, so it has no grade. */
export function usualGradeOf(app: App, source: SourceLike): ShownGrade | undefined {
  const grade = listedGrade(source, app.settings.sourcePolicy.value, { defaultBlocks: false });
  return grade && { ...grade, label: LABELS[grade.tier] };
}

/** Brand research grades every source, and tells only the trusted from the rest. */
export function asVerifiedOrNot(grade: Grade): ShownGrade {
  return { ...grade, label: grade.tier === 'trusted' ? LABELS.trusted : LABELS.unverified };
}
