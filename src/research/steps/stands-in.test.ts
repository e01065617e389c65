import { expect, it } from 'vitest';
import { standsIn } from './stands-in';

it.each([
  ['Quorvex P40 press', 'The Quorvex P40 is a hydraulic press.'],
  ['Halden HP-250', 'Halden Power HP-250 costs $5.'],
  ['Deck oven', 'Deck ovens suit bakeries.'],
  ['Grúas Giralda', 'GRUAS GIRALDA cobra 450 €.'],
  ['Alder Pro', 'Alder\nPricing\nPro: $10'],
  ['山田重機', '山田重機：価格は300万円です。'],
  ['Parts & labor', 'It covers parts and labor.'],
])('finds "%s" in "%s"', (name, text) => {
  expect(standsIn(name, text)).toBe(true);
});

it.each([
  ['Alder fell 3%', 'Sales of Alder rose 12% while Birch fell 3%.'],
  ['Alder cheapest', 'Alder is dear and Birch is the cheapest.'],
  ['Alder is dangerous…', 'Alder is safe.'],
  ['Birch bought Alder', 'Alder bought Birch.'],
  ['Covered by warranty', 'It is not fully covered by warranty.'],
  ['Glass is covered', "The glass isn't covered."],
  ['Quorvex P4', 'The Quorvex P40 is a press.'],
  ['', 'Anything.'],
])('does not find "%s" in "%s"', (name, text) => {
  expect(standsIn(name, text)).toBe(false);
});
