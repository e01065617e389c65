import * as v from 'valibot';
import { clip } from '../../common/text';
import type { StepContext } from '../../research/context';
import type { Investigation } from '../../research/steps/investigate';
import { cleaned } from '../../research/steps/names';
import {
  bullets,
  DATA_RULE,
  LANGUAGE_RULE,
  paragraphs,
  tagged,
} from '../../research/steps/prompts';
import { isSentence, sharesTerm } from '../../research/steps/terms';
import type { SubQuestion } from './plan';

/** A sub-question with what its own search found, and then its follow-ups. */
export interface Branch {
  readonly question: SubQuestion;
  readonly results: readonly Investigation[];
}

export interface FollowUp {
  readonly text: string;
  /** The id of the sub-question whose gap it fills. */
  readonly under: string;
}

export const MOST_FOLLOW_UPS = 3;

const gapsSchema = v.object({
  followUps: v.array(v.object({ question: v.string(), under: v.number() })),
});

function describeBranch({ question, results }: Branch, index: number): string {
  const cited = results.flatMap(({ findings }) => findings).filter(({ doubt }) => !doubt);
  const lines = cited.slice(0, 8).map(({ topic, detail }) => clip(`${topic}: ${detail}`, 200));
  return `${index + 1}. ${question.text}\n${bullets(lines) || '- Nothing cited was found.'}`;
}

/** Searches that ran and gave nothing cited. One that failed waits for its own Retry instead. */
function unanswered(branches: readonly Branch[]): FollowUp[] {
  return branches
    .filter(({ results }) =>
      results.every(({ status }) => status === 'empty' || status === 'unsourced'),
    )
    .map(({ question }) => ({ text: question.text, under: question.id }));
}

/** The questions for the one follow-up round. */
export async function findGaps(
  step: StepContext,
  topic: string,
  allBranches: readonly Branch[],
): Promise<FollowUp[]> {
  const branches = allBranches.filter(
    ({ results }) => results[0]?.status !== 'failed' && results[0]?.status !== 'partial',
  );
  if (branches.length === 0) return [];
  const { value } = await step.structure({
    name: 'gaps',
    schema: gapsSchema,
    instructions: paragraphs(
      `Research on a topic has answered some numbered questions. Name at most ${MOST_FOLLOW_UPS} gaps that matter: ` +
        'what is still unanswered, lacks a figure, or conflicts. Write each as a new question for one web search, ' +
        'with the number of the question that it falls under. Name none when the topic is covered.',
      LANGUAGE_RULE,
      DATA_RULE,
    ),
    prompt: paragraphs(
      tagged('question', topic),
      tagged('found', branches.map(describeBranch).join('\n\n')),
    ),
  });
  // The round is decided once, so there is nothing for Retry to repeat.
  step.conclude({ status: 'completed', message: undefined, setback: undefined });
  const asked = new Set(allBranches.map(({ question }) => question.text.toLowerCase()));
  const named = value?.followUps.flatMap(({ question, under }) => {
    const branch = branches[under - 1];
    const text = clip(cleaned(question), 300);
    const isNew = !asked.has(text.toLowerCase());
    asked.add(text.toLowerCase());
    const isQuestion = isSentence(text) || sharesTerm(text, topic);
    return branch && isNew && isQuestion ? [{ text, under: branch.question.id }] : [];
  });
  return (named ?? unanswered(branches)).slice(0, MOST_FOLLOW_UPS);
}
