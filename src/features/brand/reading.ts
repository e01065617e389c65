import * as v from 'valibot';
import { clip, oneLine } from '../../common/text';
import type { StepContext } from '../../research/context';
import { isHopeless } from '../../research/problems';
import type { Problem } from '../../research/run';
import { bullets, DATA_RULE, paragraphs, tagged } from '../../research/steps/prompts';
import { described } from '../../research/steps/selection';
import type { Dialogue } from './dialogue';
import { LONGEST_NAME } from './subject';

const words = v.pipe(
  v.nullable(v.string()),
  v.transform((text) => clip(oneLine(text ?? ''), LONGEST_NAME)),
);
const optionalText = v.optional(v.string(), '');

/** The first three keys must be there, so that a reply about something else is not "not stated". */
const readingSchema = v.object({
  brand: words,
  market: words,
  period: words,
  firstMonth: v.optional(described(v.string(), 'YYYY-MM, or empty'), ''),
  lastMonth: v.optional(described(v.string(), 'YYYY-MM, or empty'), ''),
  category: optionalText,
  direction: v.optional(v.picklist(['increase', 'decrease', 'change']), 'change'),
  amount: optionalText,
});

/** What the model says that the user said. An empty text is "not stated". */
export type Reading = v.InferOutput<typeof readingSchema>;

function instructions(today: string): string {
  return paragraphs(
    `Read an analyst's question about a change in a brand metric. Today is ${today}. Do not answer it.`,
    bullets([
      "Copy the analyst's own words, untranslated. You may correct their capitals. Leave empty what they do not state, and never guess.",
      'A reply corrects the question and earlier replies.',
      'brand: the whole name of the brand whose metric is asked about, without a possessive. Not a rival, an audience, a place or an occasion.',
      'market: the country, region or city, such as "UK" or "German market".',
      'period: when the change happened, such as "Q4 2025", "last quarter" or "since March". Not a period that it is compared with.',
      'firstMonth and lastMonth: the months of that period. Without a year, it is the latest that has begun.',
      'category: the kind of product, such as "soft drinks".',
      'direction: how the metric moved, or "change" if that is not stated.',
      'amount: the size of the change, such as "5 points".',
      DATA_RULE,
    ]),
  );
}

export async function readQuestion(
  step: StepContext,
  { question, turns }: Dialogue,
  today: string,
): Promise<{ reading: Reading | null; problem?: Problem }> {
  const { value, problem } = await step.structure({
    name: 'brand_question',
    schema: readingSchema,
    instructions: instructions(today),
    prompt: paragraphs(
      tagged('question', question),
      ...turns.flatMap(({ asked, reply }) => [tagged('asked', asked), tagged('reply', reply)]),
    ),
  });
  if (value) step.note('Read by the model.', value);
  if (problem && !isHopeless(problem)) {
    // The user's replies stand in for the reading, which leaves nothing to retry.
    const message = `Not read, so you were asked. ${problem.message}`;
    step.conclude({ status: 'completed', message, setback: undefined });
  }
  return { reading: value, problem };
}
