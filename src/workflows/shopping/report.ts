import { capitalised, counted } from '../../common/text';
import type { Proposal, Suggestion } from '../../merge/proposal';
import type { Finding, Report, ReportSection } from '../../research/report';
import { formatMoney } from '../../tree/format-value';
import type { NodeId } from '../../tree/node';
import { uniqueSources } from '../shared/findings';
import { keysFor } from '../shared/names';
import type { PlanContext } from '../shared/plan-context';
import { NOTHING_FOUND, type Verdict } from '../shared/verdict';
import type { Offer, Product, ShoppingDetail } from './detail';
import { INSIGHT_LABELS, isHint, toNotes } from './intelligence';

/** Where the products land. */
export interface Landing {
  readonly destination: NodeId | null;
  /** The destination is the need itself, so the products become its alternatives. */
  readonly holdsOptions: boolean;
  readonly context: PlanContext;
}

const NO_PRICES = "Could not find products with prices. Here's what I learned instead:";

function marksOf({ budget, stock }: Offer): string[] {
  return [budget === 'over' && 'Over budget', stock === 'out of stock' && 'Out of stock'].filter(
    (mark) => mark !== false,
  );
}

function describeOffer(offer: Offer): string {
  const marks = marksOf(offer).join(', ').toLowerCase();
  return `${formatMoney(offer.price)} at ${offer.vendor}${marks && ` (${marks})`}`;
}

function productFinding({ name, offers }: Product): Finding {
  return {
    topic: name,
    detail: offers.map(describeOffer).join('; '),
    sources: uniqueSources(offers.map(({ source }) => source)),
  };
}

function sectionsOf({ products, intelligence, assessment }: ShoppingDetail): ReportSection[] {
  const learned = intelligence.insights
    .filter((insight) => !isHint(insight))
    .map(({ kind, text, sources }) => ({ topic: INSIGHT_LABELS[kind], detail: text, sources }));
  const verdict = assessment && `${assessment.verdict}: ${assessment.reason}`;
  const sections = [
    { title: 'Products', summary: verdict, findings: products.map(productFinding), inDetail: true },
    { title: 'What to know before buying', findings: learned },
  ];
  return sections.filter(({ findings }) => findings.length > 0);
}

function productNode(
  { name, offers }: Product,
  key: string,
  { recommendation }: ShoppingDetail,
): Suggestion {
  const [best] = offers;
  const isRecommended = recommendation?.offer === best;
  const notes = [
    isRecommended && `Recommended: ${recommendation.reason}`,
    ...offers.map((offer) => `Offer: ${describeOffer(offer)}`),
  ];
  return {
    key,
    name,
    description: [...marksOf(best), ...best.specs].join(', '),
    notes: notes.filter(Boolean).join('\n'),
    fields: { cost: best.price, vendor: best.vendor },
    evidence: { cost: best.evidence },
    sources: uniqueSources(offers.map(({ source }) => source)),
  };
}

function proposalOf(
  detail: ShoppingDetail,
  { destination, holdsOptions, context }: Landing,
): Proposal | undefined {
  const { intelligence, products } = detail;
  const hasLearned = intelligence.insights.some((insight) => !isHint(insight));
  if (products.length === 0 && !hasLearned) return undefined;
  const keys = keysFor(
    products.map(({ name }) => name),
    'product',
  );
  const parent: Suggestion = {
    key: 'need',
    name: capitalised(intelligence.topic),
    ...(holdsOptions && destination !== null && { target: destination }),
    ...(products.length > 0 && { alternatives: { chosen: null } }),
    notes: hasLearned ? toNotes(intelligence) : '',
    sources: uniqueSources(intelligence.insights.flatMap(({ sources }) => sources)),
    children: products.map((product, index) => productNode(product, keys[index] ?? '', detail)),
  };
  return {
    label: 'Add products',
    destination,
    fallbackName: context.newBranch,
    researched: context.today,
    suggestions: [parent],
  };
}

function summaryOf({ recommendation, products, budget }: ShoppingDetail): string {
  if (products.length === 0) return NO_PRICES;
  if (!recommendation) {
    return `Nothing is recommended: no offer is both available and ${budget ? `within ${formatMoney(budget)}` : 'a one-off price'}.`;
  }
  const { offer, reason } = recommendation;
  return `Recommended: ${offer.name}, ${describeOffer(offer)}. ${reason}`;
}

/** The report while the run is going. */
export function reportSoFar(detail: ShoppingDetail): Report<ShoppingDetail> {
  const sections = sectionsOf(detail);
  const sources = uniqueSources(
    sections.flatMap(({ findings }) => findings.flatMap((finding) => finding.sources)),
  );
  return { status: 'partial', summary: '', sections, sources, detail };
}

/** `trouble` is why the run did not go as planned: a cancel, or the provider's own failure. */
export function finalReport(
  detail: ShoppingDetail,
  landing: Landing,
  trouble?: Verdict,
): Report<ShoppingDetail> {
  const soFar = reportSoFar(detail);
  if (soFar.sections.length === 0) return { ...soFar, ...(trouble ?? NOTHING_FOUND) };
  const failed = detail.vendors.filter(({ outcome }) => outcome === 'failed');
  return {
    ...soFar,
    ...(trouble ? { ...trouble, status: 'partial' } : { status: 'complete' }),
    summary: summaryOf(detail),
    counts: [
      counted(detail.products.length, 'product'),
      `${detail.vendors.length - failed.length}/${detail.vendors.length} vendors`,
    ],
    gaps: failed.map(({ name, message }) => `${name}: ${message}`),
    proposal: proposalOf(detail, landing),
  };
}
