import { effect } from '@preact/signals';
import { shareThreadsWithOtherTabs } from '../chat/thread';
import { markTitle } from './background';
import { noticeLeaving } from './checkpoint';
import { restoreConversations, shareRunsWithOtherTabs } from './restore';

/** Call it once the last project is open. It resolves when that project's chat is back. */
export async function setUpRuns(): Promise<void> {
  noticeLeaving();
  effect(markTitle);
  shareRunsWithOtherTabs();
  shareThreadsWithOtherTabs();
  await restoreConversations();
}
