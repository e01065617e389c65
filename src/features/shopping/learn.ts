import { clip } from '../../common/text';
import { canonicalUrl, publisherOf } from '../../evidence/links';
import type { Answer } from '../../evidence/source';
import type { Found, Outcome, RunContext, StepContext } from '../../research/context';
import { NumberedAnswer } from '../../research/steps/numbered-answer';
import type { PlanContext } from '../../research/steps/plan-context';
import { paragraphs } from '../../research/steps/prompts';
import { describeWish, type Wish } from './brief';
import { extractInsights } from './insights';
import { gapsIn, type Insight, isHint } from './intelligence';
import { type Action, type Allowance, allowed, defaultAction, unvisited } from './next-action';
import { citedTo, firstTokens, isRedirect, shopperInstructions, wasRetrieved } from './pages';
import { chooseAction, rankResults, type TimedStep } from './roles';
import type { Limits } from './settings';
import type { ResearchState, SearchResult, VisitedPage } from './state';

const GROUP = 'Phase 1: learn';
const MOST_RESULTS_A_SEARCH = 12;
const SEARCH_TASK =
  'Search for buying advice: what to look for, usual prices, recommended models, and what to avoid.';
const VISIT_TASK =
  'Read the page, and report its buying advice, prices, recommended models and warnings.';

function resultsIn(answer: Answer, known: readonly SearchResult[]): SearchResult[] {
  const { sentences } = new NumberedAnswer(answer);
  const seen = new Set(known.map(({ url }) => canonicalUrl(url)));
  return [...answer.sources, ...answer.consulted]
    .map((source, index) => {
      const snippet = sentences.find(({ sources }) => sources.includes(source))?.text ?? '';
      const score = index < answer.sources.length ? 6 : 4;
      return {
        url: source.url,
        title: clip(source.title, 120),
        domain: publisherOf(source),
        snippet: clip(snippet, 200),
        score,
      };
    })
    .filter(({ url }) => !seen.has(canonicalUrl(url)))
    .slice(0, MOST_RESULTS_A_SEARCH);
}

interface Decision {
  readonly action: Action;
  readonly ms: number;
  readonly wastedTurns: number;
}

interface Setting {
  readonly wish: Wish;
  readonly searchTerms: string;
  readonly plan: PlanContext;
  readonly limits: Limits;
}

/** Phase 1. The planner chooses; this class holds the state, and enforces the limits. */
export class Learning {
  #state: ResearchState;
  #left: Allowance;
  #msLeft: number;
  #wastedTurns = 0;
  readonly #context: RunContext;
  readonly #wish: Wish;
  readonly #searchTerms: string;
  readonly #plan: PlanContext;
  readonly #limits: Limits;

  constructor(context: RunContext, start: ResearchState, setting: Setting) {
    this.#context = context;
    this.#state = start;
    this.#wish = setting.wish;
    this.#searchTerms = setting.searchTerms;
    this.#plan = setting.plan;
    this.#limits = setting.limits;
    this.#left = setting.limits;
    this.#msLeft = setting.limits.seconds * 1000;
  }

