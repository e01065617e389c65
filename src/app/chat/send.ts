import { replyToRun } from '../runs/control';
import { startWorkflow } from '../runs/start';
import { awaitingReply } from '../runs/store';
import { postMessage } from './thread';

export function sendMessage(text: string): Promise<unknown> {
  const asking = awaitingReply.peek();
  postMessage({ kind: 'user', text });
  return asking ? replyToRun(asking.id, text) : startWorkflow('research', { text });
}
