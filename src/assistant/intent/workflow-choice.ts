import { NODE_NOUN, type NodeFinder } from '../node-finder';
import { LANGUAGES } from '../requests/languages';
import type { TreeRequest } from '../requests/request';
import { fold, plain } from '../wording/fold';
import { anyOf, anywhere, atStart, type Phrase, phrases, readAs } from '../wording/phrase';
import { tidy } from '../wording/tidy';

/** Which workflow a message starts, still in the user's words. */
export interface WorkflowCall {
  readonly workflow: string;
  readonly text: string;
  /** The node or branch to work on, in place of the selection. */
  readonly node?: string;
  /** Where the findings go. */
  readonly parent?: string;
  readonly picked?: TreeRequest['picked'];
  /** The message did not name the workflow, so the user is offered the tree instead. */
  readonly guessed?: boolean;
}

const FINDINGS = '(it|them|that|this|those|everything|what you find|(the )?(results?|findings))';
const DESTINATIONS = phrases(
  `{text}(,? and( then)?|,? then|[,;.]|(?<=[?!])) (please )?(add|put|place|file|save|insert) (${FINDINGS} )?(under|to|in|into|below) {parent}[.!]?`,
  ...LANGUAGES.flatMap(({ destination }) => (destination ? [`${destination}[.!]?`] : [])),
);

/** Takes "and add it under Procurement" off the end of a message. */
export function splitDestination(message: string): { text: string; parent?: string } {
  const { text = message, parent } = readAs(DESTINATIONS, message) ?? {};
  return { text, parent: parent && tidy(parent) };
}

const FILL = '(find|research|look up|get|fill( in| out)?|populate) (the |all (the )?)?(missing )?';
const EVERY_ROW = `(everything|(all|each|every)( of)?( the| my| our)?( ${NODE_NOUN})?|the ${NODE_NOUN})`;
const A_FIELD = '(?!total|sum|duplicates){text}';
const RESEARCHED = anyOf('research(ed values)?, findings, prices, sources, values, figures, data');

/** Workflows that act on nodes. A phrase without {text} passes none. */
const ON_NODES: readonly (readonly [workflow: string, phrases: Phrase[]])[] = [
  [
    'research_listing',
    phrases(
      '(research|draft|create|write|make|prepare) (an? |the )?(ebay |sales? )?listings?',
      '(research|draft|create|write|make|prepare) (an? |the )?(ebay |sales? )?listings? for {node}',
      '(list|price) {node} (for (re)?sale|on ebay)',
    ),
  ],
  [
    'refresh_research',
    phrases(
      `(refresh|re-?check|update(?= (the |my )?(research|stale|old))) (the |my |all )?(stale |old )?${RESEARCHED}`,
      `(refresh|re-?check) (the |my |all )?(stale |old )?${RESEARCHED} (under|in|for|on) {node}`,
    ),
  ],
  [
    'research_column',
    phrases(
      `${FILL}${A_FIELD} (for|of) ${EVERY_ROW} (under|in|below|within) {node}`,
      `${FILL}${A_FIELD} (for|of) ${EVERY_ROW}`,
      `${FILL}${A_FIELD} column`,
      '(fill( in| out)?|(find|research)(?= (the )?missing)) (the )?(missing )?{text} (under|in|for) {node}',
      '(fill (in|out)|(find|research)(?= (the )?missing)) (the )?(missing )?{text}',
    ),
  ],
  [
    'enrich_node',
    phrases(
      'enrich( with research)?',
      'enrich {node}( with research)?',
      `(research|look up) (?=(this|it|the selected|the selection)( ${NODE_NOUN})?$){node}`,
    ),
  ],
];

/** A workflow that the message names outright, whatever its subject. */
export function namedWorkflow(text: string, finder: NodeFinder): WorkflowCall | undefined {
  for (const [workflow, wordings] of ON_NODES) {
    const slots = readAs(wordings, text);
    if (!slots) continue;
    // "find visa rules for each country in Europe" is one question, not a column.
    const isAboutTheWorld = slots.node && slots.text && finder.find(slots.node).fit === 'none';
    if (isAboutTheWorld && !/ under /.test(fold(text))) return undefined;
    return { workflow, text: slots.text ?? '', node: slots.node };
  }
  return undefined;
}

const DEEP = anywhere(
  anyOf(`(deep|in-depth|thorough|comprehensive) (research|dive), deep-dive, deeply research,
    research (\\S+ )+(in depth|thoroughly), investigacion (profunda|a fondo), recherche approfondie`),
);

