// @vitest-environment node
import { expect, it } from 'vitest';
import { openSchedule } from '../../../test/support/schedule-files';
import { DURATION } from '../../tree/patterns';
import { projectOf, rootOf } from '../../tree/tree';
import { childrenOf } from '../../tree/walk';
import { readPlanFile } from '../read';

type Tables = Record<string, Record<string, string | number>[]>;

function xer(tables: Tables): string {
  const lines = Object.entries(tables).flatMap(([name, rows]) => {
    const fields = [...new Set(rows.flatMap(Object.keys))];
    const cells = rows.map((row) => ['%R', ...fields.map((field) => row[field] ?? '')]);
    return [['%T', name], ['%F', ...fields], ...cells];
  });
  const header = [
    'ERMHDR',
    '19.12',
    '2027-01-01',
    'Project',
    'a',
    'b',
    'db',
    'Project Management',
    'EUR',
  ];
  return [header, ...lines, ['%E']].map((cells) => `${cells.join('\t')}\r\n`).join('');
}

const workday = (day: number) => `(0||${day}()((0||0(f|16:00|s|08:00)())))`;
/** Monday to Friday, without Wednesday 6 January 2027. */
const CALENDAR_DATA = `(0||CalendarData()((0||DaysOfWeek()((0||1()())${[2, 3, 4, 5, 6].map(workday).join('\x7f\x7f ')}(0||7()())))(0||Exceptions()((0||0(d|46393)())))))`;

const activity = (id: number, hours: number | string, rest: object = {}) => ({
  task_id: id,
  proj_id: 1,
  wbs_id: 11,
  clndr_id: 5,
  task_code: `A${id}`,
  task_name: `Activity ${id}`,
  target_drtn_hr_cnt: hours,
  remain_drtn_hr_cnt: hours,
  ...rest,
});
const link = (pred_task_id: number, task_id: number, pred_type = 'PR_FS', lag_hr_cnt = 0) => ({
  task_id,
  pred_task_id,
  pred_type,
  lag_hr_cnt,
});

const PROJECT = {
  proj_id: 1,
  proj_short_name: 'DEPOT',
  clndr_id: 5,
  plan_start_date: '2027-01-04 00:00',
};
const BASE: Tables = {
  PROJECT: [PROJECT],
  CALENDAR: [{ clndr_id: 5, clndr_name: 'Site', day_hr_cnt: 8, clndr_data: CALENDAR_DATA }],
  PROJWBS: [
    { wbs_id: 12, proj_id: 1, parent_wbs_id: 10, seq_num: 2, wbs_short_name: 2, wbs_name: 'Roof' },
    {
      wbs_id: 11,
      proj_id: 1,
      parent_wbs_id: 10,
      seq_num: 1,
      wbs_short_name: 1,
      wbs_name: 'Ground',
    },
    { wbs_id: 10, proj_id: 1, parent_wbs_id: 3, proj_node_flag: 'Y', wbs_name: 'Depot' },
  ],
  TASK: [activity(1, 24)],
};

async function open(tables: Tables) {
  const plan = await openSchedule(xer({ ...BASE, ...tables }), 'depot.xer');
  const days = (...ids: number[]) =>
    ids
      .map((id) => plan.datesOf(`A${id}`))
      .map((dates) => `${dates?.startDay.slice(5)} ${dates?.finishDay.slice(5)}`);
  return { ...plan, days };
}

