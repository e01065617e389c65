import { expect, it } from 'vitest';
import { brandScenario } from '../scenarios/brand';
import { connect } from '../stand-in';
import { reload, say } from '../support/page';
import { button, seriousViolations, useResearchPage } from '../support/research-page';

const { openPlan, standIn, searches } = useResearchPage();

it("charts the user's own runs as they come", async () => {
  standIn.respond(brandScenario);
  const page = await openPlan();
  await say(page, 'evaluation');
  await page.getByText('No runs to measure yet').waitFor();
  await say(page, 'Why did Nike salience increase in Q4 2025?');
  await page.getByRole('img', { name: 'Trusted ratio, oldest first: 63%' }).waitFor();
  // One finding in eight is not known to lie in the period, and starts unticked.
  await button(page, 'Add findings to tree').click();
  await page.getByRole('img', { name: 'Suggestions accepted, oldest first: 88%' }).waitFor();
  expect(await seriousViolations(page)).toEqual([]);
});

it('says how many searches the suite takes, runs it, and keeps its scores', async () => {
  standIn.respond(brandScenario);
  const page = await openPlan();
  await say(page, 'evaluation');
  await page.getByText('36 to 72 searches, on your key').waitFor();
  expect(standIn.requests).toEqual([]);
  await button(page, 'Run the suite').click();
  await page.getByText('The evaluation suite has finished').waitFor({ timeout: 50_000 });
  expect(searches()).toHaveLength(51);
  await reload(page);
  await say(page, 'evaluation');
  await page.getByRole('row', { name: 'Rule adherence 100%' }).waitFor();
  // The scenario knows nothing of real events, and the suite must notice.
  await page.getByText('1 of 4 cases passed').click();
  await page.getByText('Expected: A finding on Olympic').waitFor();

  await connect(page, standIn, 'gemini');
  standIn.respond(() => ({ error: 'bad-key' }));
  await button(page, 'Run the suite').click();
  await page.getByText(/was stopped\./).waitFor();
  await page.getByRole('row', { name: 'Rule adherence 100%' }).waitFor();
});
