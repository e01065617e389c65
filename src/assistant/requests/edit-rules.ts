import { COUNTING_WORDS, SMALL_NUMBER } from '../../text/counting';
import { DONE_STATUS } from '../../tree/patterns';
import { anyOf, NODE_NOUN } from '../wording/phrase';
import { type Rule, rule } from './request';

const COUNT = anyOf(`an?, another, ${COUNTING_WORDS.join(', ')}, \\d+, these, the following`);
const NEW_THING = `(${COUNT} )?(new )?(child )?${anyOf(`${NODE_NOUN}, milestones?, chapters?`)}`;
const CALLED = '( called| named| titled| for|:) ';
const ADD = '(add|insert|append)';
const MAKE = `(${ADD}|create|make|new)`;
const UNDER = '(under|underneath|below|beneath|inside|as (a )?(child|children|subtasks?) of)';
const INTO = '(to|into|in|on|onto)';
const OWN = '(?=(my|our|the) )';
const DELETE = anyOf('delete, remove, erase, trash, discard, get rid of, throw (away|out)');
const SET = '(set|change|update|make|bump|raise|lower)';
const MARK = '(mark|set|flag)';
const ALL_UNDER = `(everything|all( the)? ${NODE_NOUN}) (under|in|from|inside)`;
const A_DAY = '(\\d|(next )?\\w+day|tomorrow|[a-z]+ \\d)';
const A_STATUS = '(?=(blocked|in progress|to do)$)';
const A_DELAY = `(by )?(?=(an?|${SMALL_NUMBER}) (day|week)s?$){value}`;
const WAITS =
  '(depends? (up)?on|dependent on|waits? (for|on)|(is|are) (blocked by|waiting (for|on)))';
const DONE = '(done|completed?|finished)';

/** The ways to say where new nodes go, around an opening such as "add a task called". */
function adding(opening: string, slot: string, strength: Rule['strength']): Rule[] {
  return [
    rule('add', strength, `${opening}${slot} ${UNDER} {parent}`),
    rule('add', 'named', `${opening}${slot} ${INTO} {parent}`),
    rule('add', strength, `${opening}${slot} (to|into|on|onto) ${OWN}{parent}`),
  ];
}

const ONE_NAMED = `${MAKE} (an? |another )?(new )?(child )?(node|item|(sub-?)?task|phase|child)`;

const ADDING: Rule[] = [
  rule('add', 'sure', `${MAKE} ${NEW_THING}`, `${ADD}`),
  rule('add', 'sure', `${MAKE} ${NEW_THING} (${UNDER}|${INTO}) {parent}${CALLED}{names}`),
  rule('add', 'sure', `${MAKE} ${NEW_THING} (${UNDER}|${INTO}) {parent}`),
  rule('add', 'sure', `${ADD} (${UNDER}|to) {parent}: {names}`),
  rule('add', 'likely', `(under|in|to) {parent},? ${ADD} {names}`),
  ...adding(`${ONE_NAMED}${CALLED}`, '{name}', 'sure'),
  rule({ action: 'add', parent: 'the root' }, 'sure', `${MAKE} (a )?(new )?phase${CALLED}{name}`),
  rule('add', 'sure', `${ONE_NAMED}${CALLED}{name}`),
  // "Phase" stays in the name of "add Phase 3".
  ...adding(`${MAKE} ${NEW_THING}(${CALLED}| (?!\\d))`, '{names}', 'sure'),
  rule('add', 'sure', `${MAKE} ${NEW_THING}(${CALLED}| (?!\\d)){names}`),
  ...adding(`${ADD}:? `, '{names}', 'sure'),
  rule('add', 'sure', `${ADD}:? {names}`),
  rule('move', 'exact', `(put|place) {node} (${UNDER}|${INTO}) {parent}`),
  ...adding('(put|stick|create|include|write|jot down) ', '{names}', 'likely'),
  rule('add', 'likely', '(create|make|start) (an? )?(new )?list (called|named|for) {name}'),
  rule('add', 'likely', 'create (?!an? (list|table|summary|plan) )(an? )?(new )?{names}'),
];

/** "add Crane under Site costing 4k": the value may stand before the parent or after it. */
function addingWith(field: string, lead: string): Rule[] {
  const request = { action: 'add', field } as const;
  const opening = `${ADD} (${NEW_THING}${CALLED})?{name}`;
  const under = `(${UNDER}|${INTO}) {parent}`;
  return [
    rule(
      request,
      'named',
      `${opening} ${under},? ${lead}{value}`,
      `${opening},? ${lead}{value} ${under}`,
    ),
    rule(request, 'sure', `${opening},? ${lead}{value}`),
  ];
}

const addingText = (noun: string): string[] => [
  `add an? ${noun} (to|on|for) {node}(:| saying| that says| that) {value}`,
  `add (an? |the )?${noun}:? {value} (to|on) {node}`,
];

const setting = (field: string, value?: string): Rule['request'] => ({
  action: 'set',
  field,
  value,
});

