// @vitest-environment node
// What a message means depends on what its row holds.
import { beforeEach, describe, expect, it } from 'vitest';
import type { App } from '../src/app/app';
import { writeLine } from '../src/estimate/entry';
import { formulaOf, lineOf } from '../src/estimate/line';
import { projectOf } from '../src/tree/tree';
import { startApp, useApp } from './support/app';
import { play } from './support/chat-play';
import { edit, idOf, plan } from './support/plans';

useApp();
let app: App;
beforeEach(async () => {
  ({ app } = await startApp());
});

const usd = (amount: number, per?: string) => ({ amount, currency: 'USD', ...(per && { per }) });

const FIELDS = {
  Fence: { line_quantity: '40 m', line_price: usd(30, 'm'), work_duration: '3 days' },
  Lawn: { line_quantity: '90 m2', line_price: usd(10), work_duration: '2 weeks' },
  Chairs: { line_quantity: 60, line_price: usd(5) },
  Marquee: { cost: usd(2000), work_duration: '2 days', leadTime: '1 week' },
  Band: { cost: usd(700) },
};

function talk(message: string, ...earlier: string[]) {
  const tree = plan('Garden (Fence, Lawn), Party (Chairs, Marquee, Band)');
  edit(tree, (draft) => {
    const project = { ...projectOf(tree), schedule: { start: '2030-03-04' } };
    draft.update(tree.rootId, { project });
    for (const [name, fields] of Object.entries(FIELDS)) {
      for (const [key, value] of Object.entries(fields)) {
        draft.setField(idOf(tree, name), key, value);
      }
    }
  });
  return play(app, { message, earlier }, tree);
}

it.each([
  ['set the cost of Chairs to 250', 'Chairs cost=$250'],
  ['change the total of Chairs to 250', 'Chairs cost=$250'],
  ['Chairs are $6 each', 'Chairs line_price=$6'],
  ['set the quantity of Lawn to 95m2', 'Lawn line_quantity=95 m2'],
  ['Chairs are 6 per person', 'Chairs line_price=$6/person'],
  ['Fence is $35 a metre now', 'Fence line_price=$35/m'],
  ['Band $6-11', 'Band cost=$6–$11'],
  ['Band 712.50', 'Band cost=$712.50'],
  ['set the cost of Band to =900/2', 'Band cost=$450'],
  [
    'Band is 300 a day for 2 days',
    'Band cost=; Band line_quantity=2 days; Band line_price=$300/day',
  ],
  ['set Band to 800', 'Band cost=$800'],
  ['set Band to 12.5', 'Band cost=$12.50'],
  ['set the cost of Band to 650 EUR', 'Band cost=€650'],
  ['set the cost of Band to $20/mo', 'Band cost=$20/mo'],
  [
    'Band is 20 per head for 80 people',
    'Band cost=; Band line_quantity=80 people; Band line_price=$20/person',
  ],
  ['move Lawn to 2030-04-08', 'Lawn pmStartDate=2030-04-08'],
  ['postpone Lawn until 2030-04-08', 'Lawn pmStartDate=2030-04-08'],
  ['move the start of Lawn to 2030-04-08', 'Lawn pmStartDate=2030-04-08'],
  ['move the start of Band to 2030-04-08', 'Band pmStartDate=2030-04-08'],
  ['move the deadline of Lawn to 2030-04-08', 'Lawn pmDueDate=2030-04-08'],
  ['move Band to 2030-04-08', 'Band pmDueDate=2030-04-08'],
  ['add Income tax to Party for 900', '+ Party/Income tax; Income tax cost=$900'],
  ['add Day bed to Party', '+ Party/Day bed'],
])('does “%s” at once', async (message, diff) => {
  expect((await talk(message)).diff.join('; ')).toBe(diff);
});

it.each([
  'Chairs are 80 in total',
  'set the total of Chairs to $150/mo',
  'Chairs are $6 a day',
  'Band 50/50',
  'set the cost of Band to 900/2',
  'add Cake to Party for 6-11',
  'Band is 20 per head for 3 hours',
  'Band is 300 a day for 2 weeks',
])('changes nothing unasked for “%s”', async (message) => {
  expect((await talk(message)).diff).toEqual([]);
});

it('does not take “extend by” for “extend to”', async () => {
  expect((await talk('yes', 'extend Fence 5 m')).diff).not.toContain('Fence line_quantity=5 m');
});

