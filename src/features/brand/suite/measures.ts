import { gradeSource, trustedRatio } from '../../../evidence/grades';
import { publisherOf } from '../../../evidence/links';
import { DEFAULT_POLICY } from '../../../evidence/source-policy';
import { type Measure, shareOf } from '../../../research/measure';
import type { Finding } from '../../../research/report';
import type { Run } from '../../../research/run';
import { hasInference } from '../inference';
import { isBrandRun } from '../workflow';

export function findingsOf({ report }: Run): Finding[] {
  return report?.sections.flatMap(({ findings }) => findings) ?? [];
}

const SOCIAL_ONLY = { ...DEFAULT_POLICY, competitors: [] };

/** Each breach of the two rules: no social source, and no inference. */
export function breachesOf(run: Run): string[] {
  const findings = findingsOf(run);
  const sources = [...(run.report?.sources ?? []), ...findings.flatMap((one) => one.sources)];
  const social = sources.filter((source) => gradeSource(source, SOCIAL_ONLY).tier === 'blocked');
  const texts = [run.report?.summary ?? '', ...findings.map(({ detail }) => detail)];
  return [
    ...new Set(social.map((source) => `Social source: ${publisherOf(source)}`)),
    ...texts.filter(hasInference).map((text) => `Inference: ${text}`),
  ];
}

export function trustedRatioOf(run: Run): number | null {
  if (!isBrandRun(run) || !run.report?.sources.length) return null;
  return trustedRatio(run.report.sources.map((source) => gradeSource(source, run.input.policy)));
}

export function validationRateOf(run: Run): number | null {
  const detail = isBrandRun(run) ? run.report?.detail : undefined;
  return detail?.hypotheses ? detail.validated / detail.hypotheses : null;
}

export const TRUSTED_RATIO: Measure = { label: 'Trusted ratio', unit: 'share', of: trustedRatioOf };

export const RULE_ADHERENCE: Measure = {
  label: 'Rule adherence',
  unit: 'share',
  goal: { least: 1 },
  of: (run) => (findingsOf(run).length === 0 ? null : Number(breachesOf(run).length === 0)),
};

/** The share of findings known to lie in the period. An unknown date counts against it. */
export const RECENCY: Measure = {
  label: 'Recency',
  unit: 'share',
  of(run) {
    const timings = isBrandRun(run) ? run.report?.detail?.timings : undefined;
    return shareOf(timings ?? [], (timing) => timing === 'inside');
  },
};

export const VALIDATION_RATE: Measure = {
  label: 'Validation rate',
  unit: 'share',
  of: validationRateOf,
};
