import { computed, effect, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import { readForTab, writeForTab } from '../../storage/local';
import { sharedRecords } from '../../storage/records';
import { newId } from '../../tree/node';
import type { App } from '../app';
import type { Message, MessageBody } from './message';

const NO_MESSAGES: readonly Message[] = [];
const UNSENT = 'unsent-message';

/** Each project's thread, and the box in which the next message is typed. */
export class Chat {
  /** The open project's messages, oldest first. */
  readonly thread: ReadonlySignal<readonly Message[]> = computed(() => {
    const { project, settings } = this.#app;
    return settings.hidingKeys(this.#threads.value.get(project.value.id) ?? NO_MESSAGES);
  });
  /** What is typed and not yet sent. It outlasts a reload of the tab. */
  readonly draft: Signal<string> = signal(readForTab(UNSENT));
  /** Goes up to ask the box to take the keyboard focus. */
  readonly focusRequests: Signal<number> = signal(0);
  readonly #app: App;
  readonly #records = sharedRecords<Message>('message');
  readonly #threads = signal<ReadonlyMap<string, readonly Message[]>>(new Map());
  #lastPostedAt = 0;

  constructor(app: App) {
    this.#app = app;
    effect(() =>
      writeForTab(UNSENT, this.draft.value && app.settings.hidingKeys(this.draft.value)),
    );
  }

  /** Puts the cursor in the box, after `text` where one is given. */
  focus(text?: string): void {
    if (text !== undefined) this.draft.value = text;
    this.#app.layout.showChat();
    this.focusRequests.value += 1;
  }

  /** After an `await`, name the project that was asked: another may be open by then. */
  post(body: MessageBody, projectId: string = this.#app.project.peek().id): Message {
    this.#lastPostedAt = Math.max(Date.now(), this.#lastPostedAt + 1);
    const stamp = { id: newId(), projectId, createdAt: this.#lastPostedAt };
    const message = { ...this.#app.settings.hidingKeys(body), ...stamp };
    this.#set(projectId, [...this.#messagesOf(projectId), message]);
    this.#records.put(projectId, message.id, message);
    return message;
  }

  /** Gives a message a new body, in the same place. */
  replace({ id, projectId, createdAt }: Message, body: MessageBody): void {
    const replacement = { ...body, id, projectId, createdAt };
    this.#records.put(projectId, id, replacement);
    this.#set(
      projectId,
      this.#messagesOf(projectId).map((message) => (message.id === id ? replacement : message)),
    );
  }

  /** Adds the stored messages that this tab lacks, once `after` has resolved. */
  async load(projectId: string, after?: Promise<unknown>): Promise<void> {
    const [stored] = await Promise.all([this.#records.list(projectId), after]);
    this.#takeIn(projectId, [...stored, ...this.#messagesOf(projectId)]);
  }

  /** The copy that the last tab to write it left behind. */
  async storedCopyOf({ id, projectId }: Message): Promise<Message | undefined> {
    return (await this.#records.list(projectId)).find((message) => message.id === id);
  }

  /** For a store that was cleared. */
  storeAgain(projectId: string): void {
    for (const message of this.#messagesOf(projectId))
      this.#records.put(projectId, message.id, message);
  }

  shareWithOtherTabs(): void {
    this.#records.share((message) =>
      this.#takeIn(message.projectId, [...this.#messagesOf(message.projectId), message]),
    );
  }

  #messagesOf(projectId: string): readonly Message[] {
    return this.#threads.peek().get(projectId) ?? NO_MESSAGES;
  }

  #set(projectId: string, messages: readonly Message[]): void {
    this.#threads.value = new Map(this.#threads.peek()).set(projectId, messages);
  }

  #takeIn(projectId: string, messages: readonly Message[]): void {
    const byId = new Map(messages.map((message) => [message.id, message]));
    const ordered = [...byId.values()].sort((a, b) => a.createdAt - b.createdAt);
    this.#set(projectId, ordered);
  }
}
