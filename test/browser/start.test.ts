import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { BAKERY, draftScenario } from '../scenarios/draft';
import { connect } from '../stand-in';
import { activate, reach } from '../support/keyboard';
import { reload, saved } from '../support/page';
import { button, seriousViolations, useResearchPage } from '../support/research-page';

const { openPage, openPlan, standIn } = useResearchPage();

const guide = (page: Page) => page.getByRole('region', { name: 'Next step' });
const sentenceBox = (page: Page) => page.getByLabel('Say what you are planning');

async function takeStep(page: Page, name: string) {
  await activate(guide(page).getByRole('button', { name }), 'F6');
}

async function pressInChat(page: Page, name: string, card: string) {
  const target = page.getByRole('article', { name: card }).getByRole('button', { name });
  await target.waitFor();
  await reach(page.getByRole('textbox', { name: 'Message Treebeard' }), 'F6');
  await activate(target, 'Shift+Tab');
}

it.each([1440, 390])(
  'goes from the sample’s sentence to its pack by keyboard, at %i px',
  async (width) => {
    const page = await openPage({ viewport: { width, height: 844 }, reducedMotion: 'reduce' });
    async function check(place: string) {
      expect.soft(await seriousViolations(page), place).toEqual([]);
      expect
        .soft(await page.evaluate(() => document.documentElement.scrollWidth), place)
        .toBe(width);
    }
    await sentenceBox(page).waitFor();
    await check('empty');
    await activate(button(page, 'Try a sample'), 'Tab');
    await page.getByText('The deadline is a guess').waitFor();
    await check('preview');
    await page.getByRole('article', { name: BAKERY }).focus();
    for (const key of ['Tab', 'Tab', 'Enter', 'Enter']) await page.keyboard.press(key);
    await guide(page).getByText('Fictional sample').waitFor();
    await check('drafted');

    await takeStep(page, 'Price this plan');
    await guide(page).getByText('Check the rows in the chat').waitFor();
    expect(await button(page, 'Go to the chat').count()).toBe(0);
    await pressInChat(page, 'Start research', 'Prices for');
    await pressInChat(page, 'Add findings to tree', 'Prices for');
    await guide(page).getByText('Step 2').waitFor();
    await check('priced');
    await takeStep(page, 'See the Timeline');
    await page.getByRole('treeitem', { name: /^Measured survey draft/ }).waitFor();
    await check('timeline');
    const cut = await page
      .locator('.timeline-legend, .timeline-summary > span, .timeline-duration')
      .evaluateAll((all) =>
        all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent),
      );
    expect(cut).toEqual([]);
    await takeStep(page, 'Check the forecast');
    await page.locator('.forecast-figures').waitFor();
    await check('forecast');
    await takeStep(page, 'Make the pack');
    const download = page.getByRole('dialog').getByRole('button', { name: 'Download' });
    await download.waitFor();
    await check('pack');
    const saving = page.waitForEvent('download');
    await activate(download, 'Tab');
    expect((await saving).suggestedFilename()).toMatch(/fictional.bakery.*\.html/i);
    await saved(page);
    await reload(page);
    await page.getByRole('treeitem').first().waitFor();
    expect(await guide(page).count()).toBe(0);
  },
  120_000,
);

it('keeps a sentence until there is a key, and marks its rows until they are confirmed', async () => {
  standIn.respond(draftScenario);
  const page = await openPage();
  await reach(sentenceBox(page), 'Tab');
  await page.keyboard.type(`${BAKERY}\n`);
  await page.getByText('Drafting a plan needs a model.').waitFor();
  await connect(page, standIn, 'openai');
  await pressInChat(page, 'Retry', BAKERY);
  await page.getByText('That would make a cycle').waitFor();
  await pressInChat(page, 'Add findings to tree', BAKERY);
  await page.getByRole('treeitem', { name: /^Strip-out draft/ }).click();
  await page.getByText('The model’s draft, with no source: name, quantity, duration.').waitFor();
  await button(page, 'Confirm').click();
  await page.getByRole('treeitem', { name: /^Strip-out(?! draft)/ }).waitFor();
  await button(page, 'Close the guide').click();
  await guide(page).waitFor({ state: 'detached' });
});

it('drafts in a new project from the palette, and shows an opened plan no guide', async () => {
  standIn.respond(draftScenario);
  const page = await openPlan();
  await button(page, 'Command palette').click();
  await page.getByRole('dialog').getByRole('combobox').fill('Start from a sentence');
  expect(await guide(page).count()).toBe(0);
  await page.getByRole('option', { name: 'Start from a sentence' }).first().click();
  await page.getByLabel('What are you planning?').fill(BAKERY);
  await page.keyboard.press('Enter');
  await button(page, 'Add findings to tree').click();
  await button(page, 'Project: Leeds bakery fit-out').waitFor();
});
