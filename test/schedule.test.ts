// @vitest-environment node
// The schedule as the app offers it: scripting, typed links, calendars, orders and research.

import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import type { App } from '../src/app/app';
import { FieldEdit } from '../src/app/fields/field-edit';
import { readText } from '../src/app/fields/property';
import type { Project } from '../src/app/project/project';
import { describeAccepting } from '../src/app/review/effect';
import { offerOfRun } from '../src/app/review/offer';
import { changeTiming, setOrder } from '../src/app/schedule/edits';
import { readLag } from '../src/app/schedule/link-terms';
import { typeActualFinish, typeActualStart, typePercent } from '../src/app/schedule/progress';
import {
  addCalendar,
  addExceptions,
  calendarsOf,
  removeCalendar,
  typeShifts,
} from '../src/app/schedule/settings';
import { readShifts, shiftsText } from '../src/app/schedule/shifts';
import { linksText, typeLinksOf } from '../src/app/schedule/typed-links';
import { runAtOnce } from '../src/common/steps';
import { effectsOfChoosing } from '../src/features/compare/comparison';
import { previewProposal } from '../src/merge/preview';
import { isLate, leadTimeOf, ordersOf } from '../src/schedule/order-list';
import { changePattern, DURATION, LEAD_TIME } from '../src/tree/patterns';
import { projectOf } from '../src/tree/tree';
import { cited } from './scenarios/answers';
import { numberOf, pointAt } from './scenarios/selecting';
import { acceptFindings, lastRun, useApp } from './support/app';
import { openFitOut } from './support/fit-out';

const { standIn, openApp } = useApp();
let app: App;
let project: Project;
let api: typeof window.treebeard;
beforeEach(async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(2027, 2, 10, 12), shouldAdvanceTime: true });
  ({ app } = await openApp('gemini'));
  await openFitOut();
  api = window.treebeard;
  project = app.project.value;
});
afterEach(() => vi.useRealTimers());

const task = (id: string) => api.schedule().tasks.find((each) => each.id === id);
const days = (id: string) => `${task(id).start} ${task(id).finish}`;
const links = (id: string) => linksText(project, project.tree.get(id));
const calendar = (at = 0) => calendarsOf(projectOf(project.tree))[at];

describe('scripting', () => {
  it('gives the leaves in outline order, with their last day to order', () => {
    const { start, finish, tasks } = api.schedule();
    expect([start, finish, tasks.length]).toEqual(['2027-03-01', '2027-04-14', 8]);
    expect(tasks[3]).toEqual({
      id: 'Switchgear 4000A',
      name: 'Switchgear 4000A',
      start: '2027-04-12',
      finish: '2027-04-13',
      floatDays: 0,
      critical: true,
      orderBy: '2027-03-01',
    });
    expect(tasks[0]).not.toHaveProperty('orderBy');
  });

  it('sets the start and the holidays in one step, and replaces the holidays', () => {
    api.setProject({ start: '2027-03-08', holidays: ['2027-03-09'], currency: 'EUR' });
    expect(days('Survey')).toBe('2027-03-08 2027-03-10');
    api.setProject({ holidays: [] });
    expect(days('Survey')).toBe('2027-03-08 2027-03-09');
    api.undo();
    api.undo();
    expect([days('Survey'), api.total().currency]).toEqual(['2027-03-01 2027-03-02', 'USD']);
  });

  it.each([
    [{ start: '2027-02-30' }, 'is not a day in the calendar'],
    [{ start: 5 }, 'Give a date as text'],
    [{ start: '2027-04-05', holidays: '2027-03-09' }, 'as a list of dates'],
    [{ holidays: ['soonish'] }, 'soonish'],
    [{ begin: '2027-03-09' }, 'no setting “begin”'],
  ])('refuses %j, and changes nothing', (settings, message) => {
    const before = api.schedule();
    expect(() => api.setProject(settings)).toThrow(message);
    expect(api.schedule()).toEqual(before);
  });

  it('never overwrites a typed Start or Due', () => {
    api.setField('Drawings', 'Start', '2027-03-02');
    api.setField('Drawings', 'Due', '2027-03-04');
    expect(days('Drawings')).toBe('2027-03-03 2027-03-09');
    expect(project.tree.get('Drawings').fields).toMatchObject({
      pmStartDate: '2027-03-02',
      pmDueDate: '2027-03-04',
    });
  });

  it('stores a start with the first duration, in the same step', async () => {
    await api.open(new File(['- Shed\n  - Roof'], 'shed.md'));
    const { tree } = app.project.value;
    api.setField(api.outline().children.at(-1).id, 'Duration', '2d');
    expect(projectOf(tree).schedule).toEqual({ start: '2027-03-10' });
    api.undo();
    expect(projectOf(tree).schedule).toBeUndefined();
  });
});

