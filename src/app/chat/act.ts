import defer * as orders from '../../assistant/edits/orders';
import { type Route, routeMessage, routeToTree, routeToWeb } from '../../assistant/intent/route';
import type { App } from '../app';
import { routeContext, type Said, tell, undoStep } from './answer';
import defer * as model from './ask-model';
import { button, type Press } from './buttons';
import defer * as edits from './edit-requests';
import { blurFocus } from './focus';
import type { Message } from './message';
import defer * as previews from './previews';
import { readInTurn } from './read-in-turn';
import defer * as requests from './tree-requests';
import { callWorkflow } from './workflow-calls';

const WEB_OR_TREE = 'Would you like me to search the web for this, or analyze your current tree?';
const TOO_LATE_TO_UNDO =
  'That is no longer the latest change, so I left it. Say “undo” to step back one change at a time.';

async function answerInTurn(
  app: App,
  { requests: [request], readings, rest }: Extract<Route, { kind: 'requests' }>,
  message: string,
): Promise<Said> {
  const first = await (readings || !request
    ? edits.answerOrders(app, readings ?? [], message)
    : requests.answerRequest(app, request, message));
  // The rest may build on the edits, so it is not begun while they are in doubt.
  if (!rest || readings?.[0]?.doubts.length) return first;
  const second = await readInTurn(
    app,
    (context) => routeMessage(rest, context),
    (route) => actOn(app, route, rest),
  );
  return { ...second, text: `${first.text}\n${second.text}` };
}

function askWebOrTree(app: App, message: string): Said {
  const actions = [
    button('Search the web', { do: 'web', message }),
    button('Analyze my tree', { do: 'tree', message }),
  ];
  blurFocus(app.project.peek());
  return tell(app, { text: WEB_OR_TREE, actions });
}

/** Does what a route says, and answers in the chat. */
export async function actOn(app: App, route: Route, message: string): Promise<Said> {
  switch (route.kind) {
    case 'workflow':
      return callWorkflow(app, route, route.guessed ? message : undefined);
    case 'command':
      return (
        app.commands.find(route.id)?.answer?.(app, route.argument) ??
        requests.answerCommand(app, route.id, route.argument)
      );
    case 'ask':
      return readInTurn(
        app,
        (context) => edits.guessesFor(context, message),
        (guesses) => model.askModel(app, message, guesses),
      );
    case 'requests':
      return answerInTurn(app, route, message);
    case 'unsure':
      return readInTurn(
        app,
        (context) => edits.guessesFor(context, message, { mayBeNote: false }),
        (guesses) => (guesses ? model.askModel(app, message, guesses) : askWebOrTree(app, message)),
      );
  }
}

/** Answers from the open plan, with no search. */
export function answerFromPlan(app: App, question: string | undefined): Promise<Said> | Said {
  if (!question) return tell(app, { text: 'What would you like to know about the plan?' });
  return readInTurn(
    app,
    (context) => routeToTree(question, context),
    (route) => actOn(app, route, question),
  );
}

function obey(app: App, press: Press): Promise<Said> | Said {
  switch (press.do) {
    case 'web':
      if (press.undo) undoStep(app, press.undo);
      return actOn(app, routeToWeb(press.message, routeContext(app)), press.message);
    case 'tree':
      return answerFromPlan(app, press.message);
    case 'ask':
      return model.askModel(app, press.message);
    case 'request':
      if (orders.isEdit(press.request)) return edits.answerRequests(app, [press.request]);
      return requests.answerRequest(app, press.request);
    case 'orders':
      return edits.answerRequests(app, press.requests, press.focus, press.isDoubted);
    case 'workflow':
      return callWorkflow(app, press.call);
    case 'undo':
      return tell(app, { text: undoStep(app, press.step) ? 'Undone.' : TOO_LATE_TO_UNDO });
    case 'apply':
      return previews.applyEdits(app, press);
    case 'stop':
      return model.stopAsking(app, press.runId);
    case 'dismiss':
      return tell(app, { text: 'Nothing was changed.' });
  }
}

const holds = (message: Message, argument: string): boolean =>
  'actions' in message && (message.actions ?? []).some((action) => action.argument === argument);

/** A message's buttons go once one is pressed, so a second click does nothing. */
export async function pressButton(app: App, argument: string): Promise<Said> {
  const message = app.chat.thread.peek().findLast((candidate) => holds(candidate, argument));
  if (message?.kind !== 'assistant' && message?.kind !== 'run') return { text: '' };
  const press: Press = JSON.parse(argument);
  // Stop goes with the waiting message, which only the tab that is answering replaces.
  if (press.do !== 'stop') app.chat.replace(message, { ...message, actions: [] });
  if (message.kind === 'run') app.runs.get(message.runId)?.cancel();
  return obey(app, press);
}