it('reads the breakdown, costs, owners and notes', async () => {
  const { tree, nodeOf, warnings } = await open({
    TASK: [activity(1, '12,5', { task_name: 'Lay 6"" pipe' })],
    RSRC: [
      { rsrc_id: 1, rsrc_name: 'Crew' },
      { rsrc_id: 2, rsrc_name: 'Pipe', rsrc_type: 'RT_Mat' },
    ],
    TASKRSRC: [1, 2].map((rsrc_id) => ({
      task_id: 1,
      rsrc_id,
      target_cost: 1,
      act_reg_cost: 40,
      remain_cost: 60,
    })),
    PROJCOST: [{ task_id: 1, act_cost: 0.5, remain_cost: 10 }],
    TASKMEMO: [
      {
        task_id: 1,
        task_memo: '<html><head><title>x</title></head><p>Dig\x7f\x7f first</p><p>R&amp;D</p>',
      },
    ],
  });
  expect([rootOf(tree).name, warnings]).toEqual(['Depot', []]);
  expect(childrenOf(tree, tree.rootId).map(({ name }) => name)).toEqual(['Ground', 'Roof']);
  expect(nodeOf('A1')).toMatchObject({
    name: 'Lay 6" pipe',
    notes: 'Dig first\nR&D',
    fields: {
      cost: { amount: 210.5, currency: 'EUR' },
      pmAssignee: 'Crew',
      [DURATION.key]: '12.5 hours',
    },
  });
});

it('schedules links, holidays, milestones and constraints', async () => {
  const { days } = await open({
    TASK: [
      activity(1, 24),
      activity(2, 0, { task_type: 'TT_FinMile' }),
      activity(3, 0, { task_type: 'TT_Mile' }),
      activity(4, 8),
      activity(5, 8, { cstr_type: 'CS_MSO', cstr_date: '2027-01-05 08:00' }),
      activity(6, 8, { cstr_type: 'CS_MANDSTART', cstr_date: '2027-01-05 08:00' }),
    ],
    TASKPRED: [
      link(1, 2),
      link(1, 3),
      link(1, 4, 'PR_SS', 8),
      link(1, 4, 'PR_FF', 16),
      link(1, 5),
      link(1, 6),
    ],
  });
  expect(days(1, 2, 3, 4, 5, 6)).toEqual([
    '01-04 01-07',
    '01-07 01-07',
    '01-08 01-08',
    '01-11 01-11',
    '01-08 01-08',
    '01-05 01-05',
  ]);
});

it('goes on from the data date, and counts float up to the date that the project must meet', async () => {
  const { days, datesOf, schedule, nodeOf } = await open({
    PROJECT: [
      { ...PROJECT, last_recalc_date: '2027-01-11 00:00', plan_end_date: '2027-01-15 00:00' },
    ],
    TASK: [
      activity(1, 24, { act_start_date: '2027-01-04 08:00', remain_drtn_hr_cnt: 16 }),
      activity(2, 8),
    ],
  });
  expect(days(1, 2)).toEqual(['01-04 01-12', '01-11 01-11']);
  expect(datesOf('A1')).toMatchObject({ floatDays: 2, isCritical: false });
  expect(schedule.criticalPath()).toEqual([nodeOf('A1')?.id]);
});

it('gives each of several projects a branch and its own start, and leaves baselines out', async () => {
  const { tree, days, warnings } = await open({
    PROJECT: [
      PROJECT,
      { ...PROJECT, proj_id: 2, proj_short_name: 'YARD', plan_start_date: '2027-02-01 00:00' },
      { ...PROJECT, proj_id: 3, proj_short_name: 'DEPOT-B1', orig_proj_id: 1 },
    ],
    TASK: [
      activity(1, 8),
      activity(2, 8, { proj_id: 2, wbs_id: 99 }),
      activity(3, 8, { proj_id: 3 }),
    ],
  });
  expect(childrenOf(tree, tree.rootId).map(({ name }) => name)).toEqual(['Depot', 'YARD']);
  expect(days(1, 2)).toEqual(['01-04 01-04', '02-01 02-01']);
  expect(warnings).toEqual([expect.stringContaining('“DEPOT-B1”')]);
});

