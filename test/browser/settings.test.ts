import { expect, it } from 'vitest';
import { STAND_IN_KEY } from '../stand-in';
import { reload } from '../support/page';
import {
  button,
  research,
  seriousViolations,
  toast,
  useResearchPage,
} from '../support/research-page';

const { openPlan, standIn, searches } = useResearchPage();

const provider = (page) => page.evaluate(() => window.treebeard.selectResearchProvider());
const stored = (page) => page.evaluate(() => JSON.stringify(localStorage));

async function inSettings(page, section, act) {
  await button(page, 'Settings').click();
  const dialog = page.getByRole('dialog', { name: 'Settings' });
  await button(dialog, section).click();
  await act(dialog);
  await button(dialog, 'Close').click();
}

it('tests a key, and remembers it from a file only when asked to', async () => {
  const page = await openPlan('wikipedia');
  expect(await provider(page)).toBeNull();
  await inSettings(page, 'Research', async (dialog) => {
    await dialog.getByLabel('ChatGPT API key').fill(STAND_IN_KEY);
    standIn.respond({ error: 'bad-key' });
    await button(dialog, 'Test ChatGPT').click();
    await dialog.getByText('ChatGPT rejected this key.').waitFor();
    await dialog.getByText('ChatGPT said: “Incorrect API key provided: [key].”').waitFor();
    standIn.respond({});
    await button(dialog, 'Test ChatGPT').click();
    await dialog.getByText('The key works').waitFor();
    expect(await stored(page)).not.toContain(STAND_IN_KEY);
    await dialog.getByRole('switch', { name: 'Remember keys' }).check();
    expect(await seriousViolations(page)).toEqual([]);
  });
  await reload(page);
  expect(await provider(page)).toBe('chatgpt');
});

it('says what to do about a key that spans workspaces, and what is sent', async () => {
  const page = await openPlan('anthropic');
  standIn.respond({ error: 'needs-workspace' });
  await inSettings(page, 'Research', async (dialog) => {
    await button(dialog, 'Test Claude').click();
    await dialog.getByText('Create a key for one workspace').waitFor();
    const sent = dialog.locator('.sent-list');
    expect(await sent.innerText()).toMatch(/Your country.+costs.+notes/s);
    await dialog.getByRole('switch', { name: 'Send tree context' }).uncheck();
    await expect.poll(() => sent.innerText()).not.toContain('costs');
  });
});

it('merges scripted settings, and uses the preferred provider', async () => {
  const page = await openPlan();
  await page.evaluate(() => window.treebeard.configure({ keys: { openai: 'another-key' } }));
  expect(await provider(page)).toBe('gemini');
  await inSettings(page, 'Research', (dialog) =>
    dialog.getByLabel('Preferred provider').selectOption('ChatGPT'),
  );
  expect((await research(page)).provider).toBe('chatgpt');
});

it('sends nothing while web research is off', async () => {
  const page = await openPlan();
  await inSettings(page, 'Research', (dialog) => dialog.getByLabel('Enable web').uncheck());
  expect((await research(page)).status).toBe('failed');
  await page.getByText('Web research is switched off.').waitFor();
  expect(standIn.requests).toEqual([]);
});

it('folds sources and suggestions, and keeps the tree to itself, as the switches say', async () => {
  const page = await openPlan();
  await inSettings(page, 'Research', async (dialog) => {
    for (const name of ['Auto-suggest', 'Show sources', 'Send tree context']) {
      await dialog.getByRole('switch', { name }).uncheck();
    }
  });
  await research(page);
  await page.getByText('Suggestions · 3 of 3 ticked').waitFor();
  expect(await page.getByRole('list', { name: /Sources|Suggestions/ }).count()).toBe(0);
  expect(await page.getByRole('link', { name: /belmark\.example/ }).count()).toBe(1);
  expect(JSON.stringify(standIn.requests)).not.toContain('Workshop fit-out');
  await button(page, 'Add findings to tree').click();
  await toast(page, '2 added, 1 updated').waitFor();
});

it('lists models, searches with the chosen one, and prices it from the table', async () => {
  const page = await openPlan();
  await inSettings(page, 'Models', async (dialog) => {
    await dialog.getByText(/\d+ models to choose from/).waitFor();
    await dialog.getByLabel('Gemini search model').fill('gemini-next');
    await dialog.getByLabel('Gemini model for other calls').fill('gemini-next');
    expect(await seriousViolations(page)).toEqual([]);
  });
  await research(page);
  expect(searches()[0].model).toBe('gemini-next');
  await page.getByText('Cost: 2,400 tokens').waitFor();

  await inSettings(page, 'Prices', async (dialog) => {
    await dialog.getByLabel('Another model').fill('gemini-next');
    await button(dialog, 'Add').click();
    await dialog.getByLabel('gemini-next input price').fill('500');
    await page.keyboard.press('Tab');
    expect(await seriousViolations(page)).toEqual([]);
  });
  await page.getByText('Cost: $1.01 at most').waitFor();
});

it('grades a source for scripts under the brand-research policy', async () => {
  const page = await openPlan();
  const tiers = await page.evaluate(() =>
    ['https://www.reuters.com/a', 'https://reddit.com/r/a', 'https://quorvex.example/'].map(
      (url) => window.treebeard.gradeSource(url, { brand: 'Quorvex' }).tier,
    ),
  );
  expect(tiers).toEqual(['trusted', 'blocked', 'brand']);
});
