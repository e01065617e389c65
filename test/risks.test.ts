// @vitest-environment node
// A row with a Likelihood, from typing it to the files and the chat.
import { describe, expect, it } from 'vitest';
import { addRisk } from '../src/app/risks/add-risk';
import { ranked, registerOf } from '../src/app/risks/register';
import { runAtOnce } from '../src/common/steps';
import { headlineOf } from '../src/estimate/headline';
import { likelihoodOf } from '../src/tree/risk';
import { outgrowsVersion1 } from '../src/tree/version-1';
import { closeApp, startApp, useApp } from './support/app';
import { nodeNamed } from './support/plans';
import { planOf } from './support/schedules';

const { standIn, openApp } = useApp();

async function openSite(vendor?: 'gemini') {
  const { app } = vendor ? await openApp(vendor) : await startApp();
  app.workspace.create(
    planOf({
      Dig: { takes: '2d' },
      Rock: { takes: '5d', after: ['Dig'] },
      Pour: { takes: '1d', after: ['Rock'] },
      Flood: {},
      Pumps: { under: 'Flood', takes: '1d' },
      Repairs: { under: 'Flood' },
      Fees: {},
    }),
  );
  const api = window.treebeard;
  const costs = {
    Dig: '1000',
    Rock: '2000',
    Pour: '3000',
    Pumps: '2 x $500',
    Repairs: '9000',
    Fees: '10%',
  };
  for (const [id, cost] of Object.entries(costs)) api.setField(id, 'Cost', cost);
  api.setField('Rock', 'Likelihood', '30%');
  api.setField('Flood', 'Likelihood', '1 in 5');
  const project = () => app.project.peek();
  const expected = () => project().totals().exposureOf(project().tree.rootId);
  return { app, api, project, expected };
}

