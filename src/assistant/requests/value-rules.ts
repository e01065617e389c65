// The wordings that fill in fields and notes.

import { SMALL_NUMBER } from '../../text/counting';
import { DONE_STATUS, DURATION, LEAD_TIME, QUANTITY } from '../../tree/patterns';
import { anyOf } from '../wording/phrase';
import { A_DELAY, ALL_UNDER, DONE, guess, SET, SOME_VALUE, setting } from './edit-words';
import { type Rule, rule, type TreeRequest, taking } from './request';

const MARK = '(mark|set|flag)';
const IS = "('s| is| are| has been| have been)( now| all| already)?";

export function addingText(field: string, noun: string): Rule[] {
  const opening = `((add|put|leave|make|write) (an? |the |this )?)`;
  return [
    rule(
      { action: 'note', field },
      'named',
      `${opening}?${noun} (to|on|for) {node}(:| -|,? saying:?| that says| that) {value}`,
      `${opening}${noun} (to|on|for) {node} (?=["“']){value}`,
      `${opening}${noun}(:| saying| that)? (?!(to|on|for) ){value} (to|on) {node}`,
      `${opening}${noun}(:| saying) {value}`,
      `add (?=["“]){value} (to the ${noun} (of|for|on)|as a ${noun} (to|on)) {node}`,
      `add to {node}('s)? ${noun}: {value}`,
    ),
    rule({ action: 'note', field }, 'exact', `{node} ${noun}: {value}`, `${noun} {node}: {value}`),
    rule(
      guess({ action: 'note', field }),
      'named',
      `${opening}?${noun}:? (that )?(?=(the )?\\S+( \\S+){1,30}$){value}`,
    ),
  ];
}

const OWNER = '(the )?(owner|assignee)';
export const OWNING: Rule[] = [
  rule(
    setting('owner'),
    'exact',
    `(make|set|add|put|assign) {value} (as )?${OWNER} (of|for|on|to) {node}`,
    '(put|make) {value} (in charge of|responsible for) {node}',
    `(?=\\S+( \\S+)? (now )?(owns|is|will))(?!who|what|which|no-?(body|one)){value} (now )?${anyOf(
      `owns, is (now )?(${OWNER} (of|for)|responsible for|in charge of|handling|doing), will (own|handle|do|take care of)`,
    )} {node}`,
    'give {node} to {value}',
  ),
  rule('set', 'exact', '(add|set|put) {value} as {field} (of|for|on|to) {node}'),
  rule(setting('owner'), 'likely', '(re)?assign {node} to {value}', '(re)?assign to {value}'),
  rule(setting('owner'), 'exact', '(re)?assign {value} to {node}'),
  rule(
    { ...setting('owner'), contents: true },
    'named',
    `(re)?assign ${ALL_UNDER} {node} to {value}`,
    `give ${ALL_UNDER} {node} to {value}`,
    `(?!who|what|which)(?=\\S+ owns ){value} owns ${ALL_UNDER} {node}`,
  ),
  rule(
    guess(setting('owner')),
    'named',
    '(?!who|what|which)(?=\\S+ can ){value} can (take|do|handle) {node}',
  ),
  rule(guess({ action: 'clear', field: 'owner' }), 'exact', 'take {owner} off( of)? {node}'),
  rule(guess(setting('owner')), 'exact', 'put (?=[a-z]+ on ){value} on {node}'),
  rule(
    guess(setting('vendor')),
    'exact',
    '{node} (is|are|comes?) from {value}',
    "(we're|we are|i'm) (buying|getting) {node} from {value}",
  ),
  rule({ action: 'clear', field: 'owner' }, 'likely', 'unassign {node}'),
];

