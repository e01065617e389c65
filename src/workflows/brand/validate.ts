import * as v from 'valibot';
import { clamp } from '../../common/numbers';
import type { SourcePolicy } from '../../evidence/source-policy';
import type { Found, StepContext } from '../../research/context';
import { described } from '../shared/described';
import { Ledger } from '../shared/ledger';
import { bullets, DATA_RULE, NOTHING_FOUND_REPLY, paragraphs, tagged } from '../shared/prompts';
import { type Verdict, verdictOf } from '../shared/verdict';
import { checkedEvidence, closestEvidence, type Evidence, MOST_WORDS } from './evidence';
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

export interface Support extends Evidence {
  /** 1 to 10. */
  readonly confidence: number;
  /** Matched by its words, because the model gave no usable judgement. */
  readonly isLocal?: boolean;
}

export interface Validation {
  readonly hypothesis: Hypothesis;
  readonly verdict: Verdict;
  /** Present when the hypothesis is validated. */
  readonly support?: Support;
  readonly blockedClaims: number;
}

const MOST_NAMED_DOMAINS = 40;
/** Shared words prove less than a reading does. */
const LOCAL_CONFIDENCE = { base: 2, most: 6 };
const LANGUAGE = 'Write in the language of the hypothesis.';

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
      'Answer in prose: up to four short sentences, each one fact, with its figures and its date.',
      'Keep to the market and the period. Partly relevant facts are welcome.',
      'Do not use social media.',
      NO_INFERENCE_RULE,
      `If the search finds nothing relevant, reply with exactly this, untranslated: ${NOTHING_FOUND_REPLY}`,
      LANGUAGE,
      DATA_RULE,
    ])}`,
  );
}

const judgementSchema = v.object({
  validated: v.boolean(),
  confidence: described(v.number(), '1 to 10'),
  evidence: v.string(),
  sources: v.optional(v.array(v.number()), []),
});

const JUDGE_INSTRUCTIONS = paragraphs(
  'Judge whether the answer supports the hypothesis. Use only its sentences that end in a source number.',
  bullets([
    'validated: true when a cited sentence supports it, even in part.',
    'confidence: from 1 (barely related) to 10 (stated outright, in the period).',
    `evidence: the fact in at most ${MOST_WORDS} words, in the answer's own words, with its figures and dates.`,
    'sources: the numbers of the sources that state it.',
    NO_INFERENCE_RULE,
    LANGUAGE,
    DATA_RULE,
  ]),
);

async function judge(
  step: StepContext,
  hypothesis: Hypothesis,
  subject: Subject,
  found: Found,
): Promise<Support | undefined> {
  if (found.answer.sources.length === 0) return undefined;
  const ledger = new Ledger(found.answer);
  const request = {
    name: 'brand_validation',
    schema: judgementSchema,
    instructions: JUDGE_INSTRUCTIONS,
    prompt: paragraphs(tagged('hypothesis', hypothesis.statement), ledger.forPrompt()),
  };
  const judgement = found.problem ? null : (await step.structure(request)).value;
  if (judgement) {
    step.note('Judged by the model.', judgement);
    if (!judgement.validated) return undefined;
    const checked = checkedEvidence(ledger, judgement.evidence, judgement.sources);
    const confidence = clamp(Math.round(judgement.confidence), 1, 10);
    if ('text' in checked) return { ...checked, confidence };
    step.note(`The model's evidence was dropped. ${checked.doubt}`, judgement.evidence);
  }
  const closest = closestEvidence(ledger, hypothesis, subject);
  step.note('Judged locally, by the cited sentence that is closest.', closest?.quote ?? 'None.');
  if (!closest) return undefined;
  const { shared, ...evidence } = closest;
  const confidence = Math.min(LOCAL_CONFIDENCE.most, LOCAL_CONFIDENCE.base + shared);
  return { ...evidence, confidence, isLocal: true };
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
    const support = await judge(step, hypothesis, brief.subject, found);
    return { hypothesis, support, verdict: verdictOf(found), blockedClaims: found.blockedClaims };
  };

  let result = await attempt(hypothesis.query);
  if (!result.support && !wasStopped(result)) {
    const second = await attempt(hypothesis.otherQuery);
    // Both wordings look for one fact, so what they both drop counts once.
    result = { ...second, blockedClaims: Math.max(result.blockedClaims, second.blockedClaims) };
  }
  const { support } = result;
  if (support) step.note('The evidence.', support.text);
  if (!wasStopped(result)) step.conclude({ message: support ? 'Validated' : 'Not validated' });
  return result;
}

/** Its search failed or was cut short, so the lack of evidence says nothing. */
export function wasStopped({ verdict }: Validation): boolean {
  return verdict.status === 'failed' || verdict.status === 'partial';
}