describe('a Likelihood', () => {
  it.each([
    ['30%', 0.3],
    ['30', 0.3],
    ['0.3', 0.3],
    ['0,3', 0.3],
    ['0.5%', 0.005],
    ['about 30 per cent', 0.3],
    ['1 in 5', 0.2],
    ['one in four', 0.25],
    ['1/3', 1 / 3],
    ['1 in 1,000', 0.001],
    ['50/50', 0.5],
    ['100%', 1],
    ['0', 0],
    ['?', 0],
    ['', undefined],
  ])('reads "%s"', async (text, likelihood) => {
    const { api, project } = await openSite();
    api.setField('Rock', 'Likelihood', text);
    expect(likelihoodOf(project().tree.get('Rock'))).toBe(likelihood);
  });

  it.each([
    ['1', /1% or 100%/],
    ['130%', /between 0% and 100%/],
    ['-5', /between 0% and 100%/],
    ['6 in 5', /between 0% and 100%/],
    ['1 in 0', /between 0% and 100%/],
    ['high', /not a likelihood. Write one like 30%/],
    ['20-30%', /not a likelihood/],
    ['$30', /not a likelihood/],
  ])('refuses "%s"', async (text, cause) => {
    const { api } = await openSite();
    expect(() => api.setField('Rock', 'Likelihood', text)).toThrow(cause);
  });

  it('takes a row or a branch out of the total and the schedule, until it is cleared', async () => {
    const { api, project, expected } = await openSite();
    expect(api.total()).toMatchObject({ amount: 4400, leftOut: [] });
    expect(expected()).toMatchObject({ risks: 2, expected: 600 + 2000 });
    expect(api.schedule()).toMatchObject({
      finish: '2027-01-06',
      tasks: [{ id: 'Dig' }, { id: 'Pour' }],
    });
    expect(outgrowsVersion1({ ...project().tree.get('Flood') })).toBe(true);
    api.setField('Rock', 'Likelihood', '');
    expect([api.total().amount, api.schedule().finish]).toEqual([6600, '2027-01-13']);
    api.undo();
    expect(headlineOf(project().totals()).figure).toBe('$4,400');
  });

  it.each(['json', 'opml', 'markdown', 'csv', 'xlsx'])(
    'survives %s, beside a column of that name',
    async (format) => {
      const { api, project, expected } = await openSite();
      project().edit('Column', (draft) => {
        const columns = [{ key: 'likelihood', label: 'Likelihood', type: 'text' as const }];
        draft.update(draft.rootId, { project: { ...draft.get(draft.rootId).project, columns } });
        draft.setField('Dig', 'likelihood', '90%');
      });
      api.setField(addRisk(project(), 'Theft'), 'Cost', '700');
      const blob = await api.exportAs(format);
      if (!['json', 'xlsx'].includes(format))
        expect(await blob.text()).toMatch(/30% × .{1,2}2,000 = .{1,2}600 expected/);
      const { warnings } = await api.open(
        new File([blob], `site.${format === 'markdown' ? 'md' : format}`),
      );
      expect(warnings).toEqual([]);
      expect([api.total().amount, api.schedule().finish]).toEqual([4400, '2027-01-06']);
      expect(expected()).toMatchObject({ risks: 3, expected: 2600 });
      expect(Object.values(nodeNamed(project().tree, 'Dig').fields)).toContain('90%');
      expect(nodeNamed(project().tree, 'Rock')).toMatchObject({ description: '', notes: '' });
    },
  );

  it('goes to MS Project in the notes, and adds no cost or time there', async () => {
    const { api, project } = await openSite();
    await api.open(new File([await api.exportAs('mspdi')], 'site.xml'));
    expect([api.total().amount, api.schedule().finish]).toEqual([4400, '2027-01-06']);
    const { notes, description } = nodeNamed(project().tree, 'Rock');
    for (const fact of ['Likelihood: 30%', 'Cost: 2000 USD', 'Duration: 5']) {
      expect(description + notes).toContain(fact);
    }
  });

  it('keeps its cost and duration through an update from MS Project', async () => {
    const { api, project, expected } = await openSite();
    await api.update(new File([await api.exportAs('mspdi')], 'site.xml'));
    expect(expected()).toMatchObject({ risks: 2, expected: 2600 });
    expect(project().tree.get('Rock').fields.work_duration).toBe('5d');
  });

  it('survives the store', async () => {
    const { app } = await openSite();
    await closeApp(app);
    await startApp();
    expect(window.treebeard.total().amount).toBe(4400);
  });

  it.each([
    ['own.csv', 'Name,Cost,Likelihood\nRoof,100,30%\nWall,200,0.5\n'],
    ['own.md', '- Roof\n  **Cost:** $100\n  **Likelihood:** 30%\n- Wall\n  **Cost:** $200\n'],
    ['own.opml', '<opml><body><outline text="Roof" cost="300" Likelihood="30%"/></body></opml>'],
    ['own.json', '{"name":"Own","children":[{"name":"Roof","cost":300,"likelihood":"30%"}]}'],
  ])('in %s is the file’s own, and takes nothing out of its total', async (name, text) => {
    await startApp();
    const api = window.treebeard;
    await api.open(new File([text], name));
    expect(api.total().amount).toBe(300);
    await api.open(new File([await api.exportAs('csv')], 'again.csv'));
    expect(api.total().amount).toBe(300);
  });
});

describe('the register', () => {
  it('ranks by expected cost or delay, with what is not rated last', async () => {
    const { api, project } = await openSite();
    api.setField(addRisk(project(), 'Theft'), 'Cost', '1000000');
    const entries = runAtOnce(registerOf(project()));
    const names = (by) => ranked(entries, by).map(({ node }) => node.name);
    expect(names('cost')).toEqual(['Flood', 'Rock', 'Theft']);
    expect(names('delay')).toEqual(['Rock', 'Flood', 'Theft']);
    expect(entries.find(({ node }) => node.id === 'Rock')).toMatchObject({
      delay: 7,
      expectedCost: 600,
    });
    expect(api.total().amount).toBe(4400);
  });

  it('answers in the chat, without a key', async () => {
    const { api } = await openSite();
    expect((await api.say('What are the biggest risks?')).text).toBe(
      [
        '2 risks are not in the total. Their expected cost is $2,600.',
        'By expected cost:',
        '• “Flood”: 1 in 5 likely, $2,000 expected, it holds up no task',
        '• “Rock”: 30% likely, $600 expected, 2.1 days of delay expected',
      ].join('\n'),
    );
    expect((await api.say('what is the total?')).text).toMatch(/\$4,400.*2 risks are not in/);
    expect((await api.say('set the likelihood of Pour to 1 in 4')).text).toMatch(
      /A risk, so not in the total/,
    );
    expect(standIn.requests).toEqual([]);
  });
});