export const STATUS: Rule[] = [
  rule(
    { ...setting('status', DONE_STATUS), contents: true },
    'named',
    `${MARK} ${ALL_UNDER} {node} (as )?${DONE}`,
    `${ALL_UNDER} {node} (is|are) ${DONE}`,
  ),
  rule(
    setting('status', 'To Do'),
    'likely',
    '(reopen|uncheck|untick|unmark) {node}',
    `${MARK} {node} (as )?not ${DONE}`,
  ),
  rule(
    setting('status', DONE_STATUS),
    'sure',
    `${MARK} (as )?${DONE}`,
    `${MARK} {node} (as |to )?${DONE}`,
    '(tick|check|cross) off {node}',
    '(tick|check|cross) {node} off( (of )?(my|the) (.* )?list)?',
  ),
  rule(
    setting('status', DONE_STATUS),
    'exact',
    `{node}(${IS}|:| -)? ${DONE}`,
    "((i|we)('ve| have)? )?(just )?(finished|completed|done with) {node}",
  ),
  rule(guess(setting('status', DONE_STATUS)), 'exact', '(finish|complete) {node}'),
  rule(
    guess(setting('status', 'To Do')),
    'exact',
    `{node} (isn't|is not|aren't|are not) ${DONE}( yet)?`,
  ),
  rule(
    setting('status', 'In Progress'),
    'exact',
    '{node}( has| have)? started',
    "(i|we)('ve| have)? started( on)? {node}",
  ),
  taking(
    'status',
    setting('status'),
    'exact',
    `(${SET}|mark|flag|move) {node} (to |as )?(?=blocked|in.progress|to.?do|started|done){value}`,
    `{node}(${IS}|:)? (?=(blocked|in.progress|to.?do|under ?way)$){value}`,
  ),
  rule({ ...setting('status'), isStatement: true }, 'exact', '(?=(blocked|in.progress)$){value}'),
  rule(guess({ ...setting('status'), isStatement: true }), 'exact', `(?=${DONE}$){value}`),
  rule(
    guess(setting('status', 'Blocked')),
    'exact',
    'put {node} on hold',
    '{node} (is|are) on hold',
  ),
  rule(guess(setting('status', 'In Progress')), 'exact', 'start {node}'),
  rule(setting('status'), 'likely', `${MARK} {node} as {value}`),
];

const A_CHANGE = '(?=\\D?\\d){value}';
const adjusting = (isDown: boolean, verbs: string, way: string, ...more: string[]): Rule[] => [
  taking(
    'cost',
    { action: 'adjust', isDown },
    'exact',
    `${verbs} {node}( ${way})? by ${A_CHANGE}`,
    `${verbs} {field} (of|for|on) {node}( ${way})? by ${A_CHANGE}`,
    `${verbs} {node}('s)? {field}( ${way})? by ${A_CHANGE}`,
    `${verbs} {node}( ${way})? (?=[\\d.]+ ?%$){value}`,
    `{node} (went|is|has gone|goes) ${way} (by )?${A_CHANGE}`,
    ...more,
  ),
];

export const AMOUNTS: Rule[] = [
  ...adjusting(
    false,
    '(increase|raise|bump( up)?|up)',
    'up',
    `add (another |an extra )?${A_CHANGE}( more)? (to|onto) {node}`,
    `add (another |an extra )?${A_CHANGE}( more)? (to|onto) {node}('s)? (cost|price|budget)`,
  ),
  ...adjusting(
    true,
    '(decrease|reduce|lower|cut|drop)',
    'down',
    `(take|knock|cut|shave|subtract|remove) ${A_CHANGE} (off( of)?|from) {node}`,
  ),
];

const A_MEASURE = `(?=(\\d[\\d,.]* ?|(an?|${SMALL_NUMBER}) )[a-z][a-z²³ 23]*$){value}`;
const A_STEP = `(?=\\d|(an?|${SMALL_NUMBER}) ){value}`;
const held = (request: TreeRequest): TreeRequest => guess({ ...request, unit: 'held' });
const lengthening = (isDown: boolean): TreeRequest =>
  held({ action: 'postpone', field: DURATION.label, isDown });
const recounting = (isDown: boolean): TreeRequest =>
  held({ action: 'adjust', field: QUANTITY.key, isDown });
const DAYS = `(?=(an?|${SMALL_NUMBER}) (day|week)s? (to|onto|off|from) ){value}`;
const WITH_A_UNIT = '(?=\\d[\\d,.]* ?(?!(to|onto|off|from|more) )[a-z]){value}';

