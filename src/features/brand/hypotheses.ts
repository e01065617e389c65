import * as v from 'valibot';
import { clip, oneLine } from '../../common/text';
import type { StepContext } from '../../research/context';
import { isHopeless } from '../../research/problems';
import type { Problem } from '../../research/run';
import { cleaned } from '../../research/steps/names';
import {
  bullets,
  DATA_RULE,
  LANGUAGE_RULE,
  paragraphs,
  tagged,
} from '../../research/steps/prompts';
import { described } from '../../research/steps/selection';
import { meaningOf, membersOf } from './metrics';
import { questionOf, type Subject, whereAndWhen } from './subject';

export const SECTIONS = {
  market: 'Market and macro drivers',
  brand: 'Brand-specific insights',
  competitors: 'Competitive landscape',
} as const;

type SectionId = keyof typeof SECTIONS;
export const SECTION_IDS = Object.keys(SECTIONS) as SectionId[];

const ideaSchema = v.object({
  topic: described(v.string(), 'A neutral label of two to five words, with no figure'),
  statement: described(v.string(), 'One event that a news report could confirm'),
  query: described(v.string(), 'A web search for it'),
  otherQuery: described(v.string(), 'A broader search, in other words'),
});
const ideas = v.optional(v.array(ideaSchema), []);
const ideasSchema = v.object({ market: ideas, brand: ideas, competitors: ideas });

interface Idea extends v.InferOutput<typeof ideaSchema> {
  /** From the stock, where the model gave too few. */
  readonly isStandard?: boolean;
}

/** A conjecture. Its words never stand beside a citation: evidence refers to it by number. */
export interface Hypothesis extends Idea {
  /** Also the id of its step. */
  readonly id: string;
  readonly section: SectionId;
  readonly metric: string;
}

/** Per section and metric, by the number of metrics, so that a run always has twelve. */
const QUOTAS: Record<number, Record<SectionId, number>> = {
  3: { market: 1, brand: 2, competitors: 1 },
  4: { market: 1, brand: 1, competitors: 1 },
};
const FULL_QUOTA = { market: 4, brand: 4, competitors: 4 };

type Stock = readonly [topic: string, event: string, terms: string, otherTerms: string];

const STOCK: Record<SectionId, readonly Stock[]> = {
  market: [
    [
      'Category demand',
      'Demand in the category shifted',
      'category sales growth',
      'industry demand',
    ],
    [
      'Consumer spending',
      'Prices or consumer spending moved',
      'consumer spending inflation',
      'shopper confidence',
    ],
    [
      'Events and trends',
      'A major event or trend drew attention to the category',
      'consumer trends events',
      'seasonal cultural moments',
    ],
    [
      'Regulation and supply',
      'Regulation, tariffs or supply affected the category',
      'regulation tariffs supply',
      'industry rules shortages',
    ],
  ],
  brand: [
    [
      'Advertising',
      'launched or cut advertising campaigns',
      'advertising campaign',
      'marketing spend',
    ],
    [
      'Products and prices',
      'launched products or changed prices',
      'product launch pricing',
      'new range release',
    ],
    [
      'Partnerships',
      'began or ended a sponsorship or partnership',
      'sponsorship partnership',
      'collaboration ambassador deal',
    ],
    [
      'News and distribution',
      'was in the news for its results, stores or a controversy',
      'results stores controversy',
      'earnings news',
    ],
  ],
  competitors: [
    [
      'Rival campaigns',
      'changed their advertising',
      'competitors advertising campaign',
      'rivals marketing',
    ],
    ['Rival launches', 'launched products', 'competitors product launch', 'rivals new range'],
    [
      'Market share',
      'gained or lost market share',
      'competitors market share',
      'rivals sales results',
    ],
    [
      'Rival prices and entrants',
      'changed prices or entered the market',
      'competitors prices new entrants',
      'challenger brands discounts',
    ],
  ],
};

