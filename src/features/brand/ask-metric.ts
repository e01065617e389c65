import { clip, oneLine } from '../../common/text';
import { anyOf } from '../../text/patterns';
import { type Dialogue, isNoAnswer, isYes } from './dialogue';
import {
  asChoices,
  hintedMetric,
  IMAGE,
  imageStatement,
  METRIC_NAMES,
  namedMetrics,
} from './metrics';
import { isWrittenIn } from './names';
import type { BrandSettings } from './settings';

/** What a question, or a reply, says of the metric. It is read on the device, with no model. */
interface MetricWords {
  /** Those that it calls by name. */
  readonly metrics: readonly string[];
  /** The closest metric, when it names none and hints at one. The user confirms it. */
  readonly loose?: string;
}

const QUOTED = /["“]([^"“”]{3,120})["”]|(?<=^|\s)'([^']{3,120})'(?=\W|$)/;
const NEGATION = "(?:is |are |does |do )?(?:not|no longer|less)|isn't|aren't|doesn't|don't";
const REST_OF_CLAUSE = '(?<words>[^?.,;]{3,120})';
const BELIEFS = [
  `\\b(?:seen|perceived|viewed|regarded|rated|known) (?:as|for) ${REST_OF_CLAUSE}`,
  `(?<=\\b(?:see|view|perceive|regard) .{1,40} )as ${REST_OF_CLAUSE}`,
  `(?<=\\b(?:think|feel|say|believe)s? .{1,40} )(?:is|are|(?=(?:uses|has|makes|offers|tastes|cares) )) ?${REST_OF_CLAUSE}`,
  `\\b(?=(?:${NEGATION}) (?!sure|know))${REST_OF_CLAUSE}`,
].map((pattern) => new RegExp(pattern, 'i'));
const OPENING = new RegExp(`^(?:(?:${NEGATION}) )?(?:(?:being|more|(?:seen|perceived) as) )?`, 'i');
/** Such as "in the UK", "since 2024" or "last year". */
const WHERE_OR_WHEN =
  / (?:(?:in|during|since|over|across) (?:the )?[\p{Lu}\d].*|(?:last|this) (?:month|quarter|year).*|any ?more|now)$/u;

/** An image statement that the user quoted, or saved for one of their brands. */
function exactStatement(text: string, { profiles }: BrandSettings): string | undefined {
  const saved = anyOf(profiles.flatMap(({ statements }) => statements).filter(Boolean));
  const [, double, single] = QUOTED.exec(text) ?? [];
  const isCalledImage = namedMetrics(text).includes(IMAGE);
  const words = (isCalledImage && (double ?? single)) || new RegExp(saved, 'i').exec(text)?.[0];
  return words ? imageStatement(words) : undefined;
}

/** A belief about the brand in the user's own words, such as "not using the best ingredients". */
function looseMetric(text: string): string | undefined {
  const [, double, single] = QUOTED.exec(text) ?? [];
  const belief = BELIEFS.map((form) => form.exec(text)).find(Boolean);
  const said = double ?? single ?? belief?.groups?.words;
  if (!said) return hintedMetric(text);
  const statement = said.trim().replace(OPENING, '').replace(WHERE_OR_WHEN, '');
  const hinted = hintedMetric(statement) ?? IMAGE;
  return hinted.startsWith('Image') ? imageStatement(statement) : hinted;
}

export function readMetric(words: string, settings: BrandSettings): MetricWords {
  const text = oneLine(words).replace(/[’‘]/g, "'");
  const statement = exactStatement(text, settings);
  const metrics = statement ? [statement] : asChoices(namedMetrics(text));
  return metrics.length > 0 ? { metrics } : { metrics, loose: looseMetric(text) };
}

const WHICH_METRIC = 'Which metric would you like to explore?';
const EXAMPLES =
  'For example Salience, Awareness, Consideration, an image statement, MDS or funnel.';
const LONGEST_STATEMENT = 80;

/** The brand is not known yet, so these are of the saved brands that were named, or the default. */
function statementsOnOffer({ words }: Dialogue, { brand, profiles }: BrandSettings): string[] {
  const named = profiles.filter(({ name }) => isWrittenIn(words, name));
  const usual = profiles.filter(({ name }) => isWrittenIn([brand], name));
  return (named.length > 0 ? named : usual).flatMap(({ statements }) => statements);
}

/** Asks until there is one metric. Nothing is sent before that. */
export function settleMetric(dialogue: Dialogue, settings: BrandSettings): string {
  let { metrics, loose } = readMetric(dialogue.question, settings);
  // A reply in which no metric is known. It may be a belief about the brand, or about something else.
  let statement: string | undefined;

  function ask(): string {
    if (metrics.length > 1) {
      return dialogue.ask(`${WHICH_METRIC} I research one at a time.`, metrics);
    }
    if (loose) {
      const text = `The closest metric I know is ${loose}. Is that the one you mean?`;
      return dialogue.ask(text, ['Yes', 'Another metric']);
    }
    const options = [...METRIC_NAMES, ...statementsOnOffer(dialogue, settings)];
    if (!statement) return dialogue.ask(`${WHICH_METRIC} ${EXAMPLES}`, options);
    const text = `${WHICH_METRIC} Your reply names none that I know, but it can be an image statement.`;
    return dialogue.ask(text, [statement, ...options]);
  }

  for (;;) {
    const [only, second] = metrics;
    if (only && !second) return only;
    const offered = loose ?? statement;
    const reply = ask();
    ({ metrics, loose } = readMetric(reply, settings));
    if (offered && (reply === offered || (isYes(reply) && metrics.length === 0))) return offered;
    statement = isNoAnswer(reply) ? undefined : imageStatement(clip(reply, LONGEST_STATEMENT));
  }
}
