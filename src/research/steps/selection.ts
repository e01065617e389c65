import * as v from 'valibot';
import { kindOf } from '../../fields/values';
import type { FieldDefinition } from '../../tree/pattern';
import { DATA_RULE } from './prompts';

/** The description reaches the model as part of the JSON schema. */
export function described<Input, Output>(
  schema: v.GenericSchema<Input, Output>,
  description: string,
): v.GenericSchema<Input, Output> {
  return v.pipe(schema, v.description(description));
}

/** A value, by where it stands. The words are checked against that sentence, and read there. */
export interface ValueReference {
  readonly sentence: number;
  readonly words: string;
  /** What the model takes a price to mean. It is compared with our reading, and never shown. */
  readonly meaning?: string;
  /** The numbers of the sentences that put a catch on a price or a lead time. */
  readonly conditions?: readonly number[];
}

export const sentenceNumbers: v.GenericSchema<unknown, number[]> = described(
  v.array(v.number()),
  'Numbers of sentences.',
);

export const valueReference = v.object({
  sentence: described(v.number(), 'The number of the sentence that states it.'),
  words: described(
    v.string(),
    'Just the words of that sentence that state it, copied exactly, with their currency and unit.',
  ),
  meaning: v.optional(
    described(
      v.string(),
      'For a price, what it means with all that headings and notes add: its full amount (of a range, the upper end), ISO code and any rate, as in "39000 CAD per month". Without a rate, end with "for one" if it buys a single item, or "for all" if it buys several or a whole job. Otherwise empty.',
    ),
  ),
});

export const qualifiedReference = v.object({
  ...valueReference.entries,
  conditions: v.optional(
    described(
      v.array(v.number()),
      'For a price or a lead time, the numbers of any sentences, its own included, by which this buyer pays more or waits longer than it says: a further charge, a minimum order, a further stage, no stock. Tax and general advice do not count. Usually empty.',
    ),
  ),
});

/** For the instructions of every call that reads a numbered answer. */
export const SELECT_RULES: readonly string[] = [
  'The answer is given as numbered sentences. You only select and arrange them: the reader is shown the sentences themselves.',
  'Prefer a sentence without the mark "(uncited)".',
  'Take a name from the words of the answer, in their order and language.',
  'Give a value only where a sentence states it for that very thing, as it is today. Never estimate, convert or translate its words.',
  "A cost is a price to pay: never a former price, a rebate, an extra, funding or another product's price. A warranty is no lead time.",
  DATA_RULE,
];

/** Tells a model which words of a sentence make a value of this field. */
export const wordsWanted = (field: FieldDefinition): string => kindOf(field).wordsWanted(field);
