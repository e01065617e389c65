// Orders to change the plan: done at once when they are certain, and otherwise shown first.

import { corrected, guessOrders, repeated, unusedBy } from '../../assistant/edits/guesses';
import { mindingTheTotal } from '../../assistant/edits/losses';
import { noOrders, type Orders, withOrder } from '../../assistant/edits/orders';
import type { Focus } from '../../assistant/edits/turn';
import { soundsLikeResearch } from '../../assistant/intent/cues';
import { type RouteContext, stageOf } from '../../assistant/intent/route';
import type { TreeRequest } from '../../assistant/requests/request';
import { changedId } from '../../tree/patch';
import type { TreeReader } from '../../tree/tree';
import type { App } from '../app';
import { type Answer, isLastStep, routeContext, type Said, tell } from './answer';
import defer * as model from './ask-model';
import { button, searchInstead } from './buttons';
import { blurFocus, focusOf, memoryOf } from './focus';
import { makeEdits, offerOf, withOffers } from './previews';
import { readInTurn } from './read-in-turn';
import { askUndoOrDelete } from './taking-back';

/** What to say in place of acting: a question, a refusal, or the readings to choose from. */
function askAbout(app: App, best: Orders, readings: readonly Orders[], focus: Focus): Answer {
  const { question, requests, refusals, doubts, edits } = best;
  if (question && refusals.length === 0) {
    const actions = question.asked.choices.map(({ label, picked }) => {
      const chosen = requests.map((request, at) =>
        at === question.at ? { ...request, picked: { ...request.picked, ...picked } } : request,
      );
      const isDoubted = doubts.some(({ kind }) => kind === 'wording');
      return button(label, { do: 'orders', requests: chosen, focus, isDoubted });
    });
    return { text: question.asked.text, actions };
  }
  const told = [doubts[0], ...refusals, doubts.find(({ kind }) => kind === 'loss')];
  const reasons = [...new Set(told.flatMap((each) => each?.text ?? []))].join(' ');
  if (edits.length === 0 || question) return { text: reasons };
  const { tree } = app.project.peek();
  // A reading that leaves a part out is offered only with the words that say so.
  const offered = readings.filter((each) => each === best || each.refusals.length === 0);
  const offers = offered.filter((each) => !each.question).map((each) => offerOf(each.edits, tree));
  return withOffers(reasons.replaceAll('Nothing changed. ', ''), offers);
}

/** `message` is what the user typed, for the model and for the way to the web. */
export async function answerOrders(
  app: App,
  readings: readonly Orders[],
  message?: string,
  focus: Focus = focusOf(app.project.peek()),
): Promise<Said> {
  const [best] = readings;
  if (!best) return { text: '' };
  const open = app.project.peek();
  const undoOrDelete = message && askUndoOrDelete(app, message, best, focus);
  if (undoOrDelete) {
    blurFocus(open);
    return tell(app, undoOrDelete);
  }
  const { edits, doubts, remarks, refusals, stage } = best;
  const mayBeASearch = message !== undefined && soundsLikeResearch(message);
  if (doubts.length === 0) {
    return makeEdits(app, edits, {
      remarks,
      holder: stage.focus.holder,
      actions: (step) => (mayBeASearch ? [searchInstead(message, step)] : []),
    });
  }
  const { text, actions = [] } = askAbout(app, best, readings, focus);
  const isAboutWording = doubts.some(({ kind }) => kind === 'wording');
  const web = message && (isAboutWording || mayBeASearch) ? [searchInstead(message)] : [];
  const answer = { text, actions: [...actions, ...web] };
  // Which node is meant is the user's to say, and a plain refusal needs no second opinion.
  const isPlainRefusal = doubts.length === 1 && refusals[0]?.isUnknown === false;
  const needsModel = message && isAboutWording && !isPlainRefusal && model.canAsk(app);
  if (needsModel) return model.askModel(app, message, answer);
  blurFocus(open);
  return tell(app, answer);
}

/** For a button that answers "Which one?". "It" means what it did when that was asked. */
export function answerRequests(
  app: App,
  requests: readonly TreeRequest[],
  focus: Focus = focusOf(app.project.peek()),
  isDoubted = false,
): Promise<Said> {
  const doubted = requests.map((request) => (isDoubted ? { ...request, isGuess: true } : request));
  return readInTurn(
    app,
    (context) => {
      const orders = doubted.reduce(withOrder, noOrders(stageOf({ ...context, focus })));
      return mindingTheTotal(orders, context.tree);
    },
    (orders) => answerOrders(app, [orders], undefined, focus),
  );
}

/** What a message that no wording reads might be asking for, if anything. */
export function guessesFor(
  context: RouteContext,
  message: string,
  { mayBeNote = true } = {},
): Answer | undefined {
  const { tree } = context;
  const stage = stageOf(context);
  const guesses = guessOrders(message, stage);
  const offers = guesses
    .filter(({ edits }) => mayBeNote || edits[0]?.action !== 'note')
    .map(({ edits }) => offerOf(edits, tree));
  if (offers.length === 0) return undefined;
  const unused = unusedBy(guesses, message, stage).map((words) => `“${words}”`);
  const caveat = unused.length > 0 ? ` I did not use ${unused.join(' or ')}.` : '';
  const { text, actions = [] } = withOffers(`Nothing is changed yet.${caveat}`, offers);
  return { text, actions: [...actions, searchInstead(message)] };
}

/** "No, the other one" offers to take the last change back and make it anew, and "same for Gate" to repeat it. */
export function answerFollowUp(app: App, message: string): Said | undefined {
  const open = app.project.peek();
  const { last } = memoryOf(open);
  if (!last || !isLastStep(app, last.step)) return undefined;
  const changes = open.history.lastDone?.changes ?? [];
  const former = new Map(changes.map((change) => [changedId(change), change[0] ?? undefined]));
  const before: TreeReader = {
    rootId: open.tree.rootId,
    get: (id) => (former.has(id) ? former.get(id) : open.tree.get(id)),
  };
  const stage = stageOf(routeContext(app));
  const again = repeated(message, last.edits, stage).map((edits) => offerOf(edits, open.tree));
  const anew = corrected(message, last.edits, stage, before).map((edits) =>
    offerOf(edits, before, last.step),
  );
  const offers = [...anew, ...again].filter(({ dropped }) => dropped === 0);
  const opening = anew.length > 0 ? 'I can put that right.' : 'I can do the same again.';
  return offers.length > 0 ? tell(app, withOffers(opening, offers)) : undefined;
}
