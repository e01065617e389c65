import { expect, it } from 'vitest';
import { createGate } from '../stand-in';
import { answering, ask, useResearchPage } from '../support/research-page';

const { openPlan, standIn, searches } = useResearchPage();

it('says that a quiet search is still working, without its narration', async () => {
  const page = await openPlan('anthropic', { locale: 'en-AU' });
  const gate = createGate();
  standIn.respond(answering({ narration: ['Let me look that up.'], gate, gateAt: 0.4 }));
  await ask(page);
  const card = page.locator('.run-card');
  await card.getByText('3 sources found').waitFor();
  expect(await card.innerText()).not.toMatch(/Let me look|Still working/);
  expect(searches()[0].country).toBe('AU');

  await page.evaluate(() => {
    const { now } = Date;
    Date.now = () => now() + 100_000;
  });
  await card.getByText(/Still working, 1 min 4\d s/).waitFor();
  gate.release();
  await card.getByText('Research complete').waitFor();
  expect(await card.innerText()).not.toMatch(/Let me look|Still working/);
});
