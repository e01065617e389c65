import { clip, oneLine } from '../../common/text';
import { type Period, readPeriod } from '../../text/past-periods';

type Part = 'brand' | 'market' | 'period';

/** What is researched, once nothing is left to ask. */
export interface Subject {
  readonly brand: string;
  /** One metric, or a group of them. */
  readonly metric: string;
  readonly market: string;
  readonly category: string;
  readonly period: Period;
  readonly direction: 'increase' | 'decrease' | 'change';
  /** The size of the change as written, such as "5 points". */
  readonly amount?: string;
  /** Where a part comes from, unless the user said just that: "your default", for one. */
  readonly origins?: Partial<Record<Part, string>>;
  /** No model read the question, so it may state a direction that is not here. */
  readonly isUnread?: boolean;
}

export const EVERYWHERE = 'Global';
export const LONGEST_NAME = 80;
export const PERIOD_EXAMPLES = 'For example Q4 2025, last quarter or March to May 2025.';

/** "in the UK in Q4 2025". */
export function whereAndWhen({ market, period }: Subject): string {
  const article = /^[A-Z]{2,3}$|^(?!the ).* market$/.test(market) ? 'the ' : '';
  return `${market === EVERYWHERE ? '' : `in ${article}${market} `}in ${period.label}`;
}

/** The subject as one complete question. */
export function questionOf(subject: Subject): string {
  const { brand, metric, direction, amount, category } = subject;
  const parts = [
    `Why did ${brand} ${metric} ${direction}`,
    amount && `by ${amount}`,
    category && `in the ${category} category`,
    whereAndWhen(subject),
  ];
  return `${parts.filter(Boolean).join(' ')}?`;
}

export type Correction = Record<Part, string>;

/** The subject with the user's own brand, market and period, or what is wrong with one of them. */
export function corrected(
  subject: Subject,
  typed: Correction,
  today: string,
): { subject: Subject } | { problems: Partial<Correction> } {
  const name = (text: string): string => clip(oneLine(text), LONGEST_NAME);
  const brand = name(typed.brand);
  const period = readPeriod(typed.period, today);
  if (brand && period) {
    const market = name(typed.market) || EVERYWHERE;
    return { subject: { ...subject, brand, market, period, origins: undefined } };
  }
  return {
    problems: {
      brand: brand ? undefined : 'Name a brand.',
      period: period ? undefined : `That is no period that I can date. ${PERIOD_EXAMPLES}`,
    },
  };
}
