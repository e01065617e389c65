// The native picker cannot be driven, so a stub gives real handles from the origin's own files.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import {
  chooseInProjectMenu,
  openFile,
  outlineOf,
  reload,
  saved,
  say,
  useBrowser,
} from '../support/page';
import { button, PLAN, toast } from '../support/research-page';

const { openPage, openTab } = useBrowser();

const server = createServer((_, response) => {
  response.writeHead(200, { 'content-type': 'text/html' }).end(readFileSync('dist/index.html'));
});
const url = () => `http://localhost:${(server.address() as AddressInfo).port}/`;
beforeAll(() => new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve)));
afterAll(() => void server.close());

function stubPicker() {
  window.showSaveFilePicker = async () =>
    (await navigator.storage.getDirectory()).getFileHandle(window.pick ?? 'plan.json', {
      create: true,
    });
  FileSystemHandle.prototype.queryPermission = async () => sessionStorage.permission ?? 'granted';
  FileSystemHandle.prototype.requestPermission = async () => {
    if (navigator.userActivation.isActive) sessionStorage.permission = 'granted';
    return sessionStorage.permission;
  };
}

const onDisk = (page: Page, name = 'plan.json') =>
  page.evaluate(async (name) => {
    const handle = await (await navigator.storage.getDirectory()).getFileHandle(name);
    return (await handle.getFile()).text().catch(() => '');
  }, name);

const putOnDisk = (page: Page, text: string) =>
  page.evaluate(async (text) => {
    const handle = await (await navigator.storage.getDirectory()).getFileHandle('plan.json');
    const stream = await handle.createWritable();
    await stream.write(text);
    await stream.close();
  }, text);

const rename = (page: Page, id: string, name: string) =>
  page.evaluate(([id, name]) => window.treebeard.rename(id, name), [id, name]);
const question = (page: Page) => page.getByRole('alert');
const note = (page: Page) => page.locator('.copy-note');
const expectOnDisk = (page: Page, text: string, name?: string) =>
  expect.poll(() => onDisk(page, name)).toContain(text);

async function downloaded(page: Page, start: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  return { name: download.suggestedFilename(), buffer: readFileSync(await download.path()) };
}

async function openLinked() {
  const page = await openPage({ url: url(), initScript: stubPicker });
  await openFile(page, 'plan.json', PLAN);
  await page.keyboard.press('Control+s');
  await toast(page, 'Saved to “plan.json”').waitFor();
  return page;
}

