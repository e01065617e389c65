import fc from 'fast-check';
import { afterEach, describe, expect, it } from 'vitest';
import { useFakeStore } from '../../../test/support/fake-store';
import { planOf } from '../../../test/support/plans';
import { loadProject } from '../../storage/load-project';
import { Replica } from '../../storage/replica';
import { noteUnsaved, rescueUnsaved } from '../../storage/rescue';
import { saved } from '../../storage/saver';
import { writeSnapshot } from '../../storage/write-project';
import { newId, TEXT_PARTS, type TextPart } from '../../tree/node';
import { Project } from '../project/project';
import { TextTyping } from './text-typing';

useFakeStore();

const replicas: Replica[] = [];
afterEach(() => Promise.all(replicas.splice(0).map((replica) => replica.suspend())));

async function load(id: string) {
  const loaded = await loadProject(id);
  if (loaded.state !== 'whole') throw new Error(`The project is ${loaded.state}.`);
  return loaded;
}

/** A tab with the caret in one text. It hears of others only when it pulls or writes. */
async function openTab(id: string, part: TextPart) {
  const { tree, head } = await load(id);
  const replica = new Replica(id, tree, head, () => {});
  replicas.push(replica);
  const project = new Project(id, tree);
  const typing = new TextTyping(project, 'Oven', part);
  const tab = {
    replica,
    project,
    typing,
    caret: typing.text.length,
    replace(start: number, end: number, typed: string, selected = [start, end] as const) {
      const text = typing.text.slice(0, start) + typed + typing.text.slice(end);
      tab.caret = start + typed.length;
      typing.type(text, { selected, caret: tab.caret });
    },
    type: (typed: string) => tab.replace(tab.caret, tab.caret, typed),
    backspace: () => tab.replace(Math.max(0, tab.caret - 1), tab.caret, '', [tab.caret, tab.caret]),
    draw() {
      [tab.caret] = typing.catchUp([tab.caret, tab.caret]);
    },
    shown: () => `${typing.text.slice(0, tab.caret)}|${typing.text.slice(tab.caret)}`,
  };
  return tab;
}

async function openTabs(text: string, part: TextPart = 'description', count = 2) {
  const first = new Replica(newId(), planOf(['Oven'], { Oven: { [part]: text } }), null, () => {});
  first.keep();
  await saved();
  const tabs = await Promise.all(Array.from({ length: count }, () => openTab(first.id, part)));
  async function settle() {
    for (const { project } of tabs) project.flush();
    await saved();
    for (const tab of tabs) await tab.replica.pull().then(tab.draw);
    return tabs.map((tab) => tab.shown());
  }
  return { id: first.id, tabs, settle };
}

describe('two tabs in one text', () => {
  it('keep the same letter typed in the same place twice', async () => {
    const { tabs, settle } = await openTabs('a');
    for (const tab of tabs) tab.type('a');
    expect((await settle()).sort()).toEqual(['aaa|', 'aa|a']);
  });

  it.each([
    [1, 1, 'a'],
    [1, 2, ''],
  ])('tell like letters apart: Backspace at %i and %i of "aa" leaves "%s"', async (a, b, left) => {
    const { tabs, settle } = await openTabs('aa');
    [tabs[0].caret, tabs[1].caret] = [a, b];
    for (const tab of tabs) tab.backspace();
    expect(await settle()).toEqual([`|${left}`, `|${left}`]);
  });

  it('undo and redo only their own typing, in one step', async () => {
    const { tabs, settle } = await openTabs('oven');
    const [ana, ben] = tabs;
    ana.caret = 0;
    for (const [first, second] of [
      ['Gas', ' for'],
      [' deck ', ' bread'],
    ]) {
      ana.type(first);
      ben.type(second);
      await settle();
    }
    expect(await settle()).toEqual(['Gas deck |oven for bread', 'Gas deck oven for bread|']);
    ana.project.undo();
    ben.type('!');
    expect(await settle()).toEqual(['|oven for bread!', 'oven for bread!|']);
    ana.project.redo();
    ben.project.undo();
    expect((await settle())[1]).toBe('Gas deck oven|');
  });

  it('cancel only their own typing', async () => {
    const { tabs, settle } = await openTabs('Oven', 'name');
    tabs[0].replace(0, 4, 'Stove');
    tabs[1].type(' 2');
    await settle();
    tabs[0].typing.cancel();
    expect((await settle())[1]).toBe('Oven 2|');
  });

  it.each(['before', 'after'])('type on where research adds to the notes just %s', async (when) => {
    const { tabs, settle } = await openTabs('Gas or electric', 'notes');
    tabs[0].replace(3, 15, ' only');
    if (when === 'after') tabs[0].project.flush();
    await saved();
    tabs[1].project.edit('Add', (draft) =>
      draft.update('Oven', { notes: 'Gas or electric\n\nFound' }),
    );
    expect((await settle())[0]).toBe('Gas only|\n\nFound');
  });

  it('split no emoji, and double no line of a text from Windows', async () => {
    const { tabs, settle } = await openTabs('😀\r\nb\r\nc');
    tabs[0].typing.type('😁\nb\nc');
    tabs[1].type('d');
    expect((await settle())[1]).toBe('😁\nb\ncd|');
  });

  it('double nothing when a closed page’s note was stored after all', async () => {
    const { tabs, settle } = await openTabs('Oven');
    tabs[0].type('s');
    tabs[0].project.flush();
    noteUnsaved(tabs[0].replica);
    await settle();
    tabs[1].type('!');
    await settle();
    rescueUnsaved(tabs[1].replica);
    expect((await settle())[1]).toBe('Oven!|s');
  });
});

