import { gradeSource } from '../../evidence/grades';
import { type ResearchResult, toResearchResult } from '../../research/steps/research-result';
import { researchSettings } from '../settings';
import { selectResearchProvider } from './availability';
import { headlineOf } from './describe';
import { sourcePolicy } from './sources';
import { type Started, startWorkflow } from './start';

function resultOf(started: Started): ResearchResult {
  if (!('refusal' in started)) return toResearchResult(started);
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
  return { text, result: toResearchResult(started) };
}

export const researchScripting = {
  configure(settings: Parameters<typeof researchSettings.update>[0]): void {
    researchSettings.update(settings);
  },
  selectResearchProvider,
  async initiateResearch(query: string): Promise<ResearchResult> {
    return resultOf(await startWorkflow('research', { text: String(query ?? '') }));
  },
  gradeSource(url: string, context?: { brand?: string }): { tier: string; score: number } {
    return { ...gradeSource(String(url), sourcePolicy.value, { brand: context?.brand }) };
  },
};
