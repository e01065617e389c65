import type { Prompt } from './context';

const CURRENCY_RULE =
  'Give each price in the currency of its source, with its ISO code, as in "1,200 CAD". Never write a bare "$".';

function whereabouts(country: string): string {
  const name = new Intl.DisplayNames('en', { type: 'region' }).of(country);
  return `The user's country is ${name} (${country}). Answer for that country unless the question is about another place.`;
}

/** Tells a search where the user is, since vendors otherwise answer for the United States. */
export function placed(prompt: Prompt, country: string | undefined): Prompt {
  const rules = country ? `${whereabouts(country)} ${CURRENCY_RULE}` : CURRENCY_RULE;
  return { ...prompt, instructions: `${prompt.instructions}\n\n${rules}` };
}
