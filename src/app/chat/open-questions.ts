// A question about the plan is no stored run. All that outlives its page is the waiting message.

import { effect, untracked } from '@preact/signals';
import { oncePer } from '../../common/remembered';
import type { RunControl } from '../../research/engine';
import type { App } from '../app';
import { whenUnlocked } from '../runs/locks';
import { button, type Press } from './buttons';
import type { Message, MessageBody } from './message';

const READING = 'Reading the plan…';
const INTERRUPTED = 'That question was interrupted before it was answered.';

interface OpenQuestion {
  readonly projectId: string;
  readonly control: RunControl;
  /** Why it will get no answer. */
  ended?: 'stopped' | 'deleted';
}

/** By run id: the questions that this tab is answering. */
export const openQuestions = oncePer((_: App) => new Map<string, OpenQuestion>());

const followed = oncePer((_: App) => new Set<string>());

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
function askedBefore(app: App, { createdAt }: Message): string | undefined {
  const asked = app.chat.thread
    .peek()
    .findLast((one) => one.kind === 'user' && one.createdAt < createdAt);
  return asked?.kind === 'user' ? asked.text : undefined;
}

/** Waits for the tab that is answering, if there is one, and says so if it left no answer. */
async function settleIfAbandoned(app: App, waiting: Message): Promise<void> {
  const stop = stopButtonOf(waiting);
  if (!stop || openQuestions(app).has(stop.runId) || followed(app).has(waiting.id)) return;
  const message = stop.message ?? askedBefore(app, waiting);
  followed(app).add(waiting.id);
  await whenUnlocked(stop.runId);
  const latest = await app.chat.storedCopyOf(waiting);
  followed(app).delete(waiting.id);
  const isShown = app.chat.thread.peek().some(({ id }) => id === waiting.id);
  if (!isShown || latest?.kind !== 'assistant' || latest.text !== READING) return;
  const actions = message ? [button('Try again', { do: 'ask', message })] : [];
  app.chat.replace(waiting, { kind: 'assistant', text: INTERRUPTED, actions });
}

export function watchOpenQuestions(app: App): void {
  effect(() => {
    for (const message of app.chat.thread.value)
      untracked(() => void settleIfAbandoned(app, message));
  });
  app.workspace.onDeletion((projectId) => {
    for (const question of openQuestions(app).values()) {
      if (question.projectId !== projectId) continue;
      question.ended = 'deleted';
      question.control.cancel();
    }
  });
}
