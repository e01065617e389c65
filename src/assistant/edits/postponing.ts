// "Push Roof back two weeks": the work moves from where the schedule has it.
import { counted } from '../../common/text';
import type { RowDates } from '../../schedule/dates';
import { dayOf, instantOf, MINUTES_IN_DAY } from '../../schedule/instants';
import { lengthOf, lengthText, type WorkUnits } from '../../schedule/lengths';
import { reasonFor } from '../../schedule/reasons';
import type { Schedule } from '../../schedule/schedule';
import type { WorkingTime } from '../../schedule/working-time';
import { dayAfter } from '../../text/days-ahead';
import { readDuration } from '../../text/durations';
import { fieldText, type TreeNode } from '../../tree/node';
import { DURATION } from '../../tree/patterns';
import { saysHowLong } from '../../tree/timed';
import { branchOf } from '../../tree/walk';
import { quoted } from '../replies/reply';
import { foldInPlace } from '../wording/words';
import { type Edit, previewEdits } from './preview';
import { fieldNamed, set, textFor } from './setting';
import { Refusal, type Turn } from './turn';

const asWritten = (day: string): string => day;

function typedDay(node: TreeNode, field: string): string | undefined {
  const day = fieldText(node, `pm${field}Date`).slice(0, 10);
  return Number.isNaN(Date.parse(day)) ? undefined : day;
}

const setting = ({ id }: TreeNode, field: string, value: string): Edit => ({
  action: 'update',
  node: id,
  field,
  value,
});

/** The order's length of time, forwards or back. */
class Delay {
  readonly #words: string;
  readonly direction: 1 | -1;
  readonly isInWeeks: boolean;

  constructor({ request: { value = '', isDown } }: Turn) {
    this.#words = foldInPlace(value);
    this.direction = isDown ? -1 : 1;
    this.isInWeeks = this.#words.includes('week');
  }

  /** In days of the calendar. */
  get days(): number {
    const day = '2000-01-01';
    return Math.abs(instantOf(this.after(day)) - instantOf(day)) / MINUTES_IN_DAY;
  }

