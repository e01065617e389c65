import type { Source } from '../../evidence/source';
import type { Suggestion } from '../../merge/proposal';
import type { Found, StepContext } from '../../research/context';
import type { Finding } from '../../research/report';
import { DigestCheck } from './check-digest';
import { type Digest, digestInstructions, digestSchema } from './digest';
import { Ledger } from './ledger';
import { cleaned } from './names';
import type { PlanContext } from './plan-context';
import { describePlace, paragraphs, searchInstructions, tagged } from './prompts';
import { splitProse } from './split-prose';
import { isSentence } from './terms';
import { type Verdict, verdictOf } from './verdict';

export interface Inquiry {
  /** In the user's words, and so in their language. */
  readonly question: string;
  readonly context: PlanContext;
  /** More for the search to know, such as what was found before. */
  readonly background?: string;
  readonly extraRules?: readonly string[];
  /** The name of a node that the answer should describe, beside suggesting children for it. */
  readonly subject?: string;
}

/** A question's checked result. Every source in it came from the provider's search metadata. */
export interface Investigation extends Verdict {
  readonly summary: string;
  readonly findings: readonly Finding[];
  readonly suggestions: readonly Suggestion[];
  readonly subject?: Suggestion;
  /** Names the need, when the suggestions are options for it. */
  readonly optionsFor?: string;
  readonly sources: readonly Source[];
  readonly blockedClaims: number;
}

/** The share of a text's terms that the answer must hold, for the text to be drawn from it. */
const ON_TOPIC = 0.2;

async function digestByModel(
  step: StepContext,
  inquiry: Inquiry,
  ledger: Ledger,
): Promise<Digest | null> {
  const { question, context, subject } = inquiry;
  const { value } = await step.structure({
    name: 'findings',
    schema: digestSchema(context, subject !== undefined),
    instructions: digestInstructions(subject),
    prompt: paragraphs(tagged('question', question), describePlace(context), ledger.forPrompt()),
  });
  return value;
}

/** Takes the local split wherever the model's reply is empty, or is not about this answer. */
function usableParts(byModel: Digest | null, local: Digest, ledger: Ledger): Digest {
  if (!byModel) return local;
  const isOnTopic = (...parts: string[]): boolean =>
    ledger.familiarity(parts.join(' ')) >= ON_TOPIC || ledger.isTranslation(parts.join(' '));
  const { findings, suggestedNodes, subject } = byModel;
  const hasFindings = findings.some(({ topic, detail }) => isOnTopic(topic, detail));
  const hasNodes = suggestedNodes.some(
    ({ name, description }) => isOnTopic(name) || isOnTopic(name, description),
  );
  const hasSubject =
    subject !== undefined &&
    isOnTopic(subject.description, subject.notes, Object.values(subject.fields).join(' '));
  // Whole statements that the answer lacks stay, so that the user sees them flagged.
  const strays = findings.filter(({ detail }) => isSentence(detail));
  return {
    summary: byModel.summary,
    findings: hasFindings ? findings : [...strays, ...local.findings],
    suggestedNodes: hasNodes || hasSubject ? suggestedNodes : local.suggestedNodes,
    subject: hasSubject ? subject : local.subject,
    optionsFor: hasNodes ? byModel.optionsFor : undefined,
  };
}

/** Takes an answer apart, by a second call or else locally, and checks the parts against it. */
export async function analyse(
  step: StepContext,
  inquiry: Inquiry,
  found: Found,
): Promise<Investigation> {
  const { context, subject } = inquiry;
  const { answer, blockedClaims } = found;
  const verdict = verdictOf(found);
  const nothing = {
    ...verdict,
    summary: '',
    findings: [],
    suggestions: [],
    sources: [],
    blockedClaims,
  };
  if (verdict.status === 'failed' || verdict.status === 'empty') return nothing;

  const ledger = new Ledger(answer);
  const claims = ledger.entries.map(({ claim }) => claim);
  const canStructure = !found.problem && found.provider !== 'wikipedia';
  const byModel = canStructure ? await digestByModel(step, inquiry, ledger) : null;
  const digest = usableParts(byModel, splitProse(claims, context, subject), ledger);
  step.note(
    byModel ? 'Structured by the model.' : 'Split locally by headings, bullets and sentences.',
    digest,
  );

  const check = new DigestCheck(ledger, context, step);
  return {
    ...nothing,
    summary: check.summary(digest.summary),
    findings: await check.findings(digest),
    suggestions: await check.nodes(digest.suggestedNodes, step.id),
    subject: subject === undefined ? undefined : check.subject(subject, digest),
    optionsFor: cleaned(digest.optionsFor ?? '') || undefined,
    sources: answer.sources,
  };
}

/** One question, end to end: a search in prose, then `analyse`. */
export async function investigate(step: StepContext, inquiry: Inquiry): Promise<Investigation> {
  const { question, context, background, extraRules, subject } = inquiry;
  const found = await step.search({
    query: subject ?? question,
    instructions: searchInstructions(context, extraRules),
    prompt: paragraphs(describePlace(context), background, tagged('question', question)),
  });
  return analyse(step, inquiry, found);
}
