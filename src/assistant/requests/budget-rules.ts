// The wordings for quantities, percentage rows, rates and the approved budget.

import { QUANTITY } from '../../tree/patterns';
import { ADD, guess, SET, setting } from './edit-words';
import { type Rule, rule, taking } from './request';

const SHARE = '(?=-?\\d[\\d.,]* ?(%|per ?cent))';
const A_SHARE = `(an? )?${SHARE}{value}(?<=%|cent) (for )?(?!(to|on|onto|more|off?) )`;
const OF_SHARE = `( (of|at)|:|,)? ${SHARE}`;
const A_NAME = '(an? )?(?![-\\d])';
const PUT = `(${ADD}|apply|include|allow)`;
const ONTO = '(to|on|onto|under|in|for)';
const ON_THE_PLAN = `( on top| ${ONTO} (the (total|budget|whole thing))| overall| at the (end|bottom))`;
const THE_BUDGET =
  '((the|our|my) (total |overall |approved |project )?|(total|overall|approved|project) )budget';
const IS = '( is( now)?| will be| of| =|:)?';
const WE_NEED = "(i|we)('ll| will)? (now |only |actually )?(need|want)";
const A_NUMBER = '(?=\\d)';
const A_FIGURE = '(?=\\D{0,4}\\d)';

export const ESTIMATING: readonly Rule[] = [
  rule(
    'percentage',
    'named',
    `${PUT} ${A_SHARE}{name} ${ONTO} {parent}`,
    `${PUT} ${A_NAME}{name}${OF_SHARE}{value}(?<=%|cent) ${ONTO} {parent}`,
    `${PUT} ${A_NAME}{name} ${ONTO} {parent}${OF_SHARE}{value}(?<=%|cent)`,
  ),
  rule({ action: 'percentage', parent: 'here' }, 'named', `${PUT} ${A_SHARE}{name} here`),
  rule(
    'percentage',
    'sure',
    `${PUT} ${A_SHARE}{name}${ON_THE_PLAN}`,
    `${PUT} ${A_SHARE}{name}`,
    `${PUT} ${A_NAME}{name}${OF_SHARE}{value}(?<=%|cent)`,
  ),
  rule(
    guess({ action: 'percentage' }),
    'sure',
    `(plus )?${A_SHARE}(?=(contingency|discount|vat)$){name}`,
  ),
  taking(
    'cost',
    'budget',
    'sure',
    `${THE_BUDGET}${IS} {value}`,
    `${SET} ${THE_BUDGET} (to|at) {value}`,
    "(i|we)( have|'ve got| have got) a budget of {value}",
    "(i|we)( have|'ve got| have got) an? {value} budget",
  ),
  taking(
    'cost',
    { action: 'budget', isStatement: true },
    'sure',
    `budget${IS} {value}`,
    `${SET} budget (to|at) {value}`,
  ),
  rule('budget', 'sure', `(clear|unset) ${THE_BUDGET}`, '(remove|delete) the approved budget'),
  rule(
    'rate',
    'sure',
    `${SET} (the )?(exchange )?rate (of|for) {name} (to|at) ${A_FIGURE}{value}`,
    `(${SET} )?{name} (exchange )?rate (to|at|is|=) ${A_FIGURE}{value}`,
    `((use|set|(${SET} )?the (exchange )?rate (to|is)) )?{name}( ?= ?| (is|equals)( worth)? )${A_FIGURE}{value}`,
  ),
  taking(
    QUANTITY.key,
    setting(QUANTITY.key),
    'sure',
    `(${WE_NEED}|need|make (it|that)) ${A_NUMBER}{value} of (those|these|them|that|this|it)`,
  ),
  taking(
    QUANTITY.key,
    setting(QUANTITY.key),
    'exact',
    `${WE_NEED} ${A_NUMBER}{value}( of |(?<=\\d) ){node}`,
  ),
];

const ASK = "((what('?s| is| are)|show( me)?|give me|list) )?(the |our |my )?";
const TOTAL =
  '(grand |project )?(totals?( costs?)?|costs?|spend(ing)?|budget|(cost )?breakdown|subtotals?)';
const BY = '(broken down |split |grouped )?(by|per|for each)';
const ARE_WE = '(are we|am i|is (it|the (plan|total|project)))( still)?';
const SIDE = '(under|over|within|on|above|below|in)';

export const BUDGET_QUESTIONS: readonly Rule[] = [
  rule('total', 'sure', `${ASK}${TOTAL} ${BY} (phase|section|branch)`),
  rule(
    'total-by',
    'named',
    `${ASK}${TOTAL} ${BY} {field}`,
    `${ASK}${TOTAL} ${BY} {field} (in|under|for) {node}`,
    `${ASK}${TOTAL} (of|for) {node} ${BY} {field}`,
    `(break down|split|group|sum) (the |our )?${TOTAL} by {field}`,
    'how much (per|by|for each) {field}',
  ),
  rule(
    'total-in',
    'named',
    `${ASK}(grand |project )?total( cost)? in {value}`,
    "(how much is|what('?s| is)) (that|it|the plan) in {value}",
    'convert the total (to|into) {value}',
  ),
  rule(
    'total-in',
    'exact',
    `${ASK}(total( cost)?|cost) (of|for) {node} in {value}`,
    'how much (is|are|does) {node}( cost)? in {value}',
  ),
  rule(
    'headroom',
    'sure',
    "how much( money| budget| of (the|our) budget)?('?s| is| do (we|i) have| have (we|i) got)? (left|remaining)( to spend| (in|of) (the|our|my) budget)?",
    "what('?s| is) left (to spend|(in|of) (the|our|my) budget)",
    `${ASK}(remaining budget|budget (left|remaining)|headroom)`,
    'how much headroom( is there| do (we|i) have)?',
    `(how (much|far) )?${ARE_WE} ${SIDE}( or ${SIDE})? (the |our )?budget`,
    `how (much|far) ${SIDE} budget (are we|am i)`,
  ),
  taking('cost', 'headroom', 'sure', `${ARE_WE} ${SIDE} ${A_FIGURE}{value}`),
  rule(
    'left-out',
    'sure',
    "(what|which (rows|items|lines|costs)|is anything)('?s| is| are)?( not| ?n'?t) (being )?(counted|(included )?in the total)",
    "(what|which (rows|items|lines|costs))('?s| is| are) (left out|excluded)( (of|from) the total)?",
    'what does the total (leave out|exclude|not (count|include))',
  ),
];
