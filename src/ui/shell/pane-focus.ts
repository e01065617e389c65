const FIRST_CHOICES = [
  '[data-plan-keys][tabindex="0"], [data-plan-keys] [tabindex="0"]',
  'textarea',
];
const ANY_CONTROL = 'button:enabled, input:enabled, select, [tabindex="0"]';

function focusPane(pane: Element): boolean {
  const target = [...FIRST_CHOICES, ANY_CONTROL]
    .map((selector) => pane.querySelector<HTMLElement>(selector))
    .find(Boolean);
  target?.focus({ preventScroll: true });
  return Boolean(target);
}

/** Where the focus is going, between one control's blur and the next one's focus. */
let destination: EventTarget | null = null;

/** The body has the focus in that moment too, and a field that saves on blur redraws the views. */
export function isFocusLost(): boolean {
  const isOnItsWay = destination instanceof Element && destination.isConnected;
  return document.activeElement === document.body && !isOnItsWay;
}

/** Gives the keyboard to the open view, after something else has selected a node in it. */
export function focusPlan(): void {
  requestAnimationFrame(() => {
    const view = document.querySelector('.plan-view');
    if (view && !view.contains(document.activeElement)) focusPane(view);
  });
}

/** Gives the keyboard to the chat. Its box would raise a phone's keyboard over the answer. */
export function focusChat(): void {
  requestAnimationFrame(() => document.querySelector<HTMLElement>('.pane-chat')?.focus());
}

/** F6 goes from pane to pane. In the plan, Tab is taken by indenting. */
export function cyclePanes(event: KeyboardEvent): void {
  if (event.key !== 'F6') return;
  event.preventDefault();
  const panes = [...document.querySelectorAll('.top-bar, [data-pane-stop], .pane')].filter((pane) =>
    pane.checkVisibility(),
  );
  if (event.shiftKey) panes.reverse();
  const next = panes.findIndex((pane) => pane.contains(document.activeElement)) + 1;
  [...panes.slice(next), ...panes.slice(0, next)].some(focusPane);
}

function ancestorsOf(element: Element): HTMLElement[] {
  const ancestors: HTMLElement[] = [];
  for (let at = element.parentElement; at; at = at.parentElement) ancestors.push(at);
  return ancestors;
}

/** At phone width the plan may be behind another tab. */
function focusShownPane(): void {
  const shown = [...document.querySelectorAll<HTMLElement>('.pane')].find((pane) =>
    pane.checkVisibility(),
  );
  if (shown?.matches('.pane-plan')) focusPlan();
  else shown?.focus({ preventScroll: true });
}

function focusNearest(ancestors: readonly HTMLElement[]): void {
  if (document.activeElement !== document.body) return;
  const nearest = ancestors.find(
    (ancestor) => ancestor.isConnected && ancestor.matches('[tabindex="-1"], [data-plan-keys]'),
  );
  if (!nearest) focusShownPane();
  // A view looks after the focus among its own rows.
  else if (!nearest.closest('[data-plan-keys]')) nearest.focus({ preventScroll: true });
}

/**
 * When the focused control goes away, as Resume does once pressed, the focus goes to the card, pane
 * or dialog around it. On the page's body it would be unseen, and keys would edit the plan.
 */
export function keepFocus(signal: AbortSignal): void {
  let focused: Element | undefined;
  let ancestors: HTMLElement[] = [];
  const removals = new MutationObserver(() => {
    if (focused?.isConnected) return;
    removals.disconnect();
    requestAnimationFrame(() => focusNearest(ancestors));
  });
  function watch({ target }: FocusEvent): void {
    if (!(target instanceof Element)) return;
    focused = target;
    ancestors = ancestorsOf(target);
    removals.disconnect();
    for (const ancestor of ancestors) removals.observe(ancestor, { childList: true });
  }
  function follow({ type, relatedTarget }: FocusEvent): void {
    destination = type === 'blur' ? relatedTarget : null;
  }
  addEventListener('blur', follow, { signal, capture: true });
  addEventListener('focus', follow, { signal, capture: true });
  addEventListener('focusin', watch, { signal });
  signal.addEventListener('abort', () => removals.disconnect());
}
