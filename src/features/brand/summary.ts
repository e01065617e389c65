import * as v from 'valibot';
import type { RunContext, StepContext } from '../../research/context';
import { DATA_RULE, paragraphs, tagged } from '../../research/steps/prompts';
import { sentenceNumbers } from '../../research/steps/selection';
import type { Evidence } from './evidence';
import { describeSubject, SECTION_IDS } from './hypotheses';
import type { Subject } from './subject';

const SENTENCES = { fewest: 3, most: 5 };
const PLAN = { id: 'summary', title: 'Executive summary', group: 'Report' };

/** For when no model chose: the first finding of each section that is in no doubt. */
function leading(evidence: readonly Evidence[]): Evidence[] {
  return SECTION_IDS.flatMap(
    (id) =>
      evidence.find(({ hypothesis, finding }) => hypothesis.section === id && !finding.doubt) ?? [],
  );
}

async function choose(
  step: StepContext,
  subject: Subject,
  evidence: readonly Evidence[],
): Promise<Evidence[]> {
  const lines = evidence.map(({ sentence }, at) => `[${at + 1}] ${sentence.text}`);
  const { value } = await step.structure({
    name: 'brand_summary',
    schema: v.object({ sentences: sentenceNumbers }),
    instructions: paragraphs(
      `Choose ${SENTENCES.fewest} to ${SENTENCES.most} of the numbered sentences as an executive summary, the most important first. Prefer facts from the period, and choose none that draws a conclusion or gives advice. Reply with their numbers.`,
      DATA_RULE,
    ),
    prompt: paragraphs(
      describeSubject(subject, subject.metric),
      tagged('evidence', lines.join('\n')),
    ),
  });
  step.conclude({ status: 'completed' });
  if (!value) return leading(evidence);
  const chosen = [...new Set(value.sentences)].flatMap((number) => evidence[number - 1] ?? []);
  return chosen.slice(0, SENTENCES.most);
}

/** Some of the findings that can stand alone, whole. With fewer than three, there is nothing to choose. */
export async function summarise(
  context: RunContext,
  subject: Subject,
  found: readonly Evidence[],
): Promise<Evidence[]> {
  const evidence = found.filter(({ leanings }) => leanings.length === 0);
  if (evidence.length < SENTENCES.fewest) return evidence;
  return context.step(PLAN, (step) => choose(step, subject, evidence));
}
