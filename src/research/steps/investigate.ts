import { TimeSlice } from '../../common/pause';
import { capitalised } from '../../common/text';
import type { Sentence } from '../../evidence/numbered';
import type { Source } from '../../evidence/source';
import type { Proposal, Suggestion } from '../../merge/proposal';
import { descriptorOf } from '../../providers/catalogue';
import type { Found, StepContext } from '../context';
import type { Finding, Report } from '../report';
import { type Arrangement, arrangeByModel } from './arrangement';
import { findingsOf, textOf } from './findings';
import { subjectOf } from './local-items';
import { openingOf, splitLocally } from './local-split';
import { shortName, topicOf } from './names';
import { isCited, NumberedAnswer } from './numbered-answer';
import type { PlanContext } from './plan-context';
import { describePlace, paragraphs, searchInstructions, tagged } from './prompts';
import { standsIn } from './stands-in';
import { SuggestionMaker } from './suggestions';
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

/** A question's result, in the answer's own sentences and with the provider's own sources. */
export interface Investigation extends Verdict {
  readonly summary: string;
  /** The sentences of the summary. */
  readonly gist: readonly Sentence[];
  readonly findings: readonly Finding[];
  readonly suggestions: readonly Suggestion[];
  readonly subject?: Suggestion;
  /** Names the need, when the suggestions are options for it. */
  readonly optionsFor?: string;
  readonly sources: readonly Source[];
  readonly blockedClaims: number;
}

const MOST_SUMMARY_SENTENCES = 4;

/** Each sentence once. A topic that the answer does not write gives way to the sentence's own. */
async function arrangedFindings(
  numbered: NumberedAnswer,
  { findings, suggestedNodes, subject }: Arrangement,
  stepId: string,
): Promise<Finding[]> {
  const ofNodes = [
    { topic: '', sentences: subject?.sentences ?? [] },
    ...suggestedNodes.map(({ name, sentences }) => ({ topic: name, sentences })),
  ];
  const unshown = new Set(numbered.sentences);
  const arranged: Finding[] = [];
  const slice = new TimeSlice();
  for (const group of findings.length > 0 ? findings : ofNodes) {
    const sentences = numbered.all(group.sentences).filter((one) => unshown.delete(one));
    const topic = shortName(group.topic);
    const isWritten = sentences.length > 0 && numbered.writes(topic);
    for (const sentence of sentences) {
      const own = isWritten ? topic : (sentence.lead ?? subjectOf(sentence.text));
      arranged.push(...findingsOf(numbered, own, [sentence], stepId));
      if (slice.isOver()) await slice.next();
    }
  }
  return arranged;
}

/** A summary stands without citations, so an uncited figure must not slip into it. */
function gistOf(numbered: NumberedAnswer, { summary }: Arrangement): Sentence[] {
  const isSourced = numbered.sentences.some(isCited);
  const usable = (numbers: readonly number[]): Sentence[] =>
    numbered.all(numbers).filter((one) => !isSourced || isCited(one) || !/\d/.test(one.text));
  const chosen = usable(summary);
  return (chosen.length > 0 ? chosen : usable(openingOf(numbered))).slice(
    0,
    MOST_SUMMARY_SENTENCES,
  );
}

/** The model's name for a need, if the answer, the user or the plan has it. Else the question stands in. */
function needOf(
  numbered: NumberedAnswer,
  { optionsFor }: Arrangement,
  { question, context: { place } }: Inquiry,
): string | undefined {
  const name = shortName(optionsFor ?? '');
  if (!name) return undefined;
  if (place && [...place.path, ...place.children].includes(name)) return name;
  return numbered.writes(name) || standsIn(name, question) ? name : capitalised(topicOf(question));
}

/** An encyclopedia's figures are history, and not prices to plan with. */
function withoutValues({ suggestedNodes, subject, ...rest }: Arrangement): Arrangement {
  return {
    ...rest,
    suggestedNodes: suggestedNodes.map((node) => ({ ...node, values: [] })),
    subject: subject && { ...subject, values: [] },
  };
}

/** Has a second call arrange an answer, or else splits it locally. */
async function analyse(step: StepContext, inquiry: Inquiry, found: Found): Promise<Investigation> {
  const { context, subject } = inquiry;
  const { answer, blockedClaims } = found;
  const verdict = verdictOf(found);
  const nothing = {
    ...verdict,
    summary: '',
    gist: [],
    findings: [],
    suggestions: [],
    sources: [],
    blockedClaims,
  };
  if (verdict.status === 'failed' || verdict.status === 'empty') return nothing;

  const numbered = new NumberedAnswer(answer);
  const isEncyclopedia = Boolean(descriptorOf(found.provider).onlySearches);
  // Part of an answer is not worth a second call, since Retry replaces it.
  const isReadable = !found.problem && !isEncyclopedia && numbered.sentences.length > 0;
  const byModel = isReadable ? await arrangeByModel(step, numbered, inquiry) : null;
  const split = byModel ?? (await splitLocally(numbered, context, subject));
  const arrangement = isEncyclopedia ? withoutValues(split) : split;
  step.note(
    byModel ? 'Arranged by the model.' : 'Split locally by headings, bullets and tables.',
    arrangement,
  );

  const question = subject === undefined ? inquiry.question : undefined;
  const maker = new SuggestionMaker(numbered, context, step, byModel !== null, question);
  const gist = gistOf(numbered, arrangement);
  return {
    ...nothing,
    summary: textOf(gist),
    gist,
    findings: await arrangedFindings(numbered, arrangement, step.id),
    suggestions: await maker.nodes(arrangement.suggestedNodes, step.id),
    subject: subject === undefined ? undefined : maker.subject(subject, arrangement),
    optionsFor: needOf(numbered, arrangement, inquiry),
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

/** The report of a run that asked one question. */
export function simpleReport(result: Investigation, proposal: Proposal): Report {
  const { status, message, summary, findings, sources, blockedClaims } = result;
  return {
    status,
    message,
    summary,
    counts: blockedClaims > 0 ? [`${blockedClaims} dropped for blocked sources`] : [],
    sections: findings.length > 0 ? [{ title: 'Key findings', findings }] : [],
    sources,
    proposal: proposal.suggestions.length > 0 ? proposal : undefined,
  };
}
