import { describe, expect, it } from 'vitest';
import { intentRows } from '../../../test/support/intent-rates';
import { describeShared } from '../../../test/support/shared-data';
import { solarPlan } from '../../../test/support/solar-plan';
import { createApp } from '../../app/app';
import { FEATURES } from '../../main';
import { periodOf } from '../../text/days-ahead';
import { Draft } from '../../tree/draft';
import { invert } from '../../tree/patch';
import { Totals } from '../../tree/totals';
import { branchOf, childrenOf } from '../../tree/walk';
import { routeToTree } from '../intent/route';
import type { TreeRequest } from '../requests/request';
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
    totalOf: (id: string, field: string) => new Totals(tree, field).of(id),
  };
  const send = (request?: TreeRequest) => {
    if (!request) throw new Error('There is no such request.');
    const reply = respond(request, scene);
    if (reply.patch) tree.apply(reply.patch);
    return reply;
  };
  const say = (message: string) => {
    const route = routeToTree(message, scene);
    return send(route.kind === 'requests' ? route.requests[0] : undefined);
  };
  const namesUnder = (id: string) => childrenOf(tree, id).map(({ name }) => name);
  return { tree, say, send, namesUnder };
}

describe('adding', () => {
  it.each([
    ['add Gate, Road and Well under Cables', ['Gate', 'Road', 'Well']],
    ['add Health and Safety to Cables', ['Health and Safety']],
    ['add a task called Cut and strip under Cables', ['Cut and strip']],
    ['add "Nuts, bolts" and "Glands" to the Cables item', ['Nuts, bolts', 'Glands']],
    ['add 1,000 m drum under Cables', ['1,000 m drum']],
    ['add Path to site under Cables', ['Path to site']],
    ['add to Cables:\n- Cut and strip\n- Crimp', ['Cut and strip', 'Crimp']],
    ['Cablesに端子を追加して', ['端子']],
    ['voeg Wartels toe aan Cables', ['Wartels']],
  ])('%j', (message, names) => {
    const { say, namesUnder } = chat();
    say(message);
    expect(namesUnder('Cables')).toEqual(names);
  });

  it('goes under the selection, but a phase goes at the top', () => {
    const { say, namesUnder } = chat(['Cables']);
    say('add three items: A, B, C');
    say('create a phase called Operations');
    expect(namesUnder('Cables')).toEqual(['A', 'B', 'C']);
    expect(namesUnder('root').at(-1)).toBe('Operations');
  });

  it('offers to make a parent that is missing', () => {
    const { say, send } = chat();
    const reply = say('add Gate under Security');
    expect(reply.patch).toBeUndefined();
    expect(send(reply.choices?.[0]?.request).text).toBe('Added “Gate” under “Security”.');
  });
});

describe('edits', () => {
  it.each([
    ['rename Cables to Wire to grid', 'Renamed “Cables” to “Wire to grid”.'],
    ['rename cafe opening to "Launch"', 'Renamed “Café opening” to “Launch”.'],
    ['move Design to Phase 2', 'Moved “Design” under “Phase 2: Build”.'],
    ['delete Cables and Inverters', 'Deleted “Cables” and “Inverters”.'],
    ['delete Marketing', 'Deleted “Marketing”, with 3 nodes inside.'],
    ['remove Testing from Phase 2', 'Deleted “Testing”.'],
    ['set the cost of Inverters to 40k', 'Set the cost of “Inverters” to $40,000.'],
    ['set Cables lead time to 10 weeks', 'Set the lead time of “Cables” to 10 weeks.'],
    ['set the notes of Cables to Ask Ben', 'Set the notes of “Cables” to Ask Ben.'],
    ['add a note to Cables: check the gauge', 'Added that to the notes of “Cables”.'],
    ['add a cost of 300 to Cables', 'Set the cost of “Cables” to $300.'],
    ['mark Permits as done', 'Set the status of “Permits” to Done.'],
    ['mark Fencing as in progress', 'Set the status of “Fencing” to In Progress.'],
    ['clear the vendor of Inverters', 'Cleared the vendor of “Inverters”.'],
  ])('%s is one step that can be taken back', (message, text) => {
    const { tree, say } = chat();
    const before = branchOf(tree, 'root');
    const reply = say(message);
    expect(reply.text).toBe(text);
    expect(branchOf(tree, 'root')).not.toEqual(before);
    if (reply.patch) tree.apply(invert(reply.patch));
    expect(branchOf(tree, 'root')).toEqual(before);
  });

  it('adds beside a node, and moves or deletes what a branch holds', () => {
    const { say, namesUnder } = chat();
    say('add Survey and Soil before Design');
    say('delete everything under Phase 2');
    say('move everything under Phase 1 to Phase 2');
    expect(namesUnder('Phase 1')).toEqual([]);
    expect(namesUnder('Phase 2: Build')).toEqual([
      'Survey',
      'Soil',
      'Design',
      'Permits',
      'Testing',
    ]);
    expect(say('delete everything under Phase 1').patch).toBeUndefined();
  });

  it('moves nodes beside another, in the order given', () => {
    const { say, namesUnder } = chat();
    say('move Cables and Fencing after Design');
    say('move Permits before Design');
    expect(namesUnder('Phase 1')).toEqual(['Permits', 'Design', 'Cables', 'Fencing', 'Testing']);
  });

  it.each([
    ['delete Transformer T3', 'There is no node called'],
    ['delete Transformer', 'Did you mean'],
    ['delete Invertors', 'Did you mean'],
    ['rename Cable to Wire', 'Did you mean'],
    ['delete Testing', 'Several nodes'],
    ['delete Cables from Marketing', 'There is no node called'],
    ['delete everything', 'Delete everything in the plan (17 nodes)?'],
    ['delete this', 'Select a node first'],
    ['move Procurement under Cables', 'cannot move into itself'],
    ['set the cost of Cables to plenty', 'Nothing changed.'],
    ['set the colour of Cables to red', 'no field “the colour”'],
  ])('%s changes nothing', (message, text) => {
    const reply = chat().say(message);
    expect(reply.text).toContain(text);
    expect(reply.patch).toBeUndefined();
  });

  it('asks before deleting a node whose name only starts with the words', () => {
    const { say } = chat();
    say('rename Cables to Wiring (draft)');
    expect(say('delete Wiring').patch).toBeUndefined();
  });

  it('acts on the node that the user picks', () => {
    const { say, send, namesUnder } = chat();
    const { choices = [] } = say('delete Testing');
    expect(choices.map(({ label }) => label)).toEqual([
      'Testing (Phase 1)',
      'Testing (Phase 2: Build)',
    ]);
    send(choices[1]?.request);
    expect(namesUnder('Phase 1')).toContain('Testing');
    expect(namesUnder('Phase 2: Build')).not.toContain('Testing');
    expect(send(choices[1]?.request).text).toBe('That node is no longer in the plan.');
  });
});

