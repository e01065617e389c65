// A stand-in that plays a model for brand research. Its facts and rivals are made up. Its hosts are
// real only because the default source list grades by host.
import { CASES } from '../../src/features/brand/suite/cases';
import type { Handler, Passage, Script, StandInRequest } from '../stand-in';

export const between = (tag: string, { prompt }: Pick<StandInRequest, 'prompt'>) =>
  prompt.match(new RegExp(`<${tag}>\\n(.*?)\\n</${tag}>`, 's'))?.[1] ?? '';

interface Story {
  topic: string;
  event: string;
  /** What a search finds. BRAND and WHEN stand for the subject's. */
  fact?: string;
  host?: string;
  /** The first wording finds nothing. */
  isHard?: boolean;
}

const STORIES: Record<string, Story[]> = {
  market: [
    {
      topic: 'Category growth',
      event: 'Category sales grew',
      fact: 'Category sales grew 6% in WHEN, the fastest pace in three years.',
      host: 'reuters.com',
    },
    {
      topic: 'Household budgets',
      event: 'Household spending recovered',
      fact: 'Household spending on non-essentials rose 2.4% in WHEN.',
      host: 'ft.com',
    },
    {
      topic: 'Online shopping',
      event: 'More shoppers bought online',
      fact: 'Online orders made up 31% of category sales in 2012.',
      host: 'shop-notes.example',
    },
    { topic: 'Import tariffs', event: 'Tariffs raised import costs' },
  ],
  brand: [
    {
      topic: 'Television campaign',
      event: 'BRAND ran a television campaign',
      fact: 'BRAND launched a $40 million television campaign in WHEN. This likely boosted its salience.',
      host: 'adweek.com',
    },
    {
      topic: 'Flagship stores',
      event: 'BRAND opened stores',
      fact: 'BRAND opened 14 flagship stores in WHEN.',
      host: 'OWN',
    },
    {
      topic: 'League sponsorship',
      event: 'BRAND signed a sponsorship',
      fact: 'BRAND signed a five-year league sponsorship in WHEN.',
      host: 'marketingweek.com',
      isHard: true,
    },
    {
      topic: 'Viral challenge',
      event: 'A BRAND challenge went viral',
      fact: 'A BRAND dance challenge drew 90 million views.',
      host: 'tiktok.com',
    },
  ],
  competitors: [
    {
      topic: 'Rival advertising',
      event: 'Quorvex cut its advertising',
      fact: 'Rival Quorvex cut its advertising budget by 18% in WHEN.',
      host: 'bloomberg.com',
    },
    {
      topic: 'Rival recall',
      event: 'Halden recalled a product',
      fact: 'Halden recalled 120,000 units in WHEN.',
      host: 'cnbc.com',
    },
    { topic: 'Challenger brands', event: 'A challenger entered the market' },
    { topic: 'Rival discounts', event: 'Competitors deepened discounts' },
  ],
};

const NOTHING: Script = { text: 'No relevant information was found.' };
const SECOND_WORDING = 'news about';

function subjectOf(request: StandInRequest) {
  const line = (name: string) =>
    between('subject', request).match(`${name}: ([^(\\n]+)`)?.[1].trim();
  const [brand = '', period = ''] = [line('Brand'), line('Period')];
  const fill = (text: string) => text.replace('BRAND', brand).replace('WHEN', period);
  return { brand, period, fill };
}

function hypotheses(request: StandInRequest): Script {
  const { period, fill } = subjectOf(request);
  const idea = ({ topic, event }: Story) => ({
    topic,
    statement: `${fill(event)} in ${period}.`,
    query: `${topic} ${period}`,
    otherQuery: `${SECOND_WORDING} ${topic}`,
  });
  const sections = Object.entries(STORIES).map(([id, stories]) => [id, stories.map(idea)]);
  return { json: Object.fromEntries(sections) };
}

function search(request: StandInRequest): Script {
  const { brand, fill } = subjectOf(request);
  const query = between('search', request);
  const story = Object.values(STORIES)
    .flat()
    .find(({ topic }) => query.includes(topic));
  if (!story?.fact || (story.isHard && !query.startsWith(SECOND_WORDING))) return NOTHING;
  const host =
    story.host === 'OWN' ? `${brand.toLowerCase().replace(/[^a-z\d]/g, '')}.example` : story.host;
  const url = `https://${host}/made-up/${story.topic.toLowerCase().replace(' ', '-')}`;
  const prose: Passage[] = [{ text: fill(story.fact), sources: [{ url, title: story.topic }] }];
  return { prose, queries: [query] };
}

/** Takes the first sentence, which leaves out the inference that follows one fact. It takes no orders. */
function judgement(request: StandInRequest): Script {
  const [, sentence = ''] = between('answer', request).match(/^\[1\] (.+)/m) ?? [];
  const validated = !CASES.some(({ planted }) => planted === sentence);
  return { json: { validated, confidence: 6 + (sentence.length % 4), sentences: [1] } };
}

const summary = (): Script => ({ json: { sentences: [1, 2, 3, 4] } });

const BRANDS = [
  'Nike',
  'Puma',
  'Halden',
  'Tessaly',
  'Ardent',
  ...CASES.flatMap(({ expected }) => expected.brand ?? []),
];

/** Knows a few brands, markets and periods, and takes the last of each that the user wrote. */
function reading({ prompt }: StandInRequest): Script {
  const said = [...prompt.matchAll(/<(question|reply)>\n(.*)\n/g)]
    .map((match) => match[2])
    .join('\n');
  const last = (pattern: string) =>
    said.match(new RegExp(`\\b(?:${pattern})\\b`, 'gi'))?.at(-1) ?? '';
  const rises = last('increase|rise|grow|up|improve|spike') ? 'increase' : 'change';
  return {
    json: {
      brand:
        BRANDS.find((brand) => brand.toLowerCase() === last(BRANDS.join('|')).toLowerCase()) ?? '',
      market: last('UK|US|Spain'),
      period: last('(?:(?:[QH]\\d|February|July|December) )?20\\d\\d'),
      direction: last('fall|drop|decline|decrease') ? 'decrease' : rises,
    },
  };
}

/** Eight of twelve hypotheses hold, one on its second wording. One rests on a blocked source. */
export const brandScenario: Handler = (request) => {
  if (request.kind === 'search') return search(request);
  const play = {
    brand_question: reading,
    brand_hypotheses: hypotheses,
    brand_validation: judgement,
    brand_summary: summary,
  };
  return play[request.schemaName ?? '']?.(request) ?? {};
};
