// One seeded run of one workflow on one provider, with faults, through the built page.
import assert from 'node:assert/strict';
import type { Browser, Page } from 'playwright-core';
import { chooseOwnModel, connect, STAND_IN_KEY, type StandIn, startStandIn } from '../stand-in';
import { PAGE_URL } from '../support/chromium';
import { BRAND_REPLIES, faultsFor, PLAN, STATUS } from './fault-plan';

const SETTLED = '.run-card:not([data-state="running"])';

/** Runs the page's clock 40 times as fast, so that waits and stalls take moments. */
function hurryTime() {
  const SPEED = 40;
  const { now } = Date;
  const started = now();
  const later = window.setTimeout;
  Date.now = () => started + (now() - started) * SPEED;
  window.setTimeout = ((work, ms = 0) => later(work, ms / SPEED)) as typeof setTimeout;
}

const planText = (page: Page) =>
  page.evaluate(async () => (await window.treebeard.exportAs('json')).text());

/** Presses a button of the run's card if it is there, whatever is being redrawn around it. */
function press(page: Page, name: string) {
  return page.evaluate((name) => {
    const buttons = [...document.querySelectorAll<HTMLButtonElement>('.run-card button')];
    const button = buttons.find(
      ({ textContent, disabled }) => textContent?.trim() === name && !disabled,
    );
    button?.click();
    return Boolean(button);
  }, name);
}

function replyIfAsked(page: Page) {
  return page.evaluate((replies) => {
    const asked = document.querySelector('.run-card[data-state="asking"]')?.textContent ?? '';
    const reply = Object.entries(replies).find(([words]) => asked.includes(words))?.[1];
    if (!reply || document.body.dataset.replying) return;
    document.body.dataset.replying = 'yes';
    void window.treebeard.say(reply).finally(() => delete document.body.dataset.replying);
  }, BRAND_REPLIES);
}

/** The state of a card that is not running. It waits in the page, since each question is dear. */
function settledState(page: Page) {
  return page.evaluate(async (card) => {
    const stateNow = () => document.querySelector<HTMLElement>(card)?.dataset.state;
    const patience = performance.now() + 2000;
    let timer = 0;
    await new Promise((resolve) => {
      timer = window.setInterval(() => {
        if (stateNow() || performance.now() > patience) resolve(null);
      }, 25);
    });
    clearInterval(timer);
    return stateNow();
  }, SETTLED);
}

/** Starts the plan, replies and resumes the run until it has finished, and gives its stated status. */
async function seeThrough(page: Page, reached: Promise<void>, interrupt: () => Promise<boolean>) {
  const deadline = Date.now() + 180_000;
  let interruptions = [reached];
  while (Date.now() < deadline) {
    const state = await Promise.race([settledState(page), ...interruptions]);
    if (await interrupt()) {
      interruptions = [];
      continue;
    }
    if (state === 'finished') return page.locator('.run-card [role=status]').first().innerText();
    if (state === 'asking') await replyIfAsked(page);
    if (state) await ((await press(page, 'Start research')) || press(page, 'Resume'));
  }
  assert.fail(`The run never ended: ${await page.locator('.run-card').innerText()}`);
}

async function checkAcceptance(page: Page, before: string) {
  assert.equal(await planText(page), before, 'The plan changed before acceptance.');
  const isOffered = await page.evaluate(async () => {
    const buttons = [...document.querySelectorAll<HTMLElement>('.run-card button')];
    const add = buttons.find(({ textContent }) => textContent?.trim() === 'Add findings to tree');
    const toasts = document.querySelector('[aria-label="Notifications"]');
    if (!add || !toasts) return false;
    await new Promise((resolve) => {
      const isTold = () => /added|updated|Nothing/.test(toasts.textContent ?? '');
      new MutationObserver(() => isTold() && resolve(null)).observe(toasts, {
        childList: true,
        subtree: true,
      });
      add.click();
    });
    return true;
  });
  if (!isOffered) return false;
  if ((await planText(page)) === before) return false;
  await page.evaluate(() => window.treebeard.undo());
  assert.equal(await planText(page), before, 'One undo did not restore the plan.');
  return true;
}