describe('answers', () => {
  it.each([
    ['how many nodes are there?', '18 nodes'],
    ['how many items are under Procurement', '“Procurement” holds 4 nodes'],
    ['What is the total cost?', '$145,000 + €70,000. Currencies are not converted.'],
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
    ['what is under Phase 1', '“Design”, “Permits” and “Testing”.'],
    ['find invertors', 'Found “Inverters” under Procurement.'],
    ['search the plan for voltway', 'Found “Inverters”'],
    ['show me the calendar', 'There is no Gantt, calendar'],
    ['export as pdf', 'I cannot export as PDF.'],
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
    expect(say('total for Procurement').text).toContain('$35,000–$90,000. It is a range');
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
  'move Cables up',
  'duplicate Cables',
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
      expect(() => chat(['Procurement']).say(text), text).not.toThrow();
    }
  });
});

describe('dependencies', () => {
  it.each([
    'Fencing depends on Permits',
    'make Fencing wait for Permits',
    'Permits blocks Fencing',
    "Fencing can't start until Permits is done",
  ])('%s', (message) => {
    const { tree, say } = chat();
    say(message);
    expect(tree.get('Fencing')?.dependencies).toEqual([{ on: 'Permits' }]);
  });

  it('lists them both ways, refuses a cycle, and removes one named in either order', () => {
    const { tree, say } = chat();
    say('Fencing depends on Permits');
    expect(say('what does Fencing depend on').nodes).toMatchObject([{ id: 'Permits' }]);
    expect(say('what depends on Permits').nodes).toMatchObject([{ id: 'Fencing' }]);
    expect(say('Permits depends on Fencing').text).toContain('cycle');
    say('remove the dependency between Permits and Fencing');
    expect(tree.get('Fencing')?.dependencies).toBeUndefined();
  });
});

describe('everyday wording', () => {
  it.each([
    ['Cables is due next Friday', 'Cables', { pmDueDate: '2027-01-01' }],
    ['set the deadline for Cables to tomorrow', 'Cables', { pmDueDate: '2026-12-26' }],
    ['set the due date of Cables to 15 March', 'Cables', { pmDueDate: '2027-03-15' }],
    ['push Permits back two weeks', 'Permits', { pmDueDate: '2027-01-19' }],
    ['make Ana the owner of Cables', 'Cables', { pmAssignee: 'Ana' }],
    ['Cables is blocked', 'Cables', { pmStatus: 'Blocked' }],
    ['mark everything in Phase 1 as done', 'Permits', { pmStatus: 'Done' }],
    ['Ben owns Testing in Phase 2', 'Phase 2: Build/Testing', { pmAssignee: 'Ben' }],
  ])('%s', (message, id, fields) => {
    const { tree, say } = chat();
    say(message);
    expect(tree.get(id)?.fields).toMatchObject(fields);
  });

  it.each(['set the due date of Cables to 31 February', 'postpone Cables by a week'])(
    'changes nothing for: %s',
    (message) => expect(chat().say(message).patch).toBeUndefined(),
  );

  it('adds a node with its cost', () => {
    const { tree, say } = chat();
    say('add Crane hire costing $4,000 under Cables');
    expect(childrenOf(tree, 'Cables')).toMatchObject([
      { name: 'Crane hire', fields: { cost: { amount: 4000 } } },
    ]);
  });

  it('moves a node to either end of its branch', () => {
    const { say, namesUnder } = chat();
    say('move Testing in Phase 1 to the top');
    say('move Design to the end');
    expect(namesUnder('Phase 1')).toEqual(['Testing', 'Permits', 'Design']);
  });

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