describe('a plan whose durations come from a file', () => {
  const sheet = () => new File(['Task,Duration,Predecessors\nDig,2 days,\nPour,1 day,1'], 'a.csv');
  const settings = () => projectOf(app.project.value.tree).schedule;

  it('stores its start when it is opened, and an update leaves that alone', async () => {
    await api.open(sheet());
    expect([settings(), api.schedule().finish]).toEqual([{ start: '2027-03-10' }, '2027-03-12']);
    expect(await api.update(sheet())).toEqual({ added: 0, changed: 0, moved: 0, removed: 0 });
  });

  it('stores it in the step that appends them', async () => {
    await api.open(new File(['- Shed\n  - Roof'], 'shed.md'));
    const items = [{ name: 'Dig', work_duration: '2 days' }];
    await api.importAnalyzedTree(
      { projectName: 'Shed', phases: [{ name: 'Site', items }] },
      'generic',
      true,
    );
    expect(settings()).toEqual({ start: '2027-03-10' });
    api.undo();
    expect([settings(), api.schedule().tasks]).toEqual([undefined, []]);
  });
});

describe('typed links', () => {
  it.each([
    ['1.1', '1.1'],
    ['1.2ss+3d; 2.1', '1.2SS+3d, 2.1'],
    ['pour SLAB', '2.1'],
    ['Drawings FF-1w, Survey', '1.2FF-5d, 1.1'],
    ['Design, 1', '1'],
    ['2.1FS+50%', '2.1FS+50%'],
    ['', ''],
  ])('reads “%s”', (text, shown) => {
    api.setField('Painting', 'Depends on', text);
    expect(links('Painting')).toBe(shown);
  });

  it.each([
    ['Survey', '2.3', 'cycle: Survey → Painting → Pour slab → Drawings → Survey.'],
    ['Painting', 'Handover', 'cycle: Painting → Handover → Inspection → Build → Painting.'],
    ['Design', '2.1', 'That would make a cycle'],
    ['Painting', '2.3', 'cannot depend on itself'],
    ['Painting', '2', '“Painting” is part of “Build”'],
    ['Build', '2.1', 'cannot wait for its own row “Pour slab”'],
    ['Painting', '1.1, 2.9', 'No row has the number 2.9.'],
    ['Painting', '1.1SS+soon', 'is not a link. Write one like 1.1SS+3d.'],
    ['Painting', 'slab', 'No row is called “slab”. Did you mean 2.1 “Pour slab”?'],
    ['Painting', '1.1+1d, 1.1+2d', '“Survey” is given with two lags.'],
    ['root', '1', 'The project itself'],
  ])('refuses %s on “%s”', (id, text, message) => {
    const before = project.tree.get(id);
    expect(() => api.setField(id, 'Depends on', text)).toThrow(message);
    expect(project.tree.get(id)).toBe(before);
  });

  it('asks for the number of a name that two rows have', () => {
    api.rename('Survey', 'Drawings');
    expect(() => api.setField('Painting', 'Depends on', 'Drawings')).toThrow(
      '2 rows have that name: 1.1 “Drawings”, 1.2 “Drawings”. Type its number.',
    );
  });

  it('keeps to its row when the numbers change', () => {
    project.edit('Add', (draft) => draft.add('Build', { name: 'Dig' }, 0));
    expect(links('Painting')).toBe('2.2SS+1d');
  });

  it('turns a link round in one paste, and refuses only the cell that closes a cycle', () => {
    const texts = Object.entries({ Survey: '1.2', Drawings: '', 'Pour slab': '2.4' });
    expect([...typeLinksOf(project, new Map(texts)).keys()]).toEqual(['Pour slab']);
    expect(['Survey', 'Drawings', 'Pour slab'].map(links)).toEqual(['1.2', '', '1.2']);
  });

  it('asks whether a lag in m is minutes or months', () => {
    const typed = (text) => typeLinksOf(project, new Map([['Painting', text]])).get('Painting');
    expect(typed('Survey FS+1m')).toContain('minutes or months');
    expect(readLag(project, '+1m')).toHaveProperty('problem');
    expect([typed('Survey FS+1min'), typed('Survey FS+1mo')]).toEqual([undefined, undefined]);
  });

  it('takes a bare number as days of work, as in a lag, but not as a lead time', () => {
    const info = projectOf(project.tree);
    expect(readText('4', DURATION, info)).toEqual({ value: '4 days' });
    expect(readText('4', LEAD_TIME, info)).toHaveProperty('problem');
    expect(readText('2 weeks or 3 days', LEAD_TIME, info).guess).toContain('counts as 2 weeks');
  });

  it('adds one from the palette', () => {
    api.select('Painting');
    expect(app.commands.perform('depends_on', 'Survey FF+2d')).toBe(
      '“Painting” depends on Pour slab SS+1d, Survey FF+2d.',
    );
  });
});

