import { readFile } from 'node:fs/promises';
import { expect, it } from 'vitest';
import { NAMED_SPACING, papersScenario, SPACING, WITHDRAWN } from '../scenarios/papers';
import { chooseInProjectMenu, say } from '../support/page';
import {
  ask,
  button,
  nodeNamed,
  seriousViolations,
  toast,
  useResearchPage,
} from '../support/research-page';

const { standIn, openPlan } = useResearchPage();

it('searches for papers without a key, flags a retraction and exports BibTeX', async () => {
  const page = await openPlan('wikipedia');
  standIn.respond((request) =>
    request.vendor === 'openalex' ? { error: 'daily-quota' } : papersScenario(request),
  );
  await ask(page, 'Research spaced repetition');
  await button(page, 'Search papers').click();
  await page.getByText(/OpenAlex’s daily limit.*Using Crossref instead/).waitFor();
  await page.getByText(/2 of 4,312 in Crossref/).waitFor();
  const retracted = page.getByRole('checkbox', { name: WITHDRAWN.title });
  expect(await retracted.isChecked()).toBe(false);
  expect(await seriousViolations(page)).toEqual([]);
  await retracted.check();
  await button(page, 'Add findings to tree').click();
  await page.getByRole('treeitem', { name: /Retracted.*Cramming/ }).waitFor();

  const saving = page.waitForEvent('download');
  await chooseInProjectMenu(page, 'Export references as BibTeX');
  const file = await readFile(await (await saving).path(), 'utf8');
  expect(file.match(/^@article/gm)).toHaveLength(2);
});

it('looks up the papers of a web result, on the nodes that they became', async () => {
  const page = await openPlan();
  const text = `${NAMED_SPACING.name} wrote “${SPACING.title}” about longer gaps.`;
  standIn.respond((request) => {
    if (request.vendor === 'openalex') return papersScenario(request);
    if (request.kind === 'search') return { prose: [{ text, sources: ['https://a.example/'] }] };
    const suggestedNodes = [{ name: NAMED_SPACING.name, sentences: [1] }];
    return { json: { summary: [1], findings: [], suggestedNodes } };
  });
  await say(page, 'Research spaced repetition');
  await button(page, 'Add findings to tree').click();
  await toast(page, /1 added/).waitFor();
  await button(page, 'Look up 1 paper').click();
  await page.getByText('1 of 1 paper matched a record.').waitFor();
  await button(page, 'Add findings to tree').last().click();
  await toast(page, /1 updated/).waitFor();
  expect((await nodeNamed(page, NAMED_SPACING.name)).fields.doi).toBe('10.5555/spacing.2008');
});
