import { COUNTING_WORDS, SMALL_NUMBER } from '../../text/counting';
import { DONE_STATUS } from '../../tree/patterns';
import { anyOf, NODE_NOUN } from '../wording/phrase';
import { type Rule, rule, type TreeRequest } from './request';

const COUNT = anyOf(`an?, another, ${COUNTING_WORDS.join(', ')}, \\d+, these, the following`);
const NEW_THING = `(${COUNT} )?(new )?(child )?${anyOf(`${NODE_NOUN}, milestones?, chapters?, lines?( items?)?(?= for| called|:)`)}`;
const CALLED = '( called| named| titled| for(?! \\S+$)|:) ';
const CALLED_BY_NAME = '( called| named| titled|:) ';
const ADD = '(add( in)?|insert|append|throw in)';
const MAKE = `(${ADD}|create|make|new)`;
const UNDER =
  '(under|underneath|below|beneath|inside|as (a )?(child|children|sub-?(task|item)s?) (of|under|to))';
const INTO = '(to|into|in|on|onto)';
const OWN = '(?=(my|our|the) )';
const DELETE = anyOf('delete, remove, erase, trash, discard, get rid of, throw (away|out)');
const SET = '(set|change|update|make|bump( up)?|raise|lower|increase|reduce|adjust|correct)';
const MARK = '(mark|set|flag)';
const ALL_UNDER = `(everything|all( the)? ${NODE_NOUN}|all) (under|in|from|inside)`;
const A_DELAY = `(by )?(?=(an?|${SMALL_NUMBER}) (day|week)s?$){value}`;
const WAITS =
  anyOf(`depends? (up)?on, ((is|are) )?dependent on, ((has|have|needs?) to |must )?waits? (for|on),
  (is|are) (blocked by|waiting (for|on))`);
const DONE = '(done|completed?|finished)';
const IS = "('s| is| are| has been| have been)( now| all| already)?";
const A_GROUP = '(phase|section|category|group|branch|heading)';
const IT = '(?=(it|that|this|them) )';
const TOP = '(to|at) the (top|start|beginning|front)';
const BOTTOM = '(to|at) the (bottom|end)';
/** Spares the search for names where no value follows. */
const SOME_VALUE =
  '(?=.*(\\d|[:=]|\\b(free|due|by|is|to|owner|status|assignee|starts?|starting|ends?|deadline|of)\\b))';

const guess = (request: TreeRequest): TreeRequest => ({ ...request, isGuess: true });
const setting = (field: string, value?: string): TreeRequest => ({ action: 'set', field, value });
/** The wording counts only where its {value} is one for that field. */
const taking = (takes: string, ...given: Parameters<typeof rule>): Rule => ({
  ...rule(...given),
  takes,
});

/** The ways to say where new nodes go, around an opening such as "add a task called". */
function adding(
  opening: string,
  strength: Rule['strength'],
  more: Partial<TreeRequest> = {},
): Rule[] {
  const request = { action: 'add', ...more } as const;
  return [
    rule(request, 'named', `${opening} (${UNDER}|${INTO}) {parent}( |(?=[,:] )){details}`),
    rule(request, strength, `${opening} ${UNDER} {parent}`),
    rule(request, 'named', `${opening} ${INTO} {parent}`),
    rule(request, strength, `${opening} (to|into|on|onto) ${OWN}{parent}`),
  ];
}

const ONE_NAMED = `${MAKE} (an? |another )?(new )?(child )?(node|item|line( item)?|row|(sub-?)?task|milestone|child|${A_GROUP})`;
const A_TASK_TO = `${MAKE} (an? )?(new )?(task|reminder|to-?do) to (?=\\S+ \\S){name}`;
const NEW_GROUP = `${MAKE} (an? )?(new )?`;
const AT_THE_TOP = { action: 'add', parent: 'the root' } as const;
const NAMES_LAST = { action: 'add', endsWithNames: true } as const;
const INTO_NEW = `(${UNDER}|${INTO}) a new`;

