import { expect } from 'vitest';
import { PAGE_URL } from '../support/chromium';
import type { Driver } from './driver';

export const KEYS = { enter: '\uE007', escape: '\uE00C', end: '\uE010', f2: '\uE032' };
const PATIENCE = { timeout: 60_000 };

/** In the page. The middle of the first such control, once nothing covers it. */
function middleOf([selector, name]: string[]) {
  const control = [...document.querySelectorAll(selector)].find((one) =>
    (one.getAttribute('aria-label') ?? one.textContent).trim().startsWith(name),
  );
  if (!control) return null;
  control.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const { left, top, width, height } = control.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2].map(Math.round);
  return control.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}

function collectErrors() {
  const errors = [];
  addEventListener('error', ({ message }) => errors.push(message));
  addEventListener('unhandledrejection', ({ reason }) => errors.push(String(reason)));
  Object.assign(window, { errors });
}

/** The built page in any driver. Its `evaluate` is Playwright's, so the same helpers serve. */
export class DrivenPage {
  constructor(readonly driver: Driver) {}

  async load() {
    await this.driver.goto(PAGE_URL);
    await this.evaluate(collectErrors);
    await this.evaluate(() => window.treebeard.ready);
  }

  async evaluate(call, given?) {
    const result = `Promise.resolve((${call})(${JSON.stringify(given)}))`;
    return JSON.parse(await this.driver.run(`${result}.then((it) => JSON.stringify(it ?? null))`));
  }

  /** For `expect`, until the page gives what is expected. */
  poll(call, given?) {
    return expect.poll(() => this.evaluate(call, given), PATIENCE);
  }

  textOf(selector: string) {
    return this.poll((selector) => document.querySelector(selector)?.textContent, selector);
  }

  async click(selector: string, name = '') {
    await this.poll(middleOf, [selector, name]).not.toBeNull();
    const actions = [
      { type: 'pointerMove', ...(await this.evaluate(middleOf, [selector, name])) },
      { type: 'pointerDown', button: 0 },
      { type: 'pointerUp', button: 0 },
    ];
    const mouse = { type: 'pointer', id: 'mouse', parameters: { pointerType: 'mouse' } };
    await this.driver.perform([{ ...mouse, actions }]);
  }

  type(keys: string) {
    const actions = [...keys].flatMap((value) => [
      { type: 'keyDown', value },
      { type: 'keyUp', value },
    ]);
    return this.driver.perform([{ type: 'key', id: 'keyboard', actions }]);
  }

  /** What the page has raised since it loaded. */
  errors() {
    return this.evaluate(() => window.errors);
  }
}