describe('a linked file', () => {
  it('follows the plan, also after a reload and a click for permission', async () => {
    const page = await openLinked();
    await rename(page, 'site', 'Groundworks');
    await expectOnDisk(page, 'Groundworks');
    await page.evaluate(() => window.treebeard.saveBaseline('Approved in March'));
    await expectOnDisk(page, 'Approved in March');
    await page.evaluate(() => sessionStorage.setItem('permission', 'prompt'));
    await reload(page);
    await rename(page, 'site', 'Drainage');
    await button(page, 'Resume saving to file').click();
    expect(await onDisk(page)).toContain('Groundworks');
    expect(await question(page).count()).toBe(0);
    await button(page, 'Allow saving').click();
    await expectOnDisk(page, 'Drainage');
  });

  it('is never overwritten once something else has changed it', async () => {
    const page = await openLinked();
    const theirs = (await onDisk(page)).replace('3500', '3600');
    await putOnDisk(page, theirs);
    await rename(page, 'site', 'Ours');
    await question(page).getByText('was changed by something else').waitFor();
    await page.keyboard.press('Control+s');
    await toast(page, 'The file was not saved').waitFor();

    const [{ id }] = await page.evaluate(() => window.treebeard.projects());
    await button(page, 'Open the file’s version as a copy').click();
    await toast(page, 'You are now in a copy').waitFor();
    expect((await outlineOf(page)).children[0].children[0].fields.cost).toBe(3600);
    await page.evaluate((id) => window.treebeard.openProject(id), id);
    await page.evaluate(() => Object.assign(window, { pick: 'other.json' }));
    await button(page, 'Save to another file…').click();
    await toast(page, 'Saved to “other.json”').waitFor();
    expect(await onDisk(page, 'other.json')).toContain('Ours');
    expect(await onDisk(page)).toBe(theirs);
  });

  it('is not made again when it has gone', async () => {
    const page = await openLinked();
    await page.evaluate(async () =>
      (await navigator.storage.getDirectory()).removeEntry('plan.json'),
    );
    await rename(page, 'site', 'Ours');
    await question(page).getByText('moved, renamed or deleted').waitFor();
    await button(page, 'Stop linking').click();
    await toast(page, 'no longer kept current').waitFor();
    await reload(page);
    await button(page, 'No recent copy').waitFor();
    await expect(onDisk(page)).rejects.toThrow('could not be found');
  });

  it('stays whole when a write fails, and says so', async () => {
    const page = await openLinked();
    const before = await onDisk(page);
    await page.evaluate(() => {
      FileSystemWritableFileStream.prototype.write = () => Promise.reject(new Error('Disk full.'));
    });
    await rename(page, 'site', 'Ours');
    await question(page).getByText('could not be written').getByText('Disk full.').waitFor();
    expect(await onDisk(page)).toBe(before);
    await reload(page);
    await expectOnDisk(page, 'Ours');
  });

  it('is written while the store is full, and stays linked when that is cleared', async () => {
    const page = await openLinked();
    const put = await page.evaluateHandle(() => IDBObjectStore.prototype.put);
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('No room.', 'QuotaExceededError');
      };
    });
    for (const name of ['Unsaved', 'Still unsaved']) {
      await rename(page, 'site', name);
      await expectOnDisk(page, name);
    }
    await page.evaluate((put) => void Object.assign(IDBObjectStore.prototype, { put }), put);
    await saved(page);
    const session = await page.context().newCDPSession(page);
    const origin = new URL(url()).origin;
    await session.send('Storage.clearDataForOrigin', { origin, storageTypes: 'indexeddb' });
    await page.getByText('It is saved again').waitFor();
    await rename(page, 'site', 'Afterwards');
    await expectOnDisk(page, 'Afterwards');
    await reload(page);
    await button(page, 'Linked file').waitFor();
  });

  it('is not replaced by an older plan, when only the file could take the work', async () => {
    const page = await openLinked();
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (value, key) {
        if (key[0] === 'log') throw new DOMException('No room.', 'QuotaExceededError');
        return put.call(this, value, key);
      };
      Storage.prototype.setItem = () => {};
    });
    await rename(page, 'site', 'Only in the file');
    await expectOnDisk(page, 'Only in the file');
    page.on('dialog', (dialog) => dialog.accept());
    await reload(page);
    await button(page, 'File changed').waitFor();
    expect(await onDisk(page)).toContain('Only in the file');
  });

  it('takes the edits of two tabs, which know each other’s writes', async () => {
    const first = await openLinked();
    const second = await openTab(first.context(), url());
    for (const round of [1, 2, 3]) {
      await Promise.all([rename(first, 'site', `A${round}`), rename(second, 'press', `B${round}`)]);
      await Promise.all([first, second].map((page) => page.keyboard.press('Control+s')));
      await expect.poll(() => onDisk(first)).toMatch(new RegExp(`"B${round}".*"A${round}"`, 's'));
    }
    await second.evaluate(() => window.treebeard.saveBaseline('From the second'));
    await Promise.all([second, first].map((page) => page.keyboard.press('Control+s')));
    await expectOnDisk(first, 'From the second');
    expect(await question(first).count()).toBe(0);
    expect(await question(second).count()).toBe(0);
    await note(second).click();
    await button(second, 'Stop linking').click();
    await button(first, 'Linked file').waitFor({ state: 'detached' });
  });

  it('belongs to no duplicate or restored copy, and outlasts its project', async () => {
    const page = await openLinked();
    const before = await onDisk(page);
    const backup = await page.evaluateHandle(() => window.treebeard.backUp());
    const [{ id }] = await page.evaluate(() => window.treebeard.projects());
    await chooseInProjectMenu(page, 'Duplicate project');
    await button(page, 'No recent copy').waitFor();
    await page.evaluate((id) => window.treebeard.openProject(id), id);
    await chooseInProjectMenu(page, 'Delete project');
    await toast(page, 'It is in the bin').waitFor();
    await page.evaluate((blob) => window.treebeard.open(new File([blob], 'b.zip')), backup);
    await rename(page, 'site', 'Restored');
    await page.evaluate(() => Object.assign(window, { pick: 'other.json' }));
    await page.keyboard.press('Control+s');
    await toast(page, 'Saved to “other.json”').waitFor();
    expect(await onDisk(page)).toBe(before);
  });
});

