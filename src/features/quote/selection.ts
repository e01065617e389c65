// The one call: a model says which lines are items, which rows they are for, and where their figures stand.
import * as v from 'valibot';
import type { StructurePrompt } from '../../research/context';
import { bullets, DATA_RULE, paragraphs, tagged } from '../../research/steps/prompts';
import { described, valueReference } from '../../research/steps/selection';
import type { PlanRow } from './plan-rows';
import type { QuoteText } from './quote-text';

const reference = v.pick(valueReference, ['sentence', 'words']);

const formerItem = v.object({
  name: described(v.string(), 'A short name, in the words of its own line.'),
  row: v.nullish(described(v.number(), 'The number of the plan’s row that is this very thing.')),
  isOption: v.optional(
    described(v.boolean(), 'An optional extra or an alternative, outside the total.'),
    false,
  ),
  quantity: v.nullish(reference),
  unitPrice: v.nullish(described(reference, 'The price of one.')),
  lineTotal: v.nullish(described(reference, 'The price of the whole line.')),
  leadTime: v.nullish(described(reference, 'How long its delivery takes.')),
});

const numbersOf = (what: string): v.GenericSchema<number[]> =>
  described(v.array(v.number()), `The numbers of any sentences, its own included, ${what}`);

/** A model reads any language and wording, so it is asked for each catch. Its word alone ticks nothing. */
const item = v.object({
  ...formerItem.entries,
  isDeduction: v.optional(
    described(
      v.boolean(),
      'It lowers the bill, with or without a minus sign: a discount, credit, grant, trade-in or omission.',
    ),
  ),
  dueEvery: v.nullish(
    described(
      v.picklist(['hour', 'day', 'night', 'week', 'month', 'quarter', 'year']),
      'Where the whole line is due again for each period, as hire and subscriptions are. Null where its quantity or its total covers all the periods.',
    ),
  ),
  conditions: v.optional(
    numbersOf(
      'by which the buyer pays more or less for it than its figures say: a further charge, an unmet minimum, a correction, or that it is cancelled or not charged. Tax, other items and general terms do not count. Usually empty.',
    ),
  ),
  delays: v.optional(
    numbersOf(
      'by which it comes later than its lead time says: a further stage, shipping, no stock. Usually empty.',
    ),
  ),
});

const formerSelection = v.object({
  items: v.array(formerItem),
  totals: v.optional(described(v.array(reference), 'Each subtotal and total that it states.'), []),
});

const selection = v.object({
  ...formerSelection.entries,
  items: v.array(item),
  includesTax: v.nullish(
    described(
      v.number(),
      'The number of a sentence that says or shows that the items’ prices include tax already.',
    ),
  ),
});

export type Reference = v.InferOutput<typeof reference>;
export type Item = v.InferOutput<typeof item>;
export type Selection = v.InferOutput<typeof selection>;

const RULES = [
  'The quote is given as numbered sentences and lines. You only point at them: the reader is shown the lines themselves.',
  'List each thing that is priced once, in order, delivery and discounts included. Subtotals, tax, totals and deposits are no items.',
  'Copy a figure exactly as it stands. Never work one out, convert it or translate it.',
  'A line marked "(earlier message)" has been replied to. Use it only for a thing that no other line prices.',
  'Give a row only where the item is that very thing, and each row to one item at most.',
  DATA_RULE,
];

export function selectionPrompt(
  quote: QuoteText,
  rows: readonly PlanRow[],
): StructurePrompt<Selection> {
  const lines = quote.passages.map((passage) => {
    const remark = quote.isEarlier(passage) ? ' (earlier message)' : '';
    return `[${passage.number}] ${passage.text}${remark}`;
  });
  const listed = rows.map(({ path }, at) => `Row ${at + 1}: ${path}`);
  return {
    name: 'quote',
    schema: selection,
    formerSchema: formerSelection,
    instructions: paragraphs(
      'You read a vendor’s quote or email for someone who is planning a project.',
      bullets(RULES),
    ),
    prompt: paragraphs(
      rows.length > 0 && tagged('plan', listed.join('\n')),
      tagged('quote', lines.join('\n')),
    ),
  };
}
