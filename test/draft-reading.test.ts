// @vitest-environment node

import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { headerNow } from '../src/features/draft/header';
import { draftPrompt } from '../src/features/draft/reply';
import { strictJsonSchema } from '../src/research/json-schema';
import { draftedKeys } from '../src/tree/drafted';
import { projectOf, rootOf } from '../src/tree/tree';
import { acceptFindings, lastRun, useApp } from './support/app';
import { say } from './support/page';
import { fixture } from './support/plan-files';

const { standIn, openApp } = useApp();

beforeEach(() => {
  vi.useFakeTimers({
    now: new Date('2027-01-04T09:00'),
    toFake: ['Date'],
    shouldAdvanceTime: true,
  });
});
afterEach(() => vi.useRealTimers());

const WORK = { id: '1', name: 'Work', duration: 2, timeUnit: 'weeks' };

async function drafted(sentence: string, reply: object) {
  standIn.respond({ json: { rows: [WORK], ...reply } });
  const { app, page } = await openApp('gemini');
  await say(page, `draft_plan: ${sentence}`);
  const { report } = lastRun(app);
  const { tree } = app.project.value;
  const header = () => Object.fromEntries(headerNow(tree, report));
  return { app, tree, header, notes: report.detail.notes, row: report.proposal.suggestions[0] };
}

it('asks for figures as numbers, and for no description', () => {
  const row = strictJsonSchema(draftPrompt('', '', '').schema).properties.rows.items.properties;
  expect(row.quantity.anyOf).toEqual([{ type: 'number' }, { type: 'null' }]);
  expect(row.duration.type).toBe('number');
  expect(row.timeUnit.enum).toContain('calendar days');
  expect(row).not.toHaveProperty('description');
});

describe('a row', () => {
  const TWO_WAYS = [expect.stringContaining('can be read two ways')];

  it.each([
    [{ quantity: 1200, unit: 'm²' }, '1,200 m²'],
    [{ quantity: 1.125, unit: 't' }, '1.125 t'],
    [{ quantity: 1.2, unit: 'm²' }, '1,200 m²', TWO_WAYS],
    [{ quantity: '1.200 m²', unit: 'm²' }, '1,200 m²', TWO_WAYS],
    [{ quantity: '2.500', unit: 'm' }, '2,500 m', TWO_WAYS],
    [{ quantity: '1.500', id: 1 }, 1500, TWO_WAYS],
    [{ quantity: '1’500 Stück' }, '1,500 Stück'],
    [{ quantity: '２０脚' }, '20 脚'],
    [{ quantity: 20, unit: 'Euro pallets' }, '20 Euro pallets'],
    [{ quantity: 20, unit: 'Euro' }, undefined, [expect.stringContaining('left out')]],
    [{ quantity: 5, unit: '100 m' }, undefined, [expect.stringContaining('left out')]],
  ])('takes the quantity %j as %s', async (given, value, remarks?) => {
    const { row } = await drafted('Umbau einer Praxis mit 1.200 m² in Köln', {
      rows: [{ ...WORK, ...given }],
    });
    expect([row.fields.line_quantity, row.omissions]).toEqual([value, remarks]);
  });

  it.each([
    [{ duration: 30, timeUnit: 'calendar days' }, '3 February 2027'],
    [{ duration: 30, timeUnit: 'working days' }, '12 February 2027'],
    [{ duration: 1, timeUnit: 'weeks' }, '8 January 2027'],
    [
      { duration: '30 dias corridos' },
      '12 February 2027',
      /“30 dias corridos” is taken as 30 days of work/,
    ],
    [{ duration: 30, timeUnit: 'dias corridos' }, '12 February 2027', /leaves out weekends/],
  ])('takes the duration %j', async (given, finish, remark?) => {
    const { row, header } = await drafted('Reforma', { rows: [{ ...WORK, ...given }] });
    expect(header().Finish).toContain(finish);
    expect(row.omissions).toEqual(remark && [expect.stringMatching(remark)]);
  });

  it('keeps no description, and points out a small number in its name', async () => {
    const given = { ...WORK, name: 'Stühle je 45', description: 'Usually R350 per m².' };
    const { row } = await drafted('Ein Café', { rows: [given] });
    expect(JSON.stringify(row)).not.toContain('350');
    expect(row.omissions).toEqual([expect.stringContaining('the model’s own')]);
  });
});

