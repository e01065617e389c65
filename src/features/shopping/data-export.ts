import type { Source } from '../../evidence/source';
import type { Report } from '../../research/report';
import type { Offer, ShoppingDetail } from './detail';
import { doubtOf } from './products';
import { sentencesOf } from './proposal';
import type { Quoted } from './quoted';

const quoted = ({ text, sources }: Quoted): object => ({
  text,
  sources: sources.map(({ url }) => url),
});

function offerData(offer: Offer): object {
  return {
    name: offer.name,
    vendor: offer.vendor,
    url: offer.source.url,
    price: offer.price,
    price_as_written: offer.priceAsWritten,
    price_sentence: offer.priceChange ? null : offer.evidence.quote,
    delivery: offer.delivery ?? null,
    pack: offer.pack ?? 1,
    stock: offer.stock,
    condition: offer.condition ?? 'unknown',
    specs: offer.specs,
    budget: offer.budget,
    suitable: !offer.isUnsuitable,
    confidence: offer.confidence,
    doubt: doubtOf(offer) ?? null,
    corrected: offer.isCorrected ?? false,
    sentences: sentencesOf(offer).map(quoted),
  };
}

const sourceData = ({ title, url, domain, retrieved }: Source): object => ({
  title,
  url,
  domain,
  retrieved,
});

/** A result as other programs read it. Every key is always there. */
export function shoppingData(report: Report, detail: ShoppingDetail): object {
  const { recommendation, assessment, intelligence } = detail;
  return {
    goal: detail.goal,
    status: report.status,
    message: report.message ?? null,
    summary: report.summary,
    budget: detail.budget,
    budget_items: detail.budgetItems ?? 1,
    products: detail.products.map(({ name, offers }) => ({ name, offers: offers.map(offerData) })),
    recommendation: recommendation
      ? {
          offer: offerData(recommendation.offer),
          reason: recommendation.reason,
          advice: (recommendation.advice ?? []).map(quoted),
        }
      : null,
    price_assessment: assessment ?? null,
    intelligence: {
      topic: intelligence.topic,
      date: intelligence.date,
      insights: intelligence.insights.map((insight) => ({
        kind: insight.origin === 'unread' ? 'unsorted' : insight.kind,
        ...quoted(insight),
      })),
    },
    sources: report.sources.map(sourceData),
  };
}