describe('the note beside “Saved”', () => {
  it('leads to a download where no file can be linked, and returns when that is old', async () => {
    const initScript = () => Object.assign(window, { showSaveFilePicker: undefined });
    const page = await openPage({ initScript, viewport: { width: 390, height: 800 } });
    await openFile(page, 'plan.json', PLAN);
    await button(page, 'No copy').click();
    const box = await note(page).boundingBox();
    expect(box.x + box.width).toBeLessThan((await button(page, 'Search').boundingBox()).x);
    const { buffer } = await downloaded(page, () => button(page, 'Download a copy').click());
    expect(JSON.parse(buffer.toString()).name).toBe(PLAN.name);
    await toast(page, 'It is not kept current').waitFor();
    await note(page).waitFor({ state: 'detached' });

    await rename(page, 'site', 'The same day');
    await saved(page);
    expect(await note(page).count()).toBe(0);
    await page.clock.setSystemTime(Date.now() + 25 * 60 * 60_000);
    await reload(page);
    await note(page).click();
    await page.getByText('Your last copy is from').waitFor();
  });

  it('waits for work, in the sample too', async () => {
    const page = await openPage();
    await page.getByRole('region', { name: 'Bring projects over' }).waitFor();
    expect(await note(page).count()).toBe(0);
    await say(page, 'try_sample');
    await button(page, 'Add findings to tree').waitFor();
    await saved(page);
    await reload(page);
    const accept = button(page, 'Add findings to tree');
    await accept.hover();
    expect(await note(page).count()).toBe(0);
    await accept.click();
    await button(page, 'No recent copy').waitFor();
  });

  it('goes once the browser promises to keep the storage', async () => {
    const initScript = () => {
      navigator.storage.persist = () => new Promise((answer) => Object.assign(window, { answer }));
    };
    const page = await openPage({ initScript });
    await openFile(page, 'plan.json', PLAN);
    await saved(page);
    await note(page).waitFor();
    await page.evaluate(() => window.answer(true));
    await note(page).waitFor({ state: 'detached' });
  });
});

it('brings projects to an empty page on disk, through a backup', async () => {
  const old = await openPage({ url: url() });
  await button(old, 'Type the first item').waitFor();
  await openFile(old, 'plan.json', PLAN);
  await say(old, 'try_sample');
  await button(old, 'Add findings to tree').waitFor();
  const backup = await downloaded(old, () => chooseInProjectMenu(old, 'Back up everything'));
  await toast(old, 'Backed up 2 projects').waitFor();

  const page = await openPage();
  await page.getByText('Firefox ties them to this file’s path').waitFor();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Restore a backup').click(),
  ]);
  await chooser.setFiles({ ...backup, mimeType: 'application/zip' });
  await toast(page, 'Restored 2 projects').waitFor();

  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], 'backup.zip'));
      return transfer;
    },
    [...backup.buffer],
  );
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await toast(page, '2 projects are here already').waitFor();
  await button(page, 'Add findings to tree').click();
  await toast(page, /added|updated/).waitFor();
});
