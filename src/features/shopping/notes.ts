import type { Money } from '../../fields/money';
import { findPrices } from '../../text/price';
import {
  INSIGHT_KINDS,
  INSIGHT_LABELS,
  type Insight,
  type Intelligence,
  labelOf,
} from './intelligence';
import { withSubject } from './quoted';

const HEADER = /^Shopping intelligence: (.+) \((\d{4}-\d{2}-\d{2})\)$/;
const CREDIT = / \[([\w.-]+)\]$/;
const READ_AS = 'Read as: ';
const AMOUNT = /(\d+(?:\.\d+)?) ([A-Z]{3})/g;

function linesOf(insight: Insight): string[] {
  const { sources, amounts } = insight;
  const domain = sources[0]?.domain ?? insight.credit;
  const line = `${labelOf(insight)}: ${withSubject(insight).replace(/\s+/g, ' ')}${domain ? ` [${domain}]` : ''}`;
  if (!amounts) return [line];
  const written = amounts.map(({ amount, currency }) => `${amount} ${currency}`);
  return [line, READ_AS + (written.join(', ') || 'no price')];
}

/** As note lines, which the user can read and edit, and which survive every export. */
export function toNotes({ topic, date, insights }: Intelligence): string {
  return [`Shopping intelligence: ${topic} (${date})`, ...insights.flatMap(linesOf)].join('\n');
}

/** What was read in a sentence no longer holds once the user has changed its figures. */
function amountsIn(text: string, nextLine = ''): Money[] | undefined {
  if (!nextLine.startsWith(READ_AS)) return undefined;
  const amounts = [...nextLine.matchAll(AMOUNT)].map(([, amount, currency = '']) => ({
    amount: Number(amount),
    currency,
  }));
  const written = findPrices(text).map(({ amount }) => amount);
  return amounts.every(({ amount }) => written.includes(amount)) ? amounts : undefined;
}

/** The newest intelligence in a node's notes. Anyone may have edited them, so nothing is cited. */
export function fromNotes(notes: string): Intelligence | null {
  if (!notes.includes('Shopping intelligence: ')) return null;
  const all = notes.split('\n').map((line) => line.trim());
  const start = all.findLastIndex((line) => HEADER.test(line));
  const [, topic, date] = HEADER.exec(all[start] ?? '') ?? [];
  if (!topic || !date) return null;
  const lines = all.slice(start + 1);
  const insights = lines.flatMap((line, index): Insight[] => {
    const kind = INSIGHT_KINDS.find((one) => line.startsWith(`${INSIGHT_LABELS[one]}: `));
    if (!kind) return [];
    const [ending = '', credit] = CREDIT.exec(line) ?? [];
    const text = line.slice(INSIGHT_LABELS[kind].length + 2, line.length - ending.length);
    const amounts = amountsIn(text, lines[index + 1]);
    return [{ kind, text, sources: [], origin: 'kept', credit, amounts }];
  });
  return { topic, date, insights };
}
