import type { CSSProperties, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { navigate } from '../../app/editing/navigation';
import { stopRenaming } from '../../app/editing/renaming';
import { pressKeyInName } from '../../app/editing/typing';
import type { Renaming } from '../../app/project/project';
import { Excerpt } from '../fields/excerpt';
import { useSharedText } from '../fields/use-shared-text';
import { isComposing } from '../kit';
import { useApp } from '../use-app';
import './name-editor.css';

function keyAlongText({ key }: KeyboardEvent, input: HTMLInputElement): string {
  const rightToLeft = getComputedStyle(input).direction === 'rtl';
  if (key === 'ArrowLeft') return rightToLeft ? 'forward' : 'back';
  if (key === 'ArrowRight') return rightToLeft ? 'back' : 'forward';
  return key;
}

interface NameEditorProps {
  current: Renaming;
  style?: CSSProperties;
}

/** The field in which any view edits a name. Draw it on the node that `renaming` names. */
export function NameEditor({ current, style }: NameEditorProps): VNode {
  const app = useApp();
  const element = useRef<HTMLInputElement>(null);
  const { project, caret } = current;
  const excerpt = useMemo(() => new Excerpt(current.typing), [current.typing]);
  const type = useSharedText(project, excerpt, () => element.current);

  // The keys that split and join rows need the whole name in the field.
  useLayoutEffect(() => {
    if (!excerpt.isPartial) return;
    stopRenaming(project);
    app.layout.openDetails();
    app.toasts.show('This name is too long for its row. Edit it in Details.');
  }, [excerpt, excerpt.isPartial]);

  useLayoutEffect(() => {
    if (caret === 'all') element.current?.select();
    else element.current?.setSelectionRange(caret, caret);
  }, [current]);

  // Moving a row in the page takes the focus from its field, so every draw gives it back.
  useLayoutEffect(() => element.current?.focus({ preventScroll: true }));

  function onKeyDown(event: KeyboardEvent): void {
    const input = event.currentTarget as HTMLInputElement;
    if (isComposing(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.shiftKey) {
      if (/^Arrow(Up|Down)$/.test(event.key)) selectRows(event);
      return;
    }
    const start = input.selectionStart ?? 0;
    const position = { text: input.value, start, end: input.selectionEnd ?? start };
    if (pressKeyInName(app, current, keyAlongText(event, input), position)) event.preventDefault();
  }

  function selectRows(event: KeyboardEvent): void {
    event.preventDefault();
    stopRenaming(project);
    navigate(project, event.key, true);
  }

  function leave(): void {
    // The field keeps the focus while the window is in the background, and after a redraw.
    const stillHere = document.activeElement?.matches('.name-editor');
    if (stillHere) project.flush();
    else if (project.renaming.peek() === current) stopRenaming(project);
  }

  /** A view that redrew before the focus had arrived elsewhere would take it back. */
  function onBlur({ relatedTarget }: FocusEvent): void {
    if (relatedTarget) relatedTarget.addEventListener('focus', leave, { once: true });
    else queueMicrotask(leave);
  }

  return (
    <input
      ref={element}
      class="name-editor"
      style={style}
      aria-label="Name"
      dir="auto"
      autocomplete="off"
      enterkeyhint="enter"
      onInput={(event) => type(event.currentTarget.value)}
      onKeyDown={onKeyDown}
      onBlur={onBlur}
    />
  );
}
