import * as v from 'valibot';
import { clip } from '../../common/text';
import { unsupportedFigures } from '../../evidence/figures';
import type { StepContext } from '../../research/context';
import { formatValue } from '../../tree/format-value';
import { cleaned } from '../shared/names';
import { paragraphs, tagged } from '../shared/prompts';
import { definitionOf, type Fact, type FieldKey, STATED_IN_COPY, winnerOf } from './fields';
import type { Identity, Item } from './item';
import { instructions } from './prompts';
import { goOnWithout } from './read-answer';

/** eBay's limit, which suits the other marketplaces too. */
const LONGEST_TITLE = 80;
const LONGEST_DESCRIPTION = 4000;
/** Of the identification's confidence, for a text that only strings the facts together. */
const PLAIN_COPY = 0.8;

/** A title and a description. One that states a figure which the facts lack gives way to them. */
export async function writeCopy(
  step: StepContext,
  item: Item,
  identity: Identity,
  facts: readonly Fact[],
): Promise<Fact[]> {
  const lines = STATED_IN_COPY.flatMap((field) => {
    const winner = winnerOf(field, facts);
    return winner && !winner.doubt
      ? [`${definitionOf(field).label}: ${formatValue(winner.value)}`]
      : [];
  });
  const summary = [identity.name, ...lines].join('\n');
  const { value, problem } = await step.structure({
    name: 'listing_copy',
    schema: v.object({ title: v.string(), description: v.string() }),
    instructions: instructions('Write the listing for one item, in the language of the hints.', [
      `The title has at most ${LONGEST_TITLE} characters, and starts with the brand and model.`,
      'The description is a few plain sentences. Name every fault that the hints mention.',
      'Where the facts and the hints differ on its name, the facts are right.',
      'Use only the facts and hints. Give no price, and promise no test, warranty or accessory that they do not.',
    ]),
    prompt: paragraphs(tagged('facts', summary), tagged('hints', item.hints)),
  });
  goOnWithout(step, problem);

  function factFor(
    field: FieldKey,
    written: string | undefined,
    plain: string,
    most: number,
  ): Fact {
    const text = cleaned(written ?? '');
    const invented = unsupportedFigures(text, `${summary}\n${item.hints}`);
    if (invented.length > 0) step.note(`Replaced: no fact holds ${invented.join(', ')}.`, text);
    const isUsable = text !== '' && invented.length === 0;
    const certainty = identity.confidence * (isUsable ? 1 : PLAIN_COPY);
    return { field, value: clip(isUsable ? text : plain, most), kind: 'generated', certainty };
  }
  return [
    factFor('listingTitle', value?.title, identity.name, LONGEST_TITLE),
    factFor('listingDescription', value?.description, summary, LONGEST_DESCRIPTION),
  ];
}
