import type { VNode } from 'preact';
import { clamp } from '../../common/numbers';
import { classes } from './classes';
import { followDrag } from './drag';
import './divider.css';

const KEY_STEP = 24;
const SIDES = {
  left: { orientation: 'vertical', axis: 'clientX', sign: 1 },
  right: { orientation: 'vertical', axis: 'clientX', sign: -1 },
  above: { orientation: 'horizontal', axis: 'clientY', sign: 1 },
} as const;
const ARROWS: Record<string, Partial<Record<string, number>>> = {
  vertical: { ArrowLeft: -KEY_STEP, ArrowRight: KEY_STEP },
  horizontal: { ArrowUp: -KEY_STEP, ArrowDown: KEY_STEP },
};

interface DividerProps {
  label: string;
  /** Where the part that it sizes lies. */
  sizes: keyof typeof SIDES;
  /** In pixels, as are the limits. */
  size: number;
  least: number;
  most: number;
  /** `undefined` asks for the usual size. */
  onResize: (size: number | undefined) => void;
  class?: string;
}

/** A line between two parts, moved by dragging or the arrow keys. A double click or Enter resets it. */
export function Divider(props: DividerProps): VNode {
  const { size, least, most, onResize } = props;
  const { orientation, axis, sign } = SIDES[props.sizes];
  const moveBy = (pixels: number): void =>
    onResize(Math.round(clamp(size + sign * pixels, least, most)));

  function onPointerDown(down: PointerEvent): void {
    if (down.button !== 0) return;
    const watching = new AbortController();
    const move = (event: PointerEvent): void => moveBy(event[axis] - down[axis]);
    const drop = (): void => watching.abort();
    const cancel = (): void => {
      drop();
      moveBy(0);
    };
    down.preventDefault();
    // Otherwise a frame under the pointer would take the drag's events.
    (down.currentTarget as HTMLElement).setPointerCapture(down.pointerId);
    followDrag({ move, drop, cancel }, watching.signal);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const pixels = ARROWS[orientation]?.[event.key];
    if (pixels) moveBy(pixels);
    else if (event.key === 'Home') onResize(least);
    else if (event.key === 'End') onResize(most);
    else if (event.key === 'Enter') onResize(undefined);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: it is a control, and no break in a text
    <div
      role="separator"
      class={classes('divider', props.class)}
      tabIndex={0}
      aria-label={props.label}
      aria-orientation={orientation}
      aria-valuenow={size}
      aria-valuemin={least}
      aria-valuemax={most}
      onPointerDown={onPointerDown}
      onDblClick={() => onResize(undefined)}
      onKeyDown={onKeyDown}
    />
  );
}
