import type { Finding } from '../../../research/report';
import type { Run } from '../../../research/run';
import { TermWeights, termsOf } from '../../../research/steps/terms';
import type { Check } from './accuracy';
import { findingsOf, validationRateOf } from './measures';

export const REPEATS = 3;
const WIDEST_RATE_GAP = 0.15;
const ROUNDING = 1e-9;
/** The share of a finding's weighted words that another must hold to report the same thing. */
const SAME_FINDING = 0.5;

const filledSections = ({ report }: Run): { title: string; findings: readonly Finding[] }[] =>
  report?.sections.filter(({ findings }) => findings.length > 0) ?? [];

/** A key finding is the first of its section. Each must turn up somewhere in every other run. */
function shareKeyFindings(runs: readonly Run[]): boolean {
  const terms = runs.map((run) => findingsOf(run).map(({ detail }) => termsOf(detail)));
  const weights = new TermWeights(terms.flat());
  const keys = runs
    .flatMap(filledSections)
    .map(({ findings }) => termsOf(findings[0]?.detail ?? ''));
  return keys.every((key) =>
    terms.every((others) => others.some((other) => weights.share(key, other) >= SAME_FINDING)),
  );
}

/** Compares runs of one question. */
export function consistencyOf(runs: readonly Run[]): Check[] {
  const categories = runs.map((run) =>
    filledSections(run)
      .map(({ title }) => title)
      .join(),
  );
  const rates = runs.map((run) => validationRateOf(run) ?? 0);
  const gap = Math.max(...rates) - Math.min(...rates);
  return [
    { label: 'The same categories in every run', passed: new Set(categories).size === 1 },
    { label: 'The same key findings in every run', passed: shareKeyFindings(runs) },
    { label: 'Validation rates within 15 points', passed: gap <= WIDEST_RATE_GAP + ROUNDING },
  ];
}
