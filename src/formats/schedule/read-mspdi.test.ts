// @vitest-environment node
import { describe, expect, it } from 'vitest';
import { openSchedule } from '../../../test/support/schedule-files';
import { DURATION } from '../../tree/patterns';
import { projectOf, rootOf } from '../../tree/tree';
import { readPlanFile } from '../read';
import { writePlanFile } from '../write';

/** A list repeats its element. */
function xml(elements: object): string {
  return Object.entries(elements)
    .flatMap(([name, value]) => [value].flat().map((each) => [name, each]))
    .map(([name, value]) => `<${name}>${typeof value === 'object' ? xml(value) : value}</${name}>`)
    .join('');
}

const task = (UID: number, days: number, rest: object = {}) => ({
  UID,
  Name: `Task ${UID}`,
  OutlineLevel: 1,
  Duration: `PT${days * 8}H0M0S`,
  ...rest,
});
const waitsFor = (PredecessorUID: number, rest: object = {}) => ({
  PredecessorLink: { PredecessorUID, Type: 1, ...rest },
});
const period = (from: string, to = from) => ({
  TimePeriod: { FromDate: `${from}T00:00:00`, ToDate: `${to}T23:59:00` },
});

/** It starts on Monday 4 January 2027. */
const fileOf = (tasks: object[], rest: object = {}) =>
  `<?xml version="1.0"?>${xml({ Project: { SaveVersion: 14, StartDate: '2027-01-04T08:00:00', ...rest, Tasks: { Task: tasks } } })}`;

async function open(tasks: object[], rest?: object) {
  const plan = await openSchedule(fileOf(tasks, rest), 'House.xml');
  const days = (...uids: number[]) =>
    uids
      .map((uid) => plan.datesOf(`${uid}`))
      .map((dates) => dates && `${dates.startDay.slice(5)} ${dates.finishDay.slice(5)}`);
  return { ...plan, days };
}

describe('rows', () => {
  it('nests by level, skips blank rows, and totals as Project does', async () => {
    const { tree, nodeOf, warnings } = await open(
      [
        { UID: 0, Name: 'House', OutlineLevel: 0, Cost: 175_050 },
        task(7, 3, { Cost: 175_050, FixedCost: 50_000 }),
        { UID: 9, IsNull: 1, OutlineLevel: 0 },
        task(3, 3, {
          OutlineLevel: 2,
          Cost: 125_050,
          Notes: 'Mind the &lt;drain&gt;',
          DurationFormat: 5,
        }),
      ],
      {
        CurrencyCode: 'EUR',
        Resources: {
          Resource: [
            { UID: 1, Name: 'Digger', Type: 1 },
            { UID: 2, Name: 'Sand', Type: 0 },
          ],
        },
        Assignments: { Assignment: [1, 2].map((ResourceUID) => ({ TaskUID: 3, ResourceUID })) },
      },
    );
    expect([tree.size, rootOf(tree).name, rootOf(tree).fields, warnings]).toEqual([
      3,
      'House',
      {},
      [],
    ]);
    expect(nodeOf('7')?.fields).toEqual({ cost: { amount: 500, currency: 'EUR' } });
    expect(nodeOf('3')).toMatchObject({
      parent: nodeOf('7')?.id,
      notes: 'Mind the <drain>',
      fields: { cost: { amount: 1250.5 }, pmAssignee: 'Digger', [DURATION.key]: '24 hours' },
    });
  });

  it('reads lags, elapsed time, constraints, deadlines and progress', async () => {
    const { days, nodeOf } = await open([
      task(1, 4, { ActualStart: '2027-01-05T08:00:00', PercentComplete: 50 }),
      task(2, 1, waitsFor(1, { LinkLag: -50, LagFormat: 19 })),
      task(3, 1, waitsFor(1, { LinkLag: 43_200, LagFormat: 8 })),
      task(4, 6, { ...waitsFor(1, { Type: 3, LinkLag: 4800, LagFormat: 7 }), DurationFormat: 8 }),
      task(5, 1, {
        ConstraintType: 4,
        ConstraintDate: '2027-01-07T08:00:00',
        Deadline: '2027-02-01T17:00:00',
      }),
      task(6, 2, { ConstraintType: 3, ConstraintDate: '2027-01-15T17:00:00' }),
    ]);
    expect(days(1, 2, 3, 4, 5, 6)).toEqual([
      '01-05 01-08',
      '01-07 01-07',
      '01-12 01-12',
      '01-05 01-07',
      '01-07 01-07',
      '01-14 01-15',
    ]);
    expect(nodeOf('1')?.fields.pmStatus).toBe('In Progress');
    expect(nodeOf('5')?.fields).toMatchObject({
      pmStartDate: '2027-01-07',
      pmDueDate: '2027-02-01',
    });
  });

  it('keeps an inactive task out of the dates and the total', async () => {
    const { days, nodeOf, warnings } = await open([
      task(1, 9, { Active: 0, Cost: 500 }),
      task(2, 1, waitsFor(1)),
    ]);
    expect(days(1, 2)).toEqual([undefined, '01-04 01-04']);
    expect(nodeOf('1')).toMatchObject({
      fields: {},
      notes: expect.stringMatching(/9 days[\s\S]*\$5/),
    });
    expect(warnings).toEqual([expect.stringContaining('1 inactive task')]);
  });
});

