// The wordings that add nodes.

import { COUNTING_WORDS, ORDINAL_WORDS } from '../../text/counting';
import { anyOf, NODE_NOUN } from '../wording/phrase';
import { A_GROUP, ADD, BOTTOM, CALLED, guess, INTO, INTO_NEW, TOP, UNDER } from './edit-words';
import { type Rule, rule, type TreeRequest } from './request';

const COUNT = anyOf(`an?, another, ${COUNTING_WORDS.join(', ')}, \\d+, these, the following`);
const NEW_THING = `(${COUNT} )?(new )?(child )?${anyOf(`${NODE_NOUN}, milestones?, chapters?, lines?( items?)?(?= for| called|:)`)}`;
const CALLED_BY_NAME = '( called| named| titled|:) ';
const MAKE = `(${ADD}|create|make|new)`;
const OWN = '(?=(my|our|the) )';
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

const ONE_NAMED = `${MAKE} (an? |another )?(new )?(child )?(node|item|line( item)?|row|(sub[- ]?)?task|milestone|child|${A_GROUP})`;
const A_TASK_TO = `${MAKE} (an? )?(new )?(task|reminder|to-?do) to (?=\\S+ \\S){name}`;
const NEW_GROUP = `${MAKE} (an? )?(new )?`;
const NO_QUALITY = `(?!${anyOf(`${ORDINAL_WORDS.join(', ')}, new, child, sub, extra, final, separate, blank, empty`)} )`;
const A_KIND_OF_TASK = `${MAKE} an? (new )?${NO_QUALITY}{name} (task|item|line|${A_GROUP})`;
const AT_THE_TOP = { action: 'add', parent: 'the root' } as const;
const NAMES_LAST = { action: 'add', endsWithNames: true } as const;
export const ADDING: Rule[] = [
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
  rule(guess({ ...AT_THE_TOP, end: 'first' }), 'sure', `${ADD} {names} ${TOP}`),
  rule(guess(AT_THE_TOP), 'sure', `${ADD} {names} ${BOTTOM}`),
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
  rule(
    guess(NAMES_LAST),
    'exact',
    `${MAKE} (an? )?(new )?line (${UNDER}|${INTO}) {parent}: {names}`,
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
    `${MAKE} an? (new )?${NO_QUALITY}{name} (phase|category)`,
    `${ADD} {names} (as a (new )?(phase|category|section|top[- ]level \\w+)|at the top level)`,
  ),
  rule(
    guess(AT_THE_TOP),
    'sure',
    `${NEW_GROUP}section( for |${CALLED_BY_NAME}| (?!\\d)){name}`,
    `${MAKE} an? (new )?{name} section`,
  ),
  rule('add', 'sure', `${ONE_NAMED}${CALLED_BY_NAME}{name}`),
  ...adding(`${MAKE} an? (new )?${NO_QUALITY}{name} ${A_GROUP}`, 'sure', { isTask: true }),
  // "a painting task" names it, and "a quick task" does not.
  ...adding(A_KIND_OF_TASK, 'sure', { isTask: true, isGuess: true }),
  rule(guess({ action: 'add', isTask: true }), 'sure', A_KIND_OF_TASK),
  // "Phase" stays in the name of "add Phase 3".
  ...adding(`${MAKE} ${NEW_THING}(${CALLED}| (?!\\d)){names}`, 'sure'),
  rule('add', 'sure', `${MAKE} ${NEW_THING}(${CALLED}| (?!\\d)){names}`),
  ...adding(`${ADD}:? {names}`, 'sure'),
  rule(guess({ action: 'add' }), 'exact', `${ADD} {names} for {parent}`),
  rule(
    guess({ action: 'add', isLikewise: true }),
    'sure',
    `(${ADD}|put) {names} (in |under )?there`,
  ),
  rule(guess({ action: 'add', parent: 'it' }), 'exact', `(${ADD}|put) {names} (in |under )?there`),
  rule('add', 'sure', `${ADD}:? {names}( here)?`),
];

/** These verbs have other uses, so they come after those. */
export const PUTTING: Rule[] = [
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
