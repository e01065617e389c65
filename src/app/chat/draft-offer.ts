// In an empty plan, words whose meaning was only guessed may well describe the project.
import type { App } from '../app';
import { button } from './buttons';
import type { ChatAction, Message } from './message';

export const DRAFT_FROM_IT = 'Draft a plan from it';

export function offerToDraft(app: App, text: string): ChatAction[] {
  const isPlanEmpty = app.project.peek().tree.size === 1;
  const workflow = isPlanEmpty && !/^research /i.test(text) && app.workflowFor('draft')?.id;
  return workflow ? [button(DRAFT_FROM_IT, { do: 'workflow', call: { workflow, text } })] : [];
}

/** Adds the offer to the answer that `said` got, whichever part of the assistant gave it. */
export function addDraftOffer(app: App, said: Message, text: string): void {
  const thread = app.chat.thread.peek();
  const at = thread.findIndex(({ id }) => id === said.id);
  const answer = at < 0 ? undefined : thread[at + 1];
  const offer = offerToDraft(app, text);
  if (answer?.kind !== 'assistant' || offer.length === 0) return;
  app.chat.replace(answer, { ...answer, actions: [...(answer.actions ?? []), ...offer] });
}
