import type { Source } from '../../evidence/source';
import type { Suggestion } from '../../merge/proposal';
import type { Found, StepContext } from '../../research/context';
import type { Finding } from '../../research/report';
import { cleaned, DigestCheck } from './check-digest';
import { type Digest, digestInstructions, digestSchema } from './digest';
import { Ledger } from './ledger';
import type { PlanContext } from './plan-context';
import { describePlace, paragraphs, searchInstructions, tagged } from './prompts';
import { splitProse } from './split-prose';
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
  return value && value.findings.length > 0 ? value : null;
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
  const local = splitProse(claims, context, subject);
  const digest = byModel ?? local;
  step.note(
    byModel ? 'Structured by the model.' : 'Split locally by headings, bullets and sentences.',
    digest,
  );

  const check = new DigestCheck(ledger, context, step);
  const hasNodes = digest.suggestedNodes.length > 0 || digest.subject !== undefined;
  const nodes = hasNodes ? digest : local;
  return {
    ...nothing,
    summary: check.summary(digest.summary),
    findings: check.findings(digest.findings),
    suggestions: check.nodes(nodes.suggestedNodes, step.id),
    subject: subject && nodes.subject ? check.subject(subject, nodes.subject) : undefined,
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
