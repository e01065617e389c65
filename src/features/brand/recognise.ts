// Tells a brand question from other questions for the web.

import { anyOf, anywhere, atStart } from '../../assistant/wording/phrase';
import { plain } from '../../assistant/wording/words';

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
/** Without a metric, only its capital tells "Nike" from "morale". */
const NAMES_ITS_SUBJECT = /^\S+ \S+ \S*\p{Lu}/u;
/** With only a year it could be history, so the subject must be a name and the verb a score's. */
const SCORE_IN_YEAR = atStart(
  `${WHY_DID}\\S+( \\S+)? (go up|go down|increase|decrease|drop|dip|slip) (in|during) 20\\d\\d`,
);
const OPENS_WITH_NAME = /^\S+ \S+ (?:\p{Lu}\S* ){1,2}(?:go|[ids]\w+ (?:in|during)) /u;
const ADVICE = atStart('(how (to|can|do|should)|ways to|what is (brand )?\\S+$)');

export function isBrandQuestion(message: string): boolean {
  const text = plain(message);
  if (SCORE_IN_YEAR.test(text) && OPENS_WITH_NAME.test(message)) return true;
  if (UNNAMED_METRIC.test(text) && NAMES_ITS_SUBJECT.test(message)) return true;
  if (atStart('brand research').test(text)) return true;
  if (ADVICE.test(text)) return false;
  const asksWhy = ASKS_WHY.test(text);
  if (BRAND_METRIC.test(text)) return asksWhy || MOVES.test(text) || anywhere(PERIOD).test(text);
  if (asksWhy && PERCEIVED.test(text)) return true;
  const isDated = anywhere(PERIOD).test(text);
  return EVERYDAY_METRIC.test(text) && MOVES.test(text) && (asksWhy || isDated);
}
