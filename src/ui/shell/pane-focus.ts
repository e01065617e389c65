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

/** Gives the keyboard to the open view, after something else has selected a node in it. */
export function focusPlan(): void {
  requestAnimationFrame(() => {
    const view = document.querySelector('.plan-view');
    if (view && !view.contains(document.activeElement)) focusPane(view);
  });
}

/** F6 goes from pane to pane. In the plan, Tab is taken by indenting. */
export function cyclePanes(event: KeyboardEvent): void {
  if (event.key !== 'F6') return;
  event.preventDefault();
  const panes = [...document.querySelectorAll('.top-bar, .pane')].filter((pane) =>
    pane.checkVisibility(),
  );
  if (event.shiftKey) panes.reverse();
  const next = panes.findIndex((pane) => pane.contains(document.activeElement)) + 1;
  [...panes.slice(next), ...panes.slice(0, next)].some(focusPane);
}
