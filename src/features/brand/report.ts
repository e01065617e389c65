import { sumOf } from '../../common/numbers';
import { percent } from '../../common/text';
import { trustedRatio } from '../../evidence/grades';
import type { Proposal, Suggestion } from '../../merge/proposal';
import type { Report, ReportSection } from '../../research/report';
import { type Conjecture, conjectureSection, conjecturesOf } from './conjectures';
import type { Dating } from './dating';
import { bestFirst, distinct, type Evidence, evidenceOf, gradeIn, type Progress } from './evidence';
import { SECTION_IDS, SECTIONS } from './hypotheses';
import { type Subject, whereAndWhen } from './subject';
import { type Outcome, outcomeOf } from './validate';

export interface BrandDetail {
  readonly subject: Subject;
  /** Those that were judged. */
  readonly hypotheses: number;
  readonly validated: number;
  /** Of each finding shown. */
  readonly timings: readonly Dating['timing'][];
  /** Older reports lack them. */
  readonly conjectures?: readonly Conjecture[];
}

/** The plan gets the sentence and its sources, and nothing of the hypothesis. */
function suggestionOf({ finding, hypothesis, sentence, dating, warnings }: Evidence): Suggestion {
  return {
    key: `${hypothesis.id}-${sentence.number}`,
    name: finding.detail,
    notes: [dating.label, ...warnings].join('\n'),
    sources: finding.sources,
    doubt: finding.doubt,
    statement: true,
  };
}

/** One branch for the question, with the facts under its sections. */
function proposalOf(evidence: readonly Evidence[], progress: Progress): Proposal | undefined {
  const { subject, destination, today } = progress;
  const children = SECTION_IDS.map((id) => ({
    key: SECTIONS[id],
    name: SECTIONS[id],
    heading: true,
    children: evidence.filter(({ hypothesis }) => hypothesis.section === id).map(suggestionOf),
  })).filter((section) => section.children.length > 0);
  if (children.length === 0) return undefined;
  const name = `${subject.brand} ${subject.metric} ${whereAndWhen(subject)}`;
  const suggestions = [{ key: 'subject', name, heading: true, children }];
  return { label: 'Add findings', destination, researched: today, suggestions };
}

const CHANGES = { increase: 'Increase', decrease: 'Decrease', change: 'Direction not stated' };

function changeOf({ direction, isUnread }: Subject): string {
  return isUnread ? 'Direction not read' : CHANGES[direction];
}

function headerOf(subject: Subject, trusted: string): Report['header'] {
  const { brand, market, category, metric, period, amount } = subject;
  const rows: [string, string][] = [
    ['Brand', brand],
    ['Market', market],
    ['Category', category],
    ['Metric', metric],
    ['Period', period.label],
    ['Change', [changeOf(subject), amount].filter(Boolean).join(', ')],
    ['Trusted sources', trusted],
  ];
  return rows.filter(([, value]) => value);
}

function tallyOf({
  validations,
  leastConfidence,
}: Progress): Record<'validated' | 'judged' | 'unsure' | 'dropped', number> {
  const count = (outcome: Outcome): number =>
    validations.filter((one) => outcomeOf(one) === outcome).length;
  return {
    validated: count('Validated'),
    judged: validations.length - count('Not judged'),
    unsure: validations.filter(({ support }) => support && support.confidence < leastConfidence)
      .length,
    dropped: sumOf(validations, ({ blockedClaims }) => blockedClaims),
  };
}

function countsOf(progress: Progress): string[] {
  const { subject, validations, leastConfidence } = progress;
  const { validated, judged, unsure, dropped } = tallyOf(progress);
  return [
    subject.brand,
    subject.metric,
    changeOf(subject),
    judged > 0 && `${validated}/${judged} validated`,
    judged < validations.length && `${validations.length - judged} not judged`,
    unsure > 0 && `${unsure} below confidence ${leastConfidence}`,
    dropped > 0 && `${dropped} dropped for blocked sources`,
  ].filter((count) => typeof count === 'string');
}

function sectionsOf(evidence: readonly Evidence[], emptyNote: string): ReportSection[] {
  return SECTION_IDS.map((id) => {
    const findings = evidence
      .filter(({ hypothesis }) => hypothesis.section === id)
      .map(({ finding }) => finding);
    return { title: SECTIONS[id], findings, summary: findings.length > 0 ? undefined : emptyNote };
  });
}

/** The report so far. It is final once `summary` is given, even if that is empty. */
export function reportOf(
  progress: Progress,
  summary?: readonly Evidence[],
): Omit<Report<BrandDetail>, 'status'> {
  const { subject } = progress;
  const evidence = evidenceOf(progress);
  const { validated, judged } = tallyOf(progress);
  const sources = bestFirst(
    evidence.flatMap(({ finding }) => finding.sources),
    progress,
  );
  const grades = sources.map((source) => gradeIn(progress, source));
  const trusted = grades.filter(({ tier }) => tier === 'trusted').length;
  const ratio = `${percent(trustedRatio(grades))} (${trusted} of ${sources.length})`;
  const conjectures = conjecturesOf(progress);
  const hasResults = !summary || judged > 0;
  return {
    header: headerOf(subject, sources.length > 0 ? ratio : ''),
    counts: countsOf(progress),
    summary: (summary ?? []).map(({ finding }) => finding.detail).join(' '),
    citedSummary: summary?.map(({ finding: { detail, sources, doubt, confirmed } }) => ({
      topic: '',
      detail,
      sources,
      doubt,
      confirmed,
    })),
    summaryTitle: 'Executive summary',
    sections: [
      ...(hasResults ? sectionsOf(evidence, summary ? 'Nothing to report.' : 'Nothing yet.') : []),
      ...(conjectures.length > 0 ? [conjectureSection(conjectures)] : []),
    ],
    sources,
    proposal: proposalOf(distinct(evidence), progress),
    detail: {
      subject,
      hypotheses: judged,
      validated,
      timings: evidence.map(({ dating }) => dating.timing),
      conjectures,
    },
  };
}
