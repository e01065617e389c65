import { expect, it } from 'vitest';
import { createGate } from '../stand-in';
import { ask, button, select, seriousViolations, useResearchPage } from '../support/research-page';

const { openPlan, standIn, searches } = useResearchPage();

const DELIVERY = {
  prose: [{ text: 'The lead time is 6 weeks.', sources: ['https://shop.example/delivery'] }],
};

it('waits for a yes to its plan, then cancels and retries one step alone', async () => {
  const page = await openPlan('openai');
  const gate = createGate();
  standIn.respond(({ kind, prompt }) => {
    if (kind === 'structure') return { json: { value: { sentence: 1, words: '6 weeks' } } };
    return { ...DELIVERY, ...(prompt.includes('Lead time of Bench lathe') && { gate }) };
  });
  await select(page, 'machines');
  await ask(page, 'research_column:lead time');
  await page.getByText('2 searches', { exact: true }).waitFor();
  expect(standIn.requests).toEqual([]);
  await button(page, 'Start research').click();

  await page.getByText('1 of 2 steps').waitFor();
  await page.getByRole('button', { name: /^Stop step: .*Bench lathe/ }).click();
  await page.getByText('Partial result').waitFor();
  await button(page, 'Open report').click();
  await page.getByRole('img', { name: 'Failed' }).waitFor();
  expect(await seriousViolations(page)).toEqual([]);

  gate.release();
  await page.getByRole('button', { name: /^Retry step: .*Bench lathe/ }).click();
  await page.getByText('Research complete').waitFor();
  expect(searches()).toHaveLength(3);
  await page.getByRole('button', { name: /^How this was found: Bench lathe/ }).click();
  await page.getByRole('heading', { name: 'Trace' }).waitFor();
  expect(await page.getByText(/^search · /).count()).toBe(2);
});
