// Which chat messages describe a project. It is a guess, so the card offers a search instead.
import { formOf } from '../../assistant/intent/form';
import { anyOf, atStart } from '../../assistant/wording/phrase';
import { plain } from '../../assistant/wording/words';
import { MONTH_NAMES } from '../../text/calendar';

const A = '(an?|my|our|\\d\\S*)';
const PLAN = '((first|rough|new|project|work) )?(plan|schedule|timeline|programme)';

/** These say so outright, whatever the plan holds. */
const ASKS_FOR_A_PLAN = atStart(
  `(plan( out)?( me| us)? ${A}|(draft|sketch)( me| us)? (an? |the )?${PLAN} (for|to|of)) \\S+`,
);

const UNDERTAKING = anyOf(`plan(ning)?( out)?, draft(ing)?, fit(ting)?[ -]out, set(ting)? up,
  (build|open|launch|start|host|install|convert|develop|refurbish|construct|extend|publish|restore)(ing)?,
  (renovat|organi[sz]|relocat|migrat|upgrad|replac|stag)(e|ing), (run|refit)(ning|ting)?`);
const SPEAKER = "((i|we)('m|'re| am| are)?( going to| planning to| plan to)? |help (me|us) )?";
const UNDERTAKES = atStart(`${SPEAKER}${UNDERTAKING} (${A}|the) \\S+`);
/** Any other order about a new thing is one if it ends on a deadline: "make a short film by May". */
const BY_A_DATE = atStart(
  `\\S+( out| up)? ${A} .+ (by|in|before) (${MONTH_NAMES.join('|')}|20\\d\\d)$`,
);
const ABOUT_THE_PAGE =
  /^open the |\b(search|research|files?|nodes?|rows?|tree|outline|view|tab|pane|chat|list|emails?)\b/;
const FEWEST_WORDS = 4;

export function describesProject(text: string, isPlanEmpty: boolean): boolean {
  const words = plain(text);
  if (ASKS_FOR_A_PLAN.test(words)) return true;
  if (!isPlanEmpty || words.split(' ').length < FEWEST_WORDS) return false;
  const isDatedOrder = BY_A_DATE.test(words) && formOf(words) === 'order';
  return (UNDERTAKES.test(words) || isDatedOrder) && !ABOUT_THE_PAGE.test(words);
}
