// A large patch fills a task by itself. So what follows from it is worked out in slices, and
// drawn in a task of its own. Meanwhile the screen is as it was, as during any long work.
import { options } from 'preact';
import type { App } from '../app/app';
import { onOneRevision } from '../app/project/one-revision';
import type { Project } from '../app/project/project';
import { pause } from '../common/pause';
import { runSteps } from '../common/steps';
import { isLarge } from '../tree/patch';

/** These act on what is drawn, so it is brought up to date for them at once. */
const INPUTS = ['pointerdown', 'pointerup', 'click', 'contextmenu', 'keydown', 'input', 'drop'];

export function holdDrawingAfterLargePatches(app: App): void {
  let hold: AbortController | undefined;
  let waiting: (() => void) | undefined;

  function release(): void {
    const draw = waiting;
    hold?.abort();
    hold = undefined;
    waiting = undefined;
    draw?.();
  }

  function onInput(event: Event): void {
    // A second click on a dialog's button does nothing to the plan, and must not stall the page.
    const isInDialog = event.target instanceof Element && event.target.closest('dialog:modal');
    if (!isInDialog) app.project.peek().finishLongEdit();
    if (!hold) return;
    release();
    // A row that has just gone cannot be clicked. Keys act on the selection, wherever they land.
    const isGone = event.target instanceof Node && !event.target.isConnected;
    if (isGone && event instanceof MouseEvent) event.stopPropagation();
  }

  async function catchUp(project: Project): Promise<void> {
    hold = new AbortController();
    const { signal } = hold;
    const steps = onOneRevision(project, () => project.prepare());
    try {
      await pause();
      await runSteps(steps, signal, () => {});
      await pause();
    } finally {
      if (!signal.aborted) release();
    }
  }

  for (const type of INPUTS) addEventListener(type, onInput, { capture: true });
  options.debounceRendering = (draw: () => void): void =>
    queueMicrotask(() => {
      if (hold) waiting = draw;
      else draw();
    });

  let unsubscribe: (() => void) | undefined;
  app.project.subscribe((project) => {
    unsubscribe?.();
    unsubscribe = project.tree.subscribe((patch) => {
      if (isLarge(patch) && !hold) void catchUp(project);
    });
  });
}
