interface DragListeners {
  move(event: PointerEvent): void;
  drop(event: PointerEvent): void;
  cancel(): void;
}

/** Follows a drag all over the window, until `signal` aborts. Escape calls it off. */
export function followDrag({ move, drop, cancel }: DragListeners, signal: AbortSignal): void {
  const options = { signal, capture: true };
  function cancelOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    cancel();
  }
  addEventListener('pointermove', move, options);
  addEventListener('pointerup', drop, options);
  addEventListener('pointercancel', cancel, options);
  addEventListener('keydown', cancelOnEscape, options);
}
