import { describe, expect, it } from 'vitest';
import { createGate, STAND_IN_KEY } from '../stand-in';
import { outlineOf } from '../support/page';
import {
  answering,
  ask,
  button,
  namesUnder,
  nodeNamed,
  research,
  toast,
  useResearchPage,
} from '../support/research-page';

const { openPlan, standIn, searches } = useResearchPage();

const configure = (page, settings) =>
  page.evaluate((settings) => window.treebeard.configure(settings), settings);

describe('without a Gemini or ChatGPT key', () => {
  it('says so, links to Settings, and goes on once there is a key', async () => {
    const page = await openPlan('wikipedia');
    const message = 'Research requires Gemini or ChatGPT API key';
    expect(await research(page)).toMatchObject({ status: 'failed', provider: null, message });
    await page.getByText(message).waitFor();
    await page.getByRole('link', { name: 'Settings' }).click();
    await page.getByLabel('Gemini API key').fill(STAND_IN_KEY);
    await page.keyboard.press('Escape');
    expect(standIn.requests).toEqual([]);
    await button(page, 'Retry').click();
    await page.getByText('Research complete').waitFor();
  });

  it('replays a labelled sample into a plan of its own', async () => {
    const page = await openPlan('wikipedia');
    await research(page);
    await button(page, 'Try a sample').click();
    await page.getByText('Strip-out').first().waitFor();
    expect((await outlineOf(page)).name).toBe('Sample: a fictional bakery in Leeds');
    await page.evaluate(() => window.treebeard.say('try_sample'));
    await page.getByText('Research complete').waitFor();
    await page.getByText('Sample: a fictional result').waitFor();
    await button(page, 'Add findings to tree').click();
    await toast(page, '3 added').waitFor();
    expect((await outlineOf(page)).name).toBe('Sample: 5 MW solar farm');
    expect(await namesUnder(page, 'Spare string inverter')).toHaveLength(3);
    expect(standIn.requests).toEqual([]);
  });

  it('searches Wikipedia, and says that it did', async () => {
    const page = await openPlan('wikipedia');
    const article = { url: 'https://wiki.example/Hydraulic_press', title: 'Hydraulic press' };
    const text = 'A hydraulic press is a machine that makes a compressive force.';
    standIn.respond({ prose: [{ text, sources: [article] }] });
    await research(page);
    await button(page, 'Search Wikipedia').click();
    await page.getByText('From Wikipedia').waitFor();
    await button(page, 'Add findings to tree').click();
    await toast(page, '1 added').waitFor();
    expect((await nodeNamed(page, 'Hydraulic press')).sources).toEqual([article]);
  });

  it('offers Claude, remembers the choice, and labels an answer without search', async () => {
    const page = await openPlan('wikipedia');
    await configure(page, { keys: { anthropic: STAND_IN_KEY } });
    standIn.respond(({ kind }) =>
      kind === 'search' ? { error: 'search-unavailable' } : { text: 'Presses cost $4,000.' },
    );
    await research(page);
    await button(page, 'Search with Claude').click();
    await page.getByText('Web search is switched off for this account.').waitFor();
    expect(await page.evaluate(() => window.treebeard.selectResearchProvider())).toBe('claude');
    await button(page, 'Get an unsourced answer').click();
    await page.getByText('Unsourced answer', { exact: true }).waitFor();
  });
});

it('goes on to the next provider, and says so', async () => {
  const page = await openPlan();
  await configure(page, { keys: { openai: STAND_IN_KEY } });
  standIn.respond((request) =>
    request.vendor === 'gemini' ? { error: 'bad-key' } : answering()(request),
  );
  expect(await research(page)).toMatchObject({ status: 'complete', provider: 'chatgpt' });
  await page.getByText(/Gemini rejected the API key.+Using ChatGPT instead/).waitFor();
});

it('counts down a rate limit, and can be cancelled while it waits', async () => {
  const page = await openPlan();
  standIn.respond({ error: 'rate-limit', retryAfterSeconds: 40 });
  await ask(page);
  const wait = page.getByText(/Rate limit reached\. Waiting \d+ s/);
  const first = await wait.innerText();
  await expect.poll(() => wait.innerText()).not.toBe(first);
  await button(page, 'Cancel').click();
  await page.getByText('Research stopped').waitFor();
  expect(searches()).toHaveLength(1);
});

it('shows what had arrived as partial when cancelled, and Retry completes it', async () => {
  const page = await openPlan();
  standIn.respond(answering({ gate: createGate(), gateAt: 0.5 }));
  await ask(page);
  await page.getByText('The Quorvex P40 costs').waitFor();
  await button(page, 'Cancel').click();
  await page.getByText('Partial result').waitFor();
  expect(await page.getByRole('log').innerText()).toContain('The Quorvex P40 costs $3,900.');
  expect(await page.getByText('Research complete').count()).toBe(0);
  standIn.respond(answering());
  await button(page, 'Retry').click();
  await page.getByText('Research complete').waitFor();
});

it.each([
  ['empty', { prose: [{ text: '' }] }, "I couldn't find relevant information. Try rephrasing"],
  ['partial', { finish: 'max-tokens' }, 'answer was cut off'],
  ['failed', { prose: [{ text: '' }], finish: 'blocked' }, 'Gemini blocked this answer'],
  ['failed', { error: 'no-credit' }, 'has no credit left'],
])('ends as %s, says why and offers Retry (%j)', async (status, script, message) => {
  const page = await openPlan();
  standIn.respond(answering(script));
  const result = await research(page);
  expect(result.status, result.message).toBe(status);
  await page.getByText(message).waitFor();
  await button(page, 'Retry').waitFor();
  expect(await page.getByText('Research complete').count()).toBe(0);
});

it('never presents an unsearched answer as sourced', async () => {
  const page = await openPlan();
  const text = 'The Belmark H2 takes 14 weeks, see https://belmark.example/t9';
  standIn.respond(answering({ prose: [{ text }], queries: [], searchSuggestions: undefined }));
  await research(page);
  await page.getByText('answered without searching the web').waitFor();
  await page.getByText(/Suggestions · 0 of \d ticked/).waitFor();
  await page.getByText('Original answer').click();
  expect(await page.getByRole('log').getByRole('link').count()).toBe(0);
});

it('says when it is offline', async () => {
  const page = await openPlan();
  await page.context().setOffline(true);
  await ask(page);
  await page.getByText('Research requires internet connection').waitFor();
});