  after(day: string): string {
    return dayAfter(day, this.#words, this.direction);
  }

  /** As in a duration, a day is a working day. */
  afterWork(day: string, time: WorkingTime): string {
    if (this.isInWeeks) return this.after(day);
    let at = instantOf(day);
    for (let left = this.days; left > 0; ) {
      at += this.direction * MINUTES_IN_DAY;
      if (time.isWorkingDay(at)) left--;
    }
    return dayOf(at);
  }
}

function moveTypedDates(turn: Turn, node: TreeNode, delay: Delay): Edit[] {
  const { field: named } = turn.request;
  const only = named === DURATION.label ? 'Due' : named;
  const fields = ['Start', 'Due'].filter((one) => one === only || !only);
  const edits = fields.flatMap((field) => {
    const day = typedDay(node, field);
    return day ? setting(node, field, delay.after(day)) : [];
  });
  if (edits.length > 0) return edits;
  const lacking = fields.length === 1 ? `${only?.toLowerCase()} date` : 'dates';
  throw new Refusal(`Nothing changed. ${quoted(node)} has no ${lacking} yet.`);
}

/** In the unit that `typed` has, where both ends stay whole in it. */
function lengthsText(
  ends: readonly number[],
  typed: string,
  units: WorkUnits,
  isElapsed: boolean,
): string {
  const own = readDuration(typed)?.high.at(-1)?.unit;
  const inUnit = (unit: 'wk' | 'day' | 'hr'): string[] =>
    ends.map((minutes) => lengthText(minutes, units, { isElapsed, unit }));
  const inOwn = own === 'wk' || own === 'hr' ? inUnit(own) : [];
  const isWhole = inOwn.length > 0 && inOwn.every((text) => /^\d+ /.test(text));
  const [low = '', high] = isWhole ? inOwn : inUnit('day');
  if (!high) return low;
  const [, count, unit = ''] = /^(\S+) (.*?)s?$/.exec(low) ?? [];
  return high.includes(unit) ? `${count}-${high}` : `${low} to ${high}`;
}

function lengthen(node: TreeNode, dates: RowDates, schedule: Schedule, delay: Delay): Edit {
  if (dates.kind === 'branch') {
    throw new Refusal(
      `Nothing changed. ${quoted(node)} lasts as long as its rows. Name one of them.`,
    );
  }
  const { units } = schedule;
  const typed = fieldText(node, DURATION.key);
  const length = lengthOf(typed, units);
  if (length?.doubt || length?.likely !== undefined) {
    throw new Refusal(
      `Nothing changed. I cannot add to “${typed}”. Set the duration of ${quoted(node)} instead.`,
    );
  }
  const isElapsed = length?.isElapsed ?? false;
  const work = delay.isInWeeks ? (delay.days / 7) * units.week : delay.days * units.day;
  const more = isElapsed ? delay.days * MINUTES_IN_DAY : work;
  const ends = length
    ? [...new Set([length.low, length.high])]
    : [schedule.calendarOf(node.id).between(dates.start, dates.finish)];
  const longer = ends.map((minutes) => minutes + delay.direction * more);
  if (longer.some((minutes) => minutes <= 0)) {
    throw new Refusal(`Nothing changed. That would leave ${quoted(node)} no time at all.`);
  }
  return setting(node, DURATION.label, lengthsText(longer, typed, units, isElapsed));
}

function moveWork(
  turn: Turn,
  node: TreeNode,
  dates: RowDates,
  time: WorkingTime,
  delay: Delay,
): Edit[] {
  const start = setting(node, 'Start', delay.afterWork(dates.startDay, time));
  const due = turn.request.field ? undefined : typedDay(node, 'Due');
  if (!due) return [start];
  if (!typedDay(node, 'Start')) {
    turn.doubt(
      `I am not sure that the deadline moves too. For one alone, say “the start of” or “the deadline of” ${quoted(node)}.`,
    );
  }
  return [start, setting(node, 'Due', delay.afterWork(due, time))];
}

function doubtBranch(turn: Turn, node: TreeNode): void {
  turn.doubt(
    `That holds back the start of ${quoted(node)}. Its later rows move only as far as their links take them.`,
  );
}

/** A Start is only the earliest day, so links, progress and constraints may overrule it. */
function checkOutcome(turn: Turn, edits: readonly Edit[], before: Schedule): void {
  const { tree, scheduleAfter } = turn.stage;
  const { draft } = previewEdits(edits, tree);
  const after = scheduleAfter(edits);
  for (const { node: id = '', field, value = '' } of edits) {
    const [node, was, is] = [draft.get(id), before.of(id), after.of(id)];
    if (field !== 'Start' || !node || !was || !is) continue;
    const asked = dayOf(after.calendarOf(id).nextStart(instantOf(value)));
    if (is.startDay === asked || is.startDay === value) continue;
    const reason = `${quoted(node)} ${reasonFor(draft, node, is, asWritten)}`;
    if (is.start === was.start) {
      throw new Refusal(`Nothing changed. ${reason}, so it stays on ${is.startDay}.`);
    }
    turn.doubt(`${reason}, so it would start on ${is.startDay}.`);
  }
  const finish = after.finishDay === before.finishDay ? '' : ` (was ${before.finishDay})`;
  turn.outcome = `The plan ${finish ? '' : 'still '}finishes on ${after.finishDay}${finish}.`;
}

/** With a lead time alone, the day that is named is more likely the one when it is due. */
const isTask = ({ fields, timing }: TreeNode): boolean =>
  timing !== undefined || fields[DURATION.key] !== undefined;

/** "Move Roof to 12 April" starts scheduled work on that day. Any other row is due then. */
export function reschedule(turn: Turn): Edit[] {
  const { tree, scheduleAfter } = turn.stage;
  const { field, value = '' } = turn.request;
  const nodes = turn.subjects();
  const tasks = nodes.filter(({ id }) => branchOf(tree, id).some(isTask));
  if (tasks.length === 0) return set(turn);
  const before = scheduleAfter([]);
  const day = textFor(turn, fieldNamed(turn, 'start date'), value);
  const edits = nodes.map((node) => {
    const isStart = field === 'start date';
    const dates = tasks.includes(node) ? before.of(node.id) : undefined;
    if (dates?.kind === 'branch') doubtBranch(turn, node);
    if (!isStart && (!dates || typedDay(node, 'Due'))) {
      turn.doubt('I am not sure whether that is the start or the due date.');
    }
    return setting(node, dates || isStart ? 'Start' : 'Due', day);
  });
  checkOutcome(turn, edits, before);
  return edits;
}

export function postpone(turn: Turn): Edit[] {
  const { tree, scheduleAfter } = turn.stage;
  const { field } = turn.request;
  const delay = new Delay(turn);
  let before: Schedule | undefined;
  const edits = turn.subjects().flatMap((node) => {
    const isWork = field !== 'Due' && branchOf(tree, node.id).some(saysHowLong);
    const schedule = isWork ? scheduleAfter([]) : undefined;
    const dates = schedule?.of(node.id);
    if (!schedule || !dates) return moveTypedDates(turn, node, delay);
    before = schedule;
    if (field === DURATION.label) return lengthen(node, dates, schedule, delay);
    if (dates.kind === 'branch') doubtBranch(turn, node);
    if (!delay.isInWeeks) {
      turn.remarks.push(`That is ${counted(delay.days, 'working day')} from ${dates.startDay}.`);
    }
    return moveWork(turn, node, dates, schedule.calendarOf(node.id), delay);
  });
  if (before) checkOutcome(turn, edits, before);
  return edits;
}