it.each([
  ['change Chairs to $6', 'Chairs line_price=$6'],
  ['set the price of Chairs to 6', 'Chairs line_price=$6'],
  ['say 600 for Chairs', 'Chairs line_price=$600'],
  ['set Band to 800 and Chairs to 6', 'Chairs line_price=$6; Band cost=$800'],
  ['set Fence to 35', 'Fence line_price=$35/m'],
  ['add Stall income to Party for 400', '+ Party/Stall income; Stall income cost=-$400'],
  ['add a refund of $80 to Garden', '+ Garden/Refund; Refund cost=-$80'],
  ['Fence is now 45m', 'Fence line_quantity=45 m'],
  ['increase Fence by 2m', 'Fence line_quantity=42 m'],
  ['set Lawn to 95m2', 'Lawn line_quantity=95 m2'],
  ['we need 10 more Chairs', 'Chairs line_quantity=70'],
  ['Fence will take 5 days', 'Fence work_duration=5 days'],
  ['set Fence to 5 days', 'Fence work_duration=5 days'],
  ['shorten Fence by a day', 'Fence work_duration=2 days'],
  ['add a week to Lawn', 'Lawn work_duration=3 weeks'],
  ['Fence needs 2 more days', 'Fence work_duration=5 days'],
  ['Fence takes 3 weeks to arrive', 'Fence leadTime=3 weeks'],
  ['Fence takes two and a half weeks', 'Fence work_duration=two and a half weeks'],
  ['Fence takes a week and a half', 'Fence work_duration=a week and a half'],
  ['Band takes 3 weeks', 'Band leadTime=3 weeks'],
  [
    'add a week of settling after Lawn',
    '+ Garden/Settling; Settling work_duration=1 week; Settling needs=Lawn',
  ],
])('offers “%s” first', async (message, diff) => {
  const asked = await talk(message);
  expect(asked.diff).toEqual([]);
  expect((await asked.press(asked.buttons[0])).diff.join('; ')).toBe(diff);
});

describe('a lone amount for a product', () => {
  it.each([
    ['Unit price: 60 × $80 = $4,800', 'Chairs line_price=$80'],
    ['Quantity: 80 × $5 = $400', 'Chairs line_quantity=80'],
    ['Whole cost: $80', 'Chairs cost=$80'],
  ])('may be “%s”', async (label, diff) => {
    const asked = await talk('Chairs is 80 now');
    expect((await asked.press(label)).diff).toEqual([diff]);
  });

  it('is no quantity with a sign of money', async () => {
    expect((await talk('set Chairs to $80')).buttons).toHaveLength(2);
  });
});

it('counts income as a cost when told to', async () => {
  const asked = await talk('add raffle sales 500');
  expect((await asked.press('Add it as a cost')).diff).toContain('raffle sales cost=$500');
});

it('offers both fields of a row that has a duration and a lead time', async () => {
  const { buttons } = await talk('Marquee takes 4 days');
  expect(buttons.join()).toMatch(/duration of “Marquee” to 4 days.*lead time of “Marquee”/);
});

it.each([
  ['move Lawn to 2030-03-05', 'so it stays on 2030-03-07'],
  ['shorten Fence by 3 days', 'no time at all'],
  ['cut Party to 2500', 'change one of its rows'],
])('says why “%s” changes nothing', async (message, words) => {
  const { reply, diff } = await talk(message, 'Lawn depends on Fence');
  expect(reply).toContain(words);
  expect(diff).toEqual([]);
});

it.each(['paid 200 deposit on the Band', 'DJ starts 3 days after Fence finishes'])(
  'proposes no value for “%s”',
  async (message) => {
    const { reply, buttons } = await talk(message);
    expect([reply, ...buttons].join()).not.toContain('Set the');
  },
);

it.each([
  ['how much is Garden plus Band', '“Garden” ($2,100) plus “Band” ($700) is $2,800.'],
  ['how much is everything except Party', 'The plan ($5,100) less “Party” ($3,000) is $2,100.'],
  ["what's the total excluding Lawn and Band", 'is $3,500.'],
  ['how much is Party without the Band', 'is $2,300.'],
  ['how much is it all together', 'is $5,100.'],
  ['how much is Party plus Band', 'it would count twice'],
  ['how much is Garden without Band', '“Band” is no part of that.'],
  ['how much is the rest', 'search the web for this, or'],
  ['how much is a chair', 'search the web for this, or'],
])('answers “%s” with no search', async (message, words) => {
  expect((await talk(message)).reply).toContain(words);
});

it('does not take an option that is not counted off the total', async () => {
  const earlier = ['mark Party as alternatives', 'choose Marquee'];
  expect((await talk('total without Band', ...earlier)).reply).toContain('is an option');
});

it('still searches for a price that the plan does not hold', async () => {
  expect((await talk('how much is a marquee in Leeds')).searched).toBe(true);
});

describe('a bare “that” with a verb of removing', () => {
  it.each(['scrap that', 'drop it', 'cancel that', 'forget that'])(
    'asks about “%s” after an edit',
    async (message) => {
      const asked = await talk(message, 'Band is now 900');
      expect(asked.diff).toEqual([]);
      expect(asked.buttons).toEqual(['Undo the change', 'Delete the row', 'Discard']);
    },
  );

  it.each([
    ['undo the change', ['Band cost=$700']],
    ['delete the row', ['- Band']],
    ['yes', []],
    ['scrap that', []],
  ])('takes “%s” for an answer', async (answer, diff) => {
    expect((await talk(answer, 'Band is now 900', 'scrap that')).diff).toEqual(diff);
  });

  it('offers only to undo an edit that has no row', async () => {
    const { buttons } = await talk('scrap that', 'the budget is 9000');
    expect(buttons).toEqual(['Undo the change', 'Discard']);
  });

  it('deletes a row that was spoken of since', async () => {
    const { diff } = await talk('delete it', 'Band is now 900', 'how much is Marquee');
    expect(diff).toEqual(['- Marquee']);
  });
});