it('leaves no undo step for typing that was cancelled or deleted again', async () => {
  const [tab] = (await openTabs('Oven', 'name')).tabs;
  tab.replace(0, 4, 'Stove');
  tab.project.flush();
  tab.typing.cancel();
  tab.caret = 4;
  tab.type('s');
  tab.project.flush();
  tab.backspace();
  tab.typing.finish();
  expect([tab.typing.text, tab.project.history.undoLabel]).toEqual(['Oven', null]);
});

describe('any interleaving of three tabs', () => {
  const DELAYS = ['none', 'flush', 'flush', 'tick', 'save', 'pull', 'pull', 'compact'] as const;
  const anyStep = fc.record({
    tab: fc.nat(2),
    key: fc.constantFrom('type', 'type', 'type', 'type', 'backspace', 'move', 'replace'),
    at: fc.nat(40),
    delay: fc.constantFrom(...DELAYS),
  });
  const anySteps = fc.array(anyStep, { minLength: 10, maxLength: 40 });

  /** Calls `press` for each step, with saves, pulls and compactions crossing in between. */
  async function play(text: string, part: TextPart, steps, press, drawn = (tab) => tab.draw()) {
    const { id, tabs, settle } = await openTabs(text, part, 3);
    const background = [];
    for (const step of steps) {
      const tab = tabs[step.tab];
      press(tab, step);
      if (step.delay !== 'none') tab.project.flush();
      if (step.delay === 'tick') await new Promise((resolve) => setImmediate(resolve));
      if (step.delay === 'save') await tab.replica.flush();
      if (step.delay === 'pull') await tabs[step.at % 3].replica.pull();
      if (step.delay === 'compact')
        background.push(
          load(id).then(({ head, tree }) => writeSnapshot(id, head, [...tree.nodes()])),
        );
      drawn(tabs[step.at % 3]);
    }
    await Promise.all(background);
    await settle();
    const stored = (await load(id)).tree.get('Oven')[part];
    expect(tabs.map(({ typing }) => typing.text)).toEqual([stored, stored, stored]);
    return stored;
  }

  it('loses, doubles and reorders no character, and keeps each caret after its own', async () => {
    const property = fc.asyncProperty(
      anySteps,
      fc.constantFrom(...TEXT_PARTS),
      async (steps, part) => {
        // No two characters are alike, so each can be followed.
        const expected = new Set('abcdef');
        const seen: string[] = [];
        let next = 0x4e00;
        function press(tab, { key, at }) {
          const { text } = tab.typing;
          if (key === 'move') tab.caret = at % (text.length + 1);
          const start = key === 'backspace' ? Math.max(0, tab.caret - 1) : tab.caret;
          const end = key === 'replace' ? Math.min(text.length, start + 2) : tab.caret;
          const typed = key === 'backspace' ? '' : String.fromCharCode(next++);
          for (const gone of text.slice(start, end)) expected.delete(gone);
          if (typed) expected.add(typed);
          tab.replace(start, end, typed);
          seen.push(tab.typing.text.slice(Math.max(0, start - 1), tab.caret + 1));
        }
        function drawn(tab) {
          const [left, right] = tab.shown().split('|');
          tab.draw();
          const [newLeft, newRight] = tab.shown().split('|');
          expect([...newLeft].filter((one) => one === right[0])).toEqual([]);
          expect([...newRight].filter((one) => one === left.at(-1))).toEqual([]);
        }
        const stored = await play('abcdef', part, steps, press, drawn);
        expect([...stored].sort()).toEqual([...expected].sort());
        for (const neighbours of seen) {
          const places = [...neighbours].map((one) => stored.indexOf(one)).filter((at) => at >= 0);
          expect(places).toEqual(places.toSorted((a, b) => a - b));
        }
      },
    );
    await fc.assert(property, { numRuns: 120 });
  });

  it('keeps each tab’s words together, where all type the same letters in one place', async () => {
    const property = fc.asyncProperty(anySteps, fc.constantFrom('', 'aa'), async (steps, text) => {
      const words = ['', '', ''];
      const stored = await play(text, 'notes', steps, (tab, { tab: which, at }) => {
        const letter = at % 3 === 0 ? String(which) : 'a';
        words[which] += letter;
        tab.type(letter);
      });
      const orders = ['012', '021', '102', '120', '201', '210'];
      expect(orders.map((order) => text + [...order].map((at) => words[at]).join(''))).toContain(
        stored,
      );
    });
    await fc.assert(property, { numRuns: 120 });
  });
});
