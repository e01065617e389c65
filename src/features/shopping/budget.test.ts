import { expect, it } from 'vitest';
import { formatMoney } from '../../fields/money';
import { readBudget, unreadBudget } from './budget';

const read = (goal: string, words: string, amount: number, surroundings = '') =>
  readBudget({ words, amount }, { goal, surroundings, currency: 'USD' });

it.each([
  ['a laptop, budget $700-$850', '$700-$850', 850, 'USD'],
  ['a laptop, budget $700–850', 'budget $700-850', 850, 'USD'],
  ['a laptop between $600 and $780', 'between $600 and $780', 780, 'USD'],
  ['a laptop between 600 and 780 euros', '780', 780, 'EUR'],
  ['a laptop under a grand', 'under a grand', 1000, 'USD'],
  ['a sofa, two grand tops', 'two grand', 2000, 'USD'],
  ['a bike for 1.5 grand at most', '1.5 grand', 1500, 'USD'],
  ['a grand piano under $9k', 'under $9k', 9000, 'USD'],
  ['an RTX 4060 laptop below 900', 'below 900', 900, 'USD'],
  ['a desk for eight hundred dollars or less', 'eight hundred dollars', 800, 'USD'],
  ['ein Schreibtisch bis 1.200 €', 'bis 1.200 €', 1200, 'EUR'],
  ['a phone under ₹1.5 lakh', '₹1.5 lakh', 150_000, 'INR'],
])('reads the budget of "%s"', (goal, words, amount, currency) => {
  expect(read(goal, words, amount)).toEqual({ limit: { amount, currency }, words });
});

it('takes the model’s "no budget" as final', () => {
  expect(read('a case for my $900 laptop', '', 0)).toEqual({ limit: null });
});

it('reads a budget that an earlier turn gave', () => {
  expect(read('and in black?', '$300', 300, 'Previous turn: A desk under $300').limit?.amount).toBe(
    300,
  );
});

it.each([
  ['the low end of a range', 'budget $700-$850', '$700-$850', 700, ['$850', '$700']],
  ['half of a range', 'between $600 and $780', '$600', 600, ['$600', '$780']],
  ['an amount that the words do not hold', 'under $900', 'under $900', 9000, ['$900', '$9,000']],
  ['words that no parser knows', 'a couple of hundred', 'a couple of', 200, ['$200']],
  ['a figure with an unknown scale', 'under 2 large', '2 large', 2000, ['$2,000', '$2']],
  ['words that the user did not write', 'under $900', 'under $500', 500, ['$900']],
  ['an amount without words', 'under $900', '', 500, ['$900']],
])('shows a doubt when the model gives %s', (_, goal, words, amount, offered) => {
  const { limit, guess, doubt } = read(goal, words, amount);
  expect([limit, guess].flatMap((one) => (one ? formatMoney(one) : []))).toEqual(offered);
  expect(doubt).toBeTruthy();
});

it.each([
  ['budget $700-$850', 850],
  ['between $600 and $780', 780],
  ['a tent under 2 kg', undefined],
])('applies no budget that no model read, and only offers one: "%s"', (goal, guess) => {
  const reading = unreadBudget(goal, 'USD');
  expect([reading.limit, reading.guess?.amount]).toEqual([null, guess]);
});

const readAs = (goal: string, stated: Parameters<typeof readBudget>[0]) =>
  readBudget(stated, { goal, surroundings: '', currency: 'USD' });

it.each([
  ['under 300 quid', '', 'GBP', false],
  ['under 300 loonies', 'CAD', 'CAD', true],
  ['under €300', 'GBP', 'EUR', true],
  ['under 300', 'dollars?', 'USD', false],
])('reads the currency of "%s", given "%s"', (words, currency, expected, isFlagged) => {
  const { limit, doubt } = readAs(`a vacuum ${words}`, { words, amount: 300, currency });
  expect([limit?.currency, doubt !== undefined]).toEqual([expected, isFlagged]);
});

it('shares a total among the items, and flags a count that the message does not write', () => {
  const stated = { words: '$900 total', amount: 900, items: 6 };
  expect(readAs('chairs, need six, $900 total', stated)).toEqual({
    limit: { amount: 900, currency: 'USD' },
    words: '$900 total',
    items: 6,
  });
  expect(readAs('chairs, $900 total', stated).doubt).toContain('6 items');
});
