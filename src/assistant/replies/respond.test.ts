import { describe, expect, it } from 'vitest';
import { intentRows } from '../../../test/support/intent-rates';
import { edit } from '../../../test/support/plans';
import { describeShared } from '../../../test/support/shared-data';
import { solarPlan } from '../../../test/support/solar-plan';
import { createApp } from '../../app/app';
import { runAtOnce } from '../../common/steps';
import { Totals } from '../../estimate/totals';
import { FEATURES } from '../../main';
import { Schedule } from '../../schedule/schedule';
import { periodOf } from '../../text/days-ahead';
import { addDependency } from '../../tree/dependencies';
import { Draft } from '../../tree/draft';
import { routeToTree } from '../intent/route';
import { respond } from './respond';

const app = createApp(FEATURES);

function chat(selection: string[] = []) {
  const tree = solarPlan();
  const scene = {
    tree,
    selection,
    zoom: tree.rootId,
    commands: app.commands.all,
    views: app.views,
    workflows: app.workflows,
    today: '2026-12-25',
    totals: (field?: string) => new Totals(tree, field),
    schedule: () => new Schedule(tree, { today: '2026-12-25' }),
  };
  const say = (message: string) => {
    const route = routeToTree(message, scene);
    if (route.kind !== 'requests') throw new Error('There is no such request.');
    return runAtOnce(respond(route.requests[0], scene));
  };
  return { tree, scene, say };
}

describe('answers', () => {
  it.each([
    ['how many nodes are there?', '18 nodes'],
    ['how many items are under Procurement', '“Procurement” holds 4 nodes'],
    ['What is the total cost?', 'is $145,000. 1 row is not counted (€70,000).'],
    ['how much does Phase 1 cost', '“Phase 1” is $12,000.'],
    ['total for Marketing', 'No cost is entered'],
    ['which items have the most children', '“Procurement” has the most children: 4.'],
    ['most expensive item', '“Transformer T1” at $90,000; “Transformer T2” at €70,000.'],
    ['which phase costs the least', '“Phase 2: Build” at $8,000; “Procurement” at €70,000.'],
    ['cheapest item in Phase 2', 'is “Fencing” at $8,000.'],
    ['what has no cost under Procurement', '1 node under “Procurement” with no cost: “Cables”.'],
    ['what is overdue', '1 node is overdue: “Fencing”.'],
    ['what is due this week', '1 node is due this week: “Grid connection”.'],
    ['what is due in January', ': “Permits”.'],
    ['what does Ana own', '“Design” and “Grid connection”.'],
    ['who owns Permits', 'is Ben.'],
    ['which tasks are blocked', ': “Permits”.'],
    ['who are our contractors', 'Vendor in the plan: “Voltway”.'],
    ['list our suppliers', 'Vendor in the plan: “Voltway”.'],
    ['what is the solar farm going to cost', 'The total cost of the plan is $145,000'],
    ['what is under Phase 1', '“Design”, “Permits” and “Testing”.'],
    ['find invertors', 'Found “Inverters” under Procurement.'],
    ['search the plan for voltway', 'Found “Inverters”'],
    ['show me the calendar', 'There is no Gantt, calendar'],
    ['export as docx', 'I cannot export as DOCX.'],
    ['help', '`research:{query}`'],
  ])('%s', (message, text) => {
    expect(chat().say(message).text).toContain(text);
  });

  it('gives a range for alternatives until one is chosen', () => {
    const { tree, say } = chat();
    const draft = new Draft(tree);
    draft.remove('Transformer T2');
    draft.update('Procurement', { alternatives: { chosen: null } });
    tree.apply(draft.toPatch('Options'));
    expect(say('total for Procurement').text).toContain(
      'is $90,000. From low to high, it is $35,000–$90,000.',
    );
  });

  it.each([
    ['next week', ['2026-12-28', '2027-01-03']],
    ['by monday', ['', '2026-12-28']],
    ['before february', ['', '2027-01-31']],
    ['in the next 10 days', ['2026-12-25', '2027-01-04']],
    ['whenever', undefined],
  ])('reads the period “%s”', (words, period) => {
    expect(periodOf(words, '2026-12-25')).toEqual(period);
  });
});

it.each([
  'collapse all',
  'expand Phase 1',
  'zoom into Marketing',
  'zoom out',
  'go to the root',
  'open 3D mode',
  'dark mode',
  'export to Excel',
  'open settings',
])('“%s” runs a registered command', (message) => {
  const { command } = chat().say(message);
  expect(app.commands.all.map(({ id }) => id)).toContain(command?.id);
});

describeShared('the public editor commands', 'intent', () => {
  it('are all understood without a model', () => {
    for (const { text } of intentRows('editor-commands')) {
      expect(routeToTree(text, chat(['Procurement']).scene).kind, text).toBe('requests');
    }
  });
});

it('lists dependencies both ways', () => {
  const { tree, say } = chat();
  edit(tree, (draft) => addDependency(draft, 'Fencing', { on: 'Permits' }));
  expect(say('what does Fencing depend on').nodes).toMatchObject([{ id: 'Permits' }]);
  expect(say('what depends on Permits').nodes).toMatchObject([{ id: 'Fencing' }]);
});

describe('everyday wording', () => {
  it.each([
    ['undo the last two changes', 2],
    ['undo 3 times', 3],
    ['undo that', 1],
  ])('%s', (message, times) => {
    expect(chat().say(message)).toMatchObject({ command: { id: 'undo' }, times });
  });

  it('tells the share of tasks done', () => {
    expect(chat().say('how far along are we').text).toBe('Done: 1 of 13 tasks (7%).');
  });
});
