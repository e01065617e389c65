import { type Grade, gradeSource } from '../../evidence/grades';
import type { Sentence } from '../../evidence/numbered';
import type { Source } from '../../evidence/source';
import type { Finding } from '../../research/report';
import { findingsOf, uniqueSources } from '../../research/steps/findings';
import type { NodeId } from '../../tree/node';
import { type Dating, datingOf } from './dating';
import type { Hypothesis } from './hypotheses';
import { hasInference } from './inference';
import { describeLeaning, type Leaning, leaningsOf } from './neighbours';
import type { Brief, Validation } from './validate';

export interface Progress extends Brief {
  readonly destination: NodeId | null;
  readonly leastConfidence: number;
  readonly hypotheses: readonly Hypothesis[];
  readonly validations: readonly Validation[];
}

/** One cited sentence that the model chose in support of a hypothesis. */
export interface Evidence {
  readonly hypothesis: Hypothesis;
  readonly sentence: Sentence;
  readonly finding: Finding;
  readonly dating: Dating;
  /** Why it may mislead without the sentences beside it. */
  readonly leanings: readonly Leaning[];
  /** Its doubts in our own words alone, for a node that will carry its sources. */
  readonly warnings: readonly string[];
}

const OPINION = 'This may be an inference, advice or an instruction, and not a fact.';

export function gradeIn({ policy, subject, sites }: Brief, source: Source): Grade {
  return gradeSource(source, policy, { brand: subject.brand, brandDomains: sites });
}

export function bestFirst(sources: readonly Source[], brief: Brief): Source[] {
  return uniqueSources(sources).sort((a, b) => gradeIn(brief, b).score - gradeIn(brief, a).score);
}

function evidenceFor({ hypothesis, support }: Validation, progress: Progress): Evidence[] {
  const { subject, hypotheses } = progress;
  if (!support) return [];
  const topic = `For hypothesis ${hypotheses.indexOf(hypothesis) + 1}`;
  return support.sentences.flatMap((sentence) =>
    findingsOf(support.numbered, topic, [sentence], hypothesis.id).map((quoted) => {
      const dating = datingOf(sentence, subject.period);
      const doubt = quoted.doubt ?? (hasInference(sentence.text) ? OPINION : undefined);
      const doubts = [doubt, dating.flag].flatMap((one) => one ?? []);
      const leanings = leaningsOf(support.numbered, sentence);
      const context = leanings.map((leaning) => describeLeaning(leaning, sentence));
      const metric = hypothesis.metric === subject.metric ? [] : [hypothesis.metric];
      const finding = {
        ...quoted,
        sources: bestFirst(quoted.sources, progress),
        badges: [...metric, 'Validated', `Confidence ${support.confidence}/10`, dating.label],
        doubt: [...doubts, ...context].join(' ') || undefined,
      };
      const warnings = [...doubts, ...leanings.map(({ warning }) => warning)];
      return { hypothesis, sentence, finding, dating, leanings, warnings };
    }),
  );
}

/** Of the validated hypotheses that reach the threshold, best publisher first. */
export function evidenceOf(progress: Progress): Evidence[] {
  const ranked = progress.validations.flatMap((validation) => {
    const { sentences = [], confidence = 0 } = validation.support ?? {};
    const sources = sentences.flatMap((sentence) => sentence.sources);
    const score = Math.max(0, ...sources.map((source) => gradeIn(progress, source).score));
    return confidence < progress.leastConfidence ? [] : { validation, score, confidence };
  });
  return ranked
    .sort((a, b) => b.score - a.score || b.confidence - a.confidence)
    .flatMap(({ validation }) => evidenceFor(validation, progress));
}

/** Two searches may bring the same sentence. */
export function distinct(evidence: readonly Evidence[]): Evidence[] {
  const texts = evidence.map(({ sentence }) => sentence.text);
  return evidence.filter(({ sentence }, at) => texts.indexOf(sentence.text) === at);
}
