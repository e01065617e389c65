import { type Grade, gradeSource } from '../../evidence/grades';
import type { Sentence } from '../../evidence/numbered';
import type { Source } from '../../evidence/source';
import type { Finding } from '../../research/report';
import { findingsOf, uniqueSources } from '../../research/steps/findings';
import type { NumberedAnswer } from '../../research/steps/numbered-answer';
import type { NodeId } from '../../tree/node';
import { type Dating, datingOf } from './dating';
import type { Hypothesis } from './hypotheses';
import { hasInference } from './inference';
import type { Brief, Validation } from './validate';

// A rule of thumb, in English, for a sentence that misleads when it stands alone. It only flags.

/** A warning, and the sentence that it is about where the answer has one. */
export interface Leaning {
  readonly warning: string;
  readonly neighbour?: Sentence;
}

const POINTING = [
  'its?|they|their|he|she|his|her|such|both|those',
  '(?:this|that|these)(?! (?:year|quarter|month|week|spring|summer|autumn|fall|winter)\\b)',
  'the (?:company|brand|firm|group|campaign|move|deal|figure|former|latter|same)',
].join('|');
const TURNING = 'however|but|yet|instead|in fact|in reality|nevertheless';
/** At the start, or after an opening such as "In August,". */
const OPENS_BACKWARDS = new RegExp(
  `^(?:(?:${TURNING})|(?:(?:in|on|by|during|since|according to) [^,]{1,40}, )?(?:${POINTING}))\\b`,
  'i',
);
const NAMES_A_CLAIM =
  /\b(?:(?:the|that|this|these|those|such) (?:claims?|rumou?rs?|allegations?)|(?:denied|denies|disputed|disputes) (?:it|this|that\.|the reports?))(?!\w)/i;
const DENIAL = /\b(?:not|no|never|false|untrue|wrong|denied|denies)\b|n['’]t\b/i;

const refersBack = ({ text, cell }: Sentence): boolean =>
  !cell && (OPENS_BACKWARDS.test(text) || NAMES_A_CLAIM.test(text));

/** A conclusion drawn from a fact leaves the fact standing, and has no place in the report. */
const onlyConcludes = ({ text }: Sentence): boolean => hasInference(text) && !DENIAL.test(text);

/** Each finding is a node of its own, so it leans on a neighbour even if that was chosen too. */
function leaningsOf(numbered: NumberedAnswer, sentence: Sentence): Leaning[] {
  const leanings: Leaning[] = [];
  if (refersBack(sentence)) {
    const neighbour = numbered.sentence(sentence.number - 1);
    leanings.push({ warning: 'It seems to lean on an earlier sentence.', neighbour });
  }
  const next = numbered.sentence(sentence.number + 1);
  if (next && refersBack(next) && !onlyConcludes(next)) {
    leanings.push({ warning: 'The next sentence seems to refer back to it.', neighbour: next });
  }
  return leanings;
}

/** Says so where the sources of the sentence do not stand behind its neighbour. */
function describeLeaning({ warning, neighbour }: Leaning, { sources }: Sentence): string {
  if (!neighbour) return warning;
  const isCitedAlike = sources.every((source) => neighbour.sources.includes(source));
  return `${warning} That reads${isCitedAlike ? '' : ', without this citation'}: “${neighbour.text}”`;
}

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
