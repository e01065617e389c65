import type { Source } from '../../evidence/source';
import { bullets, paragraphs } from '../../research/steps/prompts';
import { INSIGHT_KINDS, type Insight, labelOf } from './intelligence';
import { withSubject } from './quoted';

/** A page that may be visited, because a search or the user named it. */
export interface SearchResult extends Pick<Source, 'url' | 'title' | 'domain'> {
  readonly snippet: string;
  /** 0 to 10, from the scorer. */
  readonly score: number;
}

export interface VisitedPage {
  readonly result: SearchResult;
  readonly outcome: 'read' | 'read through a site search' | 'failed';
  readonly findings: readonly string[];
}

/** All that the planner knows. */
export interface ResearchState {
  readonly goal: string;
  readonly priorContext: string;
  readonly topic: string;
  readonly queries: readonly string[];
  readonly results: readonly SearchResult[];
  readonly visited: readonly VisitedPage[];
  readonly insights: readonly Insight[];
  readonly status: 'in progress' | 'sufficient' | 'done';
}

const section = (title: string, body: string): string => `## ${title}\n\n${body || 'None yet.'}`;

function describeResult({ title, domain, score, snippet }: SearchResult, index: number): string {
  return `${index + 1}. ${title} (${domain}; score ${score}) ${snippet}`.trimEnd();
}

function describeVisit({ result, outcome, findings }: VisitedPage, state: ResearchState): string {
  const number = state.results.findIndex(({ url }) => url === result.url) + 1;
  return paragraphs(`### ${number}. ${result.title}: ${outcome}`, bullets(findings));
}

/** The state document, `research_state.md`. Pages go by number, so no address can be made up. */
export function stateDocument(state: ResearchState): string {
  const summary = INSIGHT_KINDS.flatMap((kind) =>
    state.insights
      .filter((one) => one.kind === kind)
      .map((one) => `${labelOf(one)}: ${withSubject(one)}`),
  );
  return paragraphs(
    '# Research state',
    section('Goal', state.goal),
    section('Prior context', state.priorContext),
    section('Topic', state.topic),
    section(
      'Search results',
      paragraphs(
        bullets(state.queries.map((query) => `Searched: ${query}`)),
        state.results.map(describeResult).join('\n'),
      ),
    ),
    section(
      'Visited pages',
      paragraphs(...state.visited.map((page) => describeVisit(page, state))),
    ),
    section('Intelligence summary', bullets(summary)),
    section('Status', state.status),
  );
}