async function checkInert(page: Page) {
  const traces = await page.evaluate(() => ({
    ran: 'ran' in window || 'ran' in {},
    scriptLinks: document.querySelectorAll('a[href^="javascript:" i]').length,
    text: document.getElementById('app')?.textContent ?? '',
  }));
  assert.deepEqual([traces.ran, traces.scriptLinks], [false, 0], 'Text from an answer was run.');
  assert.doesNotMatch(traces.text, /internal error/, 'A workflow threw.');
  assert.ok(!traces.text.includes(STAND_IN_KEY), 'The key is on the page.');
}

async function connectOnly(page: Page, standIn: StandIn, vendor: string, hasOwnModel: boolean) {
  await page.evaluate(() =>
    window.treebeard.configure({ keys: { gemini: '', openai: '', anthropic: '' }, ownModel: '' }),
  );
  await connect(page, standIn, vendor);
  if (hasOwnModel) await chooseOwnModel(page, standIn);
}

async function play(page: Page, standIn: StandIn, seed: number) {
  const { vendor, hasOwnModel, message, select, respond, reached, interruptIfDue } =
    faultsFor(seed);
  async function interrupt(how: string) {
    if (how === 'cancel') return press(page, 'Cancel');
    await page.evaluate(() => window.treebeard.saved());
    await page.reload();
    await page.evaluate(() => window.treebeard.ready);
    await connectOnly(page, standIn, vendor, hasOwnModel);
  }

  standIn.respond(respond);
  await connectOnly(page, standIn, vendor, hasOwnModel);
  await page.evaluate((text) => window.treebeard.open(new File([text], 'plan.json')), PLAN);
  const before = await planText(page);
  await page.evaluate(
    ({ select, message }) => {
      window.treebeard.select(select);
      void window.treebeard.say(message);
    },
    { select, message },
  );
  const status = (await seeThrough(page, reached, () => interruptIfDue(interrupt))).trim();
  assert.match(status, STATUS);
  const strayed = standIn.requests.filter(
    (sent) => sent.kind === 'structure' && sent.vendor !== 'custom',
  );
  if (hasOwnModel) assert.equal(strayed.length, 0, 'A vendor got a call that needs no search.');
  await checkInert(page);
  const accepted = await checkAcceptance(page, before);
  await checkInert(page);
  return { status, accepted };
}

/** Plays runs one after another in one page, each in a project of its own. */
export class FaultPage {
  readonly #browser: Browser;
  readonly #errors: string[] = [];
  #page: Page | undefined;

  constructor(browser: Browser) {
    this.#browser = browser;
  }

  /** Throws when a promise to the user is broken. The same seed gives the same faults. */
  async run(seed: number) {
    const standIn = await startStandIn();
    try {
      this.#page ??= await this.#open();
      const outcome = await play(this.#page, standIn, seed);
      assert.deepEqual(this.#errors, [], 'The page raised an error.');
      return outcome;
    } catch (error) {
      await this.close();
      throw error;
    } finally {
      await standIn.close();
    }
  }

  /** The next run starts on a new page, with empty storage. */
  async close() {
    await this.#page?.context().close();
    this.#page = undefined;
    this.#errors.length = 0;
  }

  async #open() {
    const context = await this.#browser.newContext({
      viewport: { width: 1440, height: 900 },
      reducedMotion: 'reduce',
    });
    await context.addInitScript(hurryTime);
    const page = await context.newPage();
    page.on('pageerror', (error) => this.#errors.push(error.stack ?? error.message));
    await page.goto(PAGE_URL);
    await page.evaluate(() => window.treebeard.ready);
    return page;
  }
}
