// @vitest-environment node
import { afterEach, describe, expect, it, vi } from 'vitest';
import { useApp } from '../../../test/support/app';
import { SOURCE, usd } from '../../../test/support/estimate-plans';
import { compareWithBaseline } from '../../app/baselines/compare';
import { rowChangeInWords } from '../../app/baselines/row-change-words';
import { showBaseline } from '../../app/baselines/shown';
import { comparisonInWords, valueChangeText } from '../../app/baselines/summary-words';
import { projectOf } from '../../tree/tree';
import { FINISH_SHIFT, isPartial, VARIANCE, varianceValue } from '../table/variance-columns';
import { asksWhatChanged, nameToSave, pastDaysOf } from './questions';
import { restoreBaseline } from './restore';

const { openApp, standIn } = useApp();
afterEach(() => vi.useRealTimers());

const on = (day: string) => vi.useFakeTimers({ toFake: ['Date'], now: new Date(`${day}T12:00`) });
const say = async (message: string) => (await window.treebeard.say(message)).text;

async function openCafe() {
  on('2027-03-03');
  const { app } = await openApp('gemini');
  const { treebeard } = window;
  const rows = (...names: string[]) => names.map((name) => ({ id: name, name }));
  const children = [
    { id: 'Build', name: 'Build', items: rows('Floor', 'Doors', 'Oven', 'Contingency') },
    { id: 'Sign', name: 'Sign', items: rows('Neon', 'Paint') },
  ];
  await treebeard.open(new File([JSON.stringify({ name: 'Café', children })], 'cafe.json'));
  treebeard.setProject({ start: '2027-04-05', rates: { EUR: 1.1 } });
  const costs = { Floor: '$10,000', Doors: '$2,000', Oven: '€1,000', Neon: '$900', Paint: '$300' };
  for (const [id, cost] of Object.entries(costs)) treebeard.setField(id, 'Cost', cost);
  treebeard.setField('Contingency', 'Percentage', '10');
  treebeard.setField('Floor', 'Duration', '5 days');
  const project = app.project.peek();
  project.edit('Options', (draft) => draft.update('Sign', { alternatives: { chosen: 'Neon' } }));
  await treebeard.saveBaseline('Approved');
  const compare = () => compareWithBaseline(project, project.baselines.list.peek()[0].id);
  return { app, project, treebeard, compare };
}

it('words what each row did to the total', async () => {
  const { project, treebeard, compare } = await openCafe();
  const evidence = {
    value: usd(12_000),
    question: 'Floor?',
    quote: 'Oak floors cost $12,000.',
    source: SOURCE,
    researched: '2027-03-03',
  };
  project.edit('Edit', (draft) => {
    draft.setField('Floor', 'cost', evidence.value);
    draft.update('Floor', { evidence: { cost: evidence } });
    draft.update('Sign', { alternatives: { chosen: 'Paint' } });
  });
  treebeard.setField('Floor', 'Duration', '10 days');
  treebeard.setField('Doors', 'Likelihood', '20%');
  treebeard.setProject({ rates: { EUR: 1.2 } });
  await say('set the budget to $20,000');
  const comparison = await compare();
  const rows = comparison.changes.map((change) => rowChangeInWords(comparison, change));
  const lines = rows.map(({ name, effect, values, notes }) =>
    [name, effect, ...values.map(valueChangeText), ...notes].join(' | '),
  );
  expect(lines).toEqual([
    'Floor | +$2,000 | Amount: $10,000 → $12,000 | Duration: 5 days → 10 days | It moved the finish.',
    'Doors | −$2,000 | Likelihood: none → 20% | No longer in the total. It is a risk.',
    'Neon | −$900 | No longer in the total. Another option of “Sign” counts instead.',
    'Paint | +$300 | It now counts in the total.',
    'Oven | +$100 | The rate went from 1 EUR = 1.1 USD to 1 EUR = 1.2 USD.',
    'Contingency | +$10 | 10% comes to: $1,310 → $1,320',
    'Sign |  | Chosen option: Neon → Paint',
  ]);
  expect(rows[0].values[0].evidence).toBe(evidence);
  project.edit('Delete', (draft) => draft.remove('Build'));
  expect(comparison.changes.map((change) => rowChangeInWords(comparison, change))).toEqual(rows);
  const words = comparisonInWords(comparison);
  expect(words.headline).toBe('Since Approved (3 March): −$490, and 7 days later');
  expect(words.project.map(valueChangeText)).toEqual([
    'Budget: none → $20,000',
    'Rate for EUR: 1 EUR = 1.1 USD → 1 EUR = 1.2 USD',
  ]);
});

