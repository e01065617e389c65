import { sumOf } from '../../common/numbers';
import { counted, percent } from '../../common/text';
import { type Grade, gradeSource, trustedRatio } from '../../evidence/grades';
import type { Source } from '../../evidence/source';
import type { Proposal, Suggestion } from '../../merge/proposal';
import type { Finding, Report } from '../../research/report';
import type { NodeId } from '../../tree/node';
import { uniqueSources } from '../shared/findings';
import { type Dating, datingOf } from './dating';
import { type Hypothesis, SECTION_IDS, SECTIONS } from './hypotheses';
import { type Subject, whereAndWhen } from './subject';
import { executiveSummary } from './summary';
import { type Brief, type Support, type Validation, wasStopped } from './validate';

export interface BrandDetail {
  readonly subject: Subject;
  readonly hypotheses: number;
  readonly validated: number;
  /** Of each finding shown. */
  readonly timings: readonly Dating['timing'][];
}

export interface Progress extends Brief {
  readonly destination: NodeId | null;
  readonly leastConfidence: number;
  readonly hypotheses: readonly Hypothesis[];
  readonly validations: readonly Validation[];
}

interface Shown extends Support {
  readonly hypothesis: Hypothesis;
  readonly dating: Dating;
  readonly score: number;
}

function gradeIn({ policy, subject, sites }: Omit<Brief, 'today'>, source: Source): Grade {
  return gradeSource(source, policy, { brand: subject.brand, brandDomains: sites });
}

function bestFirst(sources: readonly Source[], brief: Brief): Source[] {
  return uniqueSources(sources).sort((a, b) => gradeIn(brief, b).score - gradeIn(brief, a).score);
}

/** The validated hypotheses that reach the threshold, best publisher first. */
export function shownOf(progress: Progress): Shown[] {
  const { hypotheses, validations, leastConfidence, subject } = progress;
  return hypotheses
    .flatMap((hypothesis) => {
      const support = validations.find((one) => one.hypothesis === hypothesis)?.support;
      if (!support || support.confidence < leastConfidence) return [];
      const sources = bestFirst(support.sources, progress);
      const score = sources[0] ? gradeIn(progress, sources[0]).score : 0;
      return { ...support, sources, score, hypothesis, dating: datingOf(support, subject.period) };
    })
    .sort((a, b) => b.score - a.score || b.confidence - a.confidence);
}

function findingOf(shown: Shown, subject: Subject): Finding {
  const { hypothesis, text, sources, confidence, dating, isLocal } = shown;
  const badges = [
    hypothesis.metric !== subject.metric && hypothesis.metric,
    'Validated',
    `Confidence ${confidence}/10`,
    dating.label,
    isLocal && 'Matched by its words',
  ].filter((badge) => typeof badge === 'string');
  return {
    topic: hypothesis.topic,
    detail: text,
    sources,
    badges,
    doubt: dating.flag,
    stepId: hypothesis.id,
  };
}

function suggestionOf({ topic, detail, sources, badges = [], doubt, stepId }: Finding): Suggestion {
  const notes = [badges.join(' · '), doubt].filter(Boolean).join('\n');
  return {
    key: stepId ?? topic,
    name: detail,
    description: topic,
    notes,
    sources,
    statement: true,
  };
}

/** One branch for the question, with the facts under its sections. */
function proposalOf(report: Pick<Report, 'sections'>, progress: Progress): Proposal | undefined {
  const { subject, destination, today } = progress;
  const children = report.sections
    .filter(({ findings }) => findings.length > 0)
    .map(({ title, findings }) => ({
      key: title,
      name: title,
      heading: true,
      children: findings.map(suggestionOf),
    }));
  if (children.length === 0) return undefined;
  const name = `${subject.brand} ${subject.metric} ${whereAndWhen(subject)}`;
  const suggestions = [{ key: 'subject', name, heading: true, children }];
  return { label: 'Add findings', destination, researched: today, suggestions };
}

const CHANGES = { increase: 'Increase', decrease: 'Decrease', change: 'Direction not stated' };

function headerOf(subject: Subject, trusted: string): Report['header'] {
  const { brand, market, category, metric, period, direction, amount } = subject;
  const rows: [string, string][] = [
    ['Brand', brand],
    ['Market', market],
    ['Category', category],
    ['Metric', metric],
    ['Period', period.label],
    ['Change', [CHANGES[direction], amount].filter(Boolean).join(', ')],
    ['Trusted sources', trusted],
  ];
  return rows.filter(([, value]) => value);
}

function countsOf(progress: Progress, validated: number, shown: number): string[] {
  const { subject, hypotheses, validations, leastConfidence } = progress;
  const dropped = sumOf(validations, ({ blockedClaims }) => blockedClaims);
  return [
    subject.brand,
    subject.metric,
    CHANGES[subject.direction],
    hypotheses.length > 0 && `${validated}/${hypotheses.length} validated`,
    validated > shown && `${validated - shown} below confidence ${leastConfidence}`,
    dropped > 0 && `${dropped} dropped for blocked sources`,
  ].filter((count) => typeof count === 'string');
}

/** The report so far. It has a summary once `written` is given, even if that is empty. */
export function reportOf(
  progress: Progress,
  written?: readonly string[],
): Omit<Report<BrandDetail>, 'status'> {
  const { subject, hypotheses, validations } = progress;
  const shown = shownOf(progress);
  const validated = validations.filter(({ support }) => support).length;
  const sources = bestFirst(
    shown.flatMap((one) => one.sources),
    progress,
  );
  const grades = sources.map((source) => gradeIn(progress, source));
  const trusted = grades.filter(({ tier }) => tier === 'trusted').length;
  const ratio = `${percent(trustedRatio(grades))} (${trusted} of ${sources.length})`;
  const bySection = SECTION_IDS.map((id) =>
    shown.filter(({ hypothesis }) => hypothesis.section === id),
  );
  const sections = SECTION_IDS.map((id, at) => {
    const findings = (bySection[at] ?? []).map((one) => findingOf(one, subject));
    const emptyNote = written ? 'Nothing to report.' : 'Nothing yet.';
    return { title: SECTIONS[id], findings, summary: findings.length > 0 ? undefined : emptyNote };
  });
  const leading = [...bySection.flatMap(([best]) => best ?? []), ...shown].map(({ text }) => text);
  const tally = [
    `Cited sources support ${validated} of ${hypotheses.length} hypotheses about ${subject.brand} ${whereAndWhen(subject)}.`,
    `The findings rest on ${counted(sources.length, 'source')}, ${trusted} of them trusted.`,
  ] as const;
  const hasResults = !validations.every((one) => wasStopped(one) && !one.support);
  return {
    header: headerOf(subject, sources.length > 0 ? ratio : ''),
    counts: countsOf(progress, validated, shown.length),
    summary: written && hasResults ? executiveSummary(written, leading, tally) : '',
    summaryTitle: 'Executive summary',
    sections: hasResults || !written ? sections : [],
    gaps: validations
      .filter((one) => !one.support && !wasStopped(one))
      .map(({ hypothesis }) => `${hypothesis.topic}: not validated`),
    sources,
    proposal: proposalOf({ sections }, progress),
    detail: {
      subject,
      hypotheses: hypotheses.length,
      validated,
      timings: shown.map(({ dating }) => dating.timing),
    },
  };
}
