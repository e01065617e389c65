import { expect, it } from 'vitest';
import { planningScenario } from '../scenarios/planning';
import { createGate } from '../stand-in';
import { outlineOf, reload } from '../support/page';
import {
  ARRANGEMENT,
  answering,
  button,
  namesUnder,
  nodeNamed,
  research,
  select,
  toast,
  useResearchPage,
} from '../support/research-page';

const { openPlan, standIn } = useResearchPage();

const tick = (page, name) => page.getByRole('checkbox', { name, exact: typeof name === 'string' });
const row = (page, name) => page.getByRole('treeitem', { name: new RegExp(`^${name}`) });

const appendPhases = (page, phases) =>
  page.evaluate(
    (phases) => window.treebeard.importAnalyzedTree({ projectName: '', phases }, 'generic', true),
    phases,
  );

async function accept(page, outcome) {
  await button(page, 'Add findings to tree').click();
  await toast(page, outcome).waitFor();
}

it('writes only what is ticked, where the user says, and keeps the ticks over a reload', async () => {
  const page = await openPlan();
  await research(page);
  await tick(page, 'Tessaly Compact').uncheck();
  await tick(page, 'Cost $3,500 → $3,900').check();
  await button(page, 'Values of Belmark H2').click();
  await tick(page, 'Cost $5,200').uncheck();
  await button(page, 'Destination: Research Findings').click();
  await page.keyboard.type('site wor');
  await page.getByRole('option', { name: 'Machines' }).waitFor({ state: 'detached' });
  await page.getByRole('option', { name: 'Site works' }).waitFor();
  await page.keyboard.press('Enter');
  await page.evaluate(() => window.treebeard.saved());
  await reload(page);

  await accept(page, '1 added, 1 updated');
  expect(await namesUnder(page, 'Site works')).toEqual(['Belmark H2']);
  expect((await nodeNamed(page, 'Belmark H2')).fields.cost).toBeUndefined();
  expect((await nodeNamed(page, 'Quorvex P40')).fields.cost).toBe(3900);
});

it('changes nothing when accepted twice, even after a new node was renamed', async () => {
  const page = await openPlan();
  await research(page);
  await button(page, 'Add findings to tree').dblclick();
  await toast(page, '2 added, 1 updated').waitFor();
  const { id } = await nodeNamed(page, 'Belmark H2');
  await page.evaluate((id) => window.treebeard.rename(id, 'The big one'), id);
  const once = await outlineOf(page);
  await accept(page, 'Nothing new');
  expect(await outlineOf(page)).toEqual(once);
  expect(await namesUnder(page, 'Research Findings')).toEqual(['The big one', 'Tessaly Compact']);
});

it('folds an accepted result when the next arrives, until it is undone', async () => {
  const page = await openPlan();
  await research(page);
  await button(page, 'Add findings to tree').click();
  await toast(page, /added/).waitFor();
  await research(page, 'Research bench lathes');
  await expect.poll(() => button(page, 'Add findings to tree').count()).toBe(1);
  await page.evaluate(() => window.treebeard.undo());
  await expect.poll(() => button(page, 'Add findings to tree').count()).toBe(2);
});

it('offers no Undo for a project that was left', async () => {
  const page = await openPlan();
  await research(page);
  await button(page, 'Add findings to tree').click();
  await toast(page, /added/).waitFor();
  await page.evaluate(() => window.treebeard.open(new File(['- Other'], 'other.md')));
  await page.getByRole('treeitem', { name: /^Other/ }).waitFor();
  expect(await toast(page, /added/).count()).toBe(0);
});

it('warns when an amount for a branch would come on top of its children’s', async () => {
  const page = await openPlan();
  standIn.respond(planningScenario);
  await select(page, 'machines');
  await button(page, 'Enrich with Research').click();
  const warning = page.getByText('The amount for “Machines” comes on top');
  await warning.waitFor();
  await tick(page, 'Cost $48,000').uncheck();
  await warning.waitFor({ state: 'detached' });
});

it('hands the suggestions back after an undo', async () => {
  const page = await openPlan();
  await research(page);
  await tick(page, 'Cost $3,500 → $3,900').check();
  await accept(page, '2 added, 1 updated');
  await page.getByText('In the plan', { exact: true }).first().waitFor();
  await button(page, 'Undo: 2 added, 1 updated').click();
  await page.getByText('Plan total $3,500 → $9,100').waitFor();
});

it('lands options as alternatives, so that they do not add up', async () => {
  const page = await openPlan();
  const suggestedNodes = ARRANGEMENT.suggestedNodes.map((node) => ({
    ...node,
    name: node.name.replace('Quorvex P40', 'P40 costs'),
  }));
  standIn.respond(answering({}, { suggestedNodes, optionsFor: 'Second press' }));
  await research(page);
  await page.getByText('Plan total $3,500 → $7,400–$8,700').waitFor();
  await tick(page, /^As alternatives/).uncheck();
  await page.getByText('Plan total $3,500 → $12,600').waitFor();
});

