import { computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import { newId } from '../../tree/node';
import { hidingKeys } from '../keys';
import { project } from '../project';
import type { Message, MessageBody } from './message';
import { sharedRecords } from './shared-records';

const NO_MESSAGES: readonly Message[] = [];

const records = sharedRecords<Message>('message');
const threads: Signal<ReadonlyMap<string, readonly Message[]>> = signal(new Map());
let lastPostedAt = 0;

/** The open project's messages, oldest first. */
export const thread: ReadonlySignal<readonly Message[]> = computed(() =>
  hidingKeys(threads.value.get(project.value.id) ?? NO_MESSAGES),
);

const messagesOf = (projectId: string): readonly Message[] =>
  threads.peek().get(projectId) ?? NO_MESSAGES;

function setMessages(projectId: string, messages: readonly Message[]): void {
  threads.value = new Map(threads.peek()).set(projectId, messages);
}

/** After an `await`, name the project that was asked: another may be open by then. */
export function postMessage(body: MessageBody, projectId: string = project.peek().id): Message {
  lastPostedAt = Math.max(Date.now(), lastPostedAt + 1);
  const message = { ...hidingKeys(body), id: newId(), projectId, createdAt: lastPostedAt };
  setMessages(projectId, [...messagesOf(projectId), message]);
  records.put(projectId, message.id, message);
  return message;
}

/** Gives a message a new body, in the same place. */
export function replaceMessage({ id, projectId, createdAt }: Message, body: MessageBody): void {
  const replacement = { ...body, id, projectId, createdAt };
  records.put(projectId, id, replacement);
  setMessages(
    projectId,
    messagesOf(projectId).map((message) => (message.id === id ? replacement : message)),
  );
}

/** Leaves a run's question in place as words, and moves its card below the typed answer. */
export function moveCardDown(runId: string, question: string): void {
  const card = thread.peek().findLast((one) => one.kind === 'run' && one.runId === runId);
  if (card?.kind !== 'run') return;
  replaceMessage(card, { kind: 'assistant', text: question });
  postMessage({ kind: 'run', runId, actions: card.actions });
}

function takeIn(projectId: string, messages: readonly Message[]): void {
  const byId = new Map(messages.map((message) => [message.id, message]));
  const ordered = [...byId.values()].sort((a, b) => a.createdAt - b.createdAt);
  setMessages(projectId, ordered);
}

/** Adds the stored messages that this tab lacks. */
export async function loadThread(projectId: string): Promise<void> {
  const stored = await records.list(projectId);
  takeIn(projectId, [...stored, ...messagesOf(projectId)]);
}

/** The copy that the last tab to write it left behind. */
export async function storedMessage({ id, projectId }: Message): Promise<Message | undefined> {
  return (await records.list(projectId)).find((message) => message.id === id);
}

export function shareThreadsWithOtherTabs(): void {
  records.share((message) =>
    takeIn(message.projectId, [...messagesOf(message.projectId), message]),
  );
}
