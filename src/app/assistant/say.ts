import { callsOff, optionMeant, startsAfresh } from '../../assistant/intent/follow-on';
import { type Intent, intentOf, routeMessage } from '../../assistant/intent/route';
import type { ChatAction } from '../chat/message';
import { moveCardDown, postMessage, thread } from '../chat/thread';
import { performCommand } from '../commands';
import { hidingKeys } from '../keys';
import { cancelRun, replyToRun } from '../runs/control';
import { answerOf } from '../runs/result';
import { awaitingReply } from '../runs/store';
import { CHAT_BUTTON, type Press } from './buttons';
import { follow, pressButton } from './follow';
import { routeContext, type Said, tell } from './turn';

/** The button of the assistant's last question that the message answers in words. */
function buttonMeant(text: string): ChatAction | undefined {
  const last = thread.peek().at(-1);
  const actions = last?.kind === 'assistant' ? (last.actions ?? []) : [];
  const answers = actions.filter(({ command, label, argument = '' }) => {
    const isAnswer = command === CHAT_BUTTON && !label.endsWith(' instead');
    return isAnswer && (JSON.parse(argument) as Press).do !== 'undo';
  });
  const labels = answers.map(({ label }) => label);
  return answers[optionMeant(text, labels)];
}

/** As typing in the chat. Resolves when the assistant has answered, finished or asked back. */
export async function say(message: string): Promise<Said> {
  const text = hidingKeys(String(message ?? '').trim());
  if (text === '') return { text: 'Type a question or an instruction, or “help”.' };
  const waiting = awaitingReply.peek();
  const pressed = buttonMeant(text)?.argument;
  postMessage({ kind: 'user', text });
  if (pressed) return pressButton(pressed, performCommand);
  if (waiting && callsOff(text)) {
    cancelRun(waiting.id);
    return tell({ text: 'Nothing was researched.' });
  }

  const route = routeMessage(text, routeContext());
  if (waiting?.question && !startsAfresh(text, route)) {
    moveCardDown(waiting.id, waiting.question.text);
    return answerOf(await replyToRun(waiting.id, text));
  }
  return follow(route, text, performCommand);
}

/** Local and instant: no network. */
export function detectResearchIntent(message: string): Intent {
  return intentOf(routeMessage(String(message ?? ''), routeContext()));
}