describe('figures that may be a date', () => {
  it.each(['Band 18/6', 'Band is 6-18', 'set Band to 6/18'])('asks about “%s”', async (message) => {
    const asked = await talk(message);
    expect(asked.diff).toEqual([]);
    const { diff } = await asked.press(asked.buttons[0]);
    expect(diff).toEqual([expect.stringMatching(/^Band pmDueDate=\d{4}-06-18$/)]);
  });

  it.each(['Band 6/11', 'Band on 6/11', 'move Band to 6/11'])(
    'offers both days for “%s”',
    async (message) => {
      const { buttons, diff } = await talk(message);
      expect(diff).toEqual([]);
      expect(buttons.join()).toMatch(/\d{4}-11-06.*\d{4}-06-11/);
    },
  );

  it('takes them for an amount when told so', async () => {
    expect((await talk('an amount', 'Band 6-11')).diff).toEqual(['Band cost=$6–$11']);
  });
});

it('keeps a new rate when the quantity changes', async () => {
  const { reply } = await talk('set the quantity of Fence to 50 m', 'Fence is $35 a metre');
  expect(reply).toContain('50 m × $35/m, and counts as $1,750');
});

it('keeps a rate that was typed into the cost when the quantity changes', async () => {
  const tree = plan('Fence');
  const id = idOf(tree, 'Fence');
  edit(tree, (draft) => {
    writeLine(draft, id, { line_quantity: '40 m', line_price: usd(30) });
    writeLine(draft, id, { cost: usd(35, 'm') });
    writeLine(draft, id, { line_quantity: '50 m' });
  });
  expect(formulaOf(lineOf(tree, tree.get(id), 'cost'))).toBe('50 m × $35/m');
});

it.each([
  ['Lawn is $14 a metre', 'Lawn', 'Lawn line_price=$14/m'],
  ['set the quantity of Fence to 5 kg', 'Fence', 'Fence line_quantity=5 kg'],
])('shows first that “%s” takes a row out of the total', async (message, row, diff) => {
  const asked = await talk(message);
  expect(asked.diff).toEqual([]);
  expect(asked.reply).toContain(`That would take “${row}” out of the total.`);
  expect((await asked.press('Apply changes')).diff).toEqual([diff]);
});

it('offers a bare total as the cost', async () => {
  expect((await talk('yes', 'set Chairs to 2500 total')).diff).toEqual(['Chairs cost=$2,500']);
});

it('searches for a when that has a subject of its own', async () => {
  expect((await talk('when do I need a building permit in Ontario')).searched).toBe(true);
});

it('offers a bare number on a percentage row as its percentage', async () => {
  const asked = await talk('drop Contingency to 5', 'add 10% contingency');
  expect(asked.diff).toEqual([]);
  expect((await asked.press('Apply changes')).diff).toEqual(['Contingency line_percent=5']);
});

it('offers a gap after another row as a link with a lag', async () => {
  const asked = await talk('Lawn starts a week after Fence ends');
  expect(asked.diff).toEqual([]);
  await asked.press('Apply changes');
  const { tree } = app.project.peek();
  const { dependencies } = tree.get(idOf(tree, 'Lawn'));
  expect(dependencies).toEqual([{ on: idOf(tree, 'Fence'), lagDays: 5 }]);
});

it('says that it is the copy which gets the new name', async () => {
  const { reply } = await talk('duplicate Band and call it Disco');
  expect(reply).toContain('Duplicated “Band”.\nNamed the copy “Disco”.');
});

it.each([
  'when can we ship',
  'when can I invoice',
  'which is cheaper, swing or DJ',
  'how long does swing take',
])('does not search for “%s”', async (message) => {
  const renames = ['rename Band to Swing band', 'rename Chairs to DJ booth'];
  expect((await talk(message, ...renames)).searched).toBe(false);
});

it.each([
  ['when does Lawn start and how much is it', /“Lawn” starts on .*\n.*“Lawn” is \$900/],
  ['how much is Lawn and how long does it take', /“Lawn” is \$900.*\n“Lawn” finishes on/],
  ["what's the total and when do we finish", /total cost of the plan.*\nThe plan finishes/],
  ["what's the total? Will we finish by 2031-01-01?", /total cost of the plan.*\nYes/],
])('answers both parts of “%s”', async (message, reply) => {
  expect((await talk(message)).reply).toMatch(reply);
});
