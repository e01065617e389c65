import type { App } from '../../app/app';
import defer * as talk from '../../app/chat/say';
import defer * as usual from '../../app/fields/usual-fields';
import defer * as orders from '../../assistant/edits/read-orders';
import defer * as requests from '../../assistant/requests/read-request';
import { runWhenIdle, type Steps } from '../../common/steps';
import defer * as engine from '../../research/engine';
import defer * as messages from '../chat/message-view';
import defer * as details from '../details/details-pane';
import defer * as palette from '../palette/palette';
import defer * as prose from '../run/safe-html';

function* allSteps(app: App): Steps {
  // The first use loads the browser's locale data.
  new Intl.NumberFormat('en').format(0);
  yield;
  const search = app.workflowFor('search');
  // Naming a deferred export unpacks it. These are on the way to a selection's details, from a
  // question to its first words, and to the palette.
  const parts = [
    () => details.DetailsPane,
    () => talk.say,
    () => search?.steps(),
    () => engine.executeRun,
    () => messages.MessageView,
    () => prose.proseHtml,
    () => usual.usualKeys,
    () => palette.Palette,
  ];
  for (const unpack of parts) {
    unpack();
    yield;
  }
  void import('../../research/steps/investigate');
  yield* requests.warmUpRules();
  for (const { isAskedBy } of app.commands.all) {
    isAskedBy?.('first use', { baselineNames: [] });
    if (isAskedBy) yield;
  }
  for (const view of app.views) {
    view.component();
    yield;
  }
  for (const feature of app.features) yield* feature.warmUp?.(app) ?? [];
  void orders.readOrders;
}

/** Does, while the page is idle, what would otherwise delay the first total, message or answer. */
export function warmUp(app: App): void {
  runWhenIdle(allSteps(app));
}