const ADDING: Rule[] = [
  ...(['before', 'after'] as const).map((place) =>
    rule(
      { action: 'add', place },
      'exact',
      `${ADD} {names} (${UNDER}|${INTO}) {node},? ${place} {parent}`,
    ),
  ),
  rule(guess({ action: 'add', place: 'after' }), 'exact', `${ADD} {names} between {parent} and .+`),
  rule(
    { action: 'add', place: 'before' },
    'exact',
    `${ADD} (${NEW_THING}${CALLED})?{names} (before|above) {parent}`,
  ),
  rule(
    { action: 'add', place: 'after' },
    'exact',
    `${ADD} (${NEW_THING}${CALLED})?{names} after {parent}`,
  ),
  rule({ action: 'add', end: 'first' }, 'named', `${ADD} {names} ${TOP} of {parent}`),
  rule({ action: 'add', end: 'last' }, 'named', `${ADD} {names} ${BOTTOM} of {parent}`),
  rule('add', 'sure', `${MAKE} ${NEW_THING}`, `${ADD}`),
  rule(
    'add',
    'sure',
    `${ADD} {names} ${INTO_NEW} ${A_GROUP}${CALLED}{newParent}`,
    `${ADD} {names} ${INTO_NEW} {newParent} ${A_GROUP}`,
  ),
  rule(
    NAMES_LAST,
    'sure',
    `${NEW_GROUP}${A_GROUP}${CALLED}{newParent} (with|containing):? (?!an? )(?=.*(,| and )){names}( (in|under) it)?`,
    `${NEW_GROUP}{newParent} ${A_GROUP} (with|containing):? (?!an? )(?=.*(,| and )){names}( (in|under) it)?`,
    `${MAKE} ${NEW_THING} (${UNDER}|${INTO}) {parent}${CALLED}{names}`,
    `${ADD} (these |the following )?(${UNDER}|to) {parent}: {names}`,
  ),
  rule(NAMES_LAST, 'likely', `(under|in|to) {parent}[,:]? ${ADD} {names}`),
  rule(
    NAMES_LAST,
    'exact',
    `{parent}: ${ADD} {names}`,
    '(break|split)( down)? {parent} (down |up )?into:? (?=.*(,| and )){names}',
  ),
  ...adding(A_TASK_TO, 'sure', { isTask: true }),
  rule({ action: 'add', isTask: true }, 'sure', A_TASK_TO),
  rule('add', 'sure', `${MAKE} ${NEW_THING} (${UNDER}|${INTO}) {parent}`),
  ...adding(`${ONE_NAMED}${CALLED_BY_NAME}{name}`, 'sure'),
  rule(
    AT_THE_TOP,
    'sure',
    `${NEW_GROUP}(phase|category|top[- ]level ${NODE_NOUN})( for |${CALLED}| (?!\\d)){name}`,
    `${MAKE} an? (new )?{name} (phase|category)`,
    `${ADD} {names} (as a (new )?(phase|category|section|top[- ]level \\w+)|at the top level)`,
  ),
  rule(
    guess(AT_THE_TOP),
    'sure',
    `${NEW_GROUP}section( for |${CALLED_BY_NAME}| (?!\\d)){name}`,
    `${MAKE} an? (new )?{name} section`,
  ),
  rule('add', 'sure', `${ONE_NAMED}${CALLED_BY_NAME}{name}`),
  ...adding(`${MAKE} an? (new )?{name} (${A_GROUP}|task|item|line)`, 'sure', { isTask: true }),
  rule(
    { action: 'add', isTask: true },
    'sure',
    `${MAKE} an? (?!new )(?!child ){name} (${A_GROUP}|task|item)`,
    `${MAKE} a new (?!child ){name} (${A_GROUP}|task|item)`,
  ),
  // "Phase" stays in the name of "add Phase 3".
  ...adding(`${MAKE} ${NEW_THING}(${CALLED}| (?!\\d)){names}`, 'sure'),
  rule('add', 'sure', `${MAKE} ${NEW_THING}(${CALLED}| (?!\\d)){names}`),
  ...adding(`${ADD}:? {names}`, 'sure'),
  rule(guess({ action: 'add' }), 'exact', `${ADD} {names} for {parent}`),
  rule(guess({ action: 'add', isLikewise: true }), 'sure', `${ADD} {names} (in |under )?there`),
  rule('add', 'sure', `${ADD}:? {names}( here)?`),
];