describe('calendars', () => {
  const lastDayWith = async (calendar: object) => {
    const Calendars = { Calendar: { UID: 1, Name: 'Site', ...calendar } };
    return (await open([task(1, 10)], { CalendarUID: 1, Calendars })).schedule.finishDay;
  };
  const always = { ...period('2026-01-01', '2030-12-31'), DayWorking: 0 };

  it.each([
    ['a period', { ...always, ...period('2027-01-05', '2027-01-06'), Type: 1 }, '01-19'],
    ['each Friday', { ...always, Type: 6, Period: 1, DaysOfWeek: 32 }, '01-19'],
    ['6 January', { ...always, Type: 2, Month: 0, MonthDay: 6 }, '01-18'],
    ['6 February', { ...always, Type: 2, Month: 1, MonthDay: 6 }, '01-15'],
    [
      'each second Monday of a month',
      { ...always, Type: 5, MonthItem: 4, MonthPosition: 1 },
      '01-18',
    ],
  ])('takes off %s', async (_, Exception, day) => {
    expect(await lastDayWith({ Exceptions: { Exception } })).toBe(`2027-${day}`);
  });

  it('reads the older list of holidays, and weeks with other hours', async () => {
    const holiday = { DayType: 0, DayWorking: 0, ...period('2027-01-05') };
    expect(await lastDayWith({ WeekDays: { WeekDay: holiday } })).toBe('2027-01-18');
    const WorkingTimes = { WorkingTime: { FromTime: '16:00:00', ToTime: '00:00:00' } };
    const saturday = { WeekDay: { DayType: 7, DayWorking: 1, WorkingTimes } };
    const WorkWeek = { ...period('2027-01-04', '2027-01-10'), WeekDays: saturday };
    expect(await lastDayWith({ WorkWeeks: { WorkWeek } })).toBe('2027-01-14');
  });

  it('works while one of a task’s people is there', async () => {
    const away = (UID: number, from: string, to: string) => ({
      UID,
      BaseCalendarUID: 1,
      Exceptions: { Exception: { ...period(from, to), DayWorking: 0 } },
    });
    const { days } = await open([task(1, 3), task(2, 3)], {
      CalendarUID: 1,
      Calendars: {
        Calendar: [
          { UID: 1 },
          away(2, '2027-01-05', '2027-01-06'),
          away(3, '2027-01-06', '2027-01-07'),
        ],
      },
      Resources: { Resource: [2, 3].map((UID) => ({ UID, CalendarUID: UID })) },
      Assignments: {
        Assignment: [
          [1, 2],
          [2, 2],
          [2, 3],
        ].map(([TaskUID, ResourceUID]) => ({ TaskUID, ResourceUID })),
      },
    });
    expect(days(1, 2)).toEqual(['01-04 01-08', '01-04 01-07']);
  });
});

describe('the tool’s own days', () => {
  const on = (start: string, finish: string) => ({
    Start: `2027-01-${start}T08:00:00`,
    Finish: `2027-01-${finish}T17:00:00`,
  });
  const TASKS = [
    task(1, 2, on('04', '08')),
    task(2, 1, { ...waitsFor(1), ...on('11', '11') }),
    task(3, 1, { Manual: 1, ...on('20', '20') }),
  ];

  it('holds a split task, and not what follows it', async () => {
    const { days, held, warnings, nodeOf } = await open(TASKS);
    expect(days(1, 2, 3)).toEqual(['01-04 01-08', '01-11 01-11', '01-20 01-20']);
    expect(held.map(({ name }) => name)).toEqual(['Task 1']);
    expect(nodeOf('3')?.timing?.hold?.reason).toBe('manual');
    expect(warnings).toEqual([expect.stringMatching(/^Held 1 row .*“Task 1”/)]);
  });

  it('keeps them through a save as JSON', async () => {
    const { tree, schedule } = await open(TASKS);
    const again = await openSchedule(
      await (await writePlanFile(tree, 'json', new Set())).text(),
      'a.json',
    );
    expect(projectOf(again.tree).schedule).toEqual(projectOf(tree).schedule);
    expect(again.schedule.tasks().map((id) => again.schedule.of(id))).toEqual(
      schedule.tasks().map((id) => schedule.of(id)),
    );
  });

  it('sets the status date only where it moves nothing', async () => {
    const early = await open(TASKS, { StatusDate: '2027-01-01T17:00:00' });
    const late = await open(TASKS, { StatusDate: '2027-01-13T17:00:00' });
    expect(projectOf(early.tree).schedule?.statusDate).toBe('2027-01-01T17:00');
    expect(late.held).toHaveLength(1);
    expect(late.warnings[0]).toContain('The status date, 2027-01-13, was left unset');
  });
});

