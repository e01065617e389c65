import type { ReadonlySignal } from '@preact/signals';
import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { NameEditor } from '../rows/name-editor';
import { useApp } from '../use-app';
import './spatial.css';

/** In CSS pixels from the view's top left corner. */
export interface ScreenBox {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

interface RenameOverlayProps {
  /** Where the node that is being renamed shows. The view updates it as it draws. */
  box: ReadonlySignal<ScreenBox | null>;
  /** Gets the keyboard back afterwards. */
  surface: RefObject<HTMLElement | null>;
}

/** The name's field, laid over a node that is painted and has no element of its own. */
export function RenameOverlay({ box, surface }: RenameOverlayProps): VNode | null {
  const current = useApp().project.value.renaming.value;
  const wasOpen = useRef(false);
  useLayoutEffect(() => {
    const hasClosed = wasOpen.current && !current;
    wasOpen.current = current !== null;
    if (hasClosed && document.activeElement === document.body) {
      surface.current?.focus({ preventScroll: true });
    }
  }, [current]);
  if (!current) return null;
  // The field is there before its place is known, so that no keystroke is lost.
  const { x = 0, y = 0, width = 0, height = 0 } = box.value ?? {};
  const style = { '--x': `${x}px`, '--y': `${y}px`, '--w': `${width}px`, '--h': `${height}px` };
  return (
    <div class="rename-overlay" style={style}>
      <NameEditor current={current} />
    </div>
  );
}
