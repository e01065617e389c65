import * as v from 'valibot';
import { clip, oneLine } from '../../common/text';
import { unsupportedFigures } from '../../evidence/figures';
import { formatValue } from '../../fields/values';
import type { StepContext } from '../../research/context';
import { cleaned } from '../../research/steps/names';
import { paragraphs, tagged } from '../../research/steps/prompts';
import { described } from '../../research/steps/selection';
import { conflictOver } from './conflicts';
import { definitionOf, type Fact, STATED_IN_COPY, winnerOf } from './fields';
import type { Identity, Item } from './item';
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
async function checkCopy(step: StepContext, copy: Copy, given: string): Promise<Copy> {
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

/** eBay's limit, which suits the other marketplaces too. */
const LONGEST_TITLE = 80;
const LONGEST_DESCRIPTION = 4000;
/** Of the identification's confidence, for a text that only strings the facts together. */
const PLAIN_COPY = 0.8;

const PARTS = [
  { part: 'title', field: 'listingTitle', most: LONGEST_TITLE },
  { part: 'description', field: 'listingDescription', most: LONGEST_DESCRIPTION },
] as const;

/** Why a text cannot be used at all. */
function faultIn(text: string, known: string): string | undefined {
  if (text === '') return 'No model wrote this';
  const invented = unsupportedFigures(text, known).join(', ');
  return invented ? `The model’s text stated ${invented}, which no fact holds` : undefined;
}

/** A title and a description. One that states a figure which the facts lack gives way to them. */
export async function writeCopy(
  step: StepContext,
  item: Item,
  identity: Identity,
  facts: readonly Fact[],
): Promise<Fact[]> {
  const lines = STATED_IN_COPY.flatMap((field) => {
    const winner = winnerOf(field, facts);
    const isDisputed = field === 'condition' && conflictOver(field, facts);
    return winner && !winner.doubt && !isDisputed
      ? [`${definitionOf(field).label}: ${formatValue(winner.value)}`]
      : [];
  });
  const summary = [identity.name, ...lines].join('\n');
  const given = paragraphs(tagged('facts', summary), tagged('hints', item.hints));
  const { value, problem } = await step.structure({
    name: 'listing_copy',
    schema: v.object({ title: v.string(), description: v.string() }),
    instructions: instructions('Write the listing for one item, in the language of the hints.', [
      `The title has at most ${LONGEST_TITLE} characters, and starts with the brand and model.`,
      'The description is a few plain sentences. Name every fault that the hints mention.',
      'Where the facts and the hints differ on its name, the facts are right.',
      'Use only the facts and hints. Give no price, and promise no test, warranty or accessory that they do not.',
    ]),
    prompt: given,
  });
  goOnWithout(step, problem);

  const known = `${summary}\n${item.hints}`;
  const written: Copy = {
    title: clip(cleaned(value?.title ?? ''), LONGEST_TITLE),
    description: clip(cleaned(value?.description ?? ''), LONGEST_DESCRIPTION),
  };
  const plain: Copy = {
    title: identity.name,
    description: [...new Set(known.split('\n'))].join('\n'),
  };
  const isAnyUsable = PARTS.some(({ part }) => !faultIn(written[part], known));
  const doubts = isAnyUsable ? await checkCopy(step, written, given) : undefined;
  return PARTS.map(({ part, field, most }): Fact => {
    const fact = { field, kind: 'generated', certainty: identity.confidence } as const;
    const fault = faultIn(written[part], known);
    if (!fault) return { ...fact, value: written[part], doubt: doubts?.[part] || undefined };
    step.note(`Replaced: ${fault}.`, written[part]);
    const instead = part === 'title' ? 'the product’s name' : 'the facts and your own words';
    return {
      ...fact,
      value: clip(plain[part], most),
      certainty: identity.confidence * PLAIN_COPY,
      doubt: `${fault}, so it is only ${instead}.`,
    };
  });
}