describe('bad files', () => {
  it('names cycles, missing tasks, repeated ids and values that make no sense', async () => {
    const { warnings } = await open([
      task(1, 1, waitsFor(2)),
      task(2, 1, waitsFor(1)),
      task(3, 1, waitsFor(99)),
      task(3, 1, { Name: 'Twin', Duration: 'long', Deadline: '2027-02-30T17:00:00' }),
    ]);
    expect(warnings).toEqual([
      expect.stringContaining(
        '“long” in the Duration of “Twin”; “2027-02-30T17:00:00” in the Deadline',
      ),
      expect.stringContaining('“Task 3” waits for task 99'),
      expect.stringMatching(/id of an earlier one.*“Twin”/),
      expect.stringContaining('cycle: “Task 1” → “Task 2” → “Task 1”'),
    ]);
  });

  const deep = Array.from({ length: 2100 }, (_, level) =>
    task(level + 1, 1, { OutlineLevel: level + 1 }),
  );
  it.each([
    ['a.xml', fileOf([task(1, 1)]).slice(0, -30), 'damaged or cut short'],
    ['a.xml', fileOf([task(1, 1)]).replace('</Tasks></Project>', ''), 'damaged or cut short'],
    ['pom.xml', '<project><name>App</name></project>', 'has no MS Project tasks'],
    ['a.xml', '<APIBusinessObjects/>', 'Export it as XER'],
    [
      'a.mpp',
      new Uint8Array([0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1, 0x3c]),
      'Save As, pick “XML',
    ],
    ['a.xml', fileOf(deep), 'nested too deeply'],
  ])('refuses %s (%#)', async (name, content, message) => {
    await expect(readPlanFile(new File([content], name))).rejects.toThrow(message);
  });
});

describe('what is left out is said', () => {
  const calendar = (rest: object) => ({
    CalendarUID: 1,
    Calendars: { Calendar: { UID: 1, Name: 'Site', ...rest } },
  });
  const exception = (rest: object) => calendar({ Exceptions: { Exception: rest } });
  const hours = { WorkingTime: { FromTime: '08:00:00', ToTime: '31:00:00' } };

  it.each([
    [waitsFor(1, { LinkLag: 9e12 }), '“9000000000000” in the LinkLag of “Task 2” (too long a lag)'],
    [waitsFor(1, { LinkLag: -9e9, LagFormat: 19 }), 'too long a lag'],
    [{ PercentComplete: 150 }, '“150” in the PercentComplete of “Task 2” (over 100)'],
    [{ LevelingDelay: -4800 }, 'LevelingDelay of “Task 2” (under 0)'],
    [{ ConstraintType: 2 }, 'ConstraintType of “Task 2” (it has no date)'],
    [{ CalendarUID: 9 }, 'the file has no such calendar'],
    [{ Manual: 'yes' }, '“yes” in the Manual'],
    [{ Start: '2027-02-02T08:00:00', Finish: '2027-02-01T17:00:00' }, 'finish is before the start'],
  ])('of a task with %j', async (given, said) => {
    const { warnings, days } = await open([task(1, 1), task(2, 1, given)]);
    expect(warnings).toEqual([expect.stringContaining(said)]);
    expect(days(2)).toEqual(['PredecessorLink' in given ? '01-05 01-05' : '01-04 01-04']);
  });

  it.each([
    [{ MinutesPerDay: 4800 }, 'over 1,440'],
    [{ CurrencyCode: 'QQQ' }, 'so costs are in USD'],
    [calendar({ BaseCalendarUID: 7 }), 'BaseCalendarUID of “Site”'],
    [calendar({ BaseCalendarUID: 1 }), 'too many calendars rest on each other'],
    [calendar({ WeekDay: { DayType: 2, DayWorking: 1, WorkingTimes: hours } }), '31:00:00'],
    [exception(period('2027-03-02', '2027-03-01')), 'ToDate of “Site”'],
    [exception({ ...period('2027-03-01', '2149-01-01'), Type: 4 }), 'over 50 years'],
    [exception({ ...period('2027-03-01', '2028-01-01'), Type: 2, Month: 14 }), 'over 11'],
  ])('of a project with %j', async (given, said) => {
    expect((await open([task(1, 1)], given)).warnings).toEqual([expect.stringContaining(said)]);
  });

  it('of a lag that is too long only as a share of its task', async () => {
    const share = waitsFor(1, { LinkLag: -200_000, LagFormat: 19 });
    const { warnings } = await open([task(1, 900), task(2, 1, share)]);
    expect(warnings).toContainEqual(expect.stringContaining('“Task 2” is over 1,000 years'));
  });
});