const BRAND_METRIC = anywhere(
  anyOf(`salience, saliency, meaningfulness, meaningful difference, mds, category entry points?,
    brand (\\S+ )?(awareness|consideration|preference|image|equity|health|metrics?|perception|power),
    purchase intent, (un)?aided awareness, top[- ]of[- ]mind, image statements?`),
);
/** Everyday words, which are metrics only where they move. */
const EVERYDAY_METRIC = anywhere(
  anyOf(`awareness, consideration, preference, (?<!(the|a|any) )difference(?! between), funnel, brand('s)?,
    image(?! (quality|size|resolution|file)), purchase(?! (price|order|cost)), perceptions?, metrics?`),
);
const MOVEMENT =
  anyOf(`(in|de)creas\\w+, ris(e|en|ing), rose, f[ae]ll(en|ing)?, drop\\w*, declin\\w+,
  gr[eo]w\\w*, improv(ed?|ing), (go|goes|went|gone|going) (up|down), up, down, chang(e|ed|ing),
  mov(e|ed|ing), shift\\w*, jump\\w*, dip\\w*, spik\\w+, surg(e|ed|ing), slip\\w*, weaken\\w*, los[et],
  losing, gain\\w*, happen\\w+, low(er)?, high(er)?, flat`);
const MOVES = anywhere(MOVEMENT);
const ASKS_WHY = anywhere(
  anyOf("why, what('s| is)? (drove|driving|caused|explains|behind|happened), explain, reasons?"),
);
const PERCEIVED = anywhere('(consumers|customers|people) (think|feel|see|say)|(seen|perceived) as');
const PERIOD = '(q[1-4]|h[12]|(last|this) (quarter|year))';
const NO_BRAND = anyOf(`inflation, unemployment, gdp, bitcoin, crime, demand, oil, gold, rents?,
  prices?, costs?, sales, revenue, profits?, wages, rates, stocks?, shares, exports, imports`);
const WHY_DID = `why (did|has|is) (?!${NO_BRAND} )`;
/** "Why did Nike go up in Q4?": a brand question that leaves out its metric. */
const UNNAMED_METRIC = atStart(`${WHY_DID}\\S+ ${MOVEMENT} (in |during )?${PERIOD}`);
/** With only a year it could be history, so the subject must be a name and the verb a score's. */
const SCORE_IN_YEAR = atStart(
  `${WHY_DID}\\S+( \\S+)? (go up|go down|increase|decrease|drop|dip|slip) (in|during) 20\\d\\d`,
);
const OPENS_WITH_NAME = /^\S+ \S+ (?:\p{Lu}\S* ){1,2}(?:go|[ids]\w+ (?:in|during)) /u;
const ADVICE = atStart('(how (to|can|do|should)|ways to|what is (brand )?\\S+$)');

function isBrandQuestion(text: string): boolean {
  if (atStart('brand research').test(text) || UNNAMED_METRIC.test(text)) return true;
  if (ADVICE.test(text)) return false;
  const asksWhy = ASKS_WHY.test(text);
  if (BRAND_METRIC.test(text)) return asksWhy || MOVES.test(text) || anywhere(PERIOD).test(text);
  if (asksWhy && PERCEIVED.test(text)) return true;
  const isDated = anywhere(PERIOD).test(text);
  return EVERYDAY_METRIC.test(text) && MOVES.test(text) && (asksWhy || isDated);
}

const SHOPPING = anywhere(
  anyOf(`^find me, ^(buy|purchase), (to|should i|can i|can we|do i) buy, buying an?, cheapest,
    (best|lowest) (prices?|deals?), shop(ping)? for, price of, compare (the )?prices, deals on,
    ^(find|get|check) (the )?prices? (for|of|on)`),
);
const NO_PRODUCT = anywhere(
  anyOf(`info, information, facts, details, data, news, articles?, papers?, studies, sources,
    statistics, examples?, research, competitors?, suppliers?, vendors?, contractors?, companies,
    (way|time|place|country|city|method)s? to, history, stocks?$, shares?, bitcoin, inflation,
    price of (gold|silver|oil|crude|gas|copper|alumini?um|cement|steel|lithium|electricity|carbon|wheat|lumber)( in .*| today| per .*)?$,
    ^(who|why|when), (did|was|were)`),
);

/** The workflow for a message that is known to be for the web. */
export function workflowFor(text: string): string {
  const words = plain(text);
  if (DEEP.test(words)) return 'deep_research';
  const isScoreOfName = SCORE_IN_YEAR.test(words) && OPENS_WITH_NAME.test(text);
  if (isScoreOfName || isBrandQuestion(words)) return 'brand_research';
  return SHOPPING.test(words) && !NO_PRODUCT.test(words) ? 'shop' : 'research';
}
