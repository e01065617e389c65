// @vitest-environment node
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import type { App } from '../src/app/app';
import { routeContext } from '../src/app/chat/answer';
import { routeMessage } from '../src/assistant/intent/route';
import { startApp, useApp } from './support/app';
import { openFitOut } from './support/fit-out';
import { idOf } from './support/plans';

const { standIn } = useApp();
let app: App;
beforeEach(async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(2027, 2, 10, 12) });
  ({ app } = await startApp());
  await openFitOut();
});
afterEach(() => vi.useRealTimers());

const say = async (message: string) => (await window.treebeard.say(message)).text;
const lines = (text: string) => text.trim().split(/\s*(?:\n| · )\s*/);

const WORDINGS = {
  'The plan finishes on Wednesday 2027-04-14': `
    when do we finish · When do we finish? · when will we be done · when will the project be finished?
    when does the project end · what's the finish date · what is the end date of the project
    what is our projected completion date? · project end date · finish date? · when are we done
    how long will the project take · how long is the whole project · when will it all be done
    when will the cafe be ready · when can we hand over · what's the ETA · when do we wrap up
    can you tell me when we finish please · are we on track · are we on schedule? · will we finish on time
    how many weeks until we finish · what date does everything finish · when is the project due to finish
    expected completion · when's the job going to be complete · when are we finishing · total duration
    when will the plan finish · when do I finish · are we going to be late · when is the finish
    what's our end date · what's the earliest we can finish · when do we finsh · tell me if we are on track`,
  'The critical path has 3 rows, in this order: “Switchgear 4000A”, “Inspection” and “Handover”': `
    what is the critical path · What's the critical path? · show me the critical path · critical path
    which tasks are critical · what's on the critical path · list the critical tasks · find the critical path
    what is driving the finish date · which activities have no float · what can't slip · what's critical
    where is the bottleneck · what determines the end date · how can we finish sooner
    tell me the critical path of the project · whats our critical path · which items are on the critical path?`,
  'lasts 2 days, and waits for its order, which goes out on 2027-03-01 and takes 6 weeks': `
    why is Inspection late · why is the inspection so late? · why is the switchgear late
    why is Handover delayed · why does Inspection start so late · what's holding up Inspection
    what is delaying Handover · why are we late · why is the project late · how come Handover is late
    why can't Inspection start earlier · what is Switchgear 4000A waiting for · why is Build running behind
    why does the project take so long · explain why Handover is late · what's causing the delay
    why is inspection behind schedule · what drives Inspection · why is Switchgear 4000A critical
    why does Handover miss its due date`,
  'Already late: “Switchgear 4000A” by 2027-03-01.': `
    what must I order this month · What do I need to order this month? · what should we order next
    what needs ordering this month · what has to be ordered by the end of the month · what to order
    which items must be ordered in March · what do we have to buy this month · anything to order this month?
    show me the order-by dates · what orders are due this month · what do I have to order before 1 May
    what needs to be ordered in the next 30 days · what should I be ordering · upcoming orders
    which orders do we need to place this month · what must be purchased this month`,
};

describe.each(Object.entries(WORDINGS))('without a key: %s', (answer, wordings) => {
  it('answers each wording', async () => {
    const wrong = [];
    for (const message of lines(wordings)) {
      const text = await say(message);
      if (!text.includes(answer)) wrong.push(`${message} → ${text}`);
      app.project.value.selectAll([]);
    }
    expect(wrong).toEqual([]);
    expect(standIn.requests).toEqual([]);
  });
});

it.each([
  ['will we finish by the end of March', 'No: it is 14 days after 2027-03-31.'],
  ['will we be done by 1 May 2027', 'Yes: it is done by 2027-05-01, with 17 days to spare.'],
  ['when does Painting finish', '“Painting” finishes on Tuesday 2027-03-16.'],
  ['when does Build finish', '“Build” finishes on Tuesday 2027-04-13.'],
  ['how long until Inspection', '“Inspection” finishes on Wednesday 2027-04-14.'],
  ['when does Painting start', 'It can start 1 working day after “Pour slab” starts.'],
  ['how much float does Painting have', '“Painting” can slip by 19 working days.'],
  ['is Painting on the critical path', '“Painting” can slip by 19 working days.'],
  ['which tasks have slack', '5 rows can slip'],
  ['when do I need to order the kitchen units', 'Order “Kitchen units” by Saturday 2027-04-03'],
  ['what must I order this week', 'Nothing else must be ordered this week. The next to order is “'],
  ['what must I order in April', 'To order in April: “Kitchen units” by 2027-04-03.'],
  ['which orders are late', 'Already late: “Switchgear 4000A” by 2027-03-01.'],
  ['what is late', 'Past the last day to order: “Switchgear 4000A”.'],
  ['when do we finish', 'That holds only if “Switchgear 4000A” was ordered in time'],
])('%s', async (message, answer) => expect(await say(message)).toContain(answer));

