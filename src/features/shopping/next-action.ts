import { clip } from '../../common/text';
import { isSentence, sharesTerm } from '../../research/steps/terms';
import { gapsIn, INSIGHT_LABELS } from './intelligence';
import type { Choice } from './roles';
import type { ResearchState, SearchResult } from './state';

export type Action =
  | { readonly type: 'search'; readonly query: string; readonly reason: string }
  | { readonly type: 'visit'; readonly result: SearchResult; readonly reason: string }
  | { readonly type: 'done'; readonly reason: string };

export interface Allowance {
  readonly searches: number;
  readonly visits: number;
}

const VISITS_WITHOUT_PLANNER = 3;
const LONGEST_QUERY = 200;

const isVisited = (state: ResearchState, { url }: SearchResult): boolean =>
  state.visited.some(({ result }) => result.url === url);

export const unvisited = (state: ResearchState): SearchResult[] =>
  state.results.filter((result) => !isVisited(state, result));

/** The planner's choice as an action, or why it is not allowed. */
export function allowed(
  choice: Choice,
  state: ResearchState,
  left: Allowance,
): Action | { readonly refused: string } {
  const { action, reason } = choice;
  if (action === 'done') {
    const knowsNothing = state.queries.length + state.visited.length + state.insights.length === 0;
    return knowsNothing ? { refused: 'Nothing has been learned yet.' } : { type: 'done', reason };
  }
  if (action === 'search') {
    const query = clip(choice.query?.trim() ?? '', LONGEST_QUERY);
    if (left.searches <= 0) return { refused: 'No searches are left.' };
    if (!isSentence(query) && !sharesTerm(query, state.topic))
      return { refused: 'A search needs a query about the product.' };
    const isRepeat = state.queries.some((earlier) => earlier.toLowerCase() === query.toLowerCase());
    return isRepeat
      ? { refused: 'That query was already searched.' }
      : { type: 'search', query, reason };
  }
  const result = state.results[(choice.result ?? 0) - 1];
  if (left.visits <= 0) return { refused: 'No visits are left.' };
  if (!result) return { refused: 'Only a search result may be visited.' };
  return isVisited(state, result)
    ? { refused: 'That page was already visited.' }
    : { type: 'visit', result, reason };
}

/** What to do without the planner: one search for the gaps, then the best few results. */
export function defaultAction(state: ResearchState, left: Allowance): Action {
  const gaps = gapsIn(state.insights).map((kind) => INSIGHT_LABELS[kind].toLowerCase());
  if (state.queries.length === 0 && left.searches > 0) {
    return {
      type: 'search',
      query: `${state.topic} buying guide: ${gaps.join(', ')}`,
      reason: 'Nothing has been searched yet.',
    };
  }
  const [result] = unvisited(state);
  const mayVisit = left.visits > 0 && state.visited.length < VISITS_WITHOUT_PLANNER;
  // Another page would fill no gap while no model sorts what it says.
  const isSorting = state.insights.every(({ origin }) => origin !== 'unread');
  if (result && mayVisit && isSorting && gaps.length > 0)
    return { type: 'visit', result, reason: 'It is the best result not yet read.' };
  return { type: 'done', reason: 'Nothing more is worth reading.' };
}
