import { useLayoutEffect, useRef } from 'preact/hooks';
import { LONGEST_SHOWN, type TextRange } from '../../app/editing/text-typing';
import type { Project } from '../../app/project/project';
import type { Excerpt } from './excerpt';

export type TextControl = HTMLInputElement | HTMLTextAreaElement;

const selectionOf = ({ selectionStart, selectionEnd }: TextControl): TextRange => [
  selectionStart ?? 0,
  selectionEnd ?? 0,
];

function show(control: TextControl, excerpt: Excerpt, selection = selectionOf(control)): void {
  const [start, end] = excerpt.catchUp(selection);
  const { text } = excerpt;
  if (control.value === text) return;
  const { selectionDirection, scrollTop, scrollLeft } = control;
  control.value = text;
  if (control !== document.activeElement) return;
  control.setSelectionRange(start, end, selectionDirection ?? undefined);
  Object.assign(control, { scrollTop, scrollLeft });
}

/** Takes a paste that is too long for the control past it. */
function insertIfLong(event: InputEvent, control: TextControl, excerpt: Excerpt): void {
  if (!event.data || event.data.length <= LONGEST_SHOWN) return;
  event.preventDefault();
  const selected = selectionOf(control);
  const upToCaret = control.value.slice(0, selected[0]) + event.data.replace(/\r\n?/g, '\n');
  const caret = upToCaret.length;
  excerpt.type(upToCaret + control.value.slice(selected[1]), { selected, caret });
  show(control, excerpt, [caret, caret]);
}

/**
 * Shows changes from elsewhere in a control, with its caret kept in place. Gives the function that
 * passes the control's new text to `excerpt`.
 */
export function useSharedText(
  project: Project,
  excerpt: Excerpt | undefined,
  findControl: () => TextControl | null,
): (text: string) => void {
  const selected = useRef<TextRange | null>(null);
  const isComposing = useRef(false);
  // Reading it draws the component again after each patch.
  if (excerpt) project.liveTree;

  useLayoutEffect(() => {
    const control = findControl();
    if (!control || !excerpt) return;
    const listeners = Object.entries({
      beforeinput(event: Event): void {
        insertIfLong(event as InputEvent, control, excerpt);
        selected.current = selectionOf(control);
      },
      // Setting the text would break off a word that an input method is composing.
      compositionstart(): void {
        isComposing.current = true;
      },
      compositionend(): void {
        isComposing.current = false;
        if (control.value === excerpt.text) show(control, excerpt);
      },
    });
    if (!isComposing.current) show(control, excerpt);
    for (const [type, listener] of listeners) control.addEventListener(type, listener);
    return () => {
      for (const [type, listener] of listeners) control.removeEventListener(type, listener);
    };
  });

  return (text) => {
    const caret = findControl()?.selectionEnd ?? text.length;
    excerpt?.type(text, selected.current ? { selected: selected.current, caret } : undefined);
    selected.current = null;
  };
}
