import { expect, it } from 'vitest';
import { fillStore, putRaw, useFakeStore } from '../../test/support/fake-store';
import { eraseProject, setDeleted } from './catalogue';
import { read, transact } from './database';
import { noteUnsavedRecords, projectRecords, rescueRecords } from './records';
import { saved, saveState } from './saver';

useFakeStore();

const notes = projectRecords<string>('note');

it('lists the latest value of each record, by project and kind', async () => {
  notes.put('one', 'b', 'old');
  notes.put('one', 'c', 'removed');
  notes.put('two', 'a', 'elsewhere');
  projectRecords('other').put('one', 'a', 'another kind');
  expect(saveState.value).toBe('saving');
  await saved();
  notes.put('one', 'b', 'second');
  notes.put('one', 'a', 'first');
  notes.remove('one', 'c');
  expect(await notes.list('one')).toEqual(['first', 'second']);
  await saved();
  expect((await notes.listAll()).sort()).toEqual(['elsewhere', 'first', 'second']);
});

it('holds records in memory while the store is full, and stores them later', async () => {
  const makeRoom = fillStore();
  notes.put('one', 'a', 'kept');
  await expect(saved()).rejects.toThrow(/full/);
  expect(await notes.list('one')).toEqual(['kept']);
  makeRoom();
  await saved();
  expect([saveState.value, await notes.list('one')]).toEqual(['saved', ['kept']]);
});

it('passes over damaged and newer records, and leaves the newer untouched', async () => {
  const newer = { version: 3, json: '"future"' };
  await putRaw(['record', 'one', 'note', 'a'], newer);
  await putRaw(['record', 'one', 'note', 'b'], { version: 1, json: '{"cut' });
  notes.put('one', 'a', 'refused');
  notes.put('one', 'c', 'fine');
  await saved();
  expect(await notes.list('one')).toEqual(['fine']);
  const kept = await transact('readonly', (store) => read(store, ['record', 'one', 'note', 'a']));
  expect(kept).toEqual(newer);
});

it('hides the records of a deleted project, and erases them with it', async () => {
  await putRaw(['head', 'one'], { version: 1 });
  notes.put('one', 'a', 'gone');
  await saved();
  await setDeleted('one', true);
  expect(await notes.listAll()).toEqual([]);
  await eraseProject('one');
  expect(await notes.list('one')).toEqual([]);
});

it('rescues the records of a page that closed before they were stored', async () => {
  notes.put('one', 'a', 'last words');
  noteUnsavedRecords();
  await saved();
  await eraseProject('one');

  rescueRecords();
  await saved();
  expect([await notes.list('one'), localStorage.length]).toEqual([['last words'], 0]);
});