const SETTING: Rule[] = [
  rule(
    { ...setting('status', DONE_STATUS), contents: true },
    'named',
    `${MARK} ${ALL_UNDER} {node} (as )?${DONE}`,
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
    `{node} ((is|are) (now )?)?${DONE}`,
    "((i|we)('ve| have)? )?(finish|complete)(e?d)? {node}",
  ),
  rule(
    setting('status', 'To Do'),
    'likely',
    '(reopen|uncheck|untick) {node}',
    `${MARK} {node} as not ${DONE}`,
  ),
  rule(setting('cost'), 'exact', `set {node} (to|at) (?=[$€£]?\\d){value}`),
  rule(setting('status'), 'likely', `${MARK} {node} as {value}`),
  rule(
    setting('status'),
    'exact',
    `(${SET}|mark|move) {node} (to )?${A_STATUS}{value}`,
    `{node} (is|are) (now )?${A_STATUS}{value}`,
  ),
  rule(
    setting('owner'),
    'exact',
    '(make|set) {value} (as )?(the )?owner (of|for) {node}',
    'put {value} in charge of {node}',
    `(?!who|what|which|no-?(body|one))(?=\\S+ (now )?owns){value} (now )?owns {node}`,
  ),
  rule({ action: 'clear', field: 'owner' }, 'likely', 'unassign {node}'),
  rule(
    'postpone',
    'exact',
    `(push|move|shift) {node} (back|out) ${A_DELAY}`,
    `(postpone|delay|push back) {node} ${A_DELAY}`,
  ),
  rule(setting('owner'), 'likely', '(re)?assign {node} to {value}'),
  rule(setting('owner'), 'exact', 'give {node} to {value}'),
  rule(
    'set',
    'likely',
    `${SET} {field} (of|for|on) {node} (to|as|at|=) {value}`,
    `${SET} {node}'s? {field} (to|as|=) {value}`,
    `${SET} {field} (to|=) {value} (for|on) {node}`,
    `${SET} {field}( to| =|:) {value}`,
  ),
  rule('set', 'exact', `${SET} {node} {field} to {value}`),
  rule('set', 'exact', '{field} (of|for) {node} (is( now)?|should be|=) (?=[$€£]?\\d){value}'),
  rule(setting('vendor'), 'exact', '(the )?(vendor|supplier) (of|for) {node} is( now)? {value}'),
  rule(setting('cost'), 'exact', '{node} (now )?costs? (?=\\D?\\d){value}'),
  rule(setting('due date'), 'exact', `{node} (is|are) due (on |by )?(?=${A_DAY}){value}`),
  rule('clear', 'named', '(clear|remove|delete|unset) {field} (of|from|on|for) {node}'),
  rule('clear', 'named', '(clear|unset) {field}'),
];

const LINKING: Rule[] = [
  rule(
    'unlink',
    'named',
    `${DELETE} the (dependency|link) (between|of|from) {node} (and|on|to) {parent}`,
    `{node} (no longer|doesn't|does not) depends? on {parent}`,
    'unlink {node} (from|and) {parent}',
  ),
  rule(
    'link',
    'named',
    `(make )?{node} ${WAITS} {parent}`,
    `{node} (can'?t|cannot) (start|begin) (until|before) {parent} (is|are) ${DONE}`,
    '{parent} blocks {node}',
    '{parent} (must|should|has to) (finish|be done) before {node}( starts)?',
  ),
];

/** In order: where two rules read a message equally well, the earlier wins. */
export const EDIT_RULES: readonly Rule[] = [
  rule({ action: 'note', field: 'notes' }, 'named', ...addingText('(note|comment)')),
  rule({ action: 'note', field: 'description' }, 'named', ...addingText('description')),
  rule('set', 'named', `(add|put) an? {field} of {value} ${INTO} {node}`),
  rule({ action: 'add', place: 'before' }, 'exact', `${ADD} {names} before {parent}`),
  rule({ action: 'add', place: 'after' }, 'exact', `${ADD} {names} after {parent}`),
  ...addingWith('cost', '(costing|with an? (cost|budget|price) of|(for|at)(?= [$€£])) (?=\\D?\\d)'),
  ...addingWith('due date', `due (on |by )?(?=${A_DAY})`),
  ...ADDING,
  ...LINKING,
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
  rule('rename', 'named', 'call {node} {name}'),
  ...SETTING,
  rule('rename', 'exact', 'change {node} to {name}', '{node} (->|→) {name}'),
  rule(
    { action: 'move', end: 'first' },
    'likely',
    '(move|put) {node} (first|(to|at) the (top|start|beginning))',
  ),
  rule(
    { action: 'move', end: 'last' },
    'likely',
    '(move|put) {node} (last|(to|at) the (bottom|end))',
  ),
  rule({ action: 'move', place: 'before' }, 'likely', '(move|put) {node} (before|above) {parent}'),
  rule({ action: 'move', place: 'after' }, 'likely', '(move|put) {node} (after|below) {parent}'),
  rule(
    { action: 'move', contents: true },
    'named',
    `move ${ALL_UNDER} {node} (to|into|under) {parent}`,
  ),
  rule('move', 'exact', `{node} (belongs?|should (be|go)) (in|${UNDER}) {parent}`),
  rule('move', 'likely', 'move {node} (?=(up|down)$){value}', 'move (?=(up|down)$){value}'),
  rule('move', 'named', `move {node} from .+ (to|into|under) {parent}`),
  rule('move', 'likely', `(move|nest|shift) {node} (over )?(${UNDER}|to|into) {parent}`),
  rule('move', 'likely', 'make {node} a (child|subtask) of {parent}'),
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
  rule('delete', 'exact', '(drop|scrap) {node}', "(i|we) (don't|no longer) need {node}( anymore)?"),
  rule('duplicate', 'likely', '(duplicate|clone|make a copy of) {node}'),
  rule('duplicate', 'exact', 'copy {node}'),
];
