import { oneLine } from '../../common/text';
import { anyOf } from '../../evidence/text';
import { findNames, MARK } from './brand-name';
import {
  asChoices,
  hintedMetric,
  IMAGE,
  imageStatement,
  type Mention,
  namedMetrics,
} from './metrics';
import { type Period, takePeriod } from './period';
import { findCategory, findMarket } from './places';
import type { BrandSettings } from './settings';

export type Direction = 'increase' | 'decrease' | 'change';

/** What a question, or a reply, says. It is read on the device, with no model. */
export interface Parsed {
  readonly brand?: string;
  readonly market?: string;
  readonly category?: string;
  readonly period?: Period;
  readonly direction?: Direction;
  /** The size of the change as written, such as "5 points". */
  readonly amount?: string;
  /** Those that it calls by name. */
  readonly metrics: readonly string[];
  /** The closest metric, when it names none and hints at one. */
  readonly loose?: string;
}

const UP =
  'increas\\w+|ris(?:e|es|en|ing)|rose|gr[eo]w(?:s|n|th|ing)?|improv\\w+|up(?:lift)?|higher|jump\\w*|spik\\w+|surg\\w+|gain\\w*|climb\\w*|soar\\w*|strengthen\\w*|recover\\w*|lift';
const DOWN =
  'decreas\\w+|declin\\w+|f[ae]ll(?:s|en|ing)?|drop(?:s|ped|ping)?|down|low(?:er)?|dip(?:s|ped)?|slip\\w*|weak(?:en\\w*|er)?|los(?:e|es|t|s|ing)|plung\\w+|plummet\\w*|slump\\w*|shr[aiu]nk\\w*|erod\\w+|worse\\w*';
const EITHER = 'chang\\w+|mov(?:e|es|ed|ing|ement)|shift\\w*|flat';
const CHANGE = new RegExp(`\\b(?:(?<up>${UP})|(?<down>${DOWN})|${EITHER})\\b(?![-&'])`, 'gi');
const AMOUNT =
  /(?:\bby )?([+-]?\d+(?:[.,]\d+)? ?(?:%|(?:percentage |index )?points?\b|pts?\b|pp\b|percent\b))/i;

const QUOTED = /["“]([^"“”]{3,120})["”]|(?<=^|\s)'([^']{3,120})'(?=\W|$)/;
const NEGATION = "(?:is |are |does |do )?(?:not|no longer|less)|isn't|aren't|doesn't|don't";
const REST_OF_CLAUSE = '(?<words>[^|?.,;]{3,120})';
const BELIEFS = [
  `\\b(?:seen|perceived|viewed|regarded|rated|known) (?:as|for) ${REST_OF_CLAUSE}`,
  `(?<=\\b(?:see|view|perceive|regard) .{1,40} )as ${REST_OF_CLAUSE}`,
  `(?<=\\b(?:think|feel|say|believe)s? .{1,40} )(?:is|are|(?=(?:uses|has|makes|offers|tastes|cares) )) ?${REST_OF_CLAUSE}`,
  `\\b(?=(?:${NEGATION}) (?!sure|know))${REST_OF_CLAUSE}`,
].map((pattern) => new RegExp(pattern, 'i'));
const NEGATED = new RegExp(`^(?:${NEGATION}) `, 'i');

/** A text from which each thing that has been read is struck, so that the names remain. */
class Remainder {
  text: string;

  constructor(text: string) {
    this.text = text;
  }

  strike<Found extends { words: string }>(
    found: Found | undefined,
    mark: string = MARK.other,
  ): Found | undefined {
    if (found) this.text = this.text.replace(found.words, mark);
    return found;
  }
}

/** An image statement that the user quoted, or saved for one of their brands. */
function exactStatement(text: string, { profiles }: BrandSettings): Mention | undefined {
  const saved = anyOf(profiles.flatMap(({ statements }) => statements).filter(Boolean));
  const [words, double, single] = QUOTED.exec(text) ?? [];
  const isCalledImage = namedMetrics(text).some(({ metric }) => metric === IMAGE);
  if (words && isCalledImage) return { metric: imageStatement(double ?? single ?? ''), words };
  const own = new RegExp(saved, 'i').exec(text)?.[0];
  return own ? { metric: imageStatement(own), words: own } : undefined;
}

/** A belief about the brand in the user's own words, such as "not using the best ingredients". */
function looseMetric(text: string): (Mention & { isNegated?: boolean }) | undefined {
  const [quote, double, single] = QUOTED.exec(text) ?? [];
  const belief = BELIEFS.map((form) => form.exec(text)).find(Boolean);
  const words = quote ?? belief?.[0];
  if (!words) return hintedMetric(text);
  const said = (double ?? single ?? belief?.groups?.words ?? '').trim();
  const statement = said
    .replace(NEGATED, '')
    .replace(/^(?:being|more|(?:seen|perceived) as) | (?:in|during|since|any ?more|now)$/gi, '');
  const hinted = hintedMetric(statement)?.metric ?? IMAGE;
  const metric = hinted.startsWith('Image') ? imageStatement(statement) : hinted;
  return { metric, words, isNegated: NEGATED.test(said) };
}

/** The verb nearest after the metric, so that Gain stays a brand and a later clause is ignored. */
function takeDirection(rest: Remainder): Direction | undefined {
  const metricAt = rest.text.indexOf(MARK.metric);
  const verbs = [...rest.text.matchAll(CHANGE)];
  const verb =
    verbs.find(({ index }) => metricAt >= 0 && index > metricAt) ??
    verbs.findLast(({ 0: word, index }) => word === word.toLowerCase() || index === 0);
  if (!verb) return undefined;
  const [before, after] = [rest.text.slice(0, verb.index), rest.text.slice(verb.index)];
  rest.text = before + after.replace(verb[0], MARK.change);
  if (verb.groups?.up) return 'increase';
  return verb.groups?.down ? 'decrease' : 'change';
}

export function parseQuestion(question: string, today: string, settings: BrandSettings): Parsed {
  const rest = new Remainder(oneLine(question).replace(/[’‘]/g, "'").replace(/[|¤↕]/g, ' '));
  const statement = rest.strike(exactStatement(rest.text, settings), MARK.metric);
  const amount = AMOUNT.exec(rest.text) ?? undefined;
  rest.strike(amount && { words: amount[0] });
  const { period, rest: undated } = takePeriod(rest.text, today, MARK.other);
  rest.text = undated;
  const market = rest.strike(findMarket(rest.text));
  const named = namedMetrics(rest.text);
  for (const mention of named) rest.strike(mention, MARK.metric);
  const mentions = statement ? [statement] : named;
  const loose = rest.strike(mentions.length > 0 ? undefined : looseMetric(rest.text), MARK.metric);
  const category = rest.strike(findCategory(rest.text), MARK.metric);
  const direction = takeDirection(rest) ?? (loose?.isNegated ? 'decrease' : undefined);
  const known = [settings.brand, ...settings.profiles.map(({ name }) => name)].filter(Boolean);
  const { brand, changed, place } = findNames(rest.text, known);
  return {
    brand,
    market: market?.name ?? place,
    category: category?.name,
    period,
    direction,
    amount: amount?.[1],
    metrics: asChoices(mentions.map(({ metric }) => metric)),
    loose: loose?.metric ?? (changed && imageStatement(changed)),
  };
}
