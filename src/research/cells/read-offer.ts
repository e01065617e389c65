// A price with its vendor and its other terms, all from one offer of one answer.
import * as v from 'valibot';
import { locatePrices } from '../../evidence/locate-figures';
import type { Sentence } from '../../evidence/numbered';
import { formatValue, sameValue } from '../../fields/values';
import { WITH_THE_PRICE } from '../../merge/proposal';
import { VENDOR_KEY } from '../../tree/patterns';
import type { StepContext } from '../context';
import type { NumberedAnswer } from '../steps/numbered-answer';
import type { PlanContext } from '../steps/plan-context';
import { bullets, paragraphs, tagged } from '../steps/prompts';
import { standsThere } from '../steps/quote-value';
import {
  qualifiedReference,
  SELECT_RULES,
  type ValueReference,
  valueReference,
} from '../steps/selection';
import { standsIn } from '../steps/stands-in';
import type { Cell } from './cell';
import { type CellValue, valueInSlices } from './read-cell';

export const OFFER_RULE =
  'Give one offer from one vendor, in prose. The first sentence names the item, the vendor and the price, with its currency, what it is per, and whether tax is included. Then give that same vendor’s lead time, naming the vendor, if a source states it.';

const part = v.nullish(valueReference);
const offersSchema = v.object({
  offers: v.array(
    v.object({ price: qualifiedReference, vendor: part, leadTime: v.nullish(qualifiedReference) }),
  ),
});
const formerSchema = v.object({
  offers: v.array(v.object({ price: valueReference, vendor: part, leadTime: part })),
});

/** What ties a sentence to an offer. */
interface Offer {
  readonly sentence: Sentence;
  readonly vendor: string;
  readonly otherVendors: readonly string[];
}

/** It is the price's own sentence, names its vendor, or goes on from it with the same site. */
function isOfOffer(numbered: NumberedAnswer, sentence: Sentence, offer: Offer): boolean {
  const { sentence: priced, vendor, otherVendors } = offer;
  if (sentence === priced) return true;
  const names = (name: string, { text }: Sentence): boolean => name !== '' && standsIn(name, text);
  if (names(vendor, sentence) && names(vendor, priced)) return true;
  if (otherVendors.some((other) => names(other, sentence))) return false;
  if (sentence.cell) return sentence.block === priced.block;
  const prices = numbered.sentences.filter(({ text }) => locatePrices(text).length > 0);
  const nearest = prices.findLast(({ number }) => number <= sentence.number) ?? prices[0];
  const sites = new Set(priced.sources.map(({ domain }) => domain));
  return nearest === priced && sentence.sources.some(({ domain }) => sites.has(domain));
}

const doubted = (value: CellValue, doubt: string | false | undefined): CellValue =>
  value.evidence && doubt ? { ...value, doubt: value.doubt ?? doubt } : value;

export interface OfferValues extends CellValue {
  readonly along: readonly (CellValue & { readonly cell: Cell })[];
}

/** `null` is the model's "no price is stated", and `undefined` no usable reply. */
export async function readOffer(
  step: StepContext,
  numbered: NumberedAnswer,
  cell: Cell,
  context: PlanContext,
): Promise<OfferValues | null | undefined> {
  const pointsAtWords = v.check(
    ({ offers: [first] }: v.InferOutput<typeof offersSchema>) =>
      !first || standsThere(numbered, first.price),
    'The price’s words do not stand in that sentence. Copy them exactly, or list no offer.',
  );
  const { value: reply } = await step.structure({
    name: 'offers',
    schema: v.pipe(offersSchema, pointsAtWords),
    formerSchema,
    instructions: paragraphs(
      'List each offer that the answer gives for this very item, the one that fits the question best first. ' +
        'For each, point at its price (both ends of a range), the name of its vendor and its lead time. ' +
        'A vendor or a lead time is null unless a sentence states it for that same offer.',
      bullets(SELECT_RULES),
    ),
    prompt: paragraphs(tagged('question', cell.question), numbered.forPrompt()),
  });
  if (!reply) return undefined;
  const [first, ...others] = reply.offers;
  const sentence = first && numbered.sentence(first.price.sentence);
  if (!first || !sentence) return null;

  const vendor = first.vendor && standsThere(numbered, first.vendor) ? first.vendor.words : '';
  const otherVendors = others.flatMap((other) => other.vendor?.words ?? []);
  const offer = { sentence, vendor, otherVendors };
  const rivals = others.flatMap(({ price, leadTime }) => [
    price.sentence,
    leadTime?.sentence ?? price.sentence,
  ]);
  const read = async (reference: ValueReference, wanted: Cell): Promise<CellValue> => {
    const plain = await valueInSlices(step, numbered, reference, wanted, context, rivals);
    if (!plain.doubt || !vendor) return plain;
    // The vendor's name in a sentence is no sign that it speaks of another thing.
    return valueInSlices(
      step,
      numbered,
      reference,
      { ...wanted, name: `${cell.name} ${vendor}` },
      context,
      rivals,
    );
  };
  const named = formatValue(
    cell.along?.find(({ field }) => field.key === VENDOR_KEY)?.present ?? undefined,
  );
  const isNamed = vendor
    ? standsIn(vendor, named) || standsIn(named, vendor)
    : standsIn(named, sentence.text);
  const elsewhere =
    named !== '' && !isNamed && `This may be no offer of ${named}, the row’s vendor.`;
  const price = doubted(await read(first.price, cell), elsewhere);
  const replaces = cell.held?.some(
    ([, held]) => held !== null && !sameValue(held, price.evidence?.value),
  );
  const waits = !price.evidence || price.doubt || replaces;

  const along: OfferValues['along'][number][] = [];
  for (const wanted of cell.along ?? []) {
    const reference = wanted.field.key === VENDOR_KEY ? first.vendor : first.leadTime;
    const stated = reference && numbered.sentence(reference.sentence);
    if (!reference || !stated) continue;
    const doubt = isOfOffer(numbered, stated, offer)
      ? waits && WITH_THE_PRICE
      : 'This may belong to another offer than the price.';
    along.push({ ...doubted(await read(reference, wanted), doubt), cell: wanted });
  }
  return { ...price, along };
}
