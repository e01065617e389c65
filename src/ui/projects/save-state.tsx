import { Check, CircleAlert, LoaderCircle } from 'lucide-preact';
import type { VNode } from 'preact';
import { useApp } from '../use-app';
import './save-state.css';

const STATES = {
  saved: { icon: Check, text: 'Saved', tooltip: 'Every change is stored in this browser' },
  saving: { icon: LoaderCircle, text: 'Saving…', tooltip: 'Storing your changes in this browser' },
  failed: { icon: CircleAlert, text: 'Not saved', tooltip: 'Download a copy to keep your work' },
  reading: { icon: LoaderCircle, text: 'Opening…', tooltip: 'Reading the file' },
};

/** Not a live region: it changes with each edit, and a failure has an alert of its own. */
export function SaveState(): VNode {
  const app = useApp();
  const state =
    app.workspace.readingFile.value === null ? app.workspace.saveStatus.value : 'reading';
  const { icon: Icon, text, tooltip } = STATES[state];
  return (
    <span class="save-state" data-state={state} data-tooltip={tooltip}>
      <Icon size={13} aria-hidden />
      {text}
    </span>
  );
}
