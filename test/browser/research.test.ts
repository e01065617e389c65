import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { createGate, redirectTo, STAND_IN_KEY } from '../stand-in';
import { outlineOf, reload } from '../support/page';
import {
  answering,
  ask,
  button,
  namesUnder,
  nodeNamed,
  research,
  select,
  seriousViolations,
  toast,
  useResearchPage,
} from '../support/research-page';

const { openPlan, standIn, searches } = useResearchPage();

async function downloaded(page, click) {
  const [download] = await Promise.all([page.waitForEvent('download'), click()]);
  return readFileSync(await download.path(), 'utf8');
}

it('takes a question to cited nodes, with no duplicate, in one undo step', async () => {
  const page = await openPlan('anthropic');
  const before = await outlineOf(page);
  await select(page, 'machines');
  const gate = createGate();
  standIn.respond((request) => ({
    ...answering()(request),
    ...(request.kind === 'structure' && { gate }),
  }));
  await ask(page);

  await page.getByText('Analysing findings… 3 sources found').waitFor();
  await page.getByRole('list', { name: 'Queries' }).getByText('press prices').waitFor();
  await page.getByText('Three presses are on sale.').waitFor();
  gate.release();
  await page.getByText('Research complete').waitFor();
  expect(await page.getByRole('link', { name: /belmark\.example/ }).count()).toBeGreaterThan(0);
  await page.getByText('Plan total $3,500 → $8,700').waitFor();
  expect(await outlineOf(page)).toEqual(before);

  await button(page, 'Add findings to tree').click();
  await toast(page, '2 added, 1 updated').waitFor();
  expect(await namesUnder(page, 'Machines')).toEqual([
    'Quorvex P40',
    'Bench lathe',
    'Belmark H2',
    'Tessaly Compact',
  ]);
  const added = await nodeNamed(page, 'Belmark H2');
  expect([added.fields.cost, added.sources.length]).toEqual([5200, 1]);
  expect((await nodeNamed(page, 'Quorvex P40')).fields.cost).toBe(3500);
  await page.getByRole('treeitem', { name: /^Belmark H2/ }).waitFor();

  await page.evaluate(() => window.treebeard.undo());
  expect(await outlineOf(page)).toEqual(before);
});

it('shows the answer while it is still arriving', async () => {
  const page = await openPlan();
  standIn.respond(answering({ gate: createGate(), gateAt: 0.5 }));
  await ask(page);
  await page.getByText('Three presses are on sale.').waitFor();
  expect(await page.getByText('Searching the web…').count()).toBe(1);
  expect(await seriousViolations(page)).toEqual([]);
});

it('does not send while an input method is composing, or on Shift+Enter', async () => {
  const page = await openPlan();
  const box = page.getByRole('textbox', { name: 'Message Treebeard' });
  await box.fill('東京');
  await box.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await box.press('Shift+Enter');
  expect(await box.inputValue()).toBe('東京\n');
});

it('follows up with what was found', async () => {
  const page = await openPlan();
  await research(page);
  await button(page, 'Research more').click();
  await expect.poll(() => searches().length).toBe(2);
  expect(searches()[1].prompt).toContain('The Belmark H2 costs $5,200.');
});

it('shows Search Suggestions in a frame without scripts, and the answer one click away', async () => {
  const page = await openPlan();
  await research(page);
  const frame = page.locator('iframe');
  expect(await frame.getAttribute('sandbox')).not.toMatch(/allow-scripts|allow-same-origin/);
  await frame.contentFrame().getByRole('link', { name: 'presses' }).waitFor();
  expect(await frame.getAttribute('srcdoc')).toContain('<base target="_blank">');
  await page.getByText('Original answer').click();
  await page.locator('.prose').getByText('Three presses are on sale.').waitFor();
});

it('keeps markup inert, and links only real sources', async () => {
  const page = await openPlan();
  const markup = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>';
  const real = redirectTo('https://real.example/');
  const text = `${markup} ![p](data:image/png;base64,AA) [go](javascript:window.ran=1) https://made-up.example/ [cited](${real}).`;
  const search = {
    prose: [{ text, sources: ['https://real.example/'] }],
    searchSuggestions: `${markup}<a href="javascript:window.ran=1">x</a>`,
  };
  const digest = {
    summary: [1],
    findings: [{ topic: markup, sentences: [1] }],
    suggestedNodes: [{ name: markup, sentences: [1] }],
  };
  standIn.respond(answering(search, digest));
  await research(page, markup);
  await page.getByText('Original answer').click();
  await page.getByRole('link', { name: 'cited' }).waitFor();

  const log = page.getByRole('log');
  const links = await log.locator('a').evaluateAll((all) => all.map((link) => link.href));
  expect([...new Set(links)]).toEqual([real]);
  expect(await log.locator('img, script').count()).toBe(0);
  expect(await log.locator('iframe').getAttribute('srcdoc')).not.toContain('window.ran');
  expect(await page.evaluate('window.ran')).toBeUndefined();
});