describe('the budget', () => {
  it.each([
    ['Wedding, budget ₹25 lakh', '₹25', 'INR', 2_500_000, 'INR'],
    ['Wedding in Jaipur for 25 lakh', '25 lakh', 'INR', 2_500_000, 'INR'],
    ['Praxis mit 1.200 m², Budget 180.000 €', 'Budget 180.000 €', 'EUR', 180_000, 'EUR'],
    ['Paving in Durban, R150 000 max', 'R150 000 max', 'ZAR', 150_000, 'ZAR'],
    ['Kitchen reno, Austin TX, $45k, done by May', '$45k', '', 45_000, 'USD'],
    ['Kitchen in Toronto, $40-45k', '$40-45k', 'CAD', 45_000, 'CAD'],
    ['Wedding in Jaipur for £20,000', '£20,000', 'INR', 20_000, 'GBP'],
  ])('of “%s” lands with the draft', async (sentence, budget, code, amount, currency) => {
    const { app, tree, header } = await drafted(sentence, { budget, currency: code });
    expect(header().Budget).toContain(amount.toLocaleString('en'));
    await acceptFindings(app);
    expect(projectOf(tree)).toMatchObject({ currency, budget: { amount, currency } });
  });

  it.each([
    ['3 shops at $60k each', '$60k each', 180_000, 'USD', '$180,000'],
    ['3 shops at $60k each', '$60k', 180_000, 'USD', '$180,000'],
    ['3 shops at $60k each', '$60k each', 60_000, 'USD', '$60,000'],
    ['200 guests at £150 a head', '£150 a head', 30_000, 'GBP', '£30,000'],
    ['A barn for half a million pounds', 'half a million pounds', null, 'GBP', '£500,000'],
    ['Quán phở, vốn 1 tỷ 2', '1 tỷ 2', 1.2e9, 'VND', '₫1,200,000,000'],
  ])(
    'of “%s” is a guess from “%s” at %s',
    async (sentence, budget, budgetTotal, currency, shown) => {
      const { app, tree, header, notes } = await drafted(sentence, {
        budget,
        budgetTotal,
        currency,
      });
      expect(header().Budget).toBe(`${shown} (a guess)`);
      expect(notes).toEqual([`The budget is a guess: “${budget}” is taken as ${shown} in all.`]);
      await acceptFindings(app);
      expect(draftedKeys(rootOf(tree))).toContain('project.budget');
    },
  );

  it.each([
    ['3 shops at $60k each', true],
    ['3 shops for $180k', false],
  ])('of “%s” is called a guess in the chat and the pack: %s', async (sentence, isGuess) => {
    const budget = /\$\w+/.exec(sentence)[0];
    const { app, tree } = await drafted(sentence, {
      budget,
      budgetTotal: 180_000,
      currency: 'USD',
    });
    await acceptFindings(app);
    window.treebeard.setField(rootOf(tree).children[0], 'Cost', '1000');
    const { text } = await window.treebeard.say('are we within budget?');
    const pack = await (await window.treebeard.exportAs('html')).text();
    const name = isGuess ? 'budget, a model’s guess,' : 'budget';
    expect(text).toContain(`the ${name} of $180,000`);
    expect((await window.treebeard.say('how sure are we?')).text).toContain(`the ${name} of`);
    expect(pack).toContain(`The ${name} is $180,000`);
  });

  it('finds one reading in “1,500万円”', async () => {
    const { header } = await drafted('予算1,500万円', { budget: '1,500万円', currency: 'JPY' });
    expect(header().Budget).toBe('¥15,000,000');
  });

  it('settles the currency, though it gives no total', async () => {
    const reply = { budget: '£150 a head', place: 'Leeds, UK', currency: 'GBP' };
    expect((await drafted('A dinner in Leeds, £150 a head', reply)).header().Currency).toBe('GBP');
  });

  it.each([null, 45.5, 45_500])('“KD 45.500” has two readings, given %s', async (budgetTotal) => {
    const reply = { budget: 'KD 45.500', budgetTotal, currency: 'KWD' };
    const { notes } = await drafted('A pharmacy, KD 45.500', reply);
    expect(notes).toEqual([expect.stringContaining('two ways: 45.5 or 45,500.')]);
  });

  it.each([
    ['A bakery in Leeds for £40k', '£40k', 'Leeds, UK', 'GBP', 'GBP'],
    ['A bakery in Perth for $40,000', '$40,000', 'Perth, Australia', 'AUD', 'AUD'],
    ['A bakery for $40,000', '$40,000', '', 'USD', 'USD (a guess)'],
  ])('of “%s” is no guess', async (sentence, budget, place, currency, shown) => {
    const reply = { budget, budgetTotal: 40_000, place, currency };
    const { header, notes } = await drafted(sentence, reply);
    expect(header()).toMatchObject({ Currency: shown, Budget: expect.stringMatching(/40,000$/) });
    expect(notes).toEqual([]);
  });

  it.each([
    ['A barn for half a million pounds', ''],
    ['Open a bakery', '£80,000'],
    ['Wedding at £90 per person', '£90'],
  ])('is not taken from “%s”', async (sentence, budget) => {
    const { header, notes } = await drafted(sentence, { budget });
    expect(header()).not.toHaveProperty('Budget');
    expect(notes).toEqual([expect.stringContaining('budget')]);
  });

  it.each([
    ['USD', 'USD (the project keeps this, not the draft’s INR)'],
    ['INR', 'INR (a guess)'],
  ])('entered in %s meanwhile shows on the card', async (currency, shown) => {
    const { app, tree, header } = await drafted('Wedding in Jaipur', { currency: 'INR' });
    const project = { ...projectOf(tree), budget: { amount: 2_500_000, currency } };
    app.project.value.edit('Budget', (draft) => draft.update(tree.rootId, { project }));
    expect(header().Currency).toBe(shown);
    await acceptFindings(app);
    expect([projectOf(tree).currency, header().Currency]).toEqual([currency, shown]);
  });
});