it('loses no row to branches or calendars that are each other’s parents', async () => {
  const { tree, schedule } = await open({
    CALENDAR: [
      { clndr_id: 5, base_clndr_id: 6 },
      { clndr_id: 6, base_clndr_id: 5 },
    ],
    PROJWBS: [
      { wbs_id: 11, parent_wbs_id: 12 },
      { wbs_id: 12, parent_wbs_id: 11 },
    ],
  });
  expect([tree.size, schedule.finishDay]).toEqual([4, '2027-01-06']);
  expect(projectOf(tree).schedule?.calendars).toHaveLength(1);
});

it('names links to missing activities, and holds what Primavera put elsewhere', async () => {
  const levelled = { early_start_date: '2027-01-12 08:00', early_end_date: '2027-01-12 16:00' };
  const { days, warnings } = await open({
    TASK: [activity(1, 8, levelled)],
    TASKPRED: [link(8, 1), link(1, 9)],
  });
  expect(days(1)).toEqual(['01-12 01-12']);
  expect(warnings).toEqual([
    expect.stringContaining('“Activity 1” waits for task 8; task 9 waits for “Activity 1”'),
    expect.stringContaining('Held 1 row at the dates from Primavera'),
  ]);
});

it.each(['latin1', 'utf8', 'utf16le'] as const)('reads %s without a warning', async (encoding) => {
  const text = xer({ ...BASE, TASK: [activity(1, 8, { task_name: 'Façade' })] });
  const { tree, warnings } = await readPlanFile(new File([Buffer.from(text, encoding)], 'a.xer'));
  expect([...tree.nodes()].map(({ name }) => name)).toContain('Façade');
  expect(warnings).toEqual([]);
});

it.each([
  [xer(BASE).slice(0, -12), 'ends without its last line'],
  [xer(BASE).replace(/%F\ttask_id.*\r\n/, ''), 'the table TASK has no field names'],
  [xer({ RSRC: [{ rsrc_id: 1 }] }), 'holds no project'],
  ['Name,Cost\nA,1', 'not a Primavera XER file'],
  ['', 'The file is empty'],
])('refuses a bad file (%#)', async (text, message) => {
  await expect(readPlanFile(new File([text], 'a.xer'))).rejects.toThrow(message);
});

const STARTED = { act_start_date: '2027-01-04 08:00', complete_pct_type: 'CP_Phys' };
const siteWith = (from: string, to: string) => ({
  CALENDAR: [{ ...BASE.CALENDAR[0], clndr_data: CALENDAR_DATA.replace(from, to) }],
});

it.each([
  ['too long a lag', { TASKPRED: [link(1, 2, 'PR_FS', 9e9)] }],
  ['remain_drtn_hr_cnt of “Activity 1” (under 0)', { TASK: [activity(1, -8)] }],
  ['it has no date', { TASK: [activity(1, 8, { cstr_type: 'CS_MSO' })] }],
  ['no such calendar', { TASK: [activity(1, 8, { clndr_id: 9 })] }],
  ['over 100', { TASK: [activity(1, 8, { ...STARTED, phys_complete_pct: 140 })] }],
  ['99% complete', { TASK: [activity(1, 8, { ...STARTED, phys_complete_pct: 100 })] }],
  ['a cost of no activity', { PROJCOST: [{ task_id: 7, remain_cost: 10 }] }],
  ['rcal_Other', { SCHEDOPTIONS: [{ sched_calendar_on_relationship_lag: 'rcal_Other' }] }],
  ['so costs are in USD', { CURRTYPE: [{ curr_short_name: 'QQQ' }] }],
  ['over 24', { CALENDAR: [{ ...BASE.CALENDAR[0], day_hr_cnt: 80 }] }],
  ['“f|late|s|08:00” in the clndr_data of “Site”', siteWith('16:00', 'late')],
  ['“d|soon” in the clndr_data', siteWith('46393', 'soon')],
])('says what it leaves out: %s', async (said, tables) => {
  const { warnings } = await open({ TASK: [activity(1, 8), activity(2, 8)], ...tables });
  expect(warnings).toEqual([expect.stringContaining(said)]);
});
