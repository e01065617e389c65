// @vitest-environment node
import { beforeEach, expect, it } from 'vitest';
import type { App } from '../src/app/app';
import { answerRequest } from '../src/app/chat/tree-requests';
import { today } from '../src/text/calendar';
import { projectOf } from '../src/tree/tree';
import { startApp, useApp } from './support/app';
import { play } from './support/chat-play';

const { standIn, openApp } = useApp();
let app: App;
beforeEach(async () => {
  ({ app } = await startApp());
});

function talk(messages: string) {
  const earlier = messages.split(' · ');
  return play(app, { message: earlier.pop(), earlier });
}

it.each([
  [
    'add 10% contingency',
    '“Contingency” is 10% of $20,000 (the rows above) = $2,000.\nThe plan’s total is $22,000 (was $20,000).',
  ],
  ['add 20% VAT to Plumbing', '“VAT” is 20% of $5,000 (Plumbing) = $1,000.'],
  ['add 4 ovens at $36,480 each to Equipment', 'The plan’s total is $165,920 (was $20,000).'],
  [
    'set Fridge to 2 x 900 · set the cost of Fridge to 2000',
    '(was 2 × $900). $2,000 counts instead of 2 × $900.',
  ],
  [
    'set the unit price of Fridge to 900',
    '“Fridge” is not counted. It has a unit price and no quantity.',
  ],
  [
    'set Fridge to €900 · set Painting to 100',
    'is $20,100 (was $20,000). 1 row is not counted (€900).',
  ],
  ['set Fridge to €900 · what is not counted', '• “Fridge”: There is no rate for EUR.'],
  ['what is not counted', 'No amount is left out'],
  ['set Fridge to €1000 · 1 EUR = 1.085 USD', 'The plan’s total is $21,085 (was $20,000).'],
  ['set Fridge to €1000 · $1 = €0.80', 'Set the rate to 1 EUR = 1.25 USD (was blank).'],
  ['set the euro rate to 1.1', '1 EUR = 1.1 USD'],
  ['1 EUR = 0.85 GBP', 'Give the rate in USD'],
  ['1 EUR = 0 USD', 'must be a number above 0'],
  [
    '1 eur = 1.25 usd · what is the total in euros',
    `is €16,000 ($20,000 at 1 EUR = 1.25 USD, the rate of ${today()}).`,
  ],
  ['what is the total in euros', 'There is no rate for EUR yet.'],
  ['assign Build to Ana · total by owner', '• Ana: $11,000 (2 rows)\n• No owner: $9,000 (1 row)'],
  ['cost per vendor in Build', '• No vendor: $11,000 (2 rows)'],
  ['the budget is 60k', 'Against the budget of $60,000: $40,000 headroom.'],
  ['the budget is 60k · how much is left', 'which is $40,000 under the budget of $60,000.'],
  ['budget is 60k, how much is left', 'which is $40,000 under the budget of $60,000.'],
  ['our budget is $19,500 · are we under budget?', 'which is $500 over the budget of $19,500.'],
  ['are we under 30k', 'which is $10,000 under $30,000.'],
  ['are we under budget', 'No budget is set.'],
  ['set Fridge to 20 x 900 · most expensive item', '“Fridge” at $18,000'],
  ['set Fridge to 2 x 900 · what has no cost in Equipment', 'with no cost: “Dishwasher”.'],
  ['set Fridge to $100–$300 · total', 'is $20,300. From low to high, it is $20,100–$20,300.'],
  ['Fridge due 2030-01-05 · Fridge starts 2030-02-01', 'is after the due date, 2030-01-05.'],
])('%s', async (messages, words) => {
  expect((await talk(messages)).reply).toContain(words);
});

it('asks whether a flat cost is for one or for all', async () => {
  const asked = await play(app, { selected: 'Plumbing', message: 'we need 3 of those' });
  expect(asked).toMatchObject({ diff: [], buttons: ['For one', 'For all'] });
  expect((await asked.press('For all')).diff).toEqual(['Plumbing line_quantity=3']);
});

it('types a sum over a worked-out cost only when told to', async () => {
  const asked = await talk('set Fridge to 2 x 900 · add $500 to Fridge');
  expect((await asked.press(asked.buttons[1])).diff).toEqual(['Fridge cost=$2,300']);
});

it('undoes a budget', async () => {
  await talk('the budget is 60k · undo');
  expect(projectOf(app.project.peek().tree).budget).toBeUndefined();
});

it('shows a model worked-out costs, and reads its costs as lines', async () => {
  ({ app } = await openApp('gemini'));
  const edits = [{ action: 'update', node: 4, field: 'Cost', value: '3 x $1,250' }];
  standIn.respond(() => ({ json: { answer: 'Here.', edits } }));
  const offer = await talk('set Fridge to 2 x 900 · what is missing from my plan?');
  expect(standIn.requests.at(-1).prompt).toContain('Fridge | Worked-out cost: $1,800');
  expect((await offer.press('Apply changes')).diff).toEqual([
    'Plumbing cost=',
    'Plumbing line_quantity=3',
    'Plumbing line_price=$1,250',
  ]);
});

it.each([
  ['what is the total', true],
  ['what is the total in USD', true],
  ['total by vendor', true],
  ['are we under 30k', true],
  ['what is not counted', true],
  ['what is the total of Equipment', true],
  ['what is the total of Plumbing', false],
])('“%s” says whether a row has no price yet', async (question, isSaid) => {
  await talk(`add Mixer to Equipment · set the quantity of Mixer to 2 · ${question}`);
  expect(app.chat.thread.value.at(-1).text.includes('1 row has no price yet.')).toBe(isSaid);
});

it('counts the unpriced rows of a long plan in steps', async () => {
  const project = app.project.value;
  project.edit('Add', (draft) => {
    draft.add(draft.rootId, { name: 'Oven', fields: { cost: { amount: 900, currency: 'USD' } } });
    for (let row = 0; row < 2000; row++)
      draft.add(draft.rootId, { name: 'Part', fields: { line_quantity: 2 } });
  });
  const said = answerRequest(app, { action: 'total' });
  expect(said).toBeInstanceOf(Promise);
  expect((await said).text).toContain('2,000 rows have no price yet.');
  expect(app.chat.thread.value.at(-1).text).toBe((await said).text);
});