describe('the brief', () => {
  it('calls a place and a currency that the sentence lacks guesses', async () => {
    const reply = { place: 'London, UK', currency: 'GBP' };
    const { header, notes } = await drafted('Launch a podcast sometime soon', reply);
    expect(header()).toMatchObject({ Place: 'London, UK (a guess)', Currency: 'GBP (a guess)' });
    expect(notes).toEqual([expect.stringContaining('The place is a guess')]);
    expect((await drafted('A London podcast', reply)).header().Place).toBe('London, UK');
  });

  it.each([
    ['by 12 June 2027', 'by 12 June 2027', '2027-06-12', '12 June 2027'],
    ['on 12 June 2027', '12 June 2027', '', '12 June 2027'],
    ['vor 12. Juni 2027', 'vor 12. Juni 2027', '', '12 June 2027 (a guess)'],
    ['by 03/04/2027', '03/04/2027', '2027-03-04', '4 March 2027 (a guess)'],
    ['en junio', 'en junio', '', '30 June 2027 (a guess)'],
    ['Anfang Juni', 'Anfang Juni', '2027-06-05', '5 June 2027 (a guess)'],
  ])('checks the deadline “%s”', async (said, words, day, shown) => {
    const { header } = await drafted(`Move ${said}`, { deadline: { words, day } });
    expect(header().Deadline).toBe(shown);
  });

  it.each([
    ['before June', '2027-05-31', '31 May 2027'],
    ['antes de abril', '2027-03-31', '31 March 2027'],
    ['before 1 March 2027', '2027-02-28', '28 February 2027, not 1 March 2027'],
    ['two weeks after 4 January 2027', '2027-01-18', '18 January 2027, not 4 January 2027'],
    [
      'a week before the lease ends on 30 April 2027',
      '2027-04-23',
      '23 April 2027, not 30 April 2027',
    ],
    ['bald', '2025-06-30', '30 June 2025. That day has passed, so check its year'],
    ['a year after June', '2028-06-30', '30 June 2028'],
    ['by 12 June 2027', '2027-07-12', '12 July 2027, not 12 June 2027'],
  ])('keeps the model’s day for “%s”, as a guess', async (words, day, taken) => {
    const { app, tree, header, notes } = await drafted(`Move ${words}`, {
      deadline: { words, day },
    });
    expect(header().Deadline).toContain('(a guess)');
    expect(notes).toContain(`The deadline is a guess: “${words}” is taken as ${taken}.`);
    await acceptFindings(app);
    expect(rootOf(tree).fields.pmDueDate).toBe(day);
    expect(draftedKeys(rootOf(tree))).toContain('pmDueDate');
  });

  it.each([
    ['Open in June', 'in June', '2025-06-30', '30 June 2027'],
    ['Open in June', 'Open in June', '2026-06-30', '30 June 2027'],
    ['Open in June', 'June', '2028-06-30', '30 June 2027'],
    ['Open before June', 'before June', '2025-05-31', '31 May 2027'],
    ['Open on 12 June', 'on 12 June', '2024-06-12', '12 June 2027'],
    ['Eröffnung im Juni', 'im Juni', '2025-06-30', '30 June 2027'],
    ['Open in June 2028', 'June 2028', '2027-06-30', '30 June 2028'],
    ['Open in June 2028', 'June', '2028-06-30', '30 June 2028'],
    ['Next year, open in June', 'June', '2028-06-30', '30 June 2028'],
  ])(
    'takes the year from “%s”, where the model gives “%s” as %s',
    async (said, words, day, shown) => {
      const { header } = await drafted(said, { deadline: { words, day } });
      expect(header().Deadline).toBe(`${shown} (a guess)`);
    },
  );

  it.each([
    ['September', '2025-09-01', '2026-06-30', '1 September 2027', '30 June 2028'],
    ['September', '2027-09-01', '2028-06-30', '1 September 2027', '30 June 2028'],
    ['November', '2026-11-01', '2027-06-30', '1 November 2026', '30 June 2027'],
  ])('keeps June after a start in %s (%s)', async (month, from, to, start, deadline) => {
    const { header } = await drafted(`From ${month} until June`, {
      start: { words: month, day: from },
      deadline: { words: 'June', day: to },
    });
    expect(header()).toMatchObject({
      Start: `${start} (a guess)`,
      Deadline: `${deadline} (a guess)`,
    });
  });
});