/** What an analyst checks for any brand. Each metric of a group starts at another place. */
function stockIdeas(subject: Subject, section: SectionId, skip: number): Idea[] {
  const { brand, category } = subject;
  const setting = whereAndWhen(subject);
  const actor = { market: '', brand: `${brand} `, competitors: `Competitors of ${brand} ` }[
    section
  ];
  const name = section === 'market' && category ? category : brand;
  const all = STOCK[section].map(([topic, event, terms, otherTerms]) => ({
    topic,
    statement: `${actor}${event} ${setting}.`,
    query: `${name} ${terms} ${setting}`,
    otherQuery: `${name} ${otherTerms} ${setting}`,
    isStandard: true,
  }));
  return [...all.slice(skip % all.length), ...all.slice(0, skip % all.length)];
}

const LONGEST_TOPIC = 70;
const LONGEST_SENTENCE = 300;

function usable(all: readonly Idea[]): Idea[] {
  const line = (text: string, length = LONGEST_SENTENCE): string =>
    clip(oneLine(cleaned(text)), length);
  return all
    .map(({ topic, statement, query, otherQuery }) => ({
      topic: line(topic, LONGEST_TOPIC),
      statement: line(statement),
      query: line(query) || line(statement),
      otherQuery: line(otherQuery === query ? '' : otherQuery) || line(`${topic} ${statement}`),
    }))
    .filter(({ topic, statement }) => topic && statement);
}

function distinct(all: readonly Idea[]): Idea[] {
  const isSame = (a: Idea, b: Idea): boolean => a.topic === b.topic || a.statement === b.statement;
  return all.filter((idea, at) => all.findIndex((other) => isSame(idea, other)) === at);
}

/** The subject for a prompt, narrowed to one metric. */
export function describeSubject(subject: Subject, metric: string): string {
  const { brand, market, category, period, direction } = subject;
  const lines = [
    `Brand: ${brand}`,
    `Market: ${market}`,
    category && `Category: ${category}`,
    `Period: ${period.label} (${period.from} to ${period.to})`,
    `Metric: ${metric}, which is ${meaningOf(metric)}`,
    `Direction: ${direction}`,
  ];
  return tagged('subject', lines.filter(Boolean).join('\n'));
}

/** One metric's hypotheses: the model's, filled up from the stock. */
export async function proposeHypotheses(
  step: StepContext,
  subject: Subject,
  metric: string,
  question: string,
): Promise<{ hypotheses: Hypothesis[]; problem?: Problem }> {
  const metrics = membersOf(subject.metric);
  const [place, quota] = [metrics.indexOf(metric), QUOTAS[metrics.length] ?? FULL_QUOTA];
  const { value, problem } = await step.structure({
    name: 'brand_hypotheses',
    schema: ideasSchema,
    instructions: paragraphs(
      'You help an insights analyst list what may have happened around a change in a brand metric. Each hypothesis is then checked by a web search.',
      bullets([
        ...SECTION_IDS.map((id) => `Give ${quota[id]} under "${id}": ${SECTIONS[id]}.`),
        'Each is one checkable event in the market and period. Name rivals. Invent no figures.',
        'Leave out what an event means for the metric, and recommend nothing.',
        'Where the question and the subject differ, the subject holds.',
        LANGUAGE_RULE,
        DATA_RULE,
      ]),
    ),
    prompt: paragraphs(
      tagged('question', question || questionOf(subject)),
      describeSubject(subject, metric),
    ),
  });
  if (problem && isHopeless(problem)) return { hypotheses: [], problem };

  const hypotheses = SECTION_IDS.flatMap((section) => {
    const stock = stockIdeas(subject, section, place * quota[section]);
    return distinct([...usable(value?.[section] ?? []), ...stock])
      .slice(0, quota[section])
      .map((idea, at) => ({ ...idea, id: `${section}-${place + 1}-${at + 1}`, section, metric }));
  });
  step.note('The hypotheses to check.', hypotheses);
  const message = value ? undefined : 'The model gave none, so the standard hypotheses are used.';
  // Other hypotheses would need other searches, so this is no call for Retry to repeat alone.
  step.conclude({ status: 'completed', message, setback: undefined });
  return { hypotheses };
}
