import { clip, oneLine } from '../../common/text';
import type { RunContext } from '../../research/context';
import { IMAGE, imageStatement, METRIC_NAMES } from './metrics';
import { type Direction, type Parsed, parseQuestion } from './parse';
import { lastYear, type Period, takePeriod } from './period';
import { type BrandSettings, profileOf } from './settings';

/** What is researched, once nothing is left to ask. */
export interface Subject {
  readonly brand: string;
  /** One metric, or a group of them. */
  readonly metric: string;
  readonly market: string;
  readonly category: string;
  readonly period: Period;
  readonly direction: Direction;
  readonly amount?: string;
}

export interface Asked {
  readonly question: string;
  readonly today: string;
  readonly settings: BrandSettings;
}

const WHICH_BRAND = 'Which brand would you like to research?';
const WHICH_METRIC = 'Which metric would you like to explore?';
export const LONGEST_QUESTION = 1000;

const EVERYWHERE = 'Global';
const EXAMPLES =
  'For example Salience, Awareness, Consideration, an image statement, MDS or funnel.';
const YES =
  /^(?:y|yes|yep|yeah|sure|ok|okay|correct|right|exactly|confirm\w*|go ahead|please do|that's (?:it|right))\b/i;
const NO =
  /^(?:no|nope|neither|none|another|something else|not (?:that|sure)|i don'?t know|help)\b/i;
const LONGEST_NAME = 80;

/** Gathers what the question and the replies say, and asks for what is still missing. */
class Interview {
  known: Parsed;
  readonly #asked: Asked;
  readonly #context: Pick<RunContext, 'ask'>;
  #turn = 0;

  constructor(asked: Asked, context: Pick<RunContext, 'ask'>) {
    this.#asked = asked;
    this.#context = context;
    this.known = parseQuestion(asked.question, asked.today, asked.settings);
  }

  brand(): string {
    const { brand: usual, profiles } = this.#asked.settings;
    let brand = this.known.brand ?? usual.trim();
    while (!brand) {
      const { words, said } = this.#ask(
        WHICH_BRAND,
        profiles.map(({ name }) => name).filter(Boolean),
      );
      const namesMetric = said.metrics.length > 0;
      if (namesMetric) this.known = { ...this.known, metrics: said.metrics };
      // A name may be made of everyday words alone, as "On" is.
      brand = said.brand ?? (namesMetric || NO.test(words) || !/\p{L}/u.test(words) ? '' : words);
    }
    return clip(brand, LONGEST_NAME);
  }

  metric(brand: string): string {
    const statements = profileOf(this.#asked.settings, brand)?.statements ?? [];
    let { metrics, loose } = this.known;
    while (metrics.length !== 1) {
      const guess = metrics.length === 0 ? loose : undefined;
      const { words, said } = guess ? this.#playBack(guess) : this.#askMetric(metrics, statements);
      if (guess && YES.test(words) && said.metrics.length === 0) return guess;
      const isNoAnswer = NO.test(words) || YES.test(words) || !/\p{L}/u.test(words);
      metrics = said.metrics;
      loose = said.loose ?? (isNoAnswer ? undefined : imageStatement(clip(words, LONGEST_NAME)));
    }
    return metrics[0] ?? IMAGE;
  }

  #playBack(guess: string): { words: string; said: Parsed } {
    const text = `The closest metric I know is ${guess}. Is that the one you mean?`;
    return this.#ask(text, ['Yes', 'Another metric']);
  }

  #askMetric(
    named: readonly string[],
    statements: readonly string[],
  ): { words: string; said: Parsed } {
    if (named.length > 1) return this.#ask(`${WHICH_METRIC} I research one at a time.`, named);
    return this.#ask(`${WHICH_METRIC} ${EXAMPLES}`, [...METRIC_NAMES, ...statements]);
  }

  #ask(text: string, options: readonly string[]): { words: string; said: Parsed } {
    const { today, settings } = this.#asked;
    const reply = this.#context.ask(`reply-${++this.#turn}`, { kind: 'choice', text, options });
    const words = oneLine(String(reply).slice(0, LONGEST_QUESTION));
    const said = parseQuestion(words, today, settings);
    const { market, category, period, direction, amount } = this.known;
    this.known = {
      ...this.known,
      market: said.market ?? market,
      category: category ?? said.category,
      period: said.period ?? period,
      direction: direction ?? said.direction,
      amount: amount ?? said.amount,
    };
    return { words, said };
  }
}

/** Settles the subject before any request is sent. A complete question asks nothing. */
export function settleSubject(asked: Asked, context: Pick<RunContext, 'ask'>): Subject {
  const { settings, today } = asked;
  const interview = new Interview(asked, context);
  const brand = interview.brand();
  const metric = interview.metric(brand);
  const { market, category, period, direction = 'change', amount } = interview.known;
  return {
    brand,
    metric,
    market: market ?? (settings.market.trim() || EVERYWHERE),
    category: category ?? settings.category.trim(),
    period: period ?? takePeriod(settings.period, today, '').period ?? lastYear(today),
    direction,
    amount,
  };
}

/** "in the UK in Q4 2025". */
export function whereAndWhen({ market, period }: Subject): string {
  const article = /^[A-Z]{2,3}$/.test(market) ? 'the ' : '';
  return `${market === EVERYWHERE ? '' : `in ${article}${market} `}in ${period.label}`;
}

/** The subject as one complete question, which parses back to it. */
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
