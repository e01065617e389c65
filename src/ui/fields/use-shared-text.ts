import { useLayoutEffect, useRef } from 'preact/hooks';
import type { TextRange, TextTyping } from '../../app/editing/text-typing';
import type { Project } from '../../app/project/project';

export type TextControl = HTMLInputElement | HTMLTextAreaElement;

const selectionOf = ({ selectionStart, selectionEnd }: TextControl): TextRange => [
  selectionStart ?? 0,
  selectionEnd ?? 0,
];

function show(control: TextControl, typing: TextTyping): void {
  const [start, end] = typing.catchUp(selectionOf(control));
  if (control.value === typing.text) return;
  const { selectionDirection, scrollTop, scrollLeft } = control;
  control.value = typing.text;
  if (control !== document.activeElement) return;
  control.setSelectionRange(start, end, selectionDirection ?? undefined);
  Object.assign(control, { scrollTop, scrollLeft });
}

/**
 * Shows changes from elsewhere in a control, with its caret kept in place. Gives the function that
 * passes the control's new text to `typing`.
 */
export function useSharedText(
  project: Project,
  typing: TextTyping | undefined,
  findControl: () => TextControl | null,
): (text: string) => void {
  const selected = useRef<TextRange | null>(null);
  const isComposing = useRef(false);
  // Reading it draws the component again after each patch.
  if (typing) project.liveTree;

  useLayoutEffect(() => {
    const control = findControl();
    if (!control || !typing) return;
    const listeners = Object.entries({
      beforeinput(): void {
        selected.current = selectionOf(control);
      },
      // Setting the text would break off a word that an input method is composing.
      compositionstart(): void {
        isComposing.current = true;
      },
      compositionend(): void {
        isComposing.current = false;
        if (control.value === typing.text) show(control, typing);
      },
    });
    if (!isComposing.current) show(control, typing);
    for (const [type, listener] of listeners) control.addEventListener(type, listener);
    return () => {
      for (const [type, listener] of listeners) control.removeEventListener(type, listener);
    };
  });

  return (text) => {
    const caret = findControl()?.selectionEnd ?? text.length;
    typing?.type(text, selected.current ? { selected: selected.current, caret } : undefined);
    selected.current = null;
  };
}
