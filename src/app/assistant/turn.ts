import { COMMAND_REGISTRY } from '../../assistant/commands/registry';
import type { RouteContext } from '../../assistant/intent/route';
import type { ResearchResult } from '../../research/steps/research-result';
import type { MessageBody } from '../chat/message';
import { postMessage } from '../chat/thread';
import { project } from '../project';

/** What `say` resolves to. */
export interface Said {
  readonly text: string;
  readonly result?: ResearchResult;
}

/** `performCommand`, which is passed in because the commands in turn call the assistant. */
export type Perform = (id: string, argument?: string) => string | undefined;

export type Answer = Omit<Extract<MessageBody, { kind: 'assistant' }>, 'kind'>;

export function tell(answer: Answer): Said {
  postMessage({ kind: 'assistant', ...answer });
  return { text: answer.text };
}

export function routeContext(): RouteContext {
  const { tree, selection } = project.peek();
  return { tree, selection: selection.peek(), commands: COMMAND_REGISTRY };
}