describe('calendars', () => {
  it.each([
    ['8-12, 1-5', '08:00–12:00, 13:00–17:00'],
    ['9am to 5:30pm', '09:00–17:30'],
    ['22:00–06:00', '00:00–06:00, 22:00–24:00'],
    ['0-24', '00:00–24:00'],
    ['8-13, 12-17', 'The hours 08:00–13:00, 12:00–17:00 overlap.'],
    ['9-25', '“9-25” are no working hours. Write them like 08:00–12:00, 13:00–17:00.'],
  ])('reads the hours “%s”', (text, read) => {
    const reading = readShifts(text);
    expect('problem' in reading ? reading.problem : shiftsText(reading.shifts)).toBe(read);
  });

  it('keeps one working day', () => {
    expect(typeShifts(project, calendar(), [1, 2, 3, 4, 5], '')).toContain('at least one');
  });

  it('takes holidays as days, lists and spans, and working days with hours', () => {
    const add = (typed: string, hours = '') =>
      addExceptions(project, calendar(), { days: typed, name: '', hours });
    expect(add('Mar 1, 2027, 2027-03-02 to 2027-03-04')).toBeUndefined();
    expect(add('2027-03-06', '8-12, 13-17')).toBeUndefined();
    expect(days('Survey')).toBe('2027-03-05 2027-03-06');
    expect(add('2027-05-04 to 2027-05-01')).toContain('Swap the two');
  });

  it('gives a row a calendar of its own, until that is removed', () => {
    const id = addCalendar(project, calendar());
    typeShifts(project, calendar(1), [0, 6], '8-12, 13-17');
    changeTiming(project, 'Drawings', 'Calendar', { calendar: id });
    expect(days('Drawings')).toBe('2027-03-03 2027-03-07');
    expect(removeCalendar(project, calendar(1))).toBe(1);
    expect(project.tree.get('Drawings').timing).toBeUndefined();
  });
});

