import * as v from 'valibot';
import { clip, oneLine } from '../../common/text';
import type { StepContext } from '../../research/context';
import { described } from '../../research/steps/described';
import { paragraphs, tagged } from '../../research/steps/prompts';
import { instructions } from './prompts';
import { goOnWithout } from './read-answer';

export interface Copy {
  readonly title: string;
  readonly description: string;
}

const UNCHECKED = 'Nothing checked this against your words.';
const LONGEST_QUOTATIONS = 300;

const wordsOf = (what: string): v.GenericSchema<unknown, string[]> =>
  described(v.array(v.string()), what);

const checkSchema = v.object({
  title: wordsOf('Words of the title that the hints contradict, or that nothing given states.'),
  description: wordsOf('The same for the description.'),
  omitted: wordsOf('Words of the hints on a fault or a missing part that the description omits.'),
});

function remark(lead: string, words: readonly string[]): string {
  const quotations = words.filter((one) => one.trim()).map((one) => `“${oneLine(one)}”`);
  return quotations.length > 0 ? `${lead} ${clip(quotations.join(', '), LONGEST_QUOTATIONS)}.` : '';
}

/** Has a model hold the copy against what it was written from. Gives a doubt for each part, or ''. */
export async function checkCopy(step: StepContext, copy: Copy, given: string): Promise<Copy> {
  const { value, problem } = await step.structure({
    name: 'listing_copy_check',
    schema: checkSchema,
    instructions: instructions('Check a listing that someone else wrote, as a buyer would.', [
      'Look for claims on its condition, accessories, tests and warranty. On those, the hints overrule the facts.',
      'Copy the words exactly. Leave a list empty when nothing is wrong.',
    ]),
    prompt: paragraphs(given, tagged('title', copy.title), tagged('description', copy.description)),
  });
  goOnWithout(step, problem);
  if (!value) return { title: UNCHECKED, description: UNCHECKED };
  const unsupported = 'A second reading found no support in your words for';
  const description = [
    remark(unsupported, value.description),
    remark('It may leave out your', value.omitted),
  ];
  return { title: remark(unsupported, value.title), description: description.join(' ').trim() };
}
