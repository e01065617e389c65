import { pricesToPay } from '../../evidence/price';
import type { Source } from '../../evidence/source';
import { formatMoney } from '../../tree/format-value';

export const INSIGHT_LABELS = {
  lookFor: 'Look for',
  price: 'Price expectation',
  model: 'Recommended model',
  warning: 'Warning',
  vendor: 'Vendor hint',
  searchTerm: 'Search term',
} as const;

export type InsightKind = keyof typeof INSIGHT_LABELS;

export const INSIGHT_KINDS = Object.keys(INSIGHT_LABELS) as InsightKind[];

/** Intelligence is full when it has one of each. A product may well have nothing to warn of. */
const NEEDED: readonly InsightKind[] = ['lookFor', 'price', 'model'];

export interface Insight {
  readonly kind: InsightKind;
  readonly text: string;
  readonly sources: readonly Source[];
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

const HEADER = /^Shopping intelligence: (.+) \((\d{4}-\d{2}-\d{2})\)$/;

export const isHint = ({ kind }: Insight): boolean => kind === 'vendor' || kind === 'searchTerm';

export function textsOf(insights: readonly Insight[], kind: InsightKind): string[] {
  return insights.filter((insight) => insight.kind === kind).map(({ text }) => text);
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
  const amounts = textsOf(insights, 'price')
    .flatMap((text) => pricesToPay(text, { defaultCurrency: market }))
    .filter((price) => price.currency === currency && !price.per && price.amount > 0)
    .map(({ amount }) => amount);
  return amounts.length > 0
    ? { low: Math.min(...amounts), high: Math.max(...amounts), currency }
    : null;
}

export function formatRange({ low, high, currency }: PriceRange): string {
  return [...new Set([low, high])].map((amount) => formatMoney({ amount, currency })).join('–');
}

/** As note lines, which the user can read and edit, and which survive every export. */
export function toNotes({ topic, date, insights }: Intelligence): string {
  const lines = insights.map(({ kind, text, sources: [source] }) => {
    const credit = source?.domain ? ` [${source.domain}]` : '';
    return `${INSIGHT_LABELS[kind]}: ${text.replace(/\s+/g, ' ')}${credit}`;
  });
  return [`Shopping intelligence: ${topic} (${date})`, ...lines].join('\n');
}

/** The newest intelligence in a node's notes. Each line finds its source among the node's own. */
export function fromNotes(notes: string, sources: readonly Source[]): Intelligence | null {
  if (!notes.includes('Shopping intelligence: ')) return null;
  const lines = notes.split('\n').map((line) => line.trim());
  const start = lines.findLastIndex((line) => HEADER.test(line));
  const [, topic, date] = HEADER.exec(lines[start] ?? '') ?? [];
  if (!topic || !date) return null;
  const insights = lines.slice(start + 1).flatMap((line) => {
    const kind = INSIGHT_KINDS.find((candidate) =>
      line.startsWith(`${INSIGHT_LABELS[candidate]}: `),
    );
    if (!kind) return [];
    const [credit = '', domain] = / \[([\w.-]+)\]$/.exec(line) ?? [];
    const text = line.slice(INSIGHT_LABELS[kind].length + 2, line.length - credit.length);
    return [
      { kind, text, sources: sources.filter((source) => source.domain === domain).slice(0, 1) },
    ];
  });
  return { topic, date, insights };
}
