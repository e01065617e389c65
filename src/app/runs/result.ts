import type { ResearchResult } from '../../research/steps/research-result';
import defer * as results from '../../research/steps/research-result';
import { headlineOf } from './describe';
import type { Started } from './start';

export function resultOf(started: Started): ResearchResult {
  if (!('refusal' in started)) return results.toResearchResult(started);
  const nothing = { answer: '', summary: '', findings: [], suggestedNodes: [], sources: [] };
  return { status: 'failed', provider: null, message: started.refusal, ...nothing };
}

/** What the assistant said, for `say`. */
export function answerOf(started: Started): { text: string; result?: ResearchResult } {
  if ('refusal' in started) return { text: started.refusal };
  const { question, report, title } = started;
  if (question) return { text: question.text };
  const lead = report?.message ?? `${headlineOf(started)}: ${title}`;
  const text = [lead, report?.summary].filter(Boolean).join('\n\n');
  return { text, result: results.toResearchResult(started) };
}
