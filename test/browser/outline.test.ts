import { describe, expect, it } from 'vitest';
import { click, expectPlan, openPlan, press, row, selectedNames } from '../support/outline';
import { outlineOf, reload, useBrowser } from '../support/page';

const { openPage } = useBrowser();
const BEFORE = 'Site(Survey Permit) Build(Pour) Launch';
const open = async () => openPlan(await openPage());

describe('typing', () => {
  it('flows from row to row', async () => {
    const page = await openPage();
    await page.getByRole('button', { name: 'Add phase' }).click();
    await page.keyboard.type('One\nTwo');
    await press(page, 'Tab');
    await page.keyboard.type('!\nThree\n\nFour');
    await press(page, 'Alt+ArrowUp');
    await page.keyboard.type('?\n');
    await press(page, 'Escape');
    await expectPlan(page, 'Four? One(Two! Three)');
    await press(page, 'ArrowDown', 'x', 'ArrowDown', 'y', 'Home', 'ArrowLeft', 'z', 'Escape');
    await expectPlan(page, 'Four? Onexz(Two!y Three)');
  });

  it('renames with F2 as one step, however slowly it is typed, and Escape takes it back', async () => {
    const page = await open();
    await row(page, 'Permit').press('F2');
    await page.keyboard.type('Map\n', { delay: 250 });
    await expectPlan(page, 'Site(Survey Map) Build(Pour) Launch');
    await press(page, 'F2');
    await page.keyboard.type('No', { delay: 250 });
    await press(page, 'Escape');
    await expectPlan(page, 'Site(Survey Map) Build(Pour) Launch');
    await press(page, 'Control+z');
    await expectPlan(page, BEFORE);
    await page.getByText('Undid: Rename').waitFor();
  });

  it('splits at the caret and joins again', async () => {
    const page = await open();
    await click(page, 'Permit');
    await press(page, 'F2', 'Home', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'Enter');
    await expectPlan(page, 'Site(Survey Per mit) Build(Pour) Launch');
    await press(page, 'Backspace', '-');
    await expectPlan(page, 'Site(Survey Per-mit) Build(Pour) Launch');
  });

  it('keeps hidden children when Backspace joins a row to a folded one', async () => {
    const page = await open();
    await click(page, 'Site');
    await press(page, 'ArrowLeft', 'ArrowDown', 'F2', 'Home', 'Backspace');
    await expectPlan(page, 'SiteBuild(Survey Permit Pour) Launch');
    await press(page, 'Control+z');
    await expectPlan(page, BEFORE);
  });

  it('leaves Enter and Tab to an input method that is composing', async () => {
    const page = await open();
    await click(page, 'Permit');
    await press(page, 'F2');
    const session = await page.context().newCDPSession(page);
    await session.send('Input.imeSetComposition', {
      text: 'きょか',
      selectionStart: 3,
      selectionEnd: 3,
    });
    for (const key of ['Enter', 'Tab']) {
      await session.send('Input.dispatchKeyEvent', {
        type: 'rawKeyDown',
        key,
        windowsVirtualKeyCode: 229,
      });
    }
    await expectPlan(page, 'Site(Survey きょか) Build(Pour) Launch');
    await row(page, 'きょか').waitFor();
    await session.send('Input.insertText', { text: '許可' });
    await expectPlan(page, 'Site(Survey 許可) Build(Pour) Launch');
  });

  it('follows the direction of right-to-left text from row to row', async () => {
    const page = await open();
    await page.evaluate(() => window.treebeard.rename('Survey', 'סקר'));
    await click(page, 'סקר');
    await press(page, 'F2', 'End', 'ArrowLeft', '>');
    await expectPlan(page, 'Site(סקר >Permit) Build(Pour) Launch');
  });

  it('commits on leaving the field, and on a reload in the middle of a word', async () => {
    const page = await open();
    await row(page, 'Launch').getByText('Launch').dblclick();
    await press(page, 'End', '1');
    await page.getByRole('textbox', { name: 'Message Treebeard' }).click();
    await row(page, 'Launch1').getByText('Launch1').waitFor();
    await click(page, 'Pour');
    await page.keyboard.type('ing');
    await reload(page);
    await expectPlan(page, 'Site(Survey Permit) Build(Pouring) Launch1');
  });

  it('shows markup in a name as text', async () => {
    const page = await open();
    await page.evaluate(() => window.treebeard.rename('Pour', '<img src=x onerror=alert(1)>'));
    await row(page, '<img src=x').waitFor();
    expect(await page.getByRole('tree').locator('img').count()).toBe(0);
  });
});

describe('the selection', () => {
  it('grows by keyboard and by click, and is indented, duplicated and deleted as one', async () => {
    const page = await open();
    await click(page, 'Build');
    await press(page, 'Shift+ArrowDown', 'Shift+ArrowDown', 'Tab');
    await expectPlan(page, 'Site(Survey Permit Build(Pour) Launch)');
    await click(page, 'Survey');
    await row(page, 'Pour').click({ modifiers: ['Control'] });
    expect(await selectedNames(page)).toEqual(['Survey', 'Pour']);
    await press(page, 'Control+d');
    await expectPlan(page, 'Site(Survey Permit Build(Pour Survey Pour) Launch)');
    await press(page, 'Control+a', 'Delete');
    await expectPlan(page, '');
    await page.getByLabel('Notifications').getByRole('button', { name: 'Undo' }).click();
    await expectPlan(page, 'Site(Survey Permit Build(Pour Survey Pour) Launch)');
  });

  it('is cut and pasted with its fields, and outside text becomes nodes', async () => {
    const page = await open();
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await click(page, 'Survey');
    await press(page, 'Control+x', 'End', 'Control+v');
    await expectPlan(page, 'Site(Permit) Build(Pour) Launch Survey');
    expect((await outlineOf(page)).children[3].fields).toMatchObject({
      cost: 100,
      costCurrency: 'USD',
    });
    await page.evaluate(() => navigator.clipboard.writeText('- Fence\n  - Gate\n- Sign'));
    await press(page, 'Enter', 'Control+v');
    await expectPlan(page, 'Site(Permit) Build(Pour) Launch Survey Fence(Gate) Sign');
  });

  it('moves by dragging', async () => {
    const page = await open();
    await row(page, 'Launch').dragTo(row(page, 'Survey'));
    await expectPlan(page, 'Site(Survey(Launch) Permit) Build(Pour)');
    await row(page, 'Build').dragTo(row(page, 'Site'), { targetPosition: { x: 200, y: 2 } });
    await expectPlan(page, 'Build(Pour) Site(Survey(Launch) Permit)');
  });

  it('lets the keyboard out, and Tab pass through, without changing the plan', async () => {
    const page = await open();
    const inTree = () =>
      page.evaluate(() => Boolean(document.activeElement?.closest('[role=tree]')));
    await click(page, 'Permit');
    await page.getByRole('button', { name: 'Add phase' }).focus();
    await press(page, 'Shift+Tab');
    expect(await inTree()).toBe(true);
    await press(page, 'Shift+Tab');
    expect(await inTree()).toBe(false);
    for (const keys of [['Escape', 'Tab'], ['F6']]) {
      await click(page, 'Permit');
      await press(page, ...keys);
      expect(await inTree()).toBe(false);
    }
    await page.getByRole('log', { name: 'Conversation' }).click({ position: { x: 2, y: 2 } });
    await press(page, 'Backspace');
    await expectPlan(page, BEFORE);
  });
});
