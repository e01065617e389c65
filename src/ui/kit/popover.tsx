import type { ComponentChildren, ComponentProps, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { clamp } from '../../common/numbers';
import { classes } from './classes';
import { isComposing } from './keyboard';
import './popover.css';

/** The control that opened a popover, or a point in the window. */
export type Anchor = HTMLElement | { readonly x: number; readonly y: number };

type Alignment = 'start' | 'center' | 'end';

const MARGIN = 6;

/** Puts a floating element under its anchor, or over it, and keeps it inside the window. */
export function place(element: HTMLElement, anchor: Anchor, align: Alignment): void {
  const box =
    anchor instanceof HTMLElement
      ? anchor.getBoundingClientRect()
      : new DOMRect(anchor.x, anchor.y);
  const { offsetWidth: width, offsetHeight: height } = element;
  const left = box.left + (box.width - width) * { start: 0, center: 0.5, end: 1 }[align];
  const fitsBelow = box.bottom + height + 2 * MARGIN < innerHeight;
  const fitsAbove = box.top - height - 2 * MARGIN > 0;
  const top = fitsAbove && !fitsBelow ? box.top - height - MARGIN : box.bottom + MARGIN;
  element.style.left = `${clamp(left, MARGIN, innerWidth - width - MARGIN)}px`;
  element.style.top = `${clamp(top, MARGIN, innerHeight - height - MARGIN)}px`;
}

interface Opener {
  /** The button, while what it opens is open. */
  readonly anchor: HTMLElement | null;
  /** Spread these on the button. */
  readonly trigger: Pick<ComponentProps<'button'>, 'aria-haspopup' | 'aria-expanded' | 'onClick'>;
  readonly close: () => void;
}

/** For a button that opens and closes a popover or a menu. */
export function useOpener(opens: 'dialog' | 'menu' = 'dialog'): Opener {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  return {
    anchor,
    trigger: {
      'aria-haspopup': opens,
      'aria-expanded': anchor !== null,
      onClick: (event) => setAnchor(anchor ? null : event.currentTarget),
    },
    close: () => setAnchor(null),
  };
}

interface PopoverProps {
  anchor: Anchor;
  label: string;
  onClose: () => void;
  align?: Alignment;
  role?: 'dialog' | 'menu';
  class?: string;
  onKeyDown?: (event: KeyboardEvent) => void;
  children: ComponentChildren;
}

/** Floats over the page for as long as it is drawn. Escape or a press outside asks to close it. */
export function Popover(props: PopoverProps): VNode {
  const { anchor, label, onClose, align = 'start', role = 'dialog', children } = props;
  const element = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const popover = element.current;
    const opener = document.activeElement;
    popover?.showPopover();
    if (!popover?.contains(document.activeElement)) popover?.focus({ preventScroll: true });
    return () => {
      const holdsFocus = popover?.contains(document.activeElement);
      if (holdsFocus && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);

  useLayoutEffect(() => {
    if (element.current) place(element.current, anchor, align);
    const closeFromOutside = (event: Event): void => {
      const path = event.composedPath();
      if (!path.some((target) => target === element.current || target === anchor)) onClose();
    };
    document.addEventListener('pointerdown', closeFromOutside, true);
    return () => document.removeEventListener('pointerdown', closeFromOutside, true);
  });

  function onKeyDown(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.key === 'Escape' && !isComposing(event)) {
      event.preventDefault();
      onClose();
    } else {
      props.onKeyDown?.(event);
    }
  }

  const semantics = { role, 'aria-label': label, onKeyDown };
  return (
    <div
      ref={element}
      popover="manual"
      tabIndex={-1}
      class={classes('popover', props.class)}
      {...semantics}
    >
      {children}
    </div>
  );
}
