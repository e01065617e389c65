import * as v from 'valibot';
import type { StepContext } from '../../research/context';
import { tagged } from '../../research/steps/prompts';
import { asCondition } from './condition';
import { type Item, type ItemPlan, METHOD_NAMES, type Method } from './item';
import { conditionAbout, instructions, textAbout } from './prompts';
import { goOnWithout } from './read-answer';

const list = v.nullish(v.array(v.string()), []);

const planSchema = v.object({
  visualAssessment: v.string(),
  strategy: textAbout('How to identify the item.'),
  fallbacks: textAbout('What to try if that fails.'),
  tools: list,
  challenges: list,
  successCriteria: list,
  statedCondition: conditionAbout(
    'The condition that the hints state or describe, whatever the photos show.',
  ),
  conditionWords: textAbout('The words of the hints that say so, copied exactly.'),
});

const INSTRUCTIONS = instructions('Plan how to identify and price one item.', [
  'Keep the whole plan under 1,000 tokens, in the language of the hints.',
  'In visualAssessment, say what the photos show: the kind of item, labels, codes and wear. With no photos, say so.',
  'In tools, list the ones worth using, best first: code_lookup (a UPC, EAN or ASIN), label_search (a part number, model or label text), visual_search (its looks), hint_search (the words of the seller).',
]);

const isMethod = (tool: string): tool is Method => Object.hasOwn(METHOD_NAMES, tool);

export async function planItem(
  step: StepContext,
  item: Item,
  images: readonly string[],
): Promise<ItemPlan | null> {
  const { value, problem } = await step.structure({
    name: 'listing_plan',
    schema: planSchema,
    instructions: INSTRUCTIONS,
    prompt: tagged('hints', item.hints),
    images,
  });
  if (!value) {
    goOnWithout(step, problem);
    step.note('There is no plan, so the usual order holds.');
    return null;
  }
  step.conclude({ message: value.strategy });
  const tools = [...new Set(value.tools.filter(isMethod))];
  return { ...value, tools, statedCondition: asCondition(value.statedCondition) };
}