/** These verbs have other uses, so they come after those. */
const PUTTING: Rule[] = [
  ...adding('(put|stick|create|jot down) {names}', 'likely'),
  ...adding('(include|write) {names}', 'likely', { isGuess: true }),
  rule('add', 'likely', '(create|make|start) (an? )?(new )?list (called|named|for) {name}'),
  rule('add', 'likely', 'create (?=\\S+$|["“]){names}'),
  rule(
    guess({ action: 'add' }),
    'likely',
    'create (?!an? (list|table|summary|plan) )(an? )?(new )?{names}',
  ),
  rule('add', 'exact', '(i|we) (also |still )?need (?=an? ){names} under {parent}'),
  rule(
    guess({ action: 'add' }),
    'exact',
    '(i|we) (also |still )?need {names} (in|under|for) {parent}',
    '{parent} also needs {names}',
  ),
  rule(guess({ action: 'add' }), 'likely', '(i|we) also need (?=an? \\S+( \\S+)?$){names}'),
];

function addingText(field: string, noun: string): Rule[] {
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
const OWNING: Rule[] = [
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
  rule(setting('owner'), 'likely', '(re)?assign {node} to {value}'),
  rule(setting('owner'), 'exact', '(re)?assign {value} to {node}'),
  rule(
    { ...setting('owner'), contents: true },
    'named',
    `(re)?assign ${ALL_UNDER} {node} to {value}`,
  ),
  rule(guess(setting('owner')), 'exact', 'put (?=[a-z]+ on ){value} on {node}'),
  rule(guess(setting('vendor')), 'exact', "{node} (is|are|comes?) from {value}", "(we're|we are|i'm) (buying|getting) {node} from {value}"),
  rule({ action: 'clear', field: 'owner' }, 'likely', 'unassign {node}'),
];

const STATUS: Rule[] = [
  rule(
    { ...setting('status', DONE_STATUS), contents: true },
    'named',
    `${MARK} ${ALL_UNDER} {node} (as )?${DONE}`,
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
    `{node} (went|is|has gone|goes) ${way} (by )?${A_CHANGE}`,
    ...more,
  ),
];

const AMOUNTS: Rule[] = [
  ...adjusting(
    false,
    '(increase|raise|bump( up)?|up)',
    'up',
    `add (another |an extra )?${A_CHANGE}( more)? (to|onto) {node}`,
  ),
  ...adjusting(
    true,
    '(decrease|reduce|lower|cut|drop)',
    'down',
    `(take|knock|cut|shave|subtract|remove) ${A_CHANGE} (off( of)?|from) {node}`,
  ),
];

const DATES: Rule[] = [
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
  rule(guess({ action: 'postpone' }), 'exact', `(extend|move|shift) {node} ${A_DELAY}`),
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
  ),
];

