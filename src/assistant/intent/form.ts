import { anyOf, anywhere, atStart } from '../wording/phrase';

/** The grammar of a message. People search in questions and topics, not in orders or statements. */
export type Form = 'question' | 'request' | 'order' | 'statement' | 'topic';

const QUESTION_WORD = "(who|what|when|where|why|how)('?s|'re)?|whose|whom|which";
const AUXILIARY = anyOf(`(is|are|was|were|do|does|did|has|have|should|could|would)(n'?t)?, am,
  can, can'?t, will, won'?t, must`);
const QUESTION = atStart(`((in|on|at|to|of|for|from|by|during) )?(${QUESTION_WORD}|${AUXILIARY})`);
const LATE_QUESTION = anywhere(`(${QUESTION_WORD})`);

/** Asks to be told or shown something, wherever it is to be found. */
const REQUEST = atStart(
  anyOf(`tell, explain, define, describe, compare, name, list, recommend, suggest, find, search,
    look, show, give, get, check (if|whether|the (current|latest)), see (if|whether), know, learn, hear, identify`),
);

const ORDER_VERB =
  anyOf(`open(?! source), close, display, read, check, change(?! management), take, throw, set, start, move,
  mark, finish, complete, save, keep, include, replace, note, write, jot, bring, pull, push, go, no,
  swap, switch, shift, bump, turn, hide, forget, pencil, postpone, delay, extend, shorten, link,
  flag, tag, assign, combine, convert, fix, flesh out, knock, stick, need, get more, order more, alphabeti[sz]e, give (?!me )\\S+`);
const OBJECT = anyOf('an?, the, me, my, our, that, this, these, it, them, all, some, everything');
const NO_VERB = anyOf('in, on, of, during, \\S+(?<!s)s, \\S+ing');
const ORDER = atStart(`(${ORDER_VERB}|(?!${NO_VERB} )\\S+ ${OBJECT}|(\\S+ ){2,3}(on|off|out)$)`);

const FINITE_VERB = anyOf(`${AUXILIARY}, needs?, goes, comes, takes, starts, ends, arrives, got,
  came, quoted, moved, slipped, said, says, wants, looks, seems`);
const SPEAKER = "(i|we|it|that|there|they|he|she)('(m|re|ve|s|ll|d))?|thats|im";
/** A longer one is mostly a quiz question, such as "the gas that plants take in is". */
const STATEMENT = atStart(
  `(${SPEAKER}|\\S+'s (off|on|out)|(\\S+ ){1,4}${FINITE_VERB}( \\S+){1,6}$)`,
);
const LEFT_OPEN = anywhere('(in|by|of|as|called)$');

const SEEKING = atStart(
  anyOf(`(i am |i'?m |we are |we'?re )?(lo+king|searching|shopping) for, summari[sz]e, analy[sz]e,
    evaluate, verify, i wonder`),
);

/** "should probably split it" and "have ordered the desks" leave out their "I", and ask nothing. */
const LACKS_SUBJECT = atStart(
  `(should|could|would|will|won'?t|can|can'?t|must|have|do|did)(n'?t)? (?!${anyOf(
    'i, we, you, it, they, there, an?, the, my, our, this, that, any\\w*, people',
  )} )\\S+`,
);

/** Whether plain text opens as a question or a request does. */
export const opensByAsking = (words: string): boolean =>
  !LACKS_SUBJECT.test(words) && [QUESTION, REQUEST, SEEKING].some((opening) => opening.test(words));

/** `words` is plain text. */
export function formOf(words: string): Form {
  if (QUESTION.test(words)) return 'question';
  if (REQUEST.test(words)) return 'request';
  if (ORDER.test(words)) return 'order';
  if (LATE_QUESTION.test(words) || LEFT_OPEN.test(words)) return 'question';
  return STATEMENT.test(words) ? 'statement' : 'topic';
}