it('says so when the currency has changed, and refuses without a rate', async () => {
  const { project, treebeard, compare } = await openCafe();
  const switchTo = (currency: string) =>
    project.edit('Currency', (draft) =>
      draft.update(draft.rootId, { project: { ...projectOf(draft), currency } }),
    );
  switchTo('EUR');
  expect(await treebeard.compare('Approved')).toEqual({ cost: 0, finishDays: 0, changes: [] });
  expect(comparisonInWords(await compare()).cautions[0]).toMatch(/converted at 1 USD = 0.909/);
  switchTo('GBP');
  await expect(treebeard.compare('Approved')).rejects.toThrow('Give a rate for USD');
});

it('keeps every baseline, whatever its name, and compares the plan as it was at the call', async () => {
  const { treebeard } = await openCafe();
  treebeard.rename('Doors', 'Gates');
  await treebeard.saveBaseline('Approved');
  await treebeard.saveBaseline(' ');
  const list = treebeard.baselines();
  expect(list.map(({ name }) => name)).toEqual(['Approved', 'Approved', 'Baseline 3']);
  const comparing = treebeard.compare('approved');
  treebeard.setField('Floor', 'Cost', '$1');
  expect((await comparing).changes).toEqual([]);
  const { changes } = await treebeard.compare(list[0].id);
  expect(changes).toContainEqual({ id: 'Doors', name: 'Gates', kind: 'changed' });
  await expect(treebeard.compare('Final')).rejects.toThrow(/“Final”.*“Approved”.*“Baseline 3”/);
  await expect(treebeard.saveBaseline('x'.repeat(101))).rejects.toThrow('up to 100 characters');
});

it('restores in one undo step, and keeps the baselines', async () => {
  const { project, treebeard } = await openCafe();
  const approved = treebeard.outline();
  project.edit('Edit', (draft) => {
    draft.remove('Sign');
    draft.move('Oven', draft.add(draft.rootId, { name: 'Kitchen' }));
  });
  treebeard.setProject({ start: '2027-05-03' });
  const edited = treebeard.outline();
  const [baseline] = project.baselines.list.peek();
  expect(await restoreBaseline(project, baseline, true)).toBe(true);
  expect(treebeard.outline()).toEqual(approved);
  expect(await treebeard.compare('Approved')).toEqual({ cost: 0, finishDays: 0, changes: [] });
  expect(await restoreBaseline(project, baseline, true)).toBe(false);
  expect(await say('what changed?')).toMatch(/^Since Approved .*nothing has changed/);
  treebeard.undo();
  expect(treebeard.outline()).toEqual(edited);
  expect((await treebeard.compare('Before restoring Approved')).changes).toEqual([]);
  expect(treebeard.baselines()).toHaveLength(2);
});

it('takes a start that follows today for no change', async () => {
  on('2027-04-12');
  const { app } = await openApp('gemini');
  const { treebeard } = window;
  await treebeard.open(new File(['Item,Cost,Lead time\nSofa,1000,6 weeks'], 'ffe.csv'));
  await treebeard.saveBaseline('Approved');
  on('2027-05-12');
  await treebeard.open(new File([await treebeard.exportAs('json')], 'ffe.json'));
  const project = app.project.peek();
  const slip = () => varianceValue(project, project.tree.rootId, FINISH_SHIFT);
  showBaseline(app, project, project.baselines.list.peek()[0].id);
  await expect.poll(slip).toBe(0);
  expect(await treebeard.compare('Approved')).toEqual({ cost: 0, finishDays: 0, changes: [] });
  expect(await say('what changed?')).toMatch(/nothing has changed.*counted from 12 May 2027/s);
  treebeard.setProject({ start: '2027-04-19' });
  expect([slip(), (await treebeard.compare('Approved')).finishDays]).toEqual([7, 7]);
});

it('shows no saving for an amount that cannot count, and no amount for a bare quantity', async () => {
  const { app, project, treebeard } = await openCafe();
  treebeard.setField('Floor', 'Cost', '3 x $1,250');
  const { id } = await project.baselines.save('Priced');
  showBaseline(app, project, id);
  treebeard.setField('Floor', 'Cost', '');
  treebeard.setField('Doors', 'Cost', '£2,000');
  await expect.poll(() => varianceValue(project, 'Floor', VARIANCE)).toEqual(usd(-3750));
  expect(varianceValue(project, 'Doors', VARIANCE)).toBeUndefined();
  expect(['Build', 'Contingency', 'Floor'].map((row) => isPartial(project, row))).toEqual([
    true,
    true,
    false,
  ]);
  expect(await say('what changed?')).toContain('= $3,750 → no price (quantity 3)');
});

