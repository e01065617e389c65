import * as v from 'valibot';
import { oneLine } from '../../common/text';
import type { StepContext } from '../../research/context';
import { cleaned } from '../shared/names';
import { bullets, DATA_RULE, paragraphs, tagged } from '../shared/prompts';
import { restates } from './evidence';
import { NO_INFERENCE_RULE, splitSentences, withoutInference } from './inference';
import { type Subject, whereAndWhen } from './subject';

const SENTENCES = { fewest: 3, most: 5 };

/** The model's sentences that only restate the evidence. */
export async function summarise(
  step: StepContext,
  subject: Subject,
  evidence: readonly string[],
): Promise<string[]> {
  const { value } = await step.structure({
    name: 'brand_summary',
    schema: v.object({ summary: v.string() }),
    instructions: paragraphs(
      `Write an executive summary of the evidence in ${SENTENCES.fewest} to ${SENTENCES.most} sentences, in its language and close to its words. Keep figures and dates as they are.`,
      NO_INFERENCE_RULE,
      DATA_RULE,
    ),
    prompt: tagged('evidence', bullets(evidence)),
  });
  const support = [subject.brand, whereAndWhen(subject), ...evidence].join('\n');
  const kept = splitSentences(oneLine(cleaned(value?.summary ?? ''))).flatMap((sentence) => {
    const fact = withoutInference(sentence);
    const isHeld = fact !== '' && restates(fact, support);
    if (!isHeld) step.note('Dropped, because it goes beyond the evidence.', sentence);
    else if (fact !== sentence) step.note('Inference or advice was cut from this.', sentence);
    return isHeld ? fact : [];
  });
  const message = kept.length < SENTENCES.fewest ? 'Put together from the evidence.' : undefined;
  step.conclude({ status: 'completed', message });
  return kept;
}

const asSentence = (text: string): string => (/[.!?…。]$/.test(text) ? text : `${text}.`);

/** Three to five sentences: the model's where enough were sound, else the evidence itself. */
export function executiveSummary(
  written: readonly string[],
  evidence: readonly string[],
  tally: readonly [opening: string, closing: string],
): string {
  if (written.length >= SENTENCES.fewest) {
    return written.slice(0, SENTENCES.most).map(asSentence).join(' ');
  }
  const facts = [...new Set(evidence.map((text) => splitSentences(text)[0] ?? text))];
  const shown = facts.slice(0, SENTENCES.most - tally.length);
  const middle = shown.length > 0 ? shown : ['No cited fact is left to report.'];
  return [tally[0], ...middle, tally[1]].map(asSentence).join(' ');
}
