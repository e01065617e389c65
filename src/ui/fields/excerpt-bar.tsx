import { ChevronLeft, ChevronRight, Copy, Eraser } from 'lucide-preact';
import type { VNode } from 'preact';
import { grouped } from '../../common/text';
import { IconButton } from '../kit';
import { useApp } from '../use-app';
import type { Excerpt } from './excerpt';

interface ExcerptBarProps {
  id: string;
  excerpt: Excerpt;
  /** Of the whole text. */
  length: number;
  onTurn: (way: 'back' | 'on') => void;
}

/** Page Up and Page Down go on into the next part once they have reached the edge of this one. */
export function turnFor({
  key,
  shiftKey,
  currentTarget,
}: KeyboardEvent): 'back' | 'on' | undefined {
  const { selectionStart, selectionEnd, value } = currentTarget as HTMLTextAreaElement;
  if (shiftKey) return undefined;
  if (key === 'PageUp' && selectionEnd === 0) return 'back';
  return key === 'PageDown' && selectionStart === value.length ? 'on' : undefined;
}

/** Says which part of a very long text shows, and does what the control cannot do to all of it. */
export function ExcerptBar({ id, excerpt, length, onTurn }: ExcerptBarProps): VNode {
  const app = useApp();
  const [from, to] = excerpt.range;

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(excerpt.typing.text);
      app.toasts.show('Copied the whole text.');
    } catch {
      app.toasts.show('The browser kept the clipboard closed.', { tone: 'error' });
    }
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only leaves the focus in the text
    <div class="excerpt-bar" onMouseDown={(event) => event.preventDefault()}>
      <span id={id}>
        Characters {grouped(from + 1)}–{grouped(to)} of {grouped(length)}
      </span>
      <div>
        <IconButton small icon={ChevronLeft} label="Previous part" onClick={() => onTurn('back')} />
        <IconButton small icon={ChevronRight} label="Next part" onClick={() => onTurn('on')} />
        <IconButton small icon={Copy} label="Copy the whole text" onClick={copy} />
        <IconButton
          small
          icon={Eraser}
          label="Delete the whole text"
          onClick={() => excerpt.clear()}
        />
      </div>
    </div>
  );
}
