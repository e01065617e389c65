import Fuse from 'fuse.js';

interface Metric {
  readonly name: string;
  /** What it measures, for the model. */
  readonly meaning: string;
  /** Its own names, as a pattern. */
  readonly names: string;
  /** Looser words for it, which are played back before any search. */
  readonly hints: string;
}

export const IMAGE = 'Image statements';

const METRICS: readonly Metric[] = [
  {
    name: 'Salience',
    meaning: 'how quickly and easily the brand comes to mind',
    names: 'salien(?:ce|cy|t)',
    hints: 'top[- ]of[- ]mind|(?:comes?|coming) to mind|mental availability|buzz|fame|visibility',
  },
  {
    name: 'Meaningfulness',
    meaning: 'how well the brand meets needs, and how much people like it',
    names: 'meaningful(?:ness)?',
    hints: 'relevan(?:ce|t)|affinity|loved?|emotional connection|meets? (?:their )?needs',
  },
  {
    name: 'Difference',
    meaning: 'how far the brand is seen as unique and as setting trends',
    names: 'difference(?! between)',
    hints: 'different(?:iat\\w+)?|unique(?:ness)?|distinct\\w*|stand(?:s|ing)? out',
  },
  {
    name: 'Awareness',
    meaning: 'how many people know the brand',
    names: '(?:(?:un)?aided |spontaneous |prompted )?awareness',
    hints: 'recogni\\w+|recall|familiar\\w*|(?:well|better)[- ]known|heard of|aware of',
  },
  {
    name: 'Consideration',
    meaning: 'how many people would consider buying the brand',
    names: 'consideration',
    hints: 'consider(?:ing)?|shortlist\\w*|(?:purchase|buying) intent(?:ion)?|intent to buy',
  },
  {
    name: 'Preference',
    meaning: 'how many people name the brand as their first choice',
    names: 'preference',
    hints: 'prefer(?:red)?|favou?rite|first choice|popular(?:ity)?|loyalty',
  },
  {
    name: 'Purchase',
    meaning: 'how many people bought the brand',
    names: 'purchases?(?! intent)',
    hints: 'sales|buying|bought|penetration|usage|market share|conversion',
  },
  {
    name: 'Category Entry Points',
    meaning: 'the needs and occasions that bring the brand to mind',
    names: 'category entry points?|ceps?',
    hints: 'occasions?|entry points?|need states?',
  },
  {
    name: IMAGE,
    meaning: 'what people believe about the brand',
    names: 'image(?: statements?| attributes?)?',
    hints: 'reputation|perceptions?|associations?',
  },
];

const GROUPS = [
  {
    name: 'MDS',
    names: 'mds|meaningful(?:ly)?,? differen(?:ce|t)(?!,? (?:and )?salien)',
    members: ['Meaningfulness', 'Difference', 'Salience'],
  },
  {
    name: 'Funnel',
    names: '(?:purchase |marketing |sales )?funnel',
    members: ['Awareness', 'Consideration', 'Preference', 'Purchase'],
  },
];

export const METRIC_NAMES: readonly string[] = [...METRICS, ...GROUPS].map(({ name }) => name);

const TRAITS =
  'trust(?:worthy|worthiness|ed)?|(?:high |good )?quality|(?:good )?value for money|sustainab\\w+|innovati\\w+|premium|healthy|ethical|reliab\\w+';
const IMAGE_STATEMENT = /^Image statement “(.*)”$/s;

export function imageStatement(words: string): string {
  return `Image statement “${words.replace(/^./, (first) => first.toUpperCase())}”`;
}

/** The metrics that are searched for a choice: one, or each of a group. */
export function membersOf(metric: string): readonly string[] {
  return GROUPS.find(({ name }) => name === metric)?.members ?? [metric];
}

export function meaningOf(metric: string): string {
  const statement = IMAGE_STATEMENT.exec(metric)?.[1];
  if (statement) return `how many people agree with “${statement}” about the brand`;
  return METRICS.find(({ name }) => name === metric)?.meaning ?? metric;
}

const whole = (pattern: string): RegExp => new RegExp(`\\b(?:${pattern})\\b`, 'i');

/** The metrics that a text calls by name. */
export function namedMetrics(text: string): string[] {
  let rest = text;
  return [...GROUPS, ...METRICS].flatMap(({ name, names }) => {
    const words = whole(names).exec(rest)?.[0];
    if (!words) return [];
    rest = rest.replace(words, ' ');
    return name;
  });
}

/** A group stands for its members, whether it is named or they all are. */
export function asChoices(metrics: readonly string[]): string[] {
  const group = GROUPS.find(
    ({ name, members }) => metrics.includes(name) || members.every((one) => metrics.includes(one)),
  );
  if (!group) return [...metrics];
  return [...new Set([group.name, ...metrics.filter((one) => !group.members.includes(one))])];
}

const SHORTEST_MISSPELLING = 6;

function misspeltMetric(text: string): string | undefined {
  const names = new Fuse(METRIC_NAMES, { threshold: 0.3 });
  for (const words of text.match(/\p{L}+/gu) ?? []) {
    const metric = words.length >= SHORTEST_MISSPELLING && names.search(words)[0]?.item;
    if (metric && metric[0] === words[0]?.toUpperCase() && metric.length - words.length < 3) {
      return metric;
    }
  }
  return undefined;
}

/** The closest metric to a text that names none. Capitals mark a name, such as "Premium Inn". */
export function hintedMetric(text: string): string | undefined {
  const plain = text.replace(/(?<=\S +)\p{Lu}\S*|^\p{Lu}\S*(?= \p{Lu})/gu, '·');
  const hinted = METRICS.find(({ hints }) => whole(hints).test(plain));
  if (hinted) return hinted.name;
  const trait = whole(TRAITS).exec(plain)?.[0];
  return trait ? imageStatement(trait) : misspeltMetric(plain);
}
