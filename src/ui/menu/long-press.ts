const HOLD_MS = 500;
const SLACK = 8;

/** Call on pointerdown. A finger that rests there opens the menu, as a right click would. */
export function watchLongPress(down: PointerEvent, open: () => void): void {
  if (down.pointerType === 'mouse') return;
  const watching = new AbortController();
  const options = { signal: watching.signal, capture: true };
  const timer = setTimeout(() => {
    watching.abort();
    // Lifting the finger must not click on the menu that has just appeared under it.
    const swallow = (event: Event): unknown => event.cancelable && event.preventDefault();
    addEventListener('touchend', swallow, { once: true, passive: false });
    open();
  }, HOLD_MS);
  const cancel = (): void => {
    clearTimeout(timer);
    watching.abort();
  };
  const cancelIfMoved = ({ clientX, clientY }: PointerEvent): void => {
    if (Math.hypot(clientX - down.clientX, clientY - down.clientY) > SLACK) cancel();
  };
  addEventListener('pointermove', cancelIfMoved, options);
  for (const type of ['pointerup', 'pointercancel', 'pointerdown']) {
    addEventListener(type, cancel, options);
  }
}
