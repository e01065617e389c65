import { ORDINAL_WORDS } from '../../text/counting';
import { anyOf, atStart } from '../wording/phrase';
import { tidy } from '../wording/tidy';
import { plain, wordsOf } from '../wording/words';
import type { Route } from './route';

const YES = atStart(
  `${anyOf('yes, yeah, yep, sure, ok, okay, do it, go ahead, apply( it)?, (yes|yeah|yep) (do it|go ahead), correct')}$`,
);
const GIVES_UP = anyOf('cancel( (it|that))?, stop, never ?mind, forget it');
const NO = atStart(`(no|nope|${GIVES_UP})$`);
const CALLS_OFF = atStart(`${GIVES_UP}$`);
const NEW_QUESTION = atStart(
  anyOf('research, look up, find, search, who, what, when, where, why, how, which'),
);
/** "delete" alone is an order of its own, and must not confirm "Delete everything". */
const FILLERS = new Set(['delete', 'the', 'my', 'one', 'in', 'under', 'a']);

/** Which of a question's options the words pick, such as "web" for "Search the web"; else -1. */
export function optionMeant(message: string, labels: readonly string[]): number {
  const text = plain(tidy(message));
  const refusal = labels.indexOf('Discard');
  if (NO.test(text)) return refusal;
  if (YES.test(text)) return labels.length === 1 || refusal === 1 ? 0 : -1;
  const place = ORDINAL_WORDS.indexOf(text.replace(/^the | one$/g, ''));
  if (place >= 0 && place < labels.length && labels.length > 2) return place;
  const words = wordsOf(text).filter((word) => !FILLERS.has(word));
  // A button that spells out an edit is not picked by a few of its words, which may be a new order.
  const fitting = labels.filter(
    (label) => !label.includes('“') && words.every((word) => wordsOf(label).includes(word)),
  );
  return words.length > 0 && fitting.length === 1 ? labels.indexOf(fitting[0] ?? '') : -1;
}

/** Whether a reply to a run's question means its Cancel button. */
export function callsOff(message: string): boolean {
  return CALLS_OFF.test(plain(tidy(message)));
}

/** Whether a message is clearly something else than the reply that a run is waiting for. */
export function startsAfresh(message: string, route: Route): boolean {
  const text = tidy(message);
  if (route.kind === 'requests') {
    // "500" and "by March" are replies too, though they could be said of a node.
    if (route.requests.every(({ details, node, action }) => action === 'set' && details && !node)) {
      return false;
    }
    // "ok", "Total" and "Marketing" are replies, though each means something by itself too.
    return route.requests.some(({ action, node }) =>
      text.includes(' ') ? node !== text : ['undo', 'redo', 'help'].includes(action),
    );
  }
  if (route.kind === 'command' || (route.kind === 'workflow' && !route.guessed)) return true;
  return NEW_QUESTION.test(plain(text)) && text.split(' ').length > 2;
}
