import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';

const SETTINGS = 'treebeard:settings';
const schema = v.object({ size: v.optional(v.number(), 3), name: v.optional(v.string(), '') });

/** As a page that has just been loaded. */
async function loadPage(protocol = 'https:') {
  vi.resetModules();
  vi.stubGlobal('location', { protocol });
  const { Settings } = await import('./settings');
  return new Settings();
}

const store = (entries: object, version = 1) =>
  localStorage.setItem(SETTINGS, JSON.stringify({ version, entries }));
const storedEntries = () => JSON.parse(localStorage.getItem(SETTINGS) ?? '').entries;
const everythingStored = () =>
  Array.from({ length: localStorage.length }, (_, index) =>
    localStorage.getItem(localStorage.key(index) ?? ''),
  ).join();

beforeEach(() => localStorage.clear());
afterEach(() => {
  vi.unstubAllGlobals();
});

describe('a settings section', () => {
  it('keeps what it does not know, and drops only a bad value', async () => {
    store({ demo: { size: 'big', name: 'kept', later: true }, other: { x: 1 } });
    const demo = (await loadPage()).section('demo', schema);
    expect(demo.value).toEqual({ size: 3, name: 'kept' });
    demo.update({ size: 5 });
    expect(storedEntries()).toEqual({
      demo: { size: 5, name: 'kept', later: true },
      other: { x: 1 },
    });
    demo.reset();
    expect(demo.value).toEqual({ size: 3, name: '' });
  });

  it('follows another tab, and does not write over its change', async () => {
    const demo = (await loadPage()).section('demo', schema);
    store({ demo: { size: 7 } });
    dispatchEvent(new StorageEvent('storage', { key: SETTINGS }));
    expect(demo.value.size).toBe(7);
    store({ demo: { size: 8 } });
    demo.update({ name: 'mine' });
    expect(demo.value).toEqual({ size: 8, name: 'mine' });
  });

  it('leaves the settings of a newer version untouched', async () => {
    store({ demo: { size: 9 } }, 2);
    const settings = await loadPage();
    const demo = settings.section('demo', schema);
    demo.update({ size: 4 });
    expect([demo.value.size, settings.problem.value]).toEqual([4, 'newer']);
    expect(storedEntries()).toEqual({ demo: { size: 9 } });
  });

  it('works in memory when localStorage throws', async () => {
    const deny = () => {
      throw new DOMException('Denied.', 'SecurityError');
    };
    vi.stubGlobal('localStorage', { getItem: deny, setItem: deny });
    const settings = await loadPage();
    const demo = settings.section('demo', schema);
    demo.update({ size: 4 });
    demo.update({ name: 'mine' });
    expect([demo.value, settings.problem.value]).toEqual([
      { size: 4, name: 'mine' },
      'unavailable',
    ]);
  });
});

describe('keys', () => {
  it('are merged one by one, and remembered apart from the settings on a web host', async () => {
    const settings = await loadPage();
    settings.configure({ keys: { gemini: 'secret-1' } });
    settings.configure({ keys: { openai: 'secret-2' }, showSources: false });
    expect(localStorage.getItem(SETTINGS)).not.toContain('secret');
    expect((await loadPage()).research.value).toMatchObject({
      keys: { gemini: 'secret-1', openai: 'secret-2', anthropic: '' },
      showSources: false,
    });
  });

  it('are stored from a local file only while the user has opted in', async () => {
    const settings = await loadPage('file:');
    settings.configure({ keys: { gemini: 'secret' } });
    expect(everythingStored()).not.toContain('secret');
    settings.setRememberKeys(true);
    expect((await loadPage('file:')).research.value.keys.gemini).toBe('secret');
    settings.setRememberKeys(false);
    expect(everythingStored()).not.toContain('secret');
    expect(settings.research.value.keys.gemini).toBe('secret');
  });
});

it('reads the settings that version 1 stored', async () => {
  const fixture = JSON.parse(readFileSync('test/fixtures/stored/v1-settings.json', 'utf8'));
  for (const [key, value] of Object.entries(fixture)) {
    localStorage.setItem(key, JSON.stringify(value));
  }
  expect((await loadPage('file:')).research.value).toMatchObject({
    keys: { openai: 'not-a-real-key' },
    baseUrls: { openai: 'https://gateway.example/v1' },
    models: { openai: { search: 'search-model' } },
    preferredProvider: 'chatgpt',
    showSources: false,
  });
});