/** These name no field. They count where the row has one in the unit that is said. */
export const MEASURING: Rule[] = [
  ...[QUANTITY, DURATION, LEAD_TIME].map(({ key }) =>
    taking(
      key,
      held(setting(key)),
      'exact',
      `${SET} {node} (to )?${A_MEASURE}`,
      `(cut|shorten|extend) {node} to ${A_MEASURE}`,
      `{node}(:| (is|are|will be|should be|takes?|will take|lasts?|needs?))?( now)? ${A_MEASURE}`,
    ),
  ),
  ...[DURATION, LEAD_TIME].map(({ key }) =>
    taking(key, held(setting(key)), 'exact', '{node} (takes?|will take|lasts?)( now)? {value}'),
  ),
  taking(QUANTITY.key, held(setting(QUANTITY.key)), 'exact', '{node} [x×] ?(?=\\d+$){value}'),
  rule(
    lengthening(false),
    'exact',
    `(lengthen|increase) {node} ${A_DELAY}`,
    `add ${DAYS} (to|onto) {node}`,
  ),
  rule(
    lengthening(true),
    'exact',
    `(shorten|cut|reduce) {node} ${A_DELAY}`,
    `(take|knock|cut|shave) ${DAYS} (off( of)?|from) {node}`,
  ),
  taking(
    QUANTITY.key,
    recounting(false),
    'exact',
    `(increase|extend|lengthen) {node} by ${A_MEASURE}`,
    `add ${WITH_A_UNIT} (to|onto) {node}`,
    `((i|we) need|add) (another )?${A_STEP} (more|extra) {node}`,
    'add (another )?(?=\\d+ ){value}(?<=\\d) {node}',
  ),
  taking(
    QUANTITY.key,
    recounting(true),
    'exact',
    `(decrease|reduce|cut|shorten) {node} by ${A_MEASURE}`,
    `(take|cut) ${WITH_A_UNIT} (off( of)?|from) {node}`,
    `(i|we) need ${A_STEP} (fewer|less) {node}`,
  ),
];

/** "Push the deadline of Roof back a week" leaves its other date alone. */
function movingOnly(field: string, words: string): Rule[] {
  const date = `(the )?${words} (of|for) {node}`;
  return [
    rule(
      { action: 'postpone', field },
      'exact',
      `(push|move|shift) ${date} (back|out) ${A_DELAY}`,
      `(postpone|delay|extend|push( back| out)?) ${date} ${A_DELAY}`,
    ),
    rule(
      { action: 'postpone', field, isDown: true },
      'exact',
      `(bring|pull) ${date} (forward|in) ${A_DELAY}`,
    ),
  ];
}

const TO_A_DAY = '(move|push|reschedule|postpone|delay|shift|bring)';
export const DATES: Rule[] = [
  ...movingOnly('Start', 'start( date)?'),
  ...movingOnly('Due', '(deadline|due date)'),
  rule(
    'postpone',
    'exact',
    `(push|move|shift) {node} (back|out) ${A_DELAY}`,
    `(postpone|delay|push( back| out)?) {node} ${A_DELAY}`,
    `{node} (slipped|is delayed) ${A_DELAY}`,
  ),
  rule(
    { action: 'postpone', isDown: true },
    'exact',
    `(bring|pull) {node} (forward|in) ${A_DELAY}`,
  ),
  rule(guess({ action: 'postpone' }), 'exact', `(move|shift) {node} ${A_DELAY}`),
  rule(guess({ action: 'postpone', field: 'Duration' }), 'exact', `extend {node} ${A_DELAY}`),
  rule(
    { ...setting('due date'), isStatement: true },
    'exact',
    '{node} ((is|are) (now )?due|due|deadline) (on |by )?(?=[^,]+$)(?=\\d|(next )?\\w+day|tomorrow|[a-z]+ \\d){value}',
  ),
  taking(
    'due date',
    setting('due date'),
    'exact',
    'make {node} due {value}',
    "(move|push) {node}('s)? (due date|deadline) to {value}",
    `${TO_A_DAY} (the )?(due date|deadline) (of|for) {node} (back |out |forward )?(to|until) {value}`,
  ),
  taking(
    'start date',
    { ...setting('start date'), isMove: true },
    'exact',
    `${TO_A_DAY} (the )?start( date)? (of|for) {node} (back |out |forward )?(to|until) {value}`,
    `${TO_A_DAY} {node}('s)? start( date)? (back |out |forward )?(to|until) {value}`,
  ),
];

