import { soundsLikeResearch } from '../../assistant/intent/cues';
import type { Reply, Scene } from '../../assistant/replies/reply';
import { respond } from '../../assistant/replies/respond';
import { NEVER_A_SEARCH, type TreeRequest } from '../../assistant/requests/request';
import { runSliced } from '../../common/steps';
import { today } from '../../text/calendar';
import type { App } from '../app';
import { staleTest } from '../fields/evidence';
import { onOneRevision } from '../project/one-revision';
import { isDark } from '../theme';
import { recordStep, type Said, tell } from './answer';
import { button, searchInstead } from './buttons';
import defer * as duplicates from './duplicates';
import { blurFocus, focusOf, setFocus } from './focus';

function scene(app: App): Scene {
  const open = app.project.peek();
  return {
    tree: open.tree,
    selection: open.selection.peek(),
    focus: focusOf(open),
    zoom: open.zoom.peek(),
    commands: app.commands.all,
    views: app.views,
    today: today(),
    totals: (field) => open.totals(field),
    schedule: () => open.schedule(),
    isStale: staleTest(app),
  };
}

function carryOut(app: App, reply: Reply): string | undefined {
  const { select, command, times = 1, about = [], nodes = [] } = reply;
  const open = app.project.peek();
  if (select) open.selectAll(select);
  else if (about.length > 0) setFocus(open, { nodes: about, isSpoken: true });
  else if (nodes.length > 0) setFocus(open, { nodes: nodes.map(({ id }) => id), isUnsure: true });
  if (!command) return undefined;
  const outcomes = Array.from({ length: times }, () =>
    app.commands.perform(command.id, command.argument),
  );
  // They select what they changed, which the user did not point at.
  if (command.id === 'undo' || command.id === 'redo') blurFocus(open);
  return outcomes.join('\n') || undefined;
}

function withTheme(request: TreeRequest): TreeRequest {
  if (request.action !== 'theme' || request.value) return request;
  return { ...request, value: isDark.peek() ? 'light' : 'dark' };
}

/** Where the plan bore the message out, only words of research leave a doubt. */
function mayBeASearch({ action }: TreeRequest, message: string, fitsPlan: boolean): boolean {
  return !NEVER_A_SEARCH.includes(action) && (!fitsPlan || soundsLikeResearch(message));
}

/** `message` is what the user typed, for the button that sends it to the web after all. */
export function answerRequest(
  app: App,
  request: TreeRequest,
  message?: string,
): Said | Promise<Said> {
  if (request.action === 'duplicates') return duplicates.reportDuplicates(app);
  const open = app.project.peek();
  const steps = onOneRevision(open, () => respond(withTheme(request), scene(app)));
  const first = steps.next();
  if (first.done) return deliver(app, request, first.value, message);
  return runSliced(steps).then((reply) =>
    // An answer about one project has no place in the chat of the next.
    app.project.peek() === open ? deliver(app, request, reply, message) : { text: reply.text },
  );
}

function deliver(app: App, request: TreeRequest, reply: Reply, message?: string): Said {
  let outcome: string | undefined;
  const made = recordStep(app, () => {
    outcome = carryOut(app, reply);
  });
  const step = request.action === 'undo' ? undefined : made;
  const choices = (reply.choices ?? []).map(({ label, request: chosen }) =>
    button(label, { do: 'request', request: chosen }),
  );
  const fitsPlan = step !== undefined || choices.length > 1;
  return tell(app, {
    text: reply.text || outcome || 'Done.',
    markdown: reply.markdown,
    nodes: reply.nodes,
    actions: [
      ...choices,
      ...(reply.offers ?? []),
      ...(step ? [button('Undo', { do: 'undo', step })] : []),
      ...(message && mayBeASearch(request, message, fitsPlan)
        ? [searchInstead(message, step)]
        : []),
    ],
  });
}

export function answerCommand(app: App, id: string, argument: string | undefined): Said {
  let outcome: string | undefined;
  const step = recordStep(app, () => {
    outcome = app.commands.perform(id, argument);
  });
  const title = app.commands.find(id)?.title ?? id;
  return tell(app, {
    text: outcome ?? `${title.replace(/…$/, '')}: done.`,
    actions: step && id !== 'undo' ? [button('Undo', { do: 'undo', step })] : [],
  });
}
