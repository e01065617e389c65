import { DONE_STATUS } from '../../tree/patterns';
import { NODE_NOUN } from '../node-finder';
import { anyOf } from '../wording/phrase';
import { type Rule, rule } from './request';

const COUNT = anyOf('an?, another, one, two, three, four, five, six, \\d+, these, the following');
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
  rule(setting('cost'), 'exact', '{node} (now )?costs? (?=\\D?\\d){value}'),
  rule(setting('due date'), 'exact', '{node} is due (on |by )?(?=\\d){value}'),
  rule('clear', 'named', '(clear|remove|delete|unset) {field} (of|from|on|for) {node}'),
  rule('clear', 'named', '(clear|unset) {field}'),
];

/** In order: where two rules read a message equally well, the earlier wins. */
export const EDIT_RULES: readonly Rule[] = [
  rule({ action: 'note', field: 'notes' }, 'named', ...addingText('(note|comment)')),
  rule({ action: 'note', field: 'description' }, 'named', ...addingText('description')),
  rule('set', 'named', `(add|put) an? {field} of {value} ${INTO} {node}`),
  rule({ action: 'add', place: 'before' }, 'exact', `${ADD} {names} before {parent}`),
  rule({ action: 'add', place: 'after' }, 'exact', `${ADD} {names} after {parent}`),
  ...ADDING,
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
  rule('rename', 'exact', 'change {node} to {name}'),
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
