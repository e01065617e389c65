import { SMALL_NUMBER } from '../../text/counting';
import { anyOf, NODE_NOUN } from '../wording/phrase';
import { ADDING, PUTTING } from './adding-rules';
import { ESTIMATING } from './budget-rules';
import {
  A_GROUP,
  ADD,
  ALL_UNDER,
  BOTTOM,
  CALLED,
  DONE,
  guess,
  INTO,
  INTO_NEW,
  SET,
  SOME_VALUE,
  setting,
  TOP,
  UNDER,
} from './edit-words';
import { type Rule, rule } from './request';
import {
  AMOUNTS,
  addingText,
  DATES,
  MEASURING,
  OWNING,
  SETTING,
  STATING,
  STATUS,
} from './value-rules';

const DELETE = anyOf('delete, remove, erase, trash, discard, get rid of, throw (away|out)');
const WAITS =
  anyOf(`depends? (up)?on, ((is|are) )?dependent on, ((has|have|needs?) to |must )?waits? (for|on),
  (is|are) (blocked by|waiting (for|on))`);
const IT = '(?=(it|that|this|them) )';
const A_LAG = `(?=(an?|${SMALL_NUMBER}) (working )?(day|week|month)s? after ){value}`;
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
    `{node} ((can'?t|cannot) (start|begin|happen) (until|till|before)|(has to|must) wait (until|till)) {parent}(( is| are)? ${DONE}| finishes)?`,
    '{node} (can only |should |must )?(starts?|begins?) after {parent}',
    '{parent} blocks {node}',
    `{node} needs {parent} (to be )?${DONE} first`,
    `${ADD} {parent} as a (dependency|predecessor) (of|for|to) {node}`,
    `{parent} (must|should|has to|needs to) (finish|be ${DONE}) before {node}( starts| can start)?`,
  ),
  rule(
    guess({ action: 'link' }),
    'named',
    `{node} (can |should |must |will )?(starts?|begins?) ${A_LAG} after {parent}( ends| finishes| (is|are) ${DONE})`,
    `{node} (can |should |must |will )?(starts?|begins?) ${A_LAG} after {parent}`,
  ),
  rule(
    guess({ action: 'link' }),
    'exact',
    '(do )?{node} ((should |must )?(comes?|happens?|is|be|go(es)?) )?after {parent}',
    'link {node} (to|and|with) {parent}',
    '{parent} (comes |goes )?before {node}',
    `${ADD} a (dependency|link) (between|from) {node} (and|to|on) {parent}`,
  ),
];

const MOVE = '(move|put|place)';
const MOVING: Rule[] = [
  rule({ action: 'move', end: 'first' }, 'likely', `move ${TOP}`),
  rule({ action: 'move', end: 'last' }, 'likely', `move ${BOTTOM}`),
  rule('move', 'exact', `move (${UNDER}|to|into) {parent}`),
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
  rule(
    'delete',
    'exact',
    `${DELETE} {node},? (and|with) (everything (in|under) it|(all )?its (children|subtasks))`,
  ),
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
    '(cancel|kill|lose|cut|forget|take out) {node}',
    'take {node} out',
    '{node} (is|are) (cancell?ed|no longer needed|not needed)',
    '{node} can go',
    "(don'?t|no longer) need {node}( any ?more)?",
  ),
];

/** In order: where two rules read a message equally well, the earlier wins. */
export const EDIT_RULES: readonly Rule[] = [
  ...addingText('notes', '(notes?|comment)'),
  ...addingText('description', 'description').slice(0, 2),
  rule('set', 'named', `(add|put) an? {field} of {value} ${INTO} {node}`),
  rule('alternatives', 'exact', '(mark|treat) {node} as (alternatives|options)'),
  ...ESTIMATING,
  ...LINKING,
  ...OWNING,
  ...MEASURING,
  ...AMOUNTS,
  rule(
    'set',
    'exact',
    `(add|put) (?!\\D?\\d\\S* (to|on|for) |\\d.*( at |[@x×] ?| for )\\D?\\d)${SOME_VALUE}{details} (to|on|for) {node}`,
  ),
  ...ADDING,
  rule(guess({ action: 'move' }), 'exact', `add {node} (${UNDER}|${INTO}) {parent}`),
  rule(guess(setting('owner')), 'exact', 'add (?=[a-z]+ to (?!.* and )){value} to {node}'),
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
    guess({ action: 'rename', unit: 'foreign' }),
    'exact',
    '(change|set) {node} to {name}',
    '{node} (->|→) {name}',
    'replace {node} with {name}',
  ),
];
