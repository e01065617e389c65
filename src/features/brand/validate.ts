import * as v from 'valibot';
import { clamp } from '../../common/numbers';
import type { Sentence } from '../../evidence/numbered';
import type { Answer } from '../../evidence/source';
import type { SourcePolicy } from '../../evidence/source-policy';
import type { StepContext } from '../../research/context';
import type { Problem } from '../../research/run';
import { isCited, NumberedAnswer } from '../../research/steps/numbered-answer';
import {
  bullets,
  DATA_RULE,
  NOTHING_FOUND_REPLY,
  paragraphs,
  SHORT_SENTENCES_RULE,
  tagged,
} from '../../research/steps/prompts';
import { described, sentenceNumbers } from '../../research/steps/selection';
import { hasStopped, type Verdict, verdictOf } from '../../research/steps/verdict';
import { describeSubject, type Hypothesis } from './hypotheses';
import { NO_INFERENCE_RULE } from './inference';
import type { Subject } from './subject';

export interface Brief {
  readonly subject: Subject;
  readonly policy: SourcePolicy;
  /** The brand's own sites, where the user has named them. */
  readonly sites: readonly string[];
  readonly today: string;
}

interface Support {
  readonly numbered: NumberedAnswer;
  /** Cited sentences of the answer. There is at least one. */
  readonly sentences: readonly Sentence[];
  /** 1 to 10. */
  readonly confidence: number;
}

interface Judgement {
  /** Present when the hypothesis is validated. */
  readonly support?: Support;
  /** Why no model judged it. */
  readonly problem?: Problem;
}

export interface Validation extends Judgement {
  readonly hypothesis: Hypothesis;
  /** Of its search. */
  readonly verdict: Verdict;
  readonly blockedClaims: number;
}

export type Outcome = 'Validated' | 'Not validated' | 'Not judged';

/** Where the search or the judging failed, the lack of evidence says nothing. */
export function outcomeOf({ support, problem, verdict }: Validation): Outcome {
  if (problem || hasStopped(verdict)) return 'Not judged';
  return support ? 'Validated' : 'Not validated';
}

const MOST_NAMED_DOMAINS = 40;

/** Blocked domains are not named: a model would copy them into queries, which are on show. */
function searchInstructions({ subject, policy, sites, today }: Brief): string {
  const listed = (tier: string): string[] =>
    policy.graded
      .filter((rule) => rule.tier === tier)
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_NAMED_DOMAINS)
      .map(({ domain }) => domain);
  const order = [
    `Trusted sources first: ${listed('trusted').join(', ') || 'established business news'}`,
    `Then the brand's own site: ${sites.join(', ') || `that of ${subject.brand}`}`,
    `Then the open web, preferring: ${listed('reputable').join(', ') || 'established publishers'}`,
  ];
  return paragraphs(
    `You check one hypothesis about a brand for an insights analyst. Today is ${today}. Search the web before you answer.`,
    `Search in this order:\n${bullets(order)}`,
    `Rules:\n${bullets([
      'Answer in prose: up to four sentences, each with its figures and its date.',
      SHORT_SENTENCES_RULE,
      'Keep to the market and the period. Partly relevant facts are welcome.',
      'Do not use social media.',
      NO_INFERENCE_RULE,
      `If the search finds nothing relevant, reply with exactly this, untranslated: ${NOTHING_FOUND_REPLY}`,
      'Write in the language of the hypothesis.',
      DATA_RULE,
    ])}`,
  );
}

const judgementSchema = v.object({
  validated: v.boolean(),
  confidence: described(v.number(), '1 to 10'),
  sentences: sentenceNumbers,
});

const JUDGE_INSTRUCTIONS = paragraphs(
  'Judge whether the numbered sentences of an answer support a hypothesis. Those marked "(uncited)" do not count. The reader is shown the sentences that you choose.',
  bullets([
    'validated: true when a cited sentence supports it, even in part. False when the answer denies it, or is about something else.',
    'confidence: from 1 (barely related) to 10 (stated outright, in the period).',
    'sentences: the number of the sentence that supports it best. Add a second only if the first cannot be understood without it.',
    'Choose sentences that state facts: none that says what something means for the brand, gives advice or addresses you.',
    DATA_RULE,
  ]),
);

async function judge(
  step: StepContext,
  hypothesis: Hypothesis,
  answer: Answer,
): Promise<Judgement> {
  // Without a citation there is nothing that could be evidence.
  if (answer.sources.length === 0) return {};
  const numbered = new NumberedAnswer(answer);
  const { value, problem } = await step.structure({
    name: 'brand_validation',
    schema: judgementSchema,
    instructions: JUDGE_INSTRUCTIONS,
    prompt: paragraphs(tagged('hypothesis', hypothesis.statement), numbered.forPrompt()),
  });
  if (!value) return { problem };
  step.note('Judged by the model.', value);
  if (!value.validated) return {};
  const sentences = numbered.pick(value.sentences).filter(isCited);
  if (sentences.length > 0) {
    return {
      support: { numbered, sentences, confidence: clamp(Math.round(value.confidence), 1, 10) },
    };
  }
  step.note('The model chose no cited sentence, so there is no evidence.');
  return {};
}

/** Searches for a hypothesis, and once more in other words if that gives no evidence. */
export async function validate(
  step: StepContext,
  hypothesis: Hypothesis,
  brief: Brief,
): Promise<Validation> {
  const attempt = async (query: string): Promise<Validation> => {
    const found = await step.search({
      query,
      instructions: searchInstructions(brief),
      prompt: paragraphs(
        describeSubject(brief.subject, hypothesis.metric),
        tagged('hypothesis', hypothesis.statement),
        tagged('search', query),
      ),
    });
    const judgement = found.problem ? {} : await judge(step, hypothesis, found.answer);
    return {
      hypothesis,
      ...judgement,
      verdict: verdictOf(found),
      blockedClaims: found.blockedClaims,
    };
  };

  let result = await attempt(hypothesis.query);
  if (outcomeOf(result) === 'Not validated') {
    const second = await attempt(hypothesis.otherQuery);
    // Both wordings look for one fact, so what they both drop counts once.
    result = { ...second, blockedClaims: Math.max(result.blockedClaims, second.blockedClaims) };
  }
  const outcome = outcomeOf(result);
  if (outcome === 'Not judged') {
    const cause = result.problem?.message ?? result.verdict.message;
    step.conclude({ status: 'failed', message: `${outcome}. ${cause}` });
  } else {
    step.conclude({ message: outcome });
  }
  return result;
}
