// @vitest-environment node
import { afterEach, describe, expect, it, vi } from 'vitest';
import type { App } from '../src/app/app';
import { deleteForGood, deleteProject, purgeBin, restoreProject } from '../src/app/workspace/bin';
import { setDeleted } from '../src/storage/catalogue';
import { read, readAll, SECTIONS, transact, under } from '../src/storage/database';
import { DAY_MS } from '../src/storage/expiry';
import { saved } from '../src/storage/saver';
import { Tree } from '../src/tree/tree';
import { startApp, useApp } from './support/app';
import { fillStore, putRaw } from './support/fake-store';

useApp();
afterEach(() => void vi.restoreAllMocks());

const START = Date.now();
const setDay = (day: number) => vi.spyOn(Date, 'now').mockReturnValue(START + day * DAY_MS);
const names = (list: { value: readonly { name: string }[] }) => list.value.map(({ name }) => name);
const headOf = (id: string) => transact('readonly', (store) => read(store, ['head', id]));
const lastToast = (app: App) => app.toasts.shown.value.at(-1)?.text;
const rename = (app: App, name: string) =>
  app.project.value.edit('Rename', (draft) => draft.update('root', { name }));

async function reload() {
  await saved();
  const { app } = await startApp();
  await purgeBin(app);
  return app;
}

async function withCafe() {
  const app = await reload();
  const { id } = app.workspace.create(Tree.empty('Cafe'));
  await saved();
  await app.workspace.refresh();
  return { app, id };
}

async function binCafe() {
  setDay(0);
  const { app, id } = await withCafe();
  await deleteProject(app, id);
  return { app, id };
}

/** The days that the project has left when the page opens on that day, or `null` once it is gone. */
async function daysLeftOn(day: number) {
  setDay(day);
  const [binned] = (await reload()).workspace.bin.value;
  return binned ? (binned.expiresAt - Date.now()) / DAY_MS : null;
}

async function recordsOf(id: string) {
  const lists = SECTIONS.map((section) =>
    transact('readonly', (store) => readAll(store, under(section, id))),
  );
  return (await Promise.all(lists)).flat();
}

it('restores the last project after a reload, with its chat, runs and photos', async () => {
  const { app, id } = await withCafe();
  const photos = [{ id: 'front', dataUrl: 'data:image/png;base64,AAAA' }];
  app.project.value.edit('Add', (draft) => draft.add('root', { id: 'oven', name: 'Oven', photos }));
  app.chat.post({ kind: 'user', text: 'Which oven?' });
  app.runs.records.put(id, 'run', {
    id: 'run',
    projectId: id,
    state: 'done',
    steps: [],
    calls: [],
  });
  await deleteProject(app, id);
  expect(names(app.workspace.projects)).toEqual(['Untitled plan']);

  const next = await reload();
  expect([names(next.workspace.projects), names(next.workspace.bin)]).toEqual([
    ['Untitled plan'],
    ['Cafe'],
  ]);
  expect(await next.workspace.open(id)).toBe(false);
  await restoreProject(next, id);
  await next.runs.loaded;
  expect(next.project.value.tree.get('oven').photos).toEqual(photos);
  expect(next.chat.thread.value).toMatchObject([{ text: 'Which oven?' }]);
  expect(next.runs.ofProject.value).toMatchObject([{ id: 'run' }]);
  expect(next.workspace.bin.value).toEqual([]);
});

it('deletes once when asked twice, and bins no untouched blank plan', async () => {
  const { app, id } = await withCafe();
  await Promise.all([deleteProject(app, id), deleteProject(app, id)]);
  await deleteProject(app, app.project.value.id);
  expect([names(app.workspace.bin), app.toasts.shown.value.length]).toEqual([['Cafe'], 1]);
});

it('keeps the undo history of what the same tab restores', async () => {
  const { app, id } = await withCafe();
  rename(app, 'Bistro');
  await deleteProject(app, id);
  await restoreProject(app, id);
  expect(app.project.value.undo()).toBe('Rename');
});

it('deletes every record for good, and Undo then says so', async () => {
  const { app, id } = await withCafe();
  app.chat.post({ kind: 'user', text: 'Which oven?' });
  await deleteProject(app, id);
  await deleteForGood(app, app.workspace.bin.value);
  await restoreProject(app, id);
  expect([await recordsOf(id), app.workspace.bin.value]).toEqual([[], []]);
  expect(lastToast(app)).toBe('That project has been deleted for good.');
});

it('does not erase what another tab has just restored', async () => {
  const { app, id } = await binCafe();
  await setDeleted(id, false);
  await deleteForGood(app, app.workspace.bin.value);
  expect(names(app.workspace.projects)).toContain('Cafe');
});

it('has version 2 only while in the bin, also where version 1 deleted it', async () => {
  const { app, id } = await binCafe();
  const head = await headOf(id);
  expect(head).toMatchObject({ version: 2, deletedAt: START });
  await putRaw(['head', id], { ...head, version: 1 });
  expect(await daysLeftOn(1)).toBe(29);
  expect(await headOf(id)).toMatchObject({ version: 2 });
  await restoreProject(app, id);
  expect(await headOf(id)).toMatchObject({ version: 1, deletedAt: undefined });
});

describe('the time left', () => {
  it.each([
    ['runs out after 30 days', [0, 29, 30], [30, 1, null]],
    ['outlasts a clock that was years ahead', [3650, 3651, 2, 30], [7, 6, 28, null]],
    ['outlasts a clock that was behind', [-45, 1], [30, 29]],
    ['runs out a week after a long absence', [200, 206, 207], [7, 1, null]],
  ])('%s', async (_, days, expected) => {
    const { id } = await binCafe();
    const left = [];
    for (const day of days) left.push(await daysLeftOn(day));
    expect(left).toEqual(expected);
    expect((await recordsOf(id)).length === 0).toBe(expected.at(-1) === null);
  });

  it('is whole for a project that was deleted while the clock was behind', async () => {
    setDay(0);
    const { app, id } = await withCafe();
    setDay(-45);
    await deleteProject(app, id);
    expect(await daysLeftOn(1)).toBe(29);
  });
});

describe('a full store', () => {
  it('loses no unsaved edit of a project that is deleted and restored', async () => {
    const { app, id } = await withCafe();
    const makeRoom = fillStore();
    rename(app, 'Bistro');
    await deleteProject(app, id);
    expect(app.workspace.bin.value).toMatchObject([{ name: 'Bistro', expiresAt: undefined }]);
    await restoreProject(app, id);
    makeRoom();
    expect(names((await reload()).workspace.projects)).toEqual(['Bistro']);
  });

  it('gets its room back only when the project is deleted for good', async () => {
    const { app, id } = await withCafe();
    fillStore();
    await deleteProject(app, id);
    expect(await headOf(id)).toBeDefined();
    await deleteForGood(app, app.workspace.bin.value);
    expect([await recordsOf(id), app.workspace.bin.value]).toEqual([[], []]);
  });

  it('keeps in the bin what it cannot restore, and still purges', async () => {
    const { app, id } = await binCafe();
    fillStore();
    await restoreProject(app, id);
    expect([names(app.workspace.bin), lastToast(app)]).toEqual([
      ['Cafe'],
      expect.stringMatching(/full/),
    ]);
    expect(await daysLeftOn(31)).toBeNull();
  });
});