  /** Every turn spends a search or a visit, or ends the phase, so the loop is bounded. */
  async run(onChange: (state: ResearchState) => void): Promise<ResearchState> {
    for (let turn = 1; this.#canGoOn(); turn++) {
      const plan = { id: `decide-${turn}`, title: 'Choose the next action', group: GROUP };
      const action = await this.#context.step(plan, (step) => this.#decide(step));
      if (action.type === 'done' || !this.#canGoOn()) break;
      const title =
        action.type === 'search' ? `Search: ${action.query}` : `Visit: ${action.result.title}`;
      await this.#context.step({ id: `act-${turn}`, title, group: GROUP }, (step) =>
        action.type === 'search'
          ? this.#search(step, action.query)
          : this.#visit(step, action.result),
      );
      onChange(this.#state);
    }
    return { ...this.#state, status: 'done' };
  }

  #canGoOn(): boolean {
    const mayVisit = this.#left.visits > 0 && unvisited(this.#state).length > 0;
    return !this.#context.cancelled && this.#msLeft > 0 && (this.#left.searches > 0 || mayVisit);
  }

  /** A turn is decided once, so that reading an answer again sets off no new search. */
  async #decide(step: StepContext): Promise<Action> {
    const msLeft = this.#msLeft;
    const { action, ms, wastedTurns } = await this.#context.once<Decision>(step.id, async () => ({
      action: await this.#choose(step),
      ms: msLeft - this.#msLeft,
      wastedTurns: this.#wastedTurns,
    }));
    this.#msLeft = msLeft - ms;
    this.#wastedTurns = wastedTurns;
    // The fixed order stands in for a planner that failed, which leaves nothing to retry.
    const message = `${action.type}: ${clip(action.reason, 200)}`;
    step.conclude({ status: 'completed', message, setback: undefined });
    return action;
  }

  async #choose(step: StepContext): Promise<Action> {
    const fallback = defaultAction(this.#state, this.#left);
    if (this.#wastedTurns >= this.#limits.wastedTurns) return fallback;
    const left = `Left: ${this.#left.searches} searches, ${this.#left.visits} visits.`;
    const choice = await chooseAction(this.#timed(step), this.#state, left);
    const verdict = choice && allowed(choice, this.#state, this.#left);
    if (verdict && 'type' in verdict) return verdict;
    this.#wastedTurns += verdict ? 1 : this.#limits.wastedTurns;
    if (verdict) step.note(`The planner's choice was refused. ${verdict.refused}`, choice);
    return fallback;
  }

  async #search(step: StepContext, query: string): Promise<void> {
    const { answer } = await this.#ask(step, query);
    const results = await rankResults(
      this.#timed(step),
      this.#wish,
      resultsIn(answer, this.#state.results),
    );
    const { queries, results: earlier } = this.#state;
    this.#state = {
      ...this.#state,
      queries: [...queries, query],
      results: [...earlier, ...results],
    };
    await this.#learnFrom(step, answer);
  }

  async #visit(step: StepContext, result: SearchResult): Promise<void> {
    const { answer, outcome } = await this.#open(step, result);
    const insights =
      outcome === 'failed' ? [] : await this.#learnFrom(step, citedTo(answer, result));
    const findings = insights.filter((insight) => !isHint(insight)).map(({ text }) => text);
    this.#state = {
      ...this.#state,
      visited: [...this.#state.visited, { result, outcome, findings }],
    };
    // The planner has moved on from a page that could not be read, so there is nothing to retry.
    const why = this.#msLeft > 0 ? 'The page could not be read.' : 'The time limit was reached.';
    if (outcome === 'failed') step.conclude({ status: 'skipped', message: why });
  }

  async #open(
    step: StepContext,
    result: SearchResult,
  ): Promise<{ answer: Answer; outcome: VisitedPage['outcome'] }> {
    const [shortest, longest] = this.#limits.pauseSeconds;
    const isSameSite = this.#state.visited.some((page) => page.result.domain === result.domain);
    this.#left = { ...this.#left, visits: this.#left.visits - 1 };
    const page = await this.#spend(
      step.read({
        urls: [result.url],
        instructions: shopperInstructions(this.#plan.today, VISIT_TASK),
        prompt: describeWish(this.#wish),
        pauseMs: isSameSite ? (shortest + Math.random() * (longest - shortest)) * 1000 : 0,
        timeLimitMs: this.#msLeft,
      }),
    );
    if (wasRetrieved(page, result)) return { answer: page.answer, outcome: 'read' };
    const maySearchSite =
      isRedirect(result) && result.domain !== '' && this.#left.searches > 0 && this.#canGoOn();
    if (!maySearchSite) return { answer: page.answer, outcome: 'failed' };
    const { answer } = await this.#ask(step, this.#searchTerms, [result.domain]);
    return {
      answer,
      outcome: citedTo(answer, result).spans.length > 0 ? 'read through a site search' : 'failed',
    };
  }

  #ask(step: StepContext, query: string, onlyDomains?: string[]): Promise<Found> {
    this.#left = { ...this.#left, searches: this.#left.searches - 1 };
    return this.#spend(
      step.search({
        query,
        onlyDomains,
        instructions: shopperInstructions(this.#plan.today, SEARCH_TASK),
        prompt: paragraphs(describeWish(this.#wish), `Search for: ${query}`),
        timeLimitMs: this.#msLeft,
      }),
    );
  }

  async #learnFrom(step: StepContext, answer: Answer): Promise<Insight[]> {
    const kept = firstTokens(answer, this.#limits.tokensPerPage);
    const known = new Set(this.#state.insights.map(({ text }) => text));
    const subject = { ...this.#plan, topic: this.#state.topic };
    const extracted = await extractInsights(this.#timed(step), this.#wish, kept, subject);
    step.note('Extracted:', extracted);
    const insights = [...this.#state.insights, ...extracted.filter(({ text }) => !known.has(text))];
    this.#state = {
      ...this.#state,
      insights,
      status: gapsIn(insights).length === 0 ? 'sufficient' : 'in progress',
    };
    return extracted;
  }

  #timed(step: StepContext): TimedStep {
    return {
      note: (text, data) => step.note(text, data),
      structure: (prompt) => this.#spend(step.structure({ ...prompt, timeLimitMs: this.#msLeft })),
    };
  }

  async #spend<Result extends Outcome>(call: Promise<Result>): Promise<Result> {
    const result = await call;
    this.#msLeft = result.problem?.kind === 'out-of-time' ? 0 : this.#msLeft - result.ms;
    return result;
  }
}
