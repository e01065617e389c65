import { effect } from '@preact/signals';
import { markTitle } from './background';
import { noticeLeaving } from './checkpoint';
import { restoreConversations } from './restore';

/** Call it once the last project is open. It resolves when that project's chat is back. */
export async function setUpRuns(): Promise<void> {
  noticeLeaving();
  effect(markTitle);
  await restoreConversations();
}
