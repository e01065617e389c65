import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { open, openFixture, save, totalOf } from '../../../test/support/plan-files';
import { edit } from '../../../test/support/plans';
import { describeShared } from '../../../test/support/shared-data';
import { sharedPath } from '../../../test/support/shared-path';
import { Schedule } from '../../schedule/schedule';
import { DEFAULT_CALENDAR } from '../../tree/timing';
import { Tree } from '../../tree/tree';
import { branchOf } from '../../tree/walk';
import { writeMspdi } from './write-mspdi';

const MONDAY = '2027-03-01';

const blocks = (xml, name) =>
  Array.from(xml.matchAll(new RegExp(`<${name}>(.*?)</${name}>`, 'gs')), ([, inner]) => inner);

/** The first value of each element that holds only text. */
const valuesIn = (xml) =>
  Object.fromEntries(
    Array.from(xml.matchAll(/<(\w+)>([^<]*)<\/\1>/g), ([, name, text]) => [name, text]).reverse(),
  );

async function exported(tree) {
  const remarks = [];
  const xml = await (await writeMspdi(tree, remarks)).text();
  const tasks = blocks(xml, 'Task').map((task) => ({
    ...valuesIn(task),
    links: blocks(task, 'PredecessorLink').map(valuesIn),
  }));
  const task = (name) => tasks.findLast(({ Name }) => Name === name);
  return { xml, tasks, task, remarks: remarks.join(' ') };
}

/** Rows are `[name, values, parent]`, and their names are their ids. */
function planOf(rows, schedule = {}) {
  const project = { pattern: 'generic', currency: 'USD', schedule: { start: MONDAY, ...schedule } };
  const tree = Tree.empty('Plan', project);
  edit(tree, (draft) => {
    for (const [name, values, parent = 'root'] of rows)
      draft.add(parent, { id: name, name, ...values });
  });
  return tree;
}

const work = (length, ...dependencies) => ({ fields: { work_duration: length }, dependencies });

