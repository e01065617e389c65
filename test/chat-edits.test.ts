// @vitest-environment node
import { readFileSync } from 'node:fs';
import { beforeEach, describe, expect, it } from 'vitest';
import type { App } from '../src/app/app';
import { pressButton } from '../src/app/chat/act';
import { CHAT_BUTTON } from '../src/app/chat/buttons';
import { say } from '../src/app/chat/say';
import { branchOf } from '../src/tree/walk';
import { startApp, useApp } from './support/app';
import { cafePlan, play } from './support/chat-play';
import { idOf, outlineOf, plan } from './support/plans';

const { standIn, openApp } = useApp();
let app: App;
beforeEach(async () => {
  ({ app } = await startApp());
});

const open = () => app.project.peek();
const select = (name: string) => open().select(idOf(open().tree, name));
const change = (work) => open().edit('Edit', work);

const sections = readFileSync('test/fixtures/chat-edits.txt', 'utf8').split(/^# /m).slice(1);

describe.each(sections.map((section) => section.trim().split('\n')))('%s', (_, ...lines) => {
  it.each(lines)('%s', async (line) => {
    const [talk, arrow, result] = line.split(/ ([=?])> /);
    const earlier = talk.replaceAll('\\n', '\n').split(' · ');
    const message = earlier.pop();
    const outcome = await play(app, { selected: 'Plumbing', earlier, message });
    expect(outcome.searched).toBe(false);
    expect(outcome.diff.join('; ')).toBe(arrow === '=' ? result : '');
    if (arrow === '?') {
      expect((await outcome.press(outcome.buttons[0])).diff.join('; ')).toBe(result);
    }
  });
});

describe('a reply', () => {
  it.each([
    [
      'set Plumbing to 5500',
      'Set the cost of “Plumbing” to $5,500 (was $5,000).\nThe plan’s total is $20,500 (was $20,000).',
    ],
    ['move Fridge to Build', 'Moved “Fridge” under “Build” (was under “Equipment”).'],
    ['rename Fridge to Cooler', 'Renamed “Fridge” to “Cooler”.'],
    ['add a note to Fridge: 220V', 'Added “220V” to the notes of “Fridge”.'],
    [
      'delete Build',
      'Deleted “Build”, with 3 nodes inside.\nThe plan’s total is $9,000 (was $20,000).',
    ],
    ['delete everything', 'Delete everything in the plan (10 nodes)?'],
    ['delete this', 'Select a node first'],
    ['delete Toaster', 'There is no node called “Toaster” in this plan.'],
  ])('to “%s” says what happened', async (message, reply) => {
    expect(await play(app, { message })).toMatchObject({ reply });
  });

  it('asks whether this year is a price', async () => {
    const outcome = await play(app, { message: `Fridge costs ${new Date().getFullYear()}` });
    expect(outcome.diff).toEqual([]);
    expect(outcome.buttons).toEqual(['Apply changes', 'Discard', 'Search the web instead']);
  });

  it('spells out each reading on its button', async () => {
    const { buttons } = await play(app, { selected: 'Build', message: 'add Oven to Kitchen' });
    expect(buttons.slice(0, 3)).toEqual([
      'Add “Kitchen” under “Cafe fit-out”\nAdd “Oven” under “Kitchen”',
      'Add “Oven” under “Build”',
      'Add “Oven to Kitchen” under “Build”',
    ]);
  });
});

it('makes one undo step of a message', async () => {
  const tree = cafePlan();
  const before = branchOf(tree, tree.rootId);
  const message = 'add Oven to Equipment for 3000, delete Fridge and rename Launch to Opening';
  expect((await play(app, { message }, tree)).diff).toHaveLength(4);
  open().undo();
  expect(branchOf(tree, tree.rootId)).toEqual(before);
});

it.each(['Fridge', 'Plumbing'])('takes “it” for %s, once that is selected anew', async (name) => {
  await play(app, { selected: 'Plumbing', message: 'add Oven to Equipment' });
  select(name);
  expect((await say(app, 'rename it to Other')).text).toBe(`Renamed “${name}” to “Other”.`);
});

describe('a name that two nodes have', () => {
  const twice = () => plan('Front (Testing, Door), Back (Testing)');

  it('is asked about, and the answer finishes the whole message', async () => {
    const message = 'mark Testing as done and delete Door';
    const asked = await play(app, { message }, twice());
    expect(asked).toMatchObject({ diff: [], buttons: ['Testing (Front)', 'Testing (Back)'] });
    await asked.press('Testing (Back)');
    const done = [...open().tree.nodes()].filter(({ fields }) => fields.pmStatus);
    expect(done.map(({ parent }) => parent)).toEqual([idOf(open().tree, 'Back')]);
    expect(outlineOf(open().tree)).toBe('Front (Testing), Back (Testing)');
  });

  it('is put right by “the other one”', async () => {
    const earlier = ['delete Testing in Front'];
    const offer = await play(app, { earlier, message: 'no, the other one' }, twice());
    await offer.press('Apply changes');
    expect(outlineOf(open().tree)).toBe('Front (Testing, Door), Back');
  });
});

describe('a node that is called as a pronoun is', () => {
  it.each(['IT', 'This', 'All', 'Us', 'Test', 'Here'])(
    '%s, reached by its spelling',
    async (name) => {
      const message = `add Phones to ${name}`;
      const { diff } = await play(app, { selected: 'Desks', message }, plan(`${name}, Desks`));
      expect(diff).toEqual([`+ ${name}/Phones`]);
    },
  );

  it('asked about in any other spelling', async () => {
    const asked = await play(app, { selected: 'Desks', message: 'delete it' }, plan('IT, Desks'));
    expect(asked).toMatchObject({ diff: [], buttons: ['Desks', 'IT'] });
    expect((await asked.press('IT')).diff).toEqual(['- IT']);
  });

  it('no rival where the order has no pronoun', async () => {
    const { diff } = await play(app, { selected: 'Desks', message: 'cost 600' }, plan('IT, Desks'));
    expect(diff).toEqual(['Desks cost=$600']);
  });
});

it.each(['testing in IT', 'testing in it', 'IT testing', 'IT > Testing', 'Testing (IT)'])(
  'finds one of two namesakes by its parent: %s',
  async (words) => {
    await play(app, { message: `delete ${words}` }, plan('Move (Testing), IT (Testing)'));
    expect(outlineOf(open().tree)).toBe('Move (Testing), IT');
  },
);

it.each([
  ['which section costs the most', 'The most expensive at the top level is “Build” at $11,000.'],
  ['cheapest category', 'The least expensive at the top level is “Equipment” at $9,000.'],
  ['which phases have no cost', '2 nodes at the top level with no cost: “Design” and “Launch”.'],
  ['what is over 5k', '2 rows at more than $5,000: “Espresso machine” and “Electrical work”.'],
  ["i'll check with the bank on monday", expect.not.stringContaining('API key')],
])('answers all of “%s”', async (message, reply) => {
  expect(await play(app, { message })).toMatchObject({ reply, diff: [] });
});

describe('a preview that is applied later', () => {
  const id = (name: string) => idOf(open().tree, name);

  it.each([
    ['bump plumbin to 6k', () => say(app, 'set Plumbing to 7k')],
    ['add oven to equipmnt', () => change((draft) => draft.remove(id('Equipment')))],
    [
      'maybe delete Build',
      () =>
        change((draft) => {
          draft.move(id('Painting'), id('Launch'));
          draft.move(id('Fridge'), id('Build'));
        }),
    ],
  ])('does nothing that it did not show: %s', async (message, meanwhile) => {
    const preview = await play(app, { message });
    await meanwhile();
    const { reply, diff } = await preview.press(preview.buttons[0]);
    expect(reply).toContain('The plan has changed since');
    expect(diff).toEqual([]);
  });

  it('keeps to the node that “it” was', async () => {
    const preview = await play(app, { selected: 'Fridge', message: 'maybe delete it' });
    select('Painting');
    expect((await preview.press('Apply changes')).diff).toEqual(['- Fridge']);
  });
});

it('still obeys the buttons of chats that the first release stored', async () => {
  await play(app, { message: 'help' });
  const fridge = idOf(open().tree, 'Fridge');
  const presses = [
    { do: 'request', request: { action: 'add', names: 'Gate', newParent: 'Yard' } },
    {
      do: 'request',
      request: { action: 'rename', node: 'frige', name: 'Cooler', picked: { node: fridge } },
    },
    { do: 'apply', edits: [{ action: 'delete', node: fridge }], shown: '• Delete “Cooler”' },
  ];
  const replies = [];
  for (const press of presses) {
    const argument = JSON.stringify(press);
    const actions = [{ label: 'Old', command: CHAT_BUTTON, argument }];
    app.chat.post({ kind: 'assistant', text: 'Which?', actions });
    replies.push((await pressButton(app, argument)).text);
  }
  expect(replies).toEqual([
    'Added “Yard” under “Cafe fit-out”.\nAdded “Gate” under “Yard”.',
    'Renamed “Fridge” to “Cooler”.',
    'Deleted “Cooler”.',
  ]);
});

describe('with a key', () => {
  const message = 'add a pizza oven to Equipment like the one Joe has, 3k or so, after the wiring';
  beforeEach(async () => {
    ({ app } = await openApp('gemini'));
  });

  it('has the model read a free order into the preview, new nodes included', async () => {
    const edits = [
      { action: 'add', node: 12, parent: 7, name: 'Pizza oven' },
      { action: 'update', node: 12, field: 'Cost', value: '3000' },
      { action: 'link', node: 12, parent: 5 },
      { action: 'update', node: 40, field: 'Cost', value: '1' },
    ];
    standIn.respond(() => ({ json: { answer: 'Here you are.', edits } }));
    const preview = await play(app, { selected: 'Plumbing', message });
    expect(preview.diff).toEqual([]);
    expect(preview.reply).toContain('• Set the cost of “Pizza oven” to $3,000');
    expect(preview.reply).toContain('I left out 1 change');
    expect((await preview.press('Apply changes')).diff).toEqual([
      '+ Equipment/Pizza oven',
      'Pizza oven cost=$3,000',
      'Pizza oven needs=Electrical work',
    ]);
    expect((await say(app, 'rename it to Oven')).text).toContain('Renamed “Pizza oven”');
  });

  it('tells the model what “it” is', async () => {
    standIn.respond(() => ({ json: { answer: 'No.', edits: [] } }));
    const earlier = ['set Fridge to 900'];
    await play(app, { selected: 'Plumbing', earlier, message: 'rename it to something better' });
    expect(standIn.requests.at(-1).prompt).toContain('"them" means: 10');
  });

  it('spends nothing on a plain order, or on which node is meant', async () => {
    await play(app, { earlier: ['add Oven to Equipment for 3k'], message: 'delete fridg' });
    expect(standIn.requests).toEqual([]);
  });

  it('offers its own readings when the model fails', async () => {
    standIn.respond(() => ({ error: 'bad-key' }));
    const offer = await play(app, { message: 'add Oven to Kitchen' });
    expect((await offer.press(offer.buttons[0])).diff).toEqual(['+ /Kitchen', '+ Kitchen/Oven']);
  });
});
