import { withForesight } from '../../assistant/edits/foresight';
import type { RouteContext } from '../../assistant/intent/route';
import type { Steps } from '../../common/steps';
import { today } from '../../text/calendar';
import type { App } from '../app';
import defer * as turns from '../project/one-revision';
import { routeContext, type Said } from './answer';

/** Reads a message and answers it: at once, or as a long edit where the reading needs dates. */
export async function readInTurn<Read>(
  app: App,
  read: (context: RouteContext) => Read,
  answer: (read: Read) => Said | Promise<Said>,
): Promise<Said> {
  const open = app.project.peek();
  const context = routeContext(app);
  const plan = { tree: open.tree, today: today(), schedule: () => open.schedule() };
  const start = (): Steps<Read> =>
    withForesight(plan, (foresight) => read({ ...context, foresight }));
  const first = start().next();
  return first.done ? answer(first.value) : turns.editInTurn(open, start, answer);
}
