import { capitalised } from '../../common/text';
import { formatMoney } from '../../fields/money';
import type { Proposal, Suggestion } from '../../merge/proposal';
import { uniqueSources } from '../../research/steps/findings';
import type { PlanContext } from '../../research/steps/plan-context';
import type { NodeId } from '../../tree/node';
import { idOf } from './corrections';
import type { Offer, Product, ShoppingDetail } from './detail';
import { isHint } from './intelligence';
import { toNotes } from './notes';
import { featuresOf, marksOf } from './products';
import type { Quoted } from './quoted';

/** Where the products land. */
export interface Landing {
  readonly destination: NodeId | null;
  readonly context: PlanContext;
}

export function sentencesOf({ sentences, evidence, source }: Offer): readonly Quoted[] {
  return sentences ?? [{ text: evidence.quote, sources: [source] }];
}

/** A price that is in doubt is not written out, since the note would outlast its unticked value. */
function offerLine(offer: Offer): string {
  const marks = marksOf(offer).join(', ').toLowerCase();
  const price = offer.doubts?.price || offer.priceChange ? '' : `${formatMoney(offer.price)} `;
  return `Offer ${price}at ${offer.vendor}${marks && ` (${marks})`}: ${offer.evidence.quote}`;
}

function correctionLine(offer: Offer): string {
  const stock = offer.stock === 'unknown' ? 'stock unknown' : offer.stock;
  const prices = { typed: formatMoney(offer.price), 'ruled out': 'price ruled out' };
  const price = offer.priceChange ? [prices[offer.priceChange]] : [];
  return `As you checked it at ${offer.vendor}: ${[...price, stock, ...featuresOf(offer)].join(', ')}`;
}

/** A typed price is the user's, so it has no evidence. One that was ruled out does not land. */
function fieldsOf(offer: Offer): Pick<Suggestion, 'fields' | 'evidence' | 'fieldDoubts'> {
  const { price, vendor, evidence, doubts, priceChange } = offer;
  if (priceChange === 'ruled out') return { fields: { vendor } };
  const fields = { cost: price, vendor };
  if (priceChange === 'typed') return { fields };
  return {
    fields,
    evidence: { cost: evidence },
    ...(doubts?.price && { fieldDoubts: { cost: doubts.price } }),
  };
}

function productNode({ name, offers }: Product, { recommendation }: ShoppingDetail): Suggestion {
  const [best] = offers;
  const isRecommended = recommendation && idOf(recommendation.offer) === idOf(best);
  const notes = [
    ...(isRecommended ? [`Recommended: ${recommendation.reason}`] : []),
    ...offers.map(offerLine),
    ...offers.filter(({ isCorrected }) => isCorrected).map(correctionLine),
  ];
  const sentences = sentencesOf(best);
  return {
    // A tick on one vendor's price must not pass to another's when a correction reorders them.
    key: `product:${idOf(best)}`,
    name,
    distinct: true,
    proper: true,
    description: sentences.map(({ text }) => text).join(' '),
    notes: notes.join('\n'),
    ...fieldsOf(best),
    sources: uniqueSources([
      ...offers.map(({ source }) => source),
      ...sentences.flatMap(({ sources }) => sources),
    ]),
    ...(best.doubts?.name && { doubt: best.doubts.name }),
  };
}

export function proposalOf(
  detail: ShoppingDetail,
  { destination, context }: Landing,
): Proposal | undefined {
  const { intelligence, products } = detail;
  const hasLearned = intelligence.insights.some((insight) => !isHint(insight));
  if (products.length === 0 && !hasLearned) return undefined;
  const parent: Suggestion = {
    key: 'need',
    name: capitalised(intelligence.topic),
    alternatives: { chosen: null },
    notes: hasLearned ? toNotes(intelligence) : '',
    sources: uniqueSources(intelligence.insights.flatMap(({ sources }) => sources)),
    children: products.map((product) => productNode(product, detail)),
  };
  return {
    label: 'Add products',
    destination,
    isDestinationNamed: context.isDestinationNamed,
    question: detail.goal,
    fallbackName: context.newBranch,
    researched: context.today,
    suggestions: [parent],
  };
}
