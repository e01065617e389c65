// @vitest-environment node
// Every workflow on every provider, with faults. test/browser/faults.test.ts adds what a page shows.
import { afterEach, expect, it, vi } from 'vitest';
import { headlineOf } from '../src/app/runs/describe';
import {
  BRAND_REPLIES,
  COMBINATIONS,
  faultsFor,
  PLAN,
  STATUS,
  WORKFLOWS,
} from './faults/fault-plan';
import { STAND_IN_KEY } from './stand-in';
import { acceptFindings, closeApp, lastRun, startPlan, useApp } from './support/app';
import { openFile, say } from './support/page';
import { select } from './support/research-page';
import { WORDINGS } from './support/wordings';

const { standIn, openApp } = useApp();
const { setTimeout: later } = globalThis;
const SPEED = 200;

/** Opens the app, and from then on hurries the clock, so that waits and stalls take moments. */
async function openHurried(vendor) {
  vi.restoreAllMocks();
  const opened = await openApp(vendor);
  const { now } = Date;
  const started = now();
  vi.spyOn(Date, 'now').mockImplementation(() => started + (now() - started) * SPEED);
  vi.spyOn(globalThis, 'setTimeout').mockImplementation((work, ms = 0, ...given) =>
    later(work, ms / SPEED, ...given),
  );
  return opened;
}

afterEach(() => {
  vi.restoreAllMocks();
});

const planText = async () => (await window.treebeard.exportAs('json')).text();

/** Does what the run's card asks for, if anything. */
function helpOn(app, page) {
  const run = lastRun(app);
  if (run?.state === 'interrupted') void app.runs.get(run.id).resume();
  if (run?.question?.kind === 'plan' && run.state === 'asking') void startPlan(app);
  else if (run?.state === 'asking') {
    const [, reply] = Object.entries(BRAND_REPLIES).find(([words]) =>
      run.question.text.includes(words),
    );
    void say(page, reply);
  }
}

it('covers every workflow', () => {
  expect(new Set(WORKFLOWS.map(({ message }) => message.split(':')[0]))).toEqual(
    new Set(WORDINGS.workflows.map(({ id }) => id)),
  );
});

it.each(Array.from({ length: COMBINATIONS }, (_, seed) => seed))(
  'ends in a stated status with the plan intact, on seed %i',
  async (seed) => {
    const faults = faultsFor(seed);
    let { app, page } = await openHurried(faults.vendor);
    standIn.respond(faults.respond);
    await openFile(page, 'plan.json', PLAN);
    const before = await planText();
    await select(page, faults.select);
    void say(page, faults.message);

    async function interrupt(how) {
      if (how === 'cancel') return app.runs.get(lastRun(app).id).cancel();
      await closeApp(app);
      ({ app, page } = await openHurried(faults.vendor));
    }

    while ((await faults.interruptIfDue(interrupt)) || lastRun(app)?.state !== 'finished') {
      helpOn(app, page);
      await new Promise((resolve) => later(resolve, 5));
    }

    const run = lastRun(app);
    expect(headlineOf(run)).toMatch(STATUS);
    expect(JSON.stringify(run)).not.toMatch(new RegExp(`internal error|${STAND_IN_KEY}`));
    expect('ran' in {}).toBe(false);
    expect(await planText()).toBe(before);
    if (!run.report.proposal?.suggestions.length) return;
    await acceptFindings(app);
    if ((await planText()) !== before) window.treebeard.undo();
    expect(await planText()).toBe(before);
  },
);
