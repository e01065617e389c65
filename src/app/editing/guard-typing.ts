import { effect } from '@preact/signals';
import { view } from '../layout';
import { project } from '../project';
import { renaming } from './renaming';

/** Commits what is being typed whenever the page, the project or the view is about to go. */
export function guardTyping(): void {
  const flush = (): void => project.peek().flush();
  for (const type of ['pagehide', 'beforeunload', 'visibilitychange']) {
    addEventListener(type, flush, { capture: true });
  }
  effect(() => {
    const open = project.value;
    view.value;
    return () => {
      open.flush();
      renaming.value = null;
    };
  });
  effect(() => {
    const current = renaming.value;
    if (current && !current.project.selected.value.has(current.id)) {
      current.project.flush();
      renaming.value = null;
    }
  });
}