const SETTING: Rule[] = [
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
    setting('cost'),
    'exact',
    '(budget|allow) (?=\\D?\\d){value} for {node}',
    `${SET} {node} (to|at) {value} each`, 'say (?=\\D?\\d){value} for {node}', '(the )?(cost|price) (of|for) {node} (?=\\D?\\d){value}', `${SET} (the )?(cost|price) (?=\\D?\\d){value} (on|for) {node}`, '{node} costs? (?=\\w+ (hundred|thousand|grand)){value}',
  ),
  taking('cost', guess(setting('cost')), 'exact', 'put (?=\\D?\\d){value} (on|against|for) {node}'),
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
const STATING: Rule[] = [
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
    '(?=[$€£]\\d|\\d{3}){details}',
  ),
  taking(
    'lead time',
    guess(setting('lead time')),
    'exact',
    '{node} (takes|will take|arrives in|ships in) {value}',
  ),
  taking(
    'due date',
    { ...setting('due date'), isMove: true },
    'exact',
    '(move|push|reschedule|postpone|delay) {node} (back |out )?(to|until) {value}',
  ),
  taking(
    'due date',
    guess(setting('due date')),
    'exact',
    '(change|set|schedule) {node} (to|for) {value}',
    '{node} (is )?on {value}',
  ),
];

const LINKING: Rule[] = [
  rule(
    'unlink',
    'named',
    `${DELETE} the (dependency|link) (between|of|from) {node} (and|on|to) {parent}`,
    `{node} (no longer|doesn'?t|does not) depends? on {parent}( any ?more)?`,
    'unlink {node} (from|and) {parent}',
  ),
  rule(
    'link',
    'named',
    `(make )?{node} ${WAITS} {parent}( to (finish|be done))?( first)?`,
    `{node} (can'?t|cannot) (start|begin) (until|till|before) {parent}(( is| are)? ${DONE}| finishes)?`,
    '{node} (can only |should |must )?(starts?|begins?) after {parent}',
    '{parent} blocks {node}',
    `{node} needs {parent} (to be )?${DONE} first`,
    `${ADD} {parent} as a (dependency|predecessor) (of|for|to) {node}`,
    `{parent} (must|should|has to|needs to) (finish|be ${DONE}) before {node}( starts| can start)?`,
  ),
  rule(
    guess({ action: 'link' }),
    'exact',
    '(do )?{node} ((should |must )?(comes?|happens?|is|be|go(es)?) )?after {parent}',
    'link {node} (to|and|with) {parent}', '{parent} (comes |goes )?before {node}', `${ADD} a (dependency|link) (between|from) {node} (and|to|on) {parent}`,
  ),
];

const MOVE = '(move|put|place)';
const MOVING: Rule[] = [
  rule(
    { action: 'move', end: 'first' },
    'likely',
    `${MOVE} {node} (first|${TOP})`,
    `${MOVE} {node} (first (in|under)|${TOP} of) {parent}`,
  ),
  rule(
    { action: 'move', end: 'last' },
    'likely',
    `${MOVE} {node} (last|${BOTTOM})`,
    `${MOVE} {node} (last (in|under)|${BOTTOM} of) {parent}`,
  ),
  rule(
    { action: 'move', place: 'before' },
    'likely',
    `${MOVE} {node} (just |right |up )?(before|above|ahead of) {parent}`,
  ),
  rule(
    { action: 'move', place: 'after' },
    'likely',
    `${MOVE} {node} (just |right |down )?(after|below) {parent}`,
  ),
  rule(
    { action: 'move', contents: true },
    'named',
    `move ${ALL_UNDER} {node} (to|into|under) {parent}`,
  ),
  rule('move', 'exact', `{node} (belongs?|should (be|go)|goes) (in|${UNDER}) {parent}`),
  rule('move', 'exact', `(put|place|stick) {node} (back )?(${UNDER}|to|into|in) {parent}`),
  rule(
    'move',
    'likely',
    'move {node} (?=(up|down)$){value}',
    'move (?=(up|down)$){value}',
    'move {node} (?=(up|down) one$){value} one',
  ),
  rule('move', 'exact', '(?=(in|out)dent ){value} {node}'),
  rule(guess({ action: 'move', value: 'outdent' }), 'exact', 'move {node} out of \\S+'),
  rule('move', 'named', `move {node} (from|out of) .+ (to|into|under) {parent}`),
  rule('move', 'likely', `(move|nest|shift) {node} (over |back )?(${UNDER}|to|into) {parent}`),
  rule('move', 'likely', `move {node} ${INTO_NEW} ${A_GROUP}${CALLED}{newParent}`),
  rule('move', 'likely', 'make {node} a (child|sub-?task|sub-?item) of {parent}'),
  rule('swap', 'exact', '(swap|switch) (the order of )?{node} and {parent}( a?round)?'),
  rule(guess({ action: 'swap' }), 'exact', 'swap {node} with {parent}'),
];

