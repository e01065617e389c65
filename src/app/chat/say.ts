import { callsOff, optionMeant, startsAfresh } from '../../assistant/intent/follow-on';
import { intentOf, type Route, routeMessage } from '../../assistant/intent/route';
import { NEVER_A_SEARCH } from '../../assistant/requests/request';
import type { App } from '../app';
import { answerOf } from '../runs/result';
import { actOn, pressButton } from './act';
import { routeContext, type Said, tell } from './answer';
import { CHAT_BUTTON } from './buttons';
import { addDraftOffer, DRAFT_FROM_IT } from './draft-offer';
import defer * as edits from './edit-requests';
import { memoryOf } from './focus';
import type { ChatAction } from './message';
import { readInTurn } from './read-in-turn';

/** The button of the assistant's last question that the message answers in words. */
function buttonMeant(app: App, text: string): ChatAction | undefined {
  const last = app.chat.thread.peek().at(-1);
  const actions = last?.kind === 'assistant' ? (last.actions ?? []) : [];
  const answers = actions.filter(
    ({ command, label }) =>
      command === CHAT_BUTTON && label !== 'Undo' && !label.endsWith(' instead'),
  );
  if (answers.length === 0) return undefined;
  const labels = answers.map(({ label }) => label);
  // The offer to draft comes last, and is no part of the question that a "yes" answers.
  const asked = labels.filter((label) => label !== DRAFT_FROM_IT);
  if (asked.length === 0)
    return text.toLowerCase() === DRAFT_FROM_IT.toLowerCase() ? answers[0] : undefined;
  return answers[optionMeant(text, asked)] ?? answers[optionMeant(text, labels)];
}

/** A search makes its own offer, as its card appears long before it ends. */
function isGuess(route: Route): boolean {
  if (route.kind !== 'requests') return route.kind === 'ask' || route.kind === 'unsure';
  return !route.requests.some(({ action }) => NEVER_A_SEARCH.includes(action));
}

/** Leaves a run's question in place as words, and moves its card below the typed answer. */
function moveCardDown(app: App, runId: string, question: string): void {
  const card = app.chat.thread.peek().findLast((one) => one.kind === 'run' && one.runId === runId);
  if (card?.kind !== 'run') return;
  app.chat.replace(card, { kind: 'assistant', text: question });
  app.chat.post({ kind: 'run', runId, actions: card.actions });
}

/** As typing in the chat. Resolves when the assistant has answered, finished or asked back. */
export async function say(app: App, message: string): Promise<Said> {
  const text = app.settings.hidingKeys(String(message ?? '').trim());
  if (text === '') return { text: 'Type a question or an instruction, or “help”.' };
  const waiting = app.runs.awaitingReply.peek();
  const pressed = buttonMeant(app, text)?.argument;
  const posted = app.chat.post({ kind: 'user', text });
  if (pressed) return pressButton(app, pressed);
  if (waiting && callsOff(text)) {
    app.runs.get(waiting.id)?.cancel();
    return tell(app, { text: 'Nothing was researched.' });
  }

  const followUp = !waiting && memoryOf(app.project.peek()).last && edits.answerFollowUp(app, text);
  if (followUp) return followUp;

  return readInTurn(
    app,
    (context) => routeMessage(text, context),
    async (route) => {
      if (waiting?.question && !startsAfresh(text, route)) {
        moveCardDown(app, waiting.id, waiting.question.text);
        return answerOf((await app.runs.get(waiting.id)?.reply(text)) ?? waiting);
      }
      const said = await actOn(app, route, text);
      if (isGuess(route)) addDraftOffer(app, posted, text);
      return said;
    },
  );
}

/** Local and instant: no network. */
export function detectResearchIntent(app: App, message: string): string {
  return intentOf(String(message ?? ''), routeContext(app));
}
