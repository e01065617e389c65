// @vitest-environment node
import { expect, it } from 'vitest';
import { citedAnswer } from '../../../test/support/cited-answer';
import { NumberedAnswer } from '../steps/numbered-answer';
import { valueAt } from './read-cell';

const COST = { key: 'cost', label: 'Cost', type: 'money' };
const LEAD_TIME = { key: 'leadTime', label: 'Lead time', type: 'duration' };

/** Reads the words in ⟦brackets⟧, of a sentence whose page may have sent words of its own. */
function read(marked: string, ...pageWords: string[]) {
  const [, words] = /⟦(.*)⟧/.exec(marked);
  const text = marked.replace(/[⟦⟧]/g, '');
  const excerpts = pageWords.map((text) => ({ url: 'https://a.example/page', text }));
  const numbered = new NumberedAnswer({
    ...citedAnswer(text, { [text]: ['a.example'] }),
    excerpts,
  });
  const field = /[£$€]|GBP|USD/.test(words) ? COST : LEAD_TIME;
  const cell = { field, name: 'Oven Acme', question: '' };
  const context = { marketCurrency: 'GBP', today: '2026-12-31' };
  const found = valueAt({}, numbered, { sentence: 1, words }, cell, context);
  expect(found.evidence).toBeDefined();
  return found;
}

it.each([
  'Acme sells the 600 mm 4-tray oven for ⟦£700⟧ with a 2-year warranty, and delivers in 5 days.',
  'Acme sells the oven for ⟦2,150 GBP⟧ ex. VAT (2,580 GBP inc. VAT).',
  'Acme sells the oven for ⟦£2,150⟧ (£2,580 including VAT).',
  'Acme sells the oven for ⟦€3,600⟧ (about £3,100).',
  'Acme sells the oven: was £4,200, now ⟦£3,495⟧ (save £705).',
  'Acme sells the oven for ⟦£700⟧ (RRP £900), with free delivery on orders over £50.',
  'Acme sells the oven at ⟦£700⟧ each, so four cost £2,800.',
  'Acme sells it at ⟦£31.99⟧ for a case of 24 (£1.33 each).',
  'Acme rents the oven at ⟦£50 per month⟧ (£600 per year), and delivers in 3 days.',
  'Acme sells the oven for ⟦£700⟧ as of December 2026; it does not state a lead time.',
  'Acme sells the oven for ⟦£700⟧, and does not state whether the price includes VAT.',
  'Acme sells the oven from ⟦£700 to £900⟧.',
  'Acme sells the oven for ⟦£700⟧+VAT.',
  'Acme rents the oven at £90 per week, and delivers in ⟦3–5 working days⟧.',
  'The oven takes ⟦14–18 weeks⟧ from signed drawings, up from 8 weeks in 2024.',
  'As of 2 December 2026, Acme ships the 2027 oven in ⟦2 weeks⟧ (14 days), with a 2-year warranty.',
])('has nothing to say of %j', (text) => {
  const { doubt, remark } = read(text);
  expect([doubt, remark]).toEqual([undefined, undefined]);
});

it.each([
  ['Acme supplies it at ⟦135 GBP per m³⟧, with a minimum order of 4 m³.', '4 m³'],
  ['Acme sells it at ⟦£12⟧ each (MOQ 500 units).', '500 units'],
  ['Acme charges ⟦£45 per hour⟧, with a four-hour minimum.', '4-hour'],
  ['Acme sells it at ⟦240 USD each⟧, plus 450 USD freight.', '450 USD'],
  ['Acme sells it at ⟦£240⟧ ex VAT, plus £260 inc VAT for fitting.', '£260'],
  ['Acme sells it at ⟦£240⟧ + €90 carriage.', '€90'],
  ['Acme sells it for ⟦599 GBP⟧ upfront plus 49 GBP per month.', '49 GBP per month'],
  ['Acme sells it for ⟦£599⟧; commissioning is £150.', '£150'],
  ['Acme rents it at ⟦£45 per month⟧ on a 24-month contract.', '24-month'],
  [
    'It is out of stock until 15 March 2027, then ships in ⟦5 days⟧.',
    'out of stock” and “15 March 2027',
  ],
  ['It is back in stock in March, and then ships in ⟦5 days⟧.', 'in March'],
  ['Acme needs ⟦6 weeks⟧ from approval of drawings, which take 3 weeks.', '3 weeks'],
  ['Acme dispatches in ⟦2 days⟧, and the crossing takes four weeks.', '4 weeks'],
])('names the further figure of %j', (text, figure) => {
  expect(read(text).doubt).toContain(`The sentence also gives “${figure}”, which`);
});

it.each([
  'Acme does not publish a price for the oven, but I would estimate about ⟦950 GBP⟧.',
  'Acme lists no price, though about ⟦£950⟧ is usual.',
  'The price is on request, and such ovens go for ⟦£950⟧.',
  'My best estimate for the oven is ⟦£950⟧.',
  'The oven probably costs ⟦£950⟧.',
  'I’d budget ⟦£950⟧ for the oven.',
  'Acme does not state a lead time, but ⟦6 weeks⟧ is usual.',
])('doubts the guess in %j', (text) => {
  expect(read(text).doubt).toContain('the model’s own estimate');
});

it.each([
  ['Acme sells the oven from ⟦8,450 GBP⟧ + VAT.', 'lowest price'],
  ['Acme bietet ihn ⟦ab 4.890,- €⟧ netto an.', 'lowest price'],
  ['The oven starts at just ⟦£700⟧.', 'lowest price'],
  ['The oven costs ⟦£700⟧ and up.', 'lowest price'],
  ['Delivery takes at least ⟦6 weeks⟧.', 'shortest time'],
  ['The oven is estimated at ⟦£700⟧.', 'an estimate'],
])('remarks on %j, and leaves it ticked', (text, words) => {
  expect(read(text)).toMatchObject({ doubt: undefined, remark: expect.stringContaining(words) });
});

it.each([
  ['The oven is ⟦310 GBP each⟧.', 'Oven, 18 tier. Our price £130.00 ex VAT'],
  ['The oven ships in ⟦2 weeks⟧.', 'Made to order. Delivery in 10 weeks'],
])('shows the page’s words that differ from %j', (text, words) => {
  expect(read(text, 'Fine ovens', words).doubt).toContain(`“${words}”`);
});

it.each([
  ['The oven is ⟦310 GBP each⟧.', 'Oven, 18 tier, 600 mm'],
  ['The oven is ⟦310 GBP each⟧.', 'Delivery £20', 'Price (GBP) 310.00'],
  ['The oven ships in ⟦2 weeks⟧.', 'Delivery in 14 days'],
  ['The oven ships in ⟦2 weeks⟧.', 'Built to last 10 years'],
])('finds no quarrel between %j and %j', (text, ...words) => {
  expect(read(text, ...words).doubt).toBeUndefined();
});
