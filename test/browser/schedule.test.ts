import { expect, it } from 'vitest';
import { cellAt, chooseInHeader, showTable, textAt } from '../support/budget-plan';
import { FIT_OUT } from '../support/fit-out';
import { openFile, reload, saved, useBrowser } from '../support/page';

const { openPage } = useBrowser();

it('takes a plan from its first duration to its orders', async () => {
  const page = await openPage();
  await page.clock.setFixedTime(new Date(2027, 2, 1, 9));
  await openFile(page, 'fit-out.json', FIT_OUT);
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  const finish = () => page.getByRole('group', { name: 'Project finish' }).innerText();
  const expectCell = (id: string, column: string) => expect.poll(() => textAt(page, id, column));
  async function type(id: string, column: string, text: string) {
    await (await cellAt(page, id, column)).click();
    await page.keyboard.type(`${text}\n`);
  }

  await showTable(page);
  expect(await page.getByRole('columnheader', { name: 'Finish' }).count()).toBe(0);
  await chooseInHeader(page, 'Name', 'Show Duration and Depends on');
  await type('Survey', 'Duration', '2d');
  await page.keyboard.type('1 week\n');
  await type('Pour slab', 'Duration', '3 days');
  await type('Drawings', 'Depends on', '1.1');
  await type('Pour slab', 'Depends on', 'drawings ss+3d');
  await expectCell('Pour slab', 'Depends on').toBe('1.2SS+3d');
  await expectCell('Drawings', 'WBS').toBe('1.2');
  await expectCell('Pour slab', 'Scheduled start').toBe('2027-03-08');
  await expect.poll(finish).toMatch(/Finish\s+10 Mar 2027/);

  await type('Survey', 'Depends on', '2.1');
  expect(await page.getByRole('alert').innerText()).toContain('That would make a cycle: Survey →');
  await page.keyboard.press('Escape');
  await expectCell('Survey', 'Depends on').toBe('');

  await (await cellAt(page, 'Switchgear 4000A', 'Name')).click();
  const details = page.locator('.details');
  await details.getByLabel('Duration').fill('2 days');
  await details.getByLabel('Lead time').fill('2 weeks');
  await (await cellAt(page, 'Switchgear 4000A', 'Name')).click();
  await page.keyboard.press('Control+K');
  await page.keyboard.type('Depends on\n');
  const picker = page.getByRole('dialog', { name: 'Depends on' });
  await picker.getByLabel('Lag').fill('1w');
  await picker.getByRole('option', { name: /Pour slab/ }).click();
  await expect
    .poll(() => details.innerText())
    .toContain('5 working days after “Pour slab” finishes');
  await details.getByLabel('Lag after Pour slab').fill('2w');
  await page.keyboard.press('Enter');
  await expect.poll(finish).toContain('26 Mar 2027');

  await button(/^Finish/)
    .first()
    .click();
  const dialog = page.getByRole('dialog', { name: 'Start date and calendars' });
  await dialog.getByLabel('Holiday dates').fill('soon');
  await button('Done').click();
  await dialog.getByRole('alert').waitFor();
  await dialog.getByLabel('Holiday dates').fill('2027-03-02');
  await button('Done').click();
  await expect.poll(finish).toContain('29 Mar 2027');

  await saved(page);
  await page.clock.setFixedTime(new Date(2027, 2, 15, 9));
  await reload(page);
  await button('1 order is late').click();
  const late = page.getByRole('list', { name: 'Already late' });
  expect(await late.innerText()).toContain('12 Mar 2027');
  await button('Mark as ordered: Switchgear 4000A').click();
  await expect.poll(finish).toContain('30 Mar 2027');
  expect(await page.getByRole('list', { name: 'Ordered' }).innerText()).toContain('29 Mar 2027');
});
