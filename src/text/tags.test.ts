import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parsePrice } from './price';

const unescaped = (tag) =>
  tag.replace(/\\(?:[nt]|u[\da-f]{4})/g, (code) => JSON.parse(`"${code}"`));

const rows = readFileSync('test/fixtures/price-tags.txt', 'utf8')
  .split('\n')
  .filter((line) => line.includes(' => ') && !line.startsWith('# '))
  .map((line) => line.split(' => '));

it('reads price tags as shops around the world write them', () => {
  const read = rows.map(([tag, label]) => {
    const price = parsePrice(unescaped(tag));
    const currency = label.includes(' ') ? ` ${price?.currency}` : '';
    return [tag, price ? `${price.amount}${currency}` : 'none'];
  });
  expect(rows.length).toBeGreaterThan(700);
  expect(read).toEqual(rows);
});

it.each([
  ['iPhone 15, 799 €', 799],
  ['RTX 4060 €99', 99],
  ['$10, 20 or 30', 10],
  ['2 $15', 15],
  ['€5 €10', 5],
])('joins no numbers that are apart in %s', (tag, amount) => {
  expect(parsePrice(tag).amount).toBe(amount);
});
