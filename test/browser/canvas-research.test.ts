import { expect, it } from 'vitest';
import { planningScenario } from '../scenarios/planning';
import { cardsOf, overlappingCards, pointOn, showCanvas } from '../support/canvas';
import { ask, button, namesUnder, nodeNamed, useResearchPage } from '../support/research-page';

const { openPlan, standIn } = useResearchPage();

const ghostsOf = async (page) =>
  (await cardsOf(page)).filter(({ suggested }) => suggested).map(({ name }) => name);
const placesOf = async (page) =>
  (await cardsOf(page)).map(({ name, x, y }) => `${name} ${x.toFixed()} ${y.toFixed()}`).sort();

async function openCanvas(vendor) {
  const page = await openPlan(vendor);
  standIn.respond(planningScenario);
  await showCanvas(page);
  return page;
}

/** Every card, ghost or not, is where it was before the click. */
async function acceptInPlace(page) {
  const before = await placesOf(page);
  expect(await overlappingCards(page)).toEqual([]);
  await button(page, 'Add findings to tree').click();
  await expect.poll(() => ghostsOf(page)).toEqual([]);
  expect(await placesOf(page)).toEqual(before);
}

it('shows findings as ghosts under a phase that is yet to be made, and accepts them in place', async () => {
  const page = await openCanvas('gemini');
  await ask(page, 'Research inverter suppliers');
  await page.getByText('Research complete').waitFor();
  await expect.poll(() => ghostsOf(page)).toContain('Research Findings');
  expect(await ghostsOf(page)).toContain('Halden Power HP-250');
  expect(await nodeNamed(page, 'Research Findings')).toBeUndefined();
  await button(page, 'Show suggestions').click();

  await acceptInPlace(page);
  expect((await nodeNamed(page, 'Halden Power HP-250')).sources).toHaveLength(1);
  await page.evaluate(() => window.treebeard.undo());
  await expect.poll(() => ghostsOf(page)).toContain('Research Findings');
});

it('enriches a card from its right-click menu', async () => {
  const page = await openCanvas('openai');
  await page.mouse.click(...(await pointOn(page, 'Bench lathe')), { button: 'right' });
  await page.getByRole('menuitem', { name: 'Enrich with Research' }).click();
  await page.getByText('Research complete').waitFor();
  await expect.poll(() => ghostsOf(page)).toEqual(['Commissioning test', 'Spare parts kit']);

  await acceptInPlace(page);
  expect(await namesUnder(page, 'Bench lathe')).toEqual(['Commissioning test', 'Spare parts kit']);
  expect((await nodeNamed(page, 'Bench lathe')).sources.length).toBeGreaterThan(0);
});