describe('progress and holds', () => {
  it('keeps started work where it is', () => {
    typePercent(project, 'Drawings', '40%');
    api.setField('Survey', 'Duration', '4 days');
    expect(task('Drawings').start).toBe('2027-03-03');
    expect(typeActualFinish(project, 'Drawings', '2027-03-02')).toContain('cannot finish');
    expect(typePercent(project, 'Drawings', '140')).toContain('from 0 to 100');
    typeActualStart(project, 'Drawings', '');
    expect(task('Drawings').start).toBe('2027-03-05');
  });

  it('releases a held row whose duration is typed, unless the typing is called off', () => {
    const hold = { start: '2027-03-15T08:00', finish: '2027-03-16T17:00', reason: 'manual' };
    changeTiming(project, 'Survey', 'Hold', { hold });
    const held = project.tree.get('Survey');
    const edit = new FieldEdit(project, ['Survey'], DURATION);
    edit.type('3 days');
    expect(days('Survey')).toBe('2027-03-15 2027-03-17');
    expect(edit.guess).toContain('no longer held');
    edit.cancel();
    expect(project.tree.get('Survey')).toEqual(held);
    app.commands.run('release_holds');
    expect(days('Survey')).toBe('2027-03-01 2027-03-02');
  });
});

describe('orders', () => {
  const SWITCHGEAR = 'Switchgear 4000A';
  const orders = () => ordersOf(project.tree, project.schedule(), '2027-03-10');

  it('go out at the start, on a day, or after a row', () => {
    expect(orders().map(isLate)).toEqual([true, false]);
    api.setField(SWITCHGEAR, 'Ordered on', '2027-03-08');
    expect([task(SWITCHGEAR).start, orders().some(isLate)]).toEqual(['2027-04-19', false]);
    setOrder(project, SWITCHGEAR, { after: 'Drawings' });
    expect([task(SWITCHGEAR).start, links(SWITCHGEAR)]).toEqual(['2027-04-21', '2.1, 1.2 (order)']);
    expect(setOrder(project, SWITCHGEAR, { after: 'Handover' })).toContain('cycle');
    setOrder(project, SWITCHGEAR, {});
    expect([task(SWITCHGEAR).start, links(SWITCHGEAR)]).toEqual(['2027-04-12', '2.1']);
  });

  it('show in what choosing an option would do', () => {
    project.edit('Options', (draft) => draft.update('Build', { alternatives: { chosen: null } }));
    const effects = runAtOnce(effectsOfChoosing(project.tree, 'Build', [SWITCHGEAR, 'Pour slab']));
    expect([...effects.values()]).toEqual([
      'The finish stays 14 Apr 2027',
      'Finish 14 Apr 2027 → 15 Mar 2027, 30 days earlier',
    ]);
  });

  it.each(['generic', 'film'])('follow a researched lead time in a %s plan', async (pattern) => {
    project.edit('Pattern', (draft) => changePattern(draft, pattern));
    const sentence = 'Paint for this job is delivered in 8 to 10 weeks.';
    standIn.respond((request) => {
      if (request.kind !== 'structure') return cited(`⟦handbook|${sentence}⟧`);
      const values = [{ field: 'leadTime', ...pointAt(request, '8 to 10 weeks', sentence) }];
      const subject = { name: 'Painting', sentences: [numberOf(request, sentence)], values };
      return { json: { summary: [1], findings: [], suggestedNodes: [], subject } };
    });
    api.select('Painting');
    await api.say('enrich_node');
    const { proposal, review } = offerOfRun(lastRun(app));
    const preview = await previewProposal(project.tree, proposal, review.choices);
    const { finish } = await describeAccepting(project.tree, preview);
    expect(finish).toBe('Finish 14 Apr 2027 → 17 May 2027, 33 days later');
    expect(api.schedule().finish).toBe('2027-04-14');

    await acceptFindings(app);
    expect(api.schedule().finish).toBe('2027-05-17');
    expect(task('Painting').orderBy).toBe('2027-03-01');
    expect(leadTimeOf(project.tree, orders()[0].node).evidence.quote).toBe(sentence);
  });
});
