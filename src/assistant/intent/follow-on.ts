import { plain, wordsOf } from '../wording/fold';
import { anyOf, atStart } from '../wording/phrase';
import { tidy } from '../wording/tidy';
import type { Route } from './route';

const YES = atStart(`${anyOf('yes, yeah, yep, sure, ok, okay, do it, go ahead, apply it')}$`);
const NO = atStart(`${anyOf('no, nope, cancel, never mind')}$`);
const NEW_QUESTION = atStart(
  anyOf('research, look up, find, search, who, what, when, where, why, how, which'),
);
const FILLERS = new Set(['the', 'my', 'one', 'in', 'under', 'a']);

/** Which of a question's options the words pick, such as "web" for "Search the web"; else -1. */
export function optionMeant(message: string, labels: readonly string[]): number {
  const text = plain(tidy(message));
  const refusal = labels.indexOf('Discard');
  if (NO.test(text)) return refusal;
  if (YES.test(text)) return labels.length === 1 || refusal === 1 ? 0 : -1;
  const words = wordsOf(text).filter((word) => !FILLERS.has(word));
  const fitting = labels.filter((label) => words.every((word) => wordsOf(label).includes(word)));
  return words.length > 0 && fitting.length === 1 ? labels.indexOf(fitting[0] ?? '') : -1;
}

/** Whether a message is clearly something else than the reply that a run is waiting for. */
export function startsAfresh(message: string, route: Route): boolean {
  // A bare name is a reply, even when a node has that name too.
  if (route.kind === 'requests') return route.requests.some(({ node }) => node !== tidy(message));
  if (route.kind === 'command' || (route.kind === 'workflow' && !route.guessed)) return true;
  const text = plain(tidy(message));
  return NEW_QUESTION.test(text) && text.split(' ').length > 2;
}