describe('an event', () => {
  const SENTENCE = 'A 2-day conference on 12 June 2027';
  const date = { words: '12 June 2027', day: '2027-06-12' };
  const days = {
    id: '2',
    name: 'Conference days',
    duration: 2,
    timeUnit: 'working days',
    after: '1',
  };
  const reply = { deadline: date, event: { ...date, row: '2' }, rows: [WORK, days] };

  it.each([[{}], [{ start: date }]])('takes place on its day, a Saturday (%j)', async (more) => {
    const { app, tree, notes } = await drafted(SENTENCE, { ...reply, ...more });
    expect(notes).toEqual([expect.stringContaining('is set for 12 June 2027. The other')]);
    await acceptFindings(app);
    const [work, event] = rootOf(tree).children;
    const schedule = app.project.value.schedule();
    expect(schedule.of(work).startDay).toBe('2027-01-04');
    expect(schedule.of(event)).toMatchObject({ startDay: '2027-06-12', finishDay: '2027-06-13' });
    expect(schedule.of(event).daysLate).toBeUndefined();
    expect(draftedKeys(tree.get(event))).toContain('pmStartDate');
    expect(rootOf(tree).fields.pmDueDate).toBe('2027-06-13');
  });

  it('is no deadline for the work after it', async () => {
    const rows = [WORK, days, { ...WORK, id: '3', name: 'Thanks', after: '2' }];
    const { header } = await drafted(SENTENCE, { ...reply, rows });
    expect(header()).not.toHaveProperty('Deadline');
  });

  it('says that the work before it takes too long', async () => {
    const { notes } = await drafted(SENTENCE, {
      ...reply,
      rows: [{ ...WORK, duration: 30 }, days],
    });
    expect(notes.join()).toContain('is set for 12 June 2027, but cannot begin until 31 July 2027');
  });
});

it('saves a draft of names alone as version 2, since version 1 would drop its marks', async () => {
  const { app } = await openApp('openai');
  await window.treebeard.open(new File([fixture('version-2-draft.json')], 'party.json'));
  expect(draftedKeys(app.project.value.tree.get('marquee'))).toEqual(['name']);
  const saved = JSON.parse(await (await window.treebeard.exportAs('json')).text());
  expect(saved.treebeard.version).toBe(2);
  expect(saved.children[0].treebeard.drafted).toEqual({ name: 'Marquee' });
});