export const SETTING: Rule[] = [
  rule(
    'set',
    'likely',
    `${SET} {field} (of|for|on) {node} (to|as|at|=) {value}`,
    `${SET} {node}'s? {field} (to|as|=) {value}`,
    `${SET} {field} (to|=) {value} (for|on) {node}`,
    `${SET} {field}( to| =|:) {value}`,
  ),
  rule(
    { action: 'set', contents: true },
    'named',
    `${SET} {field} (of|for|on) ${ALL_UNDER} {node} to {value}`,
  ),
  rule('set', 'exact', `${SET} {node} {field} (to|as|at) {value}`),
  rule(
    'set',
    'exact',
    `(${SET}|cut|drop|put|price|budget|estimate) {node} ((up |down |back )?to |at )(?=\\D{0,7}\\d|free$){details}`,
  ),
  rule('set', 'exact', `(${SET}|give) {node}( |(?=: ))${SOME_VALUE}{details}`),
  rule(
    'set',
    'exact',
    `${SET} {node}( cost| price)? from \\D?\\d\\S* to {details}`,
    'put {node} down (as|for|at) {details}',
  ),
  taking(
    'cost',
    { ...setting('cost'), isImplied: true },
    'exact',
    '(budget|allow|put) (?=\\D?\\d){value} for {node}',
    'say (?=\\D?\\d){value} for {node}',
    '(the )?price (of|for) {node} (?=\\D?\\d){value}',
    `${SET} (the )?price (?=\\D?\\d){value} (on|for) {node}`,
    '{node} costs? (?=\\w+ (hundred|thousand|grand)){value}',
  ),
  taking(
    'cost',
    setting('cost'),
    'exact',
    '(the )?cost (of|for) {node} (?=\\D?\\d){value}',
    `${SET} (the )?cost (?=\\D?\\d){value} (on|for) {node}`,
  ),
  rule(
    { action: 'set', picked: { basis: 'all' } },
    'exact',
    `${SET} (the )?total( cost)? (of|for) {node} to (?=\\D?\\d){details}`,
    `${SET} {node}('s)? total( cost)? to (?=\\D?\\d){details}`,
    `(${SET} )?{node} (to |is |are )?(?=\\D\\d\\S* (in )?total$){details} (in )?total`,
  ),
  // Without a sign of money it may be a count.
  rule(
    guess({ action: 'set', picked: { basis: 'all' } }),
    'exact',
    `(${SET} )?{node} (to |is |are )?(?=\\d\\S* (in )?total$){details} (in )?total`,
  ),
  taking(
    'cost',
    guess({ ...setting('cost'), isImplied: true }),
    'exact',
    'put (?=\\D?\\d){value} (on|against) {node}',
  ),
  taking('start date', setting('start date'), 'exact', '(start|begin) {node} (on|from) {value}'),
  taking('due date', setting('due date'), 'exact', '(finish|complete|do) {node} by {value}'),
  rule(
    { action: 'set', isStatement: true },
    'exact',
    '{field} (of|for|on) {node}( is( now)?| should be| will be| =|:) {value}',
  ),
  rule('clear', 'named', '(clear|remove|delete|unset) {field} (of|from|on|for) {node}'),
  rule('clear', 'named', '(clear|unset) {field}', '(remove|delete) (?=its ){field}'),
  rule('clear', 'exact', "(clear|unset|remove|delete) {node}('s)? {field}"),
];

/** With no verb of command. They come last, since any words might be read so. */
export const STATING: Rule[] = [
  rule(
    { action: 'set', isStatement: true },
    'exact',
    `(?!(what|who|when|how|which|why|is|are|does|do) )${SOME_VALUE}{node}('s | |(?=[,:] )){details}`,
    `(?=[a-z])(?!for |at |by |is |are )${SOME_VALUE}{details}`,
  ),
  rule(
    guess({ action: 'set', isStatement: true }),
    'exact',
    '(?=[$€£]?\\d){details} for {node}',
    '(?=[$€£]\\d|\\d{3}|[\\d.,]+k$|\\d\\d?,\\d{3}$){details}',
  ),
  taking(
    'lead time',
    guess(setting('lead time')),
    'exact',
    '{node} (arrives? in|ships? in) {value}',
    '{node} (takes?|will take) {value} to (ship|arrive|deliver)',
  ),
  taking(
    'lead time',
    guess({ ...setting('lead time'), unit: 'foreign' }),
    'exact',
    '{node} (takes?|will take) {value}',
  ),
  taking(
    'due date',
    { ...setting('due date'), isMove: true },
    'exact',
    '(move|push|reschedule|postpone|delay) {node} (to|until) {value}',
    '(move|push|reschedule|postpone|delay) {node} (back|out) (to|until) {value}',
  ),
  taking(
    'due date',
    guess({ ...setting('due date'), isMove: true }),
    'exact',
    '(shift|bring) {node} (back |out |forward )?to {value}',
    '(change|set|schedule) {node} (to|for) {value}',
    '{node} (is )?on {value}',
  ),
  // Either figure may be the month, so this asks for the day.
  rule(
    guess({ action: 'set' }),
    'exact',
    `${TO_A_DAY} {node} (to|until) (?=\\d\\d?[-/]\\d\\d?$){details}`,
  ),
];
