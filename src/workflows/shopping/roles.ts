import * as v from 'valibot';
import { clip } from '../../common/text';
import { findPrices } from '../../evidence/price';
import type { Answer } from '../../evidence/source';
import type { StepContext } from '../../research/context';
import { sourceNumbers } from '../shared/digest';
import { type Entry, Ledger } from '../shared/ledger';
import { cleaned } from '../shared/names';
import { bullets, DATA_RULE, LANGUAGE_RULE, paragraphs, tagged } from '../shared/prompts';
import { describeWish, type Wish } from './brief';
import { INSIGHT_KINDS, type Insight, type InsightKind, isHint } from './intelligence';
import { TEMPERATURES } from './limits';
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
const insightsSchema = v.object({
  insights: v.array(
    v.object({ kind: v.picklist(INSIGHT_KINDS), text: v.string(), sources: sourceNumbers }),
  ),
});

export type Choice = v.InferOutput<typeof actionSchema>;

const MOST_INSIGHTS_A_PAGE = 10;
const LONGEST_INSIGHT = 240;
const WARNS =
  /\b(avoid|beware|warn|careful|downside|drawback|problem|overheat|throttl|recall|complain)/i;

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
    value?.scores.map(({ result, score }) => [result - 1, Math.min(10, Math.max(0, score))]),
  );
  return results
    .map((result, index) => ({ ...result, score: scores.get(index) ?? result.score }))
    .sort((a, b) => b.score - a.score);
}

function kindOf({ cited, claim }: Entry): InsightKind {
  if (WARNS.test(cited)) return 'warning';
  if (findPrices(cited).length > 0) return 'price';
  return /\brecommend|\bbest\b|top pick/i.test(cited) && claim.lead ? 'model' : 'lookFor';
}

function checkedInsights(
  step: TimedStep,
  ledger: Ledger,
  offered: v.InferOutput<typeof insightsSchema>['insights'],
): Insight[] {
  return offered
    .slice(0, MOST_INSIGHTS_A_PAGE)
    .flatMap(({ kind, text: written, sources: numbers }): Insight[] => {
      // A hint only steers the next search. It is never shown as a finding.
      if (kind === 'vendor' || kind === 'searchTerm')
        return [{ kind, text: clip(written.trim(), 80), sources: [] }];
      const text = cleaned(written);
      const { sources, doubt } = ledger.attribute(text, numbers);
      if (doubt) step.note(`Dropped "${text}". ${doubt}`);
      return doubt ? [] : [{ kind, text: clip(text, LONGEST_INSIGHT), sources }];
    });
}

/** The extractor: what a page or a search teaches. Each point needs a cited claim behind it. */
export async function extractInsights(
  step: TimedStep,
  wish: Wish,
  answer: Answer,
): Promise<Insight[]> {
  const ledger = new Ledger(answer);
  const cited = ledger.entries.filter((entry) => entry.cited);
  if (cited.length === 0) return [];
  const { value } = await step.structure({
    name: 'shopping_insights',
    schema: insightsSchema,
    temperature: TEMPERATURES.extractor,
    instructions: paragraphs(
      'List what the text teaches someone with this goal, one short sentence each, with figures copied exactly. The kinds:',
      bullets([
        'lookFor: a feature that matters. model: a recommended model. warning: something to avoid.',
        'price: what this product usually costs, and no other amount.',
        "vendor: only the web domain of a shop that the text recommends. searchTerm: only words for a shop's search box.",
      ]),
      LANGUAGE_RULE,
      DATA_RULE,
    ),
    prompt: paragraphs(describeWish(wish), ledger.forPrompt()),
  });
  const byModel = checkedInsights(step, ledger, value?.insights ?? []);
  if (!byModel.every(isHint)) return byModel;
  const local = cited.map((entry) => ({
    kind: kindOf(entry),
    text: entry.cited,
    sources: entry.claim.sources.map((index) => index + 1),
  }));
  return [...checkedInsights(step, ledger, local), ...byModel];
}
