import type { Money } from '../../fields/money';
import { formatMoney } from '../../fields/money';
import { pricesToPay } from '../../text/price';
import type { Quoted } from './quoted';

export const INSIGHT_LABELS = {
  lookFor: 'Look for',
  price: 'Price expectation',
  model: 'Recommended model',
  warning: 'Warning',
  vendor: 'Vendor hint',
  searchTerm: 'Search term',
} as const;

type InsightKind = keyof typeof INSIGHT_LABELS;

export const INSIGHT_KINDS = Object.keys(INSIGHT_LABELS) as InsightKind[];

/** Intelligence is full when it has one of each. A product may well have nothing to warn of. */
const NEEDED: readonly InsightKind[] = ['lookFor', 'price', 'model'];

/** Its text is a whole sentence of an answer, unless it is a hint or was kept from earlier. */
export interface Insight extends Quoted {
  readonly kind: InsightKind;
  /**
   * "unread" has no kind that counts, since no model sorted it. "kept" comes from notes or
   * from a paraphrase, so it has no sources. Absent in runs that were saved with paraphrases.
   */
  readonly origin?: 'selected' | 'unread' | 'kept';
  /** The site that a kept insight names. */
  readonly credit?: string;
  /** The prices to expect that were read in it. */
  readonly amounts?: readonly Money[];
}

/** What is known about buying one kind of product. */
export interface Intelligence {
  readonly topic: string;
  /** YYYY-MM-DD. */
  readonly date: string;
  readonly insights: readonly Insight[];
}

export interface PriceRange {
  readonly low: number;
  readonly high: number;
  readonly currency: string;
}

export const isHint = ({ kind }: Insight): boolean => kind === 'vendor' || kind === 'searchTerm';

export const labelOf = ({ kind, origin }: Insight): string =>
  origin === 'unread' ? 'Unsorted' : INSIGHT_LABELS[kind];

const ofKind = (insights: readonly Insight[], kind: InsightKind): Insight[] =>
  insights.filter((insight) => insight.kind === kind && insight.origin !== 'unread');

export function textsOf(insights: readonly Insight[], kind: InsightKind): string[] {
  return ofKind(insights, kind).map(({ text }) => text);
}

export function gapsIn(insights: readonly Insight[]): InsightKind[] {
  return NEEDED.filter((kind) => textsOf(insights, kind).length === 0);
}

/** The span of the prices that sources lead one to expect, in one currency. */
export function expectedRange(
  insights: readonly Insight[],
  currency: string,
  market: string,
): PriceRange | null {
  const amounts = ofKind(insights, 'price')
    .flatMap(
      (one): readonly Money[] => one.amounts ?? pricesToPay(one.text, { defaultCurrency: market }),
    )
    .filter((price) => price.currency === currency && !price.per && price.amount > 0)
    .map(({ amount }) => amount);
  return amounts.length > 0
    ? { low: Math.min(...amounts), high: Math.max(...amounts), currency }
    : null;
}

export function formatRange({ low, high, currency }: PriceRange): string {
  return [...new Set([low, high])].map((amount) => formatMoney({ amount, currency })).join('–');
}

/** The sentences that an expected range rests on, and those that were left out of it. */
export const priceSentencesOf = ({ insights }: Intelligence): Insight[] =>
  ofKind(insights, 'price');
