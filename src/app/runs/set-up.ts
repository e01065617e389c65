import { effect } from '@preact/signals';
import { watchOpenQuestions } from '../assistant/open-questions';
import { shareThreadsWithOtherTabs } from '../chat/thread';
import { onProjectDeleted } from '../workspace/deletion';
import { markTitle } from './background';
import { noticeLeaving } from './checkpoint';
import { abandonRunsOf } from './control';
import { restoreConversations, shareRunsWithOtherTabs } from './restore';
import { loadEndings } from './unseen';

/** Call it once the last project is open. It resolves when that project's chat is back. */
export async function setUpRuns(): Promise<void> {
  noticeLeaving();
  effect(markTitle);
  onProjectDeleted(abandonRunsOf);
  watchOpenQuestions();
  addEventListener('focus', () => void loadEndings());
  shareRunsWithOtherTabs();
  shareThreadsWithOtherTabs();
  await restoreConversations();
}
