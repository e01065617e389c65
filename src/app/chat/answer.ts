import type { RouteContext } from '../../assistant/intent/route';
import type { ResearchResult } from '../../research/steps/research-result';
import type { App } from '../app';
import type { MessageBody } from './message';

/** What `say` resolves to. */
export interface Said {
  readonly text: string;
  readonly result?: ResearchResult;
}

export type Answer = Omit<Extract<MessageBody, { kind: 'assistant' }>, 'kind'>;

export function tell(app: App, answer: Answer): Said {
  app.chat.post({ kind: 'assistant', ...answer });
  return { text: answer.text };
}

export function routeContext(app: App): RouteContext {
  const { tree, selection } = app.project.peek();
  const { commands, views, workflows } = app;
  return { tree, selection: selection.peek(), commands: commands.all, views, workflows };
}