const DELETING: Rule[] = [
  rule('delete', 'sure', DELETE),
  rule({ action: 'delete', contents: true }, 'named', `${DELETE} ${ALL_UNDER} {node}`),
  rule(
    'delete',
    'likely',
    // "all finished tasks" describes nodes without naming them, which takes a model.
    `${DELETE} (?!(all|every) (the )?(?!the )\\S+ ${NODE_NOUN}$){node}`,
    `${DELETE} {node} (from|under|in|on|off( of)?) {parent}`,
    'take {node} (off( of)?|out of) {parent}',
  ),
  rule(
    'delete',
    'exact',
    '(drop|scrap|ditch) {node}',
    '(drop|scrap) {node} from {parent}',
    "(i|we) (don'?t|do not|no longer) need {node}( any ?more)?",
  ),
  rule(
    guess({ action: 'delete' }),
    'exact',
    '(cancel|kill|lose|cut|take out) {node}',
    'take {node} out',
    '{node} (is|are) (cancell?ed|no longer needed|not needed)',
  ),
];

/** In order: where two rules read a message equally well, the earlier wins. */
export const EDIT_RULES: readonly Rule[] = [
  ...addingText('notes', '(notes?|comment)'),
  ...addingText('description', 'description').slice(0, 2),
  rule('set', 'named', `(add|put) an? {field} of {value} ${INTO} {node}`),
  rule('alternatives', 'exact', '(mark|treat) {node} as (alternatives|options)'),
  ...LINKING,
  ...OWNING,
  ...AMOUNTS,
  rule(
    'set',
    'exact',
    `(add|put) (?!\\D?\\d\\S* (to|on|for) )${SOME_VALUE}{details} (to|on|for) {node}`,
  ),
  ...ADDING,
  rule(guess({ action: 'move' }), 'exact', `add {node} (${UNDER}|${INTO}) {parent}`),
  rule(guess(setting('owner')), 'exact', 'add (?=[a-z]+ to ){value} to {node}'),
  rule(guess({ action: 'postpone' }), 'exact', `add ${A_DELAY} to {node}`),
  rule(
    'rename',
    'sure',
    '(rename|retitle|relabel) (to|as) {name}',
    '(rename|retitle|relabel) {node} (to|as|into|->|→) {name}',
    `${SET} (the |its )?(name|title) to {name}`,
    `${SET} the (name|title) of {node} to {name}`,
    'rename {node} (?=["“]){name}',
    'rename {node}',
  ),
  rule('rename', 'likely', '{node} should be (called|named) {name}'),
  rule(
    'rename',
    'exact',
    `(call|name|rename) ${IT}{node} (?!to |as ){name}( instead)?`,
    'call {node} (?=["“]){name}',
    `${SET} {node}('s)? name to {name}`,
  ),
  ...STATUS,
  ...DATES,
  ...SETTING,
  ...MOVING,
  ...PUTTING,
  ...DELETING,
  rule(
    'choose',
    'exact',
    "(choose|pick|go (with|for)|(we're |we are )?going with|we chose) {node}",
    '(choose|pick|go with) {node} for {parent}',
  ),
  rule('duplicate', 'likely', '(duplicate|clone|make a copy of) {node}'),
  rule('duplicate', 'exact', 'copy {node}'),
  ...STATING,
  rule(guess({ action: 'rename' }), 'named', '(call|rename) {node} {name}'),
  rule(
    guess({ action: 'rename' }),
    'exact',
    'change {node} to {name}',
    '{node} (->|→) {name}',
    'replace {node} with {name}',
  ),
];