describe('the chat', () => {
  it('keeps to the end of a period, or says that it cannot', async () => {
    const { treebeard } = await openCafe();
    for (const [day, cost, name] of [
      ['2027-04-02', '$1,000', 'Ready to build'],
      ['2027-04-29', '$1,200', 'Close'],
    ]) {
      on(day);
      treebeard.setField('Neon', 'Cost', cost);
      await treebeard.saveBaseline(name);
    }
    on('2027-05-20');
    treebeard.setField('Neon', 'Cost', '$1,900');
    const both = 'From Approved (3 March) to Close (29 April): +$300';
    for (const [question, answer] of [
      ['what changed from March to April', both],
      ['what changed between March and April', both],
      ['what changed since March until April 2027', both],
      ['what changed from March–April', both],
      ['what changed from Approved to Close', both],
      ['what changed from 3 March to 30 April', both],
      ['what changed from Approved to Ready to build', 'to Ready to build (2 April): +$100'],
      ['what changed last month', 'From Ready to build (2 April) to Close (29 April): +$200'],
      ['what changed since last month', 'Since Ready to build (2 April): +$900'],
      ['what changed since Ready to build', 'Since Ready to build (2 April): +$900'],
      ['what changed from March to now', 'Since Approved (3 March): +$1,000'],
      ['what changed from February to March', 'by 31 March 2027, so this answer runs to today'],
      ['what changed last week', 'so this answer runs to today'],
    ]) {
      expect(await say(question), question).toContain(answer);
    }
    expect(standIn.requests).toEqual([]);
  });

  it('takes the baseline that is meant, and says which', async () => {
    const { treebeard } = await openCafe();
    on('2027-05-20');
    treebeard.setField('Neon', 'Cost', '$1,000');
    expect(await say('Please save a baseline called Tender prices')).toMatch(/“Tender prices”/);
    on('2027-06-16');
    treebeard.setField('Neon', 'Cost', '$1,500');
    const approved = 'Since Approved (3 March): +$600, and the same finish.';
    const tender = 'Since Tender prices (20 May): +$500';
    for (const [question, answer] of [
      ['What changed since March?', approved],
      ['what has changed since the Approved baseline', approved],
      ['what changed since approved', approved],
      ['How much has the total gone up since 3 March?', approved],
      ['compare with Approved', approved],
      ['what_changed: Approved', approved],
      ['what changed?', tender],
      ['what changed since last month', tender],
      ['what changed since the baseline', tender],
      ['what changed since last week', `so I took the last one before.\n\n${tender}`],
      ['what changed in the last 2 weeks', tender],
      ['what changed since April', `I took the last one before.\n\n${approved}`],
      ['what changed since January', 'No baseline is as old as 31 January 2027'],
      ['what changed since the Final baseline', 'There is no baseline called “Final”'],
      ['show my baselines', '• Tender prices (20 May)'],
    ]) {
      expect(await say(question), question).toContain(answer);
    }
    expect(standIn.requests).toEqual([]);
  });

  it('says when there is none', async () => {
    await openApp('gemini');
    expect(await say('What changed since March')).toMatch(/^This plan has no baseline yet/);
  });

  it.each([
    'what changed in the building code since March',
    'what changed since the pandemic',
    'what has changed in steel prices since last year',
    'what changed since Python 3.8',
    'compare with competitors',
    'what changed in 2024',
    'what changed between Python 2 and Python 3',
  ])('leaves “%s” alone', (question) => {
    expect(asksWhatChanged(question, ['Approved'])).toBe(false);
  });

  it.each([
    ['save a baseline', ''],
    ['save this as a baseline named "Rev B"', 'Rev B'],
    ['save the plan as the Approved baseline', 'Approved'],
    ['create a baseline survey', undefined],
    ['set baseline to 5', undefined],
  ])('reads “%s”', (message, name) => expect(nameToSave(message)).toBe(name));

  it.each([
    ['Monday', '2027-06-14'],
    ['Friday', '2027-06-11'],
    ['3 September', '2026-09-03'],
    ['September', '2026-09-01'],
    ['3 March 2027', '2027-03-03'],
    ['a week ago', '2027-06-09'],
    ['the start of the year', '2027-01-01'],
    ['tomorrow', undefined],
  ])('looks back for “%s”', (words, from) => {
    expect(pastDaysOf(words, '2027-06-16')?.from).toBe(from);
  });
});