it('takes all the cited values that would replace older ones, in one click', async () => {
  const page = await openPlan();
  const phases = [{ name: 'Machines', items: [{ name: 'Belmark H2', cost: 5000 }] }];
  await appendPhases(page, phases);
  await research(page);
  await button(page, 'Take all new values').click();
  await page.getByText('Plan total $8,500 → $9,100').waitFor();
});

it('lets the user keep a match apart', async () => {
  const page = await openPlan();
  await research(page);
  await page.getByText('Updates “Quorvex P40” in Machines').waitFor();
  await button(page, 'Keep apart').click();
  await accept(page, '3 added');
});

it('follows a destination that moved', async () => {
  const page = await openPlan();
  await select(page, 'site');
  await research(page);
  await row(page, 'Site works').click();
  await page.keyboard.press('Tab');
  await expect.poll(() => namesUnder(page, 'Machines')).toContain('Site works');
  await accept(page, '2 added');
  expect(await namesUnder(page, 'Site works')).toEqual(['Belmark H2', 'Tessaly Compact']);
});

it('asks where findings go when their destination was deleted', async () => {
  const page = await openPlan();
  await select(page, 'site');
  await research(page);
  await row(page, 'Site works').click({ button: 'right' });
  await page.getByRole('menuitem', { name: /^Delete/ }).click();
  await page.getByText('Where should it go?').waitFor();
  const before = await outlineOf(page);
  await accept(page, 'Choose where they should go');
  expect(await outlineOf(page)).toEqual(before);

  await button(page, 'Destination: Choose a place').click();
  await page.getByRole('option', { name: /^Research Findings/ }).click();
  await accept(page, '2 added');
  expect(await namesUnder(page, 'Research Findings')).toHaveLength(2);
});

it('enriches a node, and shows both values of a field that was edited meanwhile', async () => {
  const page = await openPlan();
  const gate = createGate();
  const text = 'The bench lathe is a small metal lathe that costs $5,200.';
  const prose = [{ text, sources: ['https://lathes.example/'] }];
  const subject = { sentences: [1], values: [{ field: 'cost', sentence: 1, words: '$5,200' }] };
  standIn.respond(answering({ gate, prose }, { subject, findings: [], suggestedNodes: [] }));
  await row(page, 'Bench lathe').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Enrich with Research' }).click();
  const phases = [{ name: 'Machines', items: [{ name: 'Bench lathe', cost: 900 }] }];
  await appendPhases(page, phases);
  gate.release();

  await page.getByText('You edited this while the research ran.').waitFor();
  expect(await tick(page, 'Cost $900 → $5,200').isChecked()).toBe(false);
  await button(page, 'Add findings to tree').click();
  await expect
    .poll(() => nodeNamed(page, 'Bench lathe'))
    .toMatchObject({ description: text, fields: { cost: 900 } });
});

it('offers each of two namesakes, and puts the options in the one that is picked', async () => {
  const page = await openPlan();
  const items = [{ name: 'Presses', cost: 100 }];
  const children = ['Shop Leeds', 'Shop York'].map((name) => ({ name, type: 'phase', items }));
  const file = JSON.stringify({ name: 'Shops', type: 'root', children });
  await page.evaluate((text) => window.treebeard.open(new File([text], 'shops.json')), file);
  standIn.respond(answering({}, { optionsFor: 'Presses' }));
  await research(page, 'Research presses');
  const offers = button(page, 'Put them there');
  await expect.poll(() => offers.count()).toBe(2);
  await page
    .getByText(/in Shop York$/)
    .locator('..')
    .getByRole('button')
    .first()
    .click();
  await page.getByText(/under “Shop York › Presses”/).waitFor();
});

it('says beside the button what will stop counting, and adds once on a double click', async () => {
  const page = await openPlan();
  const suggestedNodes = ARRANGEMENT.suggestedNodes.slice(1);
  standIn.respond(answering({}, { suggestedNodes, optionsFor: 'Quorvex P40' }));
  await select(page, 'press');
  await research(page, 'Research alternatives to the Quorvex P40');
  await tick(page, /^As alternatives/).check();
  const effect = page.getByRole('note', { name: 'What this will do' });
  await expect
    .poll(async () => (await effect.innerText()).split(/\n+/))
    .toEqual([
      'Will add 2 rows under “Machines › Quorvex P40”.',
      'Plan total $3,500 → $5,200',
      'Your $3,500 for “Quorvex P40” stops counting: its options count instead.',
    ]);
  await button(page, 'Add findings to tree').dblclick({ delay: 60 });
  await toast(page, '2 added').waitFor();
  await effect.waitFor({ state: 'detached' });
  expect(await toast(page, /added|Nothing/).count()).toBe(1);
  expect(await namesUnder(page, 'Quorvex P40')).toHaveLength(2);
});

it('ticks no other value along with one', async () => {
  const page = await openPlan();
  await research(page);
  await button(page, 'Untick all').click();
  await tick(page, 'Cost $3,500 → $3,900').check();
  await page.getByText('Will update “Quorvex P40”.').waitFor();
  await accept(page, '1 updated');
  expect(await nodeNamed(page, 'Quorvex P40')).toMatchObject({
    description: '',
    fields: { cost: 3900 },
  });
});
