// A question about the plan is no stored run. All that outlives its page is the waiting message.
import { effect, untracked } from '@preact/signals';
import type { RunControl } from '../../research/engine';
import type { Message, MessageBody } from '../chat/message';
import { replaceMessage, storedMessage, thread } from '../chat/thread';
import { whenUnlocked } from '../runs/locks';
import { onProjectDeleted } from '../workspace/deletion';
import { button, type Press } from './buttons';

const READING = 'Reading the plan…';
const INTERRUPTED = 'That question was interrupted before it was answered.';

interface OpenQuestion {
  readonly projectId: string;
  readonly control: RunControl;
  /** Why it will get no answer. */
  ended?: 'stopped' | 'deleted';
}

/** By run id: the questions that this tab is answering. */
export const openQuestions: Map<string, OpenQuestion> = new Map();

const followed = new Set<string>();

export function waitingMessage(runId: string, message: string): MessageBody {
  const stop = button('Stop', { do: 'stop', runId, message });
  return { kind: 'assistant', text: READING, actions: [stop] };
}

function stopButtonOf(message: Message | undefined): Extract<Press, { do: 'stop' }> | undefined {
  if (message?.kind !== 'assistant' || message.text !== READING) return undefined;
  const [action] = message.actions ?? [];
  return action?.argument ? JSON.parse(action.argument) : undefined;
}

/** The first release kept the question only as the user's message above. */
function askedBefore({ createdAt }: Message): string | undefined {
  const asked = thread.peek().findLast((one) => one.kind === 'user' && one.createdAt < createdAt);
  return asked?.kind === 'user' ? asked.text : undefined;
}

/** Waits for the tab that is answering, if there is one, and says so if it left no answer. */
async function follow(waiting: Message): Promise<void> {
  const stop = stopButtonOf(waiting);
  if (!stop || openQuestions.has(stop.runId) || followed.has(waiting.id)) return;
  const message = stop.message ?? askedBefore(waiting);
  followed.add(waiting.id);
  await whenUnlocked(stop.runId);
  const latest = await storedMessage(waiting);
  followed.delete(waiting.id);
  const isShown = thread.peek().some(({ id }) => id === waiting.id);
  if (!isShown || latest?.kind !== 'assistant' || latest.text !== READING) return;
  const actions = message ? [button('Try again', { do: 'ask', message })] : [];
  replaceMessage(waiting, { kind: 'assistant', text: INTERRUPTED, actions });
}

export function watchOpenQuestions(): void {
  effect(() => {
    for (const message of thread.value) untracked(() => void follow(message));
  });
  onProjectDeleted((projectId) => {
    for (const question of openQuestions.values()) {
      if (question.projectId !== projectId) continue;
      question.ended = 'deleted';
      question.control.cancel();
    }
  });
}
