import { type Signal, signal } from '@preact/signals';
import { activePane } from '../layout';

/** What is typed in the chat's box and not yet sent. */
export const draftMessage: Signal<string> = signal('');

/** Goes up to ask the box to take the keyboard focus. */
export const focusRequests: Signal<number> = signal(0);

export function showChat(): void {
  activePane.value = 'chat';
}

/** Puts the cursor in the chat's box, after `text` where one is given. */
export function focusChat(text?: string): void {
  if (text !== undefined) draftMessage.value = text;
  showChat();
  focusRequests.value += 1;
}
