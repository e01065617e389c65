import * as v from 'valibot';
import { clamp } from '../../common/numbers';
import type { StepContext } from '../../research/context';
import {
  bullets,
  DATA_RULE,
  LANGUAGE_RULE,
  paragraphs,
  tagged,
} from '../../research/steps/prompts';
import { describeWish, type Wish } from './brief';
import { TEMPERATURES } from './settings';
import { type ResearchState, type SearchResult, stateDocument } from './state';

/** A step whose structuring calls count against the phase's time. */
export type TimedStep = Pick<StepContext, 'structure' | 'note'>;

const actionSchema = v.object({
  action: v.picklist(['search', 'visit', 'done']),
  query: v.nullish(v.string()),
  result: v.nullish(v.number()),
  reason: v.optional(v.string(), ''),
});
const scoresSchema = v.object({
  scores: v.array(v.object({ result: v.number(), score: v.number() })),
});

export type Choice = v.InferOutput<typeof actionSchema>;

/** The planner: the next action, from the state document alone. */
export async function chooseAction(
  step: TimedStep,
  state: ResearchState,
  remaining: string,
): Promise<Choice | null> {
  const { value } = await step.structure({
    name: 'shopping_action',
    schema: actionSchema,
    temperature: TEMPERATURES.planner,
    instructions: paragraphs(
      'You plan research before a purchase: what to look for, what it should cost, which models are recommended, and what to avoid. ' +
        'Forums, reviews and comparison sites are welcome. Shops are visited later. Choose the next action, and give a short reason.',
      bullets([
        'search: give a query that has not been searched.',
        'visit: give the number of a search result that has not been visited.',
        'done: the intelligence is sufficient for the goal.',
      ]),
      LANGUAGE_RULE,
      DATA_RULE,
    ),
    prompt: paragraphs(tagged('state', stateDocument(state)), remaining),
  });
  return value;
}

/** The scorer: the same results, best first. Unscored ones keep the score that they came with. */
export async function rankResults(
  step: TimedStep,
  wish: Wish,
  results: readonly SearchResult[],
): Promise<SearchResult[]> {
  if (results.length < 2) return [...results];
  const lines = results.map(
    ({ title, domain, snippet }, index) => `${index + 1}. ${title} (${domain}) ${snippet}`,
  );
  const { value } = await step.structure({
    name: 'result_scores',
    schema: scoresSchema,
    temperature: TEMPERATURES.scorer,
    instructions: paragraphs(
      'Score each search result from 0 to 10 by how much it would teach someone with this goal.',
      DATA_RULE,
    ),
    prompt: paragraphs(describeWish(wish), tagged('results', lines.join('\n'))),
  });
  const scores = new Map(
    value?.scores.map(({ result, score }) => [result - 1, clamp(score, 0, 10)]),
  );
  return results
    .map((result, index) => ({ ...result, score: scores.get(index) ?? result.score }))
    .sort((a, b) => b.score - a.score);
}