describe('MS Project XML', () => {
  it.each(['root', 'Phase', 'Dig'])(
    'reopens with the deadline of %s, and loses no start or owner',
    async (id) => {
      const tree = planOf([
        ['Phase', {}],
        ['Dig', work('3 days'), 'Phase'],
      ]);
      const fields = { pmStartDate: '2027-03-08', pmDueDate: '2027-04-30', pmAssignee: 'Ana' };
      edit(tree, (draft) => {
        for (const [key, value] of Object.entries(fields)) draft.setField(id, key, value);
      });
      const reopened = (await open('plan.xml', (await exported(tree)).xml)).tree;
      const row = [...reopened.nodes()].find(({ name }) => name === tree.get(id).name);
      expect(row.fields.pmDueDate).toBe('2027-04-30');
      // MS Project lets a summary have less than a task, and the rest is told in its notes.
      expect(JSON.stringify([row.fields, row.notes])).toMatch(/2027-03-08/);
      expect(JSON.stringify([row.fields, row.notes])).toMatch(/Ana/);
    },
  );

  it('holds the hierarchy, dates, links, progress, costs, notes and owners', async () => {
    const { xml, task } = await exported((await openFixture('version-2-schedule.json')).tree);
    expect(task('Substation')).toMatchObject({ UID: '0', Summary: '1', Cost: '10650050' });
    expect(task('Dig')).toMatchObject({
      UID: '7',
      OutlineNumber: '2.1',
      ActualStart: '2027-03-02T08:00:00',
      Finish: '2027-03-08T17:00:00',
      PercentComplete: '40',
      RemainingDuration: 'PT24H0M0S',
      FixedCost: '400000',
    });
    expect(task('Pour')).toMatchObject({
      CalendarUID: '2',
      Notes: 'C30/37 &lt;wet&gt; &amp; level&#10;&#10;Duration: 2–4 days',
      links: [{ PredecessorUID: '7', Type: '1', LinkLag: '-20', LagFormat: '19' }],
    });
    expect(task('Cure')).toMatchObject({ Duration: 'PT240H0M0S', DurationFormat: '8' });
    expect(task('Cable').links).toMatchObject([{ Type: '3', LinkLag: '9600', LagFormat: '7' }]);
    expect(task('Survey')).toMatchObject({
      ConstraintType: '2',
      ConstraintDate: '2027-04-06T08:00:00',
    });
    expect(task('Switchgear').Deadline).toBe('2027-04-30T17:00:00');
    const owners = blocks(xml, 'Resource').map((resource) => valuesIn(resource).Name);
    expect([owners, blocks(xml, 'Assignment').length]).toEqual([
      ['Groundworks', 'Concrete (night)'],
      3,
    ]);
  });

  it('turns a lead time into a constraint, or into the lag of the link that its order waits for', async () => {
    const fields = { work_duration: '1 day', leadTime: '2 weeks' };
    const { task, remarks } = await exported(
      planOf([
        ['Design', work('2 days')],
        ['Pump', { fields }],
        ['Tank', { fields, dependencies: [{ on: 'Design', isForOrder: true }] }],
      ]),
    );
    expect(task('Pump')).toMatchObject({
      ConstraintType: '4',
      ConstraintDate: '2027-03-15T08:00:00',
    });
    expect(task('Pump').Notes).toMatch(/Lead time: 2 weeks&#10;Order by: 2027-03-03/);
    expect(task('Tank')).toMatchObject({
      Start: '2027-03-17T08:00:00',
      ConstraintType: '0',
      links: [{ LinkLag: String(14 * 1440 * 10), LagFormat: '8' }],
    });
    expect(remarks).toBe('Lead times became constraints or lags (2 tasks).');
  });

  it('constrains only the first of the tasks that a status date moves', async () => {
    const rows = [
      ['A', work('2 days')],
      ['B', work('1 day', { on: 'A' })],
    ];
    const { task } = await exported(planOf(rows, { statusDate: '2027-03-10' }));
    expect(task('A')).toMatchObject({ ConstraintType: '4', ConstraintDate: '2027-03-10T08:00:00' });
    expect(task('B').ConstraintType).toBe('0');
  });

  it('names the links that MS Project would refuse, and keeps the one that drives', async () => {
    const { task, remarks } = await exported(
      planOf([
        ['A', work('5 days')],
        ['B', work('1 day', { on: 'A', type: 'SS' }, { on: 'A', type: 'FF' })],
        ['Phase', { dependencies: [{ on: 'A', type: 'FF' }] }],
        ['C', work('1 day', { on: 'Phase' }), 'Phase'],
      ]),
    );
    expect(task('B')).toMatchObject({ links: [{ Type: '0' }], Notes: 'Also depends on: A SS' });
    expect([task('Phase').links, task('C').links]).toEqual([[], []]);
    expect(task('C').ConstraintDate).toBe('2027-03-05T08:00:00');
    expect(remarks).toMatch(/cannot hold are in the notes \(3 tasks\)/);
  });

  it('keeps the duration of a row that has a checklist under it', async () => {
    const { tasks } = await exported(
      planOf([
        ['A', work('2 days')],
        ['B', work('3 days', { on: 'A' })],
        ['Check', {}, 'B'],
      ]),
    );
    expect(tasks.slice(2)).toMatchObject([
      { Name: 'B', Summary: '1', Start: '2027-03-03T08:00:00', Finish: '2027-03-05T17:00:00' },
      { Name: 'B', OutlineLevel: '2', Duration: 'PT24H0M0S', links: [{ PredecessorUID: '1' }] },
      { Name: 'Check', OutlineLevel: '2', Milestone: '0' },
    ]);
  });

  it("writes the option that is scheduled, and costs that add up to the plan's total", async () => {
    const option = (length, amount) => ({
      fields: { work_duration: length, cost: { amount, currency: 'USD' } },
    });
    const { tasks, task } = await exported(
      planOf([
        ['Crane', { alternatives: { chosen: null } }],
        ['Fast', option('1 day', 900), 'Crane'],
        ['Slow', option('4 days', 500), 'Crane'],
      ]),
    );
    expect(tasks.map(({ Name, FixedCost }) => `${Name} ${FixedCost}`)).toEqual([
      'Plan 0',
      'Crane 40000',
      'Slow 50000',
    ]);
    expect(task('Crane').Notes).toBe('Other option: Fast ($900)');
  });

  it('cuts holidays that overlap', async () => {
    const exceptions = [
      { from: '2027-08-02', to: '2027-08-13' },
      { from: '2027-08-05', shifts: [[480, 1440]] },
    ];
    const { xml } = await exported(
      planOf([], { calendars: [{ ...DEFAULT_CALENDAR, exceptions }] }),
    );
    expect(blocks(xml, 'Exception').map(valuesIn)).toMatchObject([
      { FromDate: '2027-08-02T00:00:00', ToDate: '2027-08-04T23:59:00', DayWorking: '0' },
      { FromDate: '2027-08-05T00:00:00', DayWorking: '1', ToTime: '00:00:00' },
      { FromDate: '2027-08-06T00:00:00', ToDate: '2027-08-13T23:59:00', DayWorking: '0' },
    ]);
  });
});

function taskDays(tree) {
  const schedule = new Schedule(tree, { today: MONDAY });
  return schedule.tasks().map((id) => {
    const { startDay, finishDay } = schedule.of(id);
    return `${tree.get(id).name}: ${startDay} to ${finishDay}`;
  });
}

/** Without the dates that were computed, so that the reader cannot hold a row at them. */
async function recomputed(tree) {
  const { xml } = await exported(tree);
  const bare = xml.replace(/<(Early|Late)?(Start|Finish)>[^<]*<\/\w+>/g, '');
  return (await open('plan.xml', bare)).tree;
}

describe('out to MS Project XML and back', () => {
  it('gives the same days and total', async () => {
    const { tree } = await openFixture('version-2-schedule.json');
    const again = await recomputed(tree);
    expect([taskDays(again), totalOf(again)]).toEqual([taskDays(tree), '€106,500.50']);
  });

  it('gives any plan the same days', async () => {
    const link = fc.record(
      {
        on: fc.nat(),
        type: fc.constantFrom('FS', 'SS', 'FF', 'SF'),
        lagDays: fc.constantFrom(-1, 0.5, 3),
        isElapsed: fc.constant(true),
        isForOrder: fc.constant(true),
      },
      { requiredKeys: ['on'] },
    );
    const fields = fc.record(
      {
        work_duration: fc.constantFrom(
          '0 days',
          '4 hours',
          '3 days',
          '5 elapsed days',
          '1–2 weeks',
        ),
        leadTime: fc.constantFrom('10 days', '3 working days'),
        pmStartDate: fc.constantFrom('2027-02-15', '2027-03-06', '2027-03-17'),
      },
      { requiredKeys: ['work_duration'] },
    );
    const rows = fc.array(fc.tuple(fields, fc.array(link, { maxLength: 2 }), fc.nat(12)), {
      maxLength: 7,
    });
    const status = fc.constantFrom({}, { statusDate: '2027-03-09' });
    const property = fc.asyncProperty(rows, status, async (entries, schedule) => {
      const tree = planOf(
        entries.map(([fields, links, parent], index) => {
          const dependencies = links.map((one) => ({ ...one, on: `R${one.on % entries.length}` }));
          return [`R${index}`, { fields, dependencies }, parent < index ? `R${parent}` : 'root'];
        }),
        schedule,
      );
      expect(taskDays(await recomputed(tree))).toEqual(taskDays(tree));
    });
    await fc.assert(property, { numRuns: 150 });
  });
});

describeShared('real schedules', 'schedules', () => {
  it('keep their rows, days and totals through an export', async () => {
    const names = readdirSync(sharedPath('schedules')).filter((name) => /\.x(ml|er)$/.test(name));
    expect(names.length).toBeGreaterThan(0);
    const stateOf = (tree) => [branchOf(tree, tree.rootId).length, taskDays(tree), totalOf(tree)];
    for (const name of names) {
      const { tree } = await open(name, readFileSync(sharedPath(`schedules/${name}`)));
      const again = await open('plan.xml', await save(tree, 'mspdi'));
      expect(stateOf(again.tree), name).toEqual(stateOf(tree));
    }
  }, 60_000);
});
