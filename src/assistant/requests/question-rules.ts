import { anyOf, NODE_NOUN } from '../wording/phrase';
import { GROUPS } from './edit-words';
import { type Rule, rule } from './request';

const WHAT_IS = "(what|which)('?s| is| are)";
const LIST = '(show( me)?|list( out)?|find|give me|tell me|get|read( me| out)?|calculate)';
const ASK = `((tell me )?${WHAT_IS} |${LIST} )?(all )?(the |my |our )?`;
const THINGS = anyOf(`${NODE_NOUN}, categor(y|ies), things?, ones?, parts?, line items?, leaves`);
/** "which items", "what", "show me the tasks that", "is anything". */
const WHICH = `(${anyOf(`(which|what|how many)( of (the|my|our))? ${THINGS}, what, which, who, (show|tell) me what,
  (${LIST} |are there )?(all |any )?(the |my )?(${THINGS}|everything)( that| which)?,
  (is )?anything`)})`;
const IS = "('?s| is| are)?( still)?";
const WITHIN = '(in|under|inside|within|below|of|for|on)';
const MONEY = '(costs?|budget|price|spend(ing)?|amount|value)';
const DEAREST = anyOf(`most (expensive|costly), priciest, costliest, dearest,
  (biggest|largest|highest|top)(?=[ -](costs?|expenses?|priced))`);
const CHEAPEST = anyOf(
  'cheapest, least (expensive|costly), (lowest|smallest)(?=[ -](cost|priced))',
);
const STATUS = anyOf(`done, completed?, finished, blocked, in progress, open, left( to do)?,
  outstanding, remaining, unfinished, incomplete, not (done|finished|started)( yet)?`);

/** A question about the whole plan, or about one branch of it. */
function scoped(
  request: Parameters<typeof rule>[0],
  strength: Rule['strength'],
  ...templates: string[]
): Rule[] {
  const ofBranch = templates.map((template) => `${template} ${WITHIN} {node}`);
  // "the total cost of ownership" names no branch, and is a question for the web.
  return [rule(request, strength, ...templates), rule(request, 'named', ...ofBranch)];
}

function ranking(action: 'dearest' | 'cheapest', extreme: string, amount: string): Rule[] {
  const ranked = `( ${THINGS}| options?|[ -]costs?( ${THINGS})?| expenses?)?`;
  return scoped(
    action,
    'sure',
    `${ASK}(top )?(\\d+ |three |five |ten )?${extreme}${ranked}`,
    `(${WHICH}|which options?|(which|what) ${GROUPS})('s| is| are) (the )?${extreme}`,
    `(which|what) ${GROUPS} costs? (the )?${amount}`,
    `${WHICH} (costs?|has|have) (the )?${amount}( cost| price)?`,
  );
}

const beyond = (isDown: boolean, words: string): Rule[] =>
  scoped(
    { action: 'over', isDown },
    'sure',
    `${WHICH}(${IS}| costs?| costing)? ${words} (?=[$€£]?\\d){value}`,
  ).map((each) => ({ ...each, takes: 'cost' }));

const HOW_MANY = `(how many|count( all)?( the| my)?|${ASK}(total )?number of)`;
const ARE_THERE = '( are there| do (i|we) have| are| is there)?( in total| altogether)?';
const LACKS =
  anyOf(`(still )?(lacks?|needs?), (has|have|with) no, without, (is |are )?(still )?missing,
  (do|does)(n'?t| not) have`);