it('tells of a missed deadline, and leaves it as it was typed', async () => {
  window.treebeard.setField('Inspection', 'Due', '2027-04-09');
  expect(await say('why is Inspection late')).toContain('5 days after its Due date, 2027-04-09');
  expect(await say('are we on track')).toContain('1 row misses its Due date: “Inspection”.');
});

it('is not misled by rows that are called by the question’s own words', async () => {
  window.treebeard.rename('Handover', 'Finish');
  window.treebeard.rename('Survey', 'Path');
  window.treebeard.rename('Painting', 'Order steel');
  expect(await say('when do we finish')).toContain('The plan finishes on');
  expect(await say('what is the critical path')).toContain('The critical path has 3 rows');
  expect(await say('why is Order steel late')).toContain('“Order steel” is scheduled for');
  expect(await say('when does Order steel finish')).toContain('“Order steel” finishes on');
});

it('leaves searches and edits alone', () => {
  const taken = lines(`
    what is the critical path method · what is a critical path · how do I calculate float
    how to find the critical path · why is switchgear late in 2026 · why are transformers delayed
    when does daylight saving time end · when does the world cup finish · what is float · what is Slack
    what should I order at a Thai restaurant · how long does concrete take to cure
    why is my period late · why are switchgear lead times so long · where can I order kitchen units
    when is the best time to buy a laptop · critical path software · order the switchgear
    what is the order of the planets · we finished Painting · Painting is late · in what order do we build
    how long does painting take to dry · how long does an inspection take · finish Painting by Friday
    which tasks did we finish last week · delay Painting by 2 days
    when do we finish if Painting slips · how is Closing doing · what is missing from our plan
    what is the plan · what should we do first · what is left to do · which tasks are ready to start
    how much time do we spend · what are we waiting for on the plan · is the plan complete`).filter(
    (message) => {
      const route = routeMessage(message, routeContext(app));
      const action = route.kind === 'requests' ? route.requests[0]?.action : '';
      return ['finish', 'start', 'critical', 'float', 'why', 'orders'].includes(action);
    },
  );
  expect(taken).toEqual([]);
});

it('says what to do in a plan without durations', async () => {
  await window.treebeard.open(new File(['- Shed\n  - Roof'], 'shed.md'));
  expect(await say('when do we finish')).toContain('Give its rows a Duration');
  expect(await say('what is the critical path')).toContain('no schedule yet');
  expect(await say('what must I order this month')).toContain('No row has a Lead time');
});

it('stores a start with the first duration that the chat sets', async () => {
  await window.treebeard.open(new File(['- Shed\n  - Roof'], 'shed.md'));
  await say('set the duration of Roof to 3 days');
  expect(app.project.value.tree.get(app.project.value.tree.rootId).project.schedule).toEqual({
    start: '2027-03-10',
  });
});

