import { counted } from '../../common/text';
import { formatMoney } from '../../fields/money';
import type { Finding, Report, ReportSection } from '../../research/report';
import type { Run } from '../../research/run';
import { uniqueSources } from '../../research/steps/findings';
import { NOTHING_FOUND, type Verdict } from '../../research/steps/verdict';
import { budgetOf, CORRECTIONS_KEY, type Corrections, readingsOf } from './corrections';
import type { Offer, Product, ShoppingDetail } from './detail';
import { type Insight, isHint, labelOf } from './intelligence';
import { joinDoubts, marksOf } from './products';
import { type Landing, proposalOf, sentencesOf } from './proposal';
import { currencyMismatch, describeBudget } from './reason';
import { awaitsCheck, decided } from './recommend';

const NO_PRICES = "Could not find products with prices. Here's what I learned instead:";

const priceAt = ({ price, vendor }: Offer): string => `${formatMoney(price)} at ${vendor}`;

/** One finding a sentence. What was computed goes into the badges of the price's own. */
function productFindings({ name, offers }: Product): Finding[] {
  // The row is named after its best offer, whichever vendor a sentence is from.
  const topicDoubt = offers[0].doubts?.name;
  return offers.flatMap((offer) =>
    sentencesOf(offer).map(({ text, sources, confirmed, doubt }) => {
      const finding = { topic: name, detail: text, sources, confirmed };
      if (text !== offer.evidence.quote)
        return { ...finding, doubt: joinDoubts([topicDoubt, doubt]) };
      // The user's own price never stands beside a citation.
      const badges = [offer.priceChange ? offer.vendor : priceAt(offer), ...marksOf(offer)];
      const doubts = [...Object.values(offer.doubts ?? {}), topicDoubt, doubt];
      return { ...finding, badges, doubt: joinDoubts(doubts) };
    }),
  );
}

function insightFinding(insight: Insight): Finding {
  const { text, sources, confirmed, doubt, about, origin, credit } = insight;
  const kept = origin === 'kept' && { badges: [`Kept from earlier${credit ? `: ${credit}` : ''}`] };
  const topic = about ? `${labelOf(insight)} (${about})` : labelOf(insight);
  return { topic, detail: text, sources, confirmed, doubt, ...kept };
}

function sectionsOf({ products, intelligence, assessment }: ShoppingDetail): ReportSection[] {
  const learned = intelligence.insights.filter((insight) => !isHint(insight)).map(insightFinding);
  const verdict = assessment && `${assessment.verdict}: ${assessment.reason}`;
  const sections = [
    {
      title: 'Products',
      summary: verdict,
      findings: products.flatMap(productFindings),
      inDetail: true,
    },
    { title: 'What to know before buying', findings: learned },
  ];
  return sections.filter(({ findings }) => findings.length > 0);
}

interface Outcome {
  readonly headline: string;
  readonly reason: string;
}

export function outcomeOf(detail: ShoppingDetail): Outcome {
  const { recommendation, products, currency, budget, budgetItems } = detail;
  const offers = products.flatMap((product) => product.offers);
  const mismatch = currencyMismatch(offers, budget);
  const outcome = (headline: string, reason: string): Outcome => ({
    headline,
    reason: [reason, mismatch].filter(Boolean).join(' '),
  });
  if (recommendation) {
    const { offer, reason } = recommendation;
    return outcome(`Recommended: ${offer.name}, ${priceAt(offer)}.`, reason);
  }
  if (offers.some((offer) => awaitsCheck(offer, currency)))
    return outcome('Nothing is recommended yet.', 'The offers that might do still need checking.');
  if (offers.every((offer) => offer.budget === 'other currency'))
    return outcome('Nothing is recommended.', '');
  const price = budget ? `within ${describeBudget(budget, budgetItems)}` : 'at a one-off price';
  return outcome('Nothing is recommended.', `No offer is available, suitable and ${price}.`);
}

function summaryOf(detail: ShoppingDetail, corrections: Corrections): string {
  if (detail.products.length === 0) return NO_PRICES;
  const { doubt } = budgetOf(readingsOf(detail), corrections);
  const { headline, reason } = outcomeOf(detail);
  return [headline, reason, doubt].filter(Boolean).join(' ');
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
  found: ShoppingDetail,
  landing: Landing,
  corrections: Corrections,
  trouble?: Verdict,
): Report<ShoppingDetail> {
  const detail = decided(found, corrections, landing.context.marketCurrency);
  const soFar = reportSoFar(detail);
  if (soFar.sections.length === 0) return { ...soFar, ...(trouble ?? NOTHING_FOUND) };
  const failed = detail.vendors.filter(({ outcome }) => outcome === 'failed');
  return {
    ...soFar,
    status: trouble ? 'partial' : 'complete',
    ...(trouble && { message: `${trouble.message} This is what had been found.` }),
    summary: summaryOf(detail, corrections),
    counts: [
      counted(detail.products.length, 'product'),
      `${detail.vendors.length - failed.length}/${detail.vendors.length} vendors`,
    ],
    gaps: failed.map(({ name, message }) => `${name}: ${message}`),
    proposal: proposalOf(detail, landing),
  };
}

/** A finished run with other corrections. It is computed again, and nothing is sent. */
export function withCorrections(run: Run, corrections: Corrections): Run {
  const { report, state, input, replies } = run as Run<Landing, ShoppingDetail>;
  if (state !== 'finished' || !report?.detail) return run;
  const { status, message } = report;
  return {
    ...run,
    replies: { ...replies, [CORRECTIONS_KEY]: corrections },
    report: { ...finalReport(report.detail, input, corrections), status, message },
  };
}