export const QUESTION_RULES: readonly Rule[] = [
  rule('count', 'sure', `how (big|large|deep) is (the|my|our|this) (plan|tree|outline)`),
  ...scoped('count', 'sure', `${HOW_MANY} ${THINGS}${ARE_THERE}`),
  rule('count', 'named', `how many ${THINGS} (does|do) {node} (have|contain)`),
  ...scoped(
    'total',
    'sure',
    `${ASK}(grand |project |overall |current )?(total|sum)( project)?( ${MONEY})?( so far)?`,
    `(${WHAT_IS}) (the|my|our) (overall |project )?(budget|cost)`,
    `(add up|sum( up)?|total( up)?) (all )?(the |my |our )?(${MONEY}|everything)`,
    `${ASK}(a )?(${MONEY} (breakdown|(by|per) phase)|(sum|total) of (all )?(the )?${MONEY})`,
    `(where are we (on|with) |${ASK})(overall|total) ${MONEY}`,
    `((can|could) i (get|have|see) |${ASK})(a )?(${MONEY} )?breakdown (by|per) ${GROUPS}`,
    'how much (is it |are we spending |in total)(in total|altogether)?',
  ),
  rule(
    'total',
    'exact',
    `${ASK}total {field}`,
    `${ASK}total {field} ${WITHIN} {node}`,
    `${ASK}{node}('s)? total( cost)?`,
    `${ASK}${MONEY} (of|for) (everything (under|in) )?{node}`,
    '(how much|what) (does|will|would|do(?= the| our| my)) {node} cost( in total| us| altogether)?',
    'how (much|expensive) (is|are(?= the| our| my)|(are we|am i) spending on) {node}',
    'how much (is|are) {node} (in total|altogether)',
    "(how much|what)('?s| is| are) {node} (going to cost|gonna cost|costing|coming to)( us| me)?( in total)?",
    '(add up|sum( up)?|total( up)?) {node}',
    `${ASK}{node}('s)? sub-?total`,
    `${ASK}sub-?total ${WITHIN} {node}`,
    '(tell me )?(what|how much)( does| do)? {node} (comes?|adds? up) to',
    '(remind me )?what (did )?(i|we) (put|budget(ed)?)( down)? for {node}',
  ),
  ...scoped(
    'most-children',
    'sure',
    `${WHICH} (has|have|with) (the )?most (${THINGS})`,
    `${ASK}(biggest|largest) (branch(es)?|phases?)`,
    'which (branch|phase) is (the )?(biggest|largest)',
  ),
  ...scoped(
    'dearest',
    'sure',
    `${ASK}top (?=(\\d\\d?|three|five|ten) ){value} (costs|expenses|${THINGS} by cost)`,
  ),
  ...scoped('longest', 'sure', `(${ASK}|${WHICH} (has|have) the )longest lead[ -]?times?`),
  ...ranking('dearest', DEAREST, '(most|highest)'),
  ...ranking('cheapest', CHEAPEST, '(least|lowest)'),
  ...beyond(false, '(over|above|more than)'),
  ...beyond(true, '(under|below|less than)'),
  ...scoped(
    { action: 'lacking', field: 'owner' },
    'sure',
    `${WHICH}${IS} unassigned`,
    `${ASK}unassigned ${THINGS}`,
    `${WHICH} (has|have) (got )?(nobody|no[ -]?one)( assigned)?( (to|on) (it|them))?( yet)?`,
  ),
  ...scoped(
    { action: 'lacking', field: 'sources' },
    'sure',
    `${WHICH} ${LACKS} (an? |any )?(sources?|citations?)`,
  ),
  ...scoped('lacking', 'named', `${WHICH}('s)? ${LACKS} {field}`, `${WHICH}'s missing {field}`),
  rule('lacking', 'named', `${WHICH} ${WITHIN} {node} ${LACKS} {field}`),
  ...scoped(
    { action: 'due', value: 'overdue' },
    'sure',
    `${WHICH}${IS} (overdue|late|past due)`,
    `${ASK}(overdue|late) ${THINGS}`,
  ),
  rule('due', 'sure', "when('?s| is) (the|my|our) next (deadline|due date)"),
  rule('due', 'sure', `${WHICH}${IS} due`, `${ASK}(next |upcoming )?(deadlines?|due dates)`),
  rule('due', 'sure', `${WHICH}${IS} due (?!process|diligence|to |for ){value}`),
  rule({ action: 'value', field: 'due date' }, 'likely', "when('?s| is| are) {node} due"),
  rule('owned', 'sure', 'who (owns|is (doing|working on|responsible for)) what'),
  rule(
    'owned',
    'sure',
    `${WHICH}${IS} assigned to {value}`,
    `(which|what) ${THINGS} (are owned by|belongs? to) {value}`,
    `(which|what) ${THINGS} does {value} (own|have)`,
  ),
  rule(
    'owned',
    'exact',
    'what does {owner} own',
    "what('s| is) {owner} (doing|working on|responsible for)",
    'what has {owner} got( on)?',
    `${LIST} (everything|what) {owner} (has|owns)`,
    "what('?s| is) owned by {owner}",
    `${ASK}{owner}'s ${THINGS}`,
  ),
  rule(
    { action: 'value', field: 'owner' },
    'exact',
    "who( owns| has|('s| is) (responsible for|assigned to|(working )?on|doing|handling|in charge of)) {node}",
  ),
  rule('status', 'sure', `${WHICH}${IS} (?=${STATUS}$){value}`),
  rule('status', 'sure', `${ASK}(?=${STATUS} ${THINGS}$){value} ${THINGS}`),
  rule(
    'status',
    'sure',
    `${WHICH}('?s| is| are| has| have)( been)? (?=${STATUS}( so far)?$){value}( so far)?`,
  ),
  rule('status', 'named', `${WHICH}${IS} (?=${STATUS} ${WITHIN} ){value} ${WITHIN} {node}`),
  rule({ action: 'value', field: 'status' }, 'exact', `(is|are) {node} ${STATUS}`),
  rule('value', 'exact', `${WHAT_IS} {field} (of|for|on) {node}`, `${WHAT_IS} {node}'s? {field}`),
  rule('value', 'exact', '(does|do) {node} have (?=an? ){field}', `${WHAT_IS} {node} {field}`),
  rule(
    { action: 'value', field: 'vendor' },
    'exact',
    "(who|where)('?s| is| are| are we (getting|buying)) {node} (coming )?from",
    "who('?s| is) supplying {node}",
  ),
  rule(
    { action: 'value', field: 'lead time' },
    'exact',
    'how long (does|do|will) (?=the |our ){node} take( to (arrive|ship|come|get here))?',
  ),
  rule(
    { action: 'value', field: 'start date' },
    'exact',
    'when (does|do|will) {node} (start|begin)',
  ),
  rule(
    { action: 'value', field: 'due date' },
    'exact',
    "when('?s| is| are) (?=the |our ){node}( coming| arriving| happening)?",
  ),
  rule('value', 'exact', "who('s| is) (?=the ){field} (of|for|on) {node}"),
  rule(
    'values',
    'exact',
    `((who|what)('?s| is| are)|${LIST}|name) (all )?(of )?(my|our) {field}`,
    '(which|what) {field} (do (i|we) (have|use)|are we using)',
  ),
  rule('contents', 'exact', `(who|what)('?s| is| are) (?=(my|our) ){node}`),
  rule('contents', 'sure', `(${WHAT_IS}|${LIST}) (the|my|our|all( the)?) phases`),
  rule(
    'predecessors',
    'exact',
    'what (does|do) {node} (depend on|wait for)',
    "what('s| is) (blocking|holding up) {node}",
  ),
  rule(
    'successors',
    'exact',
    `(${WHICH}|does anything) (depends? on|(is |are )?waiting (for|on)) {node}`,
  ),
  ...scoped(
    'progress',
    'sure',
    'how far along (are we|am i)',
    `${ASK}(overall )?progress`,
    '(what percent(age)?|how much) is (done|complete|finished)',
  ),
  rule('contents', 'likely', `(${WHICH}${IS}|${LIST} what${IS}) (under|inside) (?![$€£]){node}`),
  rule(
    'contents',
    'exact',
    `(${WHICH}${IS}|${LIST} what${IS}|what do (i|we) have) (in|on) {node}`,
    `${ASK}(${THINGS}|contents) ${WITHIN} {node}`,
    'what does {node} (contain|include|consist of)',
    '(list|read)( out| me)? {node}',
  ),
  ...scoped(
    'overview',
    'sure',
    `(analy[sz]e|describe|show( me)?) (the|my|our|this) (tree|plan|project)('s)? structure`,
    `${ASK}(tree |plan )?(stats|statistics|structure|overview)`,
  ),
];