describe('pushing a scheduled row', () => {
  const rowOf = (id) => app.project.value.schedule().of(id);
  const fieldsOf = (id) => app.project.value.tree.get(id).fields;

  it.each([
    ['push Pour slab back two weeks', 'Pour slab', '2027-03-24'],
    ['delay Pour slab by 3 days', 'Pour slab', '2027-03-15'],
    ['Survey slipped a week', 'Survey', '2027-03-08'],
    ['postpone Inspection by 1 day', 'Inspection', '2027-04-15'],
    ['push Handover back a week', 'Handover', '2027-04-21'],
  ])('“%s” moves it from its scheduled day', async (message, id, day) => {
    expect(await say(message)).toMatch(/The plan (still )?finishes on/);
    expect(rowOf(id).startDay).toBe(day);
  });

  it('keeps its turn before an undo that does not wait for it', async () => {
    const before = rowOf('Pour slab').startDay;
    const said = say('push Pour slab back two weeks');
    window.treebeard.undo();
    expect(await said).toMatch(/finishes on/);
    expect(rowOf('Pour slab').startDay).toBe(before);
    window.treebeard.redo();
    expect(rowOf('Pour slab').startDay).toBe('2027-03-24');
  });

  it('schedules each order after the earlier ones, new rows too', async () => {
    await say(
      'add Fence under Survey and push Pour slab back a week and push Pour slab back a week',
    );
    expect(rowOf('Pour slab').startDay).toBe('2027-03-24');
  });

  it('counts from the scheduled day where a link has overtaken the typed Start', async () => {
    window.treebeard.setField('Pour slab', 'Start', '2027-03-01');
    await say('push Pour slab back a week');
    expect(rowOf('Pour slab').startDay).toBe('2027-03-17');
  });

  it('asks before it moves a deadline too, and moves either alone', async () => {
    window.treebeard.setField('Pour slab', 'Due', '2027-04-01');
    expect(await say('push Pour slab back a week')).toMatch(/deadline moves too.*Proposed/s);
    expect(rowOf('Pour slab').startDay).toBe('2027-03-10');
    await say('yes');
    const dates = () => [rowOf('Pour slab').startDay, fieldsOf('Pour slab').pmDueDate];
    expect(dates()).toEqual(['2027-03-17', '2027-04-08']);
    await say('push the deadline of Pour slab back a week');
    expect(dates()).toEqual(['2027-03-17', '2027-04-15']);
    await say('bring the start of Pour slab forward 2 days');
    expect(dates()).toEqual(['2027-03-15', '2027-04-15']);
  });

  it.each([
    'push Painting back a week and set the duration of Inspection to 10 days',
    'push Inspection back a week and push Painting back a week',
  ])('names no finish that another order changes in “%s”', async (message) => {
    const said = await say(message);
    expect(said).toMatch(/Painting/);
    expect(said).not.toMatch(/finishes on/);
  });

  it.each([
    ['7 elapsed days', '2 days', '9 elapsed days'],
    ['7 elapsed days', 'a week', '14 elapsed days'],
    ['3-5 days', '2 days', '5-7 days'],
    ['2-3 weeks', 'a week', '3-4 weeks'],
    ['2 weeks', '2 days', '12 days'],
    ['4 hours', '1 day', '12 hours'],
  ])('extends %s by %s to %s', async (typed, more, longer) => {
    window.treebeard.setField('Painting', 'Duration', typed);
    expect(await say(`extend Painting by ${more}`)).toContain(`“Painting” to ${longer}`);
  });

  it('extends a row that has only dates by its Due', async () => {
    window.treebeard.setField('Painting', 'Duration', '');
    window.treebeard.setField('Painting', 'Start', '2027-04-01');
    window.treebeard.setField('Painting', 'Due', '2027-04-08');
    await say('extend Painting by a week');
    await say('yes');
    expect(fieldsOf('Painting')).toMatchObject({
      pmStartDate: '2027-04-01',
      pmDueDate: '2027-04-15',
    });
  });

  it('says what holds a row that cannot move', async () => {
    expect(await say('bring Pour slab forward a week')).toMatch(/Nothing changed.*“Drawings”/);
    app.project.value.edit('Start', (draft) =>
      draft.update('Survey', { timing: { actualStart: '2027-03-01' } }),
    );
    expect(await say('push Survey back a week')).toMatch(/Nothing changed.*stays on 2027-03-01/);
    expect(fieldsOf('Survey').pmStartDate).toBeUndefined();
  });

  it('does not extend a duration of three points, and says what to do', async () => {
    const project = app.project.value;
    const painting = idOf(project.tree, 'Painting');
    project.edit('Set', (draft) => draft.setField(painting, 'work_duration', '3/4/8 days'));
    const before = project.tree.get(painting);
    expect(await say('extend Painting by 2 days')).toBe(
      'Nothing changed. I cannot add to “3/4/8 days”. Set the duration of “Painting” instead.',
    );
    expect(project.tree.get(painting)).toBe(before);
  });

  it.each([
    ['push Build back a week', /holds back the start.*start date of “Build” to 2027-03-17/s],
    ['extend Painting by 2 days', /duration of “Painting” to 6 days/],
  ])('shows “%s” first', async (message, offer) => {
    const before = window.treebeard.outline();
    expect(await say(message)).toMatch(offer);
    expect(window.treebeard.outline()).toEqual(before);
    expect(await say('yes')).toMatch(/^Set/);
  });
});
