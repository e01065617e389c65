import { expect, it } from 'vitest';
import { connect, createGate } from '../stand-in';
import { openFile, outlineOf, reload, saved } from '../support/page';
import {
  answering,
  ask,
  button,
  namesUnder,
  research,
  seriousViolations,
  toast,
  useResearchPage,
} from '../support/research-page';

const { openPlan, openTab, standIn, searches } = useResearchPage();

const RUNNING = "Research running... I'll notify you when done";

/** The search is answered, and the structuring call waits for the gate. */
function holdAnalysis() {
  const gate = createGate();
  standIn.respond((request) => ({
    ...answering()(request),
    ...(request.kind === 'structure' && { gate }),
  }));
  return gate;
}

function recordNotifications() {
  window.asked = 0;
  window.shown = [];
  window.Notification = class {
    static permission = 'default';
    static async requestPermission() {
      window.asked++;
      window.Notification.permission = 'granted';
    }
    constructor(title) {
      window.shown.push(title);
    }
  };
}

it('tells of a background result by toast, title and notification', async () => {
  const page = await openPlan('gemini', { initScript: recordNotifications });
  const gate = holdAnalysis();
  await ask(page);
  expect(await page.evaluate('asked')).toBe(0);
  await button(page, 'Run in Background').click();
  await toast(page, RUNNING).waitFor();
  await page.evaluate(() => Object.defineProperty(document, 'hidden', { value: true }));
  gate.release();

  await toast(page, 'Research complete').waitFor();
  expect(await page.evaluate('[asked, shown]')).toEqual([1, ['Research complete']]);
  expect(await page.title()).toMatch(/^\(1\) /);
  await toast(page, 'Research complete').click();
  await page.getByRole('article', { name: 'Report: hydraulic presses' }).waitFor();
  expect(await page.title()).not.toContain('(1)');
});

it('moves to the background by itself after a minute, and asks to notify only on a click', async () => {
  const page = await openPlan('gemini', { initScript: recordNotifications });
  await page.clock.install();
  holdAnalysis();
  await ask(page);
  await page.getByText('Analysing findings').waitFor();
  await page.clock.fastForward(30_000);
  expect(await toast(page, RUNNING).count()).toBe(0);
  await page.clock.fastForward(30_000);
  await page.getByText('Running in the background').waitFor();
  expect(await page.evaluate('asked')).toBe(0);
  await page.getByRole('button', { name: /^Allow notifications/ }).click();
  expect(await page.evaluate('asked')).toBe(1);
});

it('lists runs of other projects in the tray, and keeps results with their own project', async () => {
  const page = await openPlan();
  const gate = holdAnalysis();
  await ask(page, 'Research hydraulic presses');
  await ask(page, 'Research crane hire');
  await expect.poll(() => searches().length).toBe(2);
  await openFile(page, 'other.md', '# Other plan\n- Something');
  expect(await page.getByRole('article').count()).toBe(0);

  await button(page, '2 running').click();
  const tray = page.getByRole('dialog', { name: 'Background research' });
  await tray.getByRole('listitem').filter({ hasText: 'crane' }).getByText('Cancel').click();
  await button(page, '1 running').waitFor();
  gate.release();
  await button(page, 'View results').click();
  await page.getByRole('region', { name: 'Side pane' }).getByText('Add findings to tree').click();
  await toast(page, '2 added').waitFor();
  expect((await outlineOf(page)).name).toBe('Workshop fit-out');
  expect(await namesUnder(page, 'Research Findings')).toHaveLength(2);
});

it('keeps the results of another project in the tray until each is seen', async () => {
  const page = await openPlan();
  await page.clock.install();
  const gate = holdAnalysis();
  const topics = ['crane hire', 'hydraulic presses', 'bench lathes'];
  for (const topic of topics) await ask(page, `Research ${topic}`);
  await expect.poll(() => searches().length).toBe(3);
  await openFile(page, 'other.md', '# Other plan\n- Something');
  gate.release();
  await button(page, '3 to review').waitFor();
  await page.clock.fastForward(120_000);
  expect(await page.title()).toMatch(/^\(3\) /);
  await saved(page);
  await reload(page);

  await button(page, '3 to review').click();
  const rows = page.getByRole('dialog', { name: 'Background research' }).getByRole('listitem');
  expect(await rows.first().innerText()).toContain('Research complete · Workshop fit-out');
  expect(await seriousViolations(page)).toEqual([]);
  await rows.filter({ hasText: 'presses' }).getByText('Dismiss').click();
  await button(page, '2 to review').waitFor();
  // Opening the oldest also brings the newest card into sight, at the end of the chat.
  await rows.getByText('crane hire').click();
  await page.getByRole('article', { name: 'Report: crane hire' }).waitFor();
  await page.getByRole('button', { name: /to review/ }).waitFor({ state: 'detached' });
  await saved(page);
  await reload(page);
  expect(await page.title()).not.toMatch(/^\(/);
});

it('brings results back after a reload, and resumes without searching again', async () => {
  const page = await openPlan();
  await research(page, 'Research crane hire');
  holdAnalysis();
  await ask(page);
  await page.getByText('Analysing findings').waitFor();
  await saved(page);
  await reload(page);
  await page.getByText('Research complete').waitFor();

  // From a file, keys are forgotten unless the user opted in.
  await button(page, 'Resume').click();
  await toast(page, 'Research requires Gemini or ChatGPT API key').waitFor();
  await connect(page, standIn, 'gemini');
  standIn.respond(answering());
  await button(page, 'Resume').click();
  await expect.poll(() => page.getByText('Research complete').count()).toBe(2);
  expect(searches()).toHaveLength(2);
});

it('offers Resume for a search that a reload cut off in mid-stream', async () => {
  const page = await openPlan();
  standIn.respond(answering({ gate: createGate(), gateAt: 0.5 }));
  await ask(page);
  await page.getByText('Three presses are on sale.').waitFor();
  await reload(page);
  await button(page, 'Resume').waitFor();
});

it('leaves a run to the tab that has it, and shows its result in both', async () => {
  const page = await openPlan();
  const gate = holdAnalysis();
  await ask(page);
  await page.getByText('Analysing findings').waitFor();
  await saved(page);
  const other = await openTab(page.context());
  await other.getByText('This is running in another tab').waitFor();
  expect(await button(other, 'Resume').count()).toBe(0);
  gate.release();
  await other.getByText('Research complete').waitFor();

  holdAnalysis();
  await ask(page, 'Research crane hire');
  await other.getByText('This is running in another tab').waitFor();
  await saved(page);
  await page.close();
  await button(other, 'Resume').waitFor();
});