it('grades only the publishers that are listed, and leaves out blocked ones', async () => {
  const page = await openPlan('openai', {
    initScript: () => {
      const graded = [{ domain: 'trade.example', tier: 'trusted', score: 9 }];
      const sourcePolicy = { graded, blocked: ['belmark.example'] };
      const settings = { version: 1, entries: { sourcePolicy } };
      localStorage.setItem('treebeard:settings', JSON.stringify(settings));
    },
  });
  standIn.respond(answering({}, { findings: [], suggestedNodes: [] }));
  await research(page);
  await page.getByText('2 sources', { exact: true }).waitFor();
  const rows = await page.getByRole('list', { name: 'Sources' }).locator('li').allInnerTexts();
  expect(rows).toEqual(['Quorvex P40', 'Trade news\nVerified source']);
  await page.getByText('Verified source', { exact: true }).hover();
  await page.getByText('This grades the publisher, not the claim.').waitFor();
  await page.getByText('Original answer').click();
  expect(await page.getByRole('log').innerText()).not.toMatch(/belmark/i);
});

it('opens a report with its cost, its trace and its exports, and has each control once', async () => {
  const page = await openPlan('openai');
  await research(page, `Research presses ${STAND_IN_KEY}`);
  await page.getByRole('button', { name: /^presses/ }).click();
  await page.getByRole('heading', { name: 'Report' }).waitFor();
  expect(await button(page, 'Add findings to tree').count()).toBe(1);
  expect(await page.getByText('Research complete').count()).toBe(1);

  // 1,000 and 200 tokens at $1 and $5, then at $0.10 and $0.50, and a search at a cent.
  await page.getByText('Cost: $0.0122').click();
  await page.getByRole('row', { name: /^Total 2 1 2,400/ }).waitFor();
  expect(await seriousViolations(page)).toEqual([]);

  await button(page, 'Export').click();
  const markdown = await downloaded(page, () =>
    page.getByRole('menuitem', { name: 'Markdown' }).click(),
  );
  expect(markdown).toContain('- **Belmark**: The Belmark H2 costs $5,200.[^2]');
  expect(markdown).toMatch(/^\[\^2\]: \[Belmark H2\]\(<https:\/\/belmark\.example\/h2/m);

  await page.emulateMedia({ media: 'print' });
  expect(await page.getByRole('button').count()).toBe(0);
  expect(await page.locator('body').innerText()).toMatch(/belmark\.example\s*\[2\]/);
  await page.emulateMedia({ media: 'screen' });

  await button(page, 'Trace').click();
  await page.getByText(/^search · /).click();
  await page.getByText('Raw answer').waitFor();
  const trace = await downloaded(page, () => button(page, 'Export').click());
  expect(JSON.parse(trace).steps[0].calls).toHaveLength(2);
  expect(markdown + trace).not.toContain(STAND_IN_KEY);
});

it('keeps a long thread light, and prunes old traces', async () => {
  const page = await openPlan('openai');
  await page.evaluate(async () => {
    for (let run = 1; run <= 52; run++) await window.treebeard.initiateResearch(`topic ${run}`);
    await window.treebeard.saved();
  });
  await reload(page);
  expect(await page.getByRole('article').count()).toBe(40);
  expect(await page.getByRole('list', { name: 'Suggestions' }).count()).toBe(3);
  await button(page, 'Show earlier messages').click();
  await button(page, 'topic 2').click();
  await page.getByRole('region', { name: 'Side pane' }).getByText('Trace').click();
  await page.getByText('This trace has been pruned.').waitFor();
});

it.each(['light', 'dark'] as const)('fits a phone in %s', async (colorScheme) => {
  const page = await openPlan('gemini', { colorScheme, viewport: { width: 390, height: 800 } });
  await research(page);
  await page.getByText('Plan total').waitFor();
  expect(await page.getByRole('log').evaluate((log) => log.scrollWidth)).toBeLessThanOrEqual(390);
  expect(await seriousViolations(page)).toEqual([]);
});
