import { strToU8, zipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { openFile, outlineOf } from '../support/page';
import { PLAN, useResearchPage } from '../support/research-page';

const { openPage, openPlan, searches } = useResearchPage();

const openBytes = (page: Page, name: string, bytes: Uint8Array) =>
  page.evaluate(
    ({ name, bytes }) => window.treebeard.open(new File([new Uint8Array(bytes)], name)),
    {
      name,
      bytes: [...bytes],
    },
  );

const reopen = (page: Page, format: string) =>
  page.evaluate(async (format) => {
    await window.treebeard.open(new File([await window.treebeard.exportAs(format)], `a.${format}`));
  }, format);

const content = ({ name, notes, fields, children }) => ({
  name,
  notes,
  fields,
  children: children.map(content),
});

it('lets calls that come before `ready` wait for the stored plan', async () => {
  const page = await openPlan();
  await page.evaluate(() => window.treebeard.saved());
  await page.addInitScript(() =>
    addEventListener('DOMContentLoaded', () => {
      window.early = Promise.all([
        window.treebeard.exportAs('markdown').then((file) => file.text()),
        window.treebeard.say('What is the total cost?').then(({ text }) => text),
      ]);
    }),
  );
  await page.reload();
  expect(await page.evaluate(() => window.early)).toEqual([
    expect.stringContaining('Bench lathe'),
    expect.stringContaining('$3,500'),
  ]);
});

it('opens a workbook with a title and empty rows, and reads its own export the same', async () => {
  const page = await openPage();
  const workbook = await writeWorkbook([
    ['Budget 2027'],
    [null],
    ['WBS', 'NAME', 'Cost', 'Notes'],
    ['1', 'Civil works', null, null],
    [null],
    ['1.1', '=Crane hire', 1250.5, 'Two\nlines'],
    ['1.2', 'Fencing', '900 €', null],
  ]).toBuffer();
  await openBytes(page, 'budget.xlsx', workbook);
  const { children } = content(await outlineOf(page));
  expect(children).toMatchObject([
    {
      name: 'Civil works',
      children: [
        { name: '=Crane hire', notes: 'Two\nlines', fields: { cost: 1250.5 } },
        { name: 'Fencing', fields: { cost: 900, costCurrency: 'EUR' } },
      ],
    },
  ]);
  await reopen(page, 'xlsx');
  expect(content(await outlineOf(page)).children).toEqual(children);
});

it('opens a .treelisty archive and a UTF-16 file like the plain ones', async () => {
  const page = await openPage();
  const text = JSON.stringify(PLAN);
  await openFile(page, 'plan.json', text);
  const plain = await outlineOf(page);
  const files = {
    'plan.treelisty': zipSync({ 'tree.json': strToU8(text) }),
    'wide.json': Buffer.from(`\ufeff${text}`, 'utf16le'),
  };
  for (const [name, bytes] of Object.entries(files)) {
    expect(await openBytes(page, name, bytes)).toEqual({ nodes: 5, warnings: [] });
    expect(await outlineOf(page)).toEqual(plain);
  }
});

it('searches the web for questions about the world, and only for those', async () => {
  const page = await openPlan();
  const say = (message: string) => page.evaluate((text) => window.treebeard.say(text), message);
  expect((await say('What is the total cost?')).text).toContain('$3,500');
  expect((await say('find Bench lathe')).result).toBeUndefined();
  expect(searches()).toEqual([]);
  for (const question of ['Who makes three-phase transformers?', 'find competitors to my idea']) {
    expect((await say(question)).result?.status).toBe('complete');
  }
  expect(await page.getByRole('radio', { name: 'Outline' }).isChecked()).toBe(true);
});
