// The parts that the wordings of several kinds of edit share.

import { SMALL_NUMBER } from '../../text/counting';
import { NODE_NOUN } from '../wording/phrase';
import type { TreeRequest } from './request';

export const CALLED = '( called| named| titled| for(?! \\S+$)|:) ';
export const ADD = '(add( in)?|insert|append|throw in)';
export const UNDER =
  '(under|underneath|below|beneath|inside|as (a )?(child|children|sub-?(task|item)s?) (of|under|to))';
export const INTO = '(to|into|in|on|onto)';
export const SET = '(set|change|update|make|bump( up)?|raise|lower|increase|reduce|adjust|correct)';
export const ALL_UNDER = `(everything|(all|the|all the) ${NODE_NOUN}|all) (under|in|from|inside)`;
export const A_DELAY = `(by )?(?=(an?|${SMALL_NUMBER}) (day|week)s?$){value}`;
export const DONE = '(done|completed?|finished)';
export const A_GROUP = '(phase|section|category|group|branch|heading)';
export const GROUPS = '(phases?|sections?|categor(y|ies)|groups?|branch(es)?|areas?)';
export const TOP = '(to|at) the (top|start|beginning|front)';
export const BOTTOM = '(to|at) the (bottom|end)';
/** Spares the search for names where no value follows. */
export const SOME_VALUE =
  '(?=.*(\\d|[:=]|\\b(free|due|by|is|to|owner|status|assignee|starts?|starting|ends?|deadline|of)\\b))';

export const guess = (request: TreeRequest): TreeRequest => ({ ...request, isGuess: true });
export const setting = (field: string, value?: string): TreeRequest => ({
  action: 'set',
  field,
  value,
});
export const INTO_NEW = `(${UNDER}|${INTO}) a new`;
