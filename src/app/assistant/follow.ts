import { type Route, routeToTree, routeToWeb } from '../../assistant/intent/route';
import type { Message } from '../chat/message';
import { replaceMessage, thread } from '../chat/thread';
import { cancelRun } from '../runs/control';
import { answerOf } from '../runs/result';
import { trySample } from '../runs/sample';
import { applyEdits, askModel, stopAsking } from './ask-model';
import { button, type Press } from './buttons';
import { answerCommand, answerRequest } from './tree-requests';
import { type Perform, routeContext, type Said, tell } from './turn';
import { undoStep } from './undo-steps';
import { callWorkflow } from './workflow-calls';

const WEB_OR_TREE = 'Would you like me to search the web for this, or analyze your current tree?';
const TOO_LATE_TO_UNDO =
  'That is no longer the latest change, so I left it. Say “undo” to step back one change at a time.';

function followCommand(
  id: string,
  argument: string | undefined,
  perform: Perform,
): Promise<Said> | Said {
  if (id === 'try_sample') return trySample().then(answerOf);
  if (id === 'help') return answerRequest({ action: 'help' }, perform);
  if (id === 'find_duplicates') return answerRequest({ action: 'duplicates' }, perform);
  if (id !== 'ask_tree') return answerCommand(id, argument, perform);
  if (!argument) return tell({ text: 'What would you like to know about the plan?' });
  return follow(routeToTree(argument, routeContext()), argument, perform);
}

/** Does what a route says, and answers in the chat. */
export async function follow(route: Route, message: string, perform: Perform): Promise<Said> {
  switch (route.kind) {
    case 'workflow':
      return callWorkflow(route, route.guessed ? message : undefined);
    case 'command':
      return followCommand(route.id, route.argument, perform);
    case 'ask':
      return askModel(message);
    case 'requests': {
      const texts = [];
      for (const request of route.requests) {
        texts.push((await answerRequest(request, perform, message)).text);
      }
      return { text: texts.join('\n') };
    }
    case 'unsure': {
      const actions = [
        button('Search the web', { do: 'web', message }),
        button('Analyze my tree', { do: 'tree', message }),
      ];
      return tell({ text: WEB_OR_TREE, actions });
    }
  }
}

function act(press: Press, perform: Perform): Promise<Said> | Said {
  switch (press.do) {
    case 'web':
      if (press.undo) undoStep(press.undo);
      return follow(routeToWeb(press.message), press.message, perform);
    case 'tree':
      return follow(routeToTree(press.message, routeContext()), press.message, perform);
    case 'ask':
      return askModel(press.message);
    case 'request':
      return answerRequest(press.request, perform);
    case 'workflow':
      return callWorkflow(press.call);
    case 'undo':
      return tell({ text: undoStep(press.step) ? 'Undone.' : TOO_LATE_TO_UNDO });
    case 'apply':
      return applyEdits(press.edits, press.shown);
    case 'stop':
      return stopAsking(press.runId);
    case 'dismiss':
      return tell({ text: 'Nothing was changed.' });
  }
}

const holds = (message: Message, argument: string): boolean =>
  'actions' in message && (message.actions ?? []).some((action) => action.argument === argument);

/** A message's buttons go once one is pressed, so a second click does nothing. */
export async function pressButton(argument: string, perform: Perform): Promise<Said> {
  const message = thread.peek().findLast((candidate) => holds(candidate, argument));
  if (message?.kind !== 'assistant' && message?.kind !== 'run') return { text: '' };
  const press: Press = JSON.parse(argument);
  // Stop goes with the waiting message, which only the tab that is answering replaces.
  if (press.do !== 'stop') replaceMessage(message, { ...message, actions: [] });
  if (message.kind === 'run') cancelRun(message.runId);
  return act(press, perform);
}
