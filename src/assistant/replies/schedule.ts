// Answers from the schedule: the finish, the critical path, float, and why a row is when it is.

import { counted, sentences } from '../../common/text';
import type { RowDates } from '../../schedule/dates';
import { dayOf } from '../../schedule/instants';
import { isLate, ordersOf } from '../../schedule/order-list';
import {
  daysText,
  deadlineWords,
  floatWords,
  missedDeadlines,
  reasonFor,
} from '../../schedule/reasons';
import type { Schedule } from '../../schedule/schedule';
import { dayInWords, daysBetween } from '../../text/calendar';
import { spanMeant } from '../../text/day-spans';
import { fieldOf, type NodeId, type TreeNode } from '../../tree/node';
import { DURATION, LEAD_TIME, START_KEY } from '../../tree/patterns';
import { mayHaveWork } from '../../tree/timed';
import { nodeAt, projectOf } from '../../tree/tree';
import { isWithin } from '../../tree/walk';
import { type Asked, listed, MOST_LISTED, named, quoted, type Reply, type Scene } from './reply';
import { listing, scopeOf } from './scope';

const MOST_REASONS = 5;

const NO_SCHEDULE =
  'The plan has no schedule yet. Give its rows a Duration or a Lead time, and link them under Depends on.';

/** "Friday 2027-03-05". */
export const onDay = (day: string): string => `${dayInWords(day).split(' ')[0]} ${day}`;

const subject = (node: TreeNode): string => (node.parent === null ? 'The plan' : quoted(node));

const spanOf = (dates: RowDates | undefined): string =>
  dates && dates.startDay === dates.finishDay
    ? dates.finishDay
    : `${dates?.startDay} to ${dates?.finishDay}`;

const rowsOf = ({ tree }: Scene, ids: readonly NodeId[]): TreeNode[] =>
  ids.map((id) => nodeAt(tree, id));

export function undated(node: TreeNode, schedule: Schedule): Reply {
  if (!schedule.hasWork || node.parent === null) return { text: NO_SCHEDULE };
  const cause = 'it has no Duration or Lead time, is a risk, or is an option that does not count';
  return { text: `${quoted(node)} is not scheduled: ${cause}.` };
}

/** What the finish date takes for granted. */
function cautions(scene: Scene): string {
  const { tree, today } = scene;
  const schedule = scene.schedule();
  const late = ordersOf(tree, schedule, today).filter(isLate);
  const untimed = schedule.untimed();
  const [problem, ...others] = schedule.problems;
  return sentences(
    late.length > 0 &&
      `That holds only if ${named(late.map(({ node }) => node))} ${late.length > 1 ? 'were' : 'was'} ordered in time: the last day has passed.`,
    untimed.length > 0 &&
      `${counted(untimed.length, 'linked row has', 'linked rows have')} no duration, and so no time is allowed for ${named(rowsOf(scene, untimed), 3)}.`,
    !projectOf(tree).schedule?.start && `No start is set, so I counted from ${schedule.startDay}.`,
    problem?.message,
    others.length > 0 && `The schedule has ${counted(others.length, 'more problem')}.`,
  );
}

const missingDeadlines = (scene: Scene): TreeNode[] =>
  rowsOf(scene, missedDeadlines(scene.schedule()));

function verdict({ request, scene }: Asked, finishDay: string): string | undefined {
  const [, last] = spanMeant(request.value ?? '', scene.today) ?? [];
  if (!last) return undefined;
  const days = daysBetween(last, finishDay);
  if (days > 0) return `No: it is ${counted(days, 'day')} after ${last}.`;
  return `Yes: it is done by ${last}${days < 0 ? `, with ${counted(-days, 'day')} to spare` : ''}.`;
}

function deadlines(scene: Scene): string {
  const missed = missingDeadlines(scene).filter(({ parent }) => parent !== null);
  if (missed.length > 0) {
    return `${counted(missed.length, 'row misses its', 'rows miss their')} Due date: ${named(missed)}.`;
  }
  const schedule = scene.schedule();
  const hasAny = schedule.network.rows.some(({ activity }) => activity.due !== undefined);
  return hasAny && !schedule.of(scene.tree.rootId)?.daysLate ? 'Every Due date is met.' : '';
}

export function finish(asked: Asked): Reply {
  const { scene } = asked;
  const schedule = scene.schedule();
  const node = scopeOf(asked);
  const dates = schedule.of(node.id);
  if (!dates) return undated(node, schedule);
  const { finishDay } = dates;
  if (!schedule.hasWork)
    return { text: `The last typed date is ${onDay(finishDay)}. ${NO_SCHEDULE}` };
  const isPlan = node.parent === null;
  const startDay = isPlan ? schedule.startDay : dates.startDay;
  const length = counted(daysBetween(startDay, finishDay) + 1, 'calendar day');
  const missed = deadlineWords(node, dates, String);
  const text = sentences(
    verdict(asked, finishDay),
    `${subject(node)} ${node.timing?.actualFinish ? 'finished' : 'finishes'} on ${onDay(finishDay)}.`,
    dates.kind !== 'milestone' && `From its start on ${startDay}, that is ${length}.`,
    dates.order && `Its order arrives on ${dayOf(dates.order.arrives)}.`,
    missed && `It ${missed}.`,
    isPlan ? deadlines(scene) : `The whole plan finishes on ${schedule.finishDay}.`,
    isPlan && cautions(scene),
  );
  return { text };
}

export function start(asked: Asked): Reply {
  const { tree } = asked.scene;
  const schedule = asked.scene.schedule();
  const node = scopeOf(asked);
  const dates = schedule.of(node.id);
  if (!dates) return undated(node, schedule);
  if (node.parent === null) return { text: `The plan starts on ${onDay(schedule.startDay)}.` };
  const reason = reasonFor(tree, node, dates, String);
  return { text: `${quoted(node)} starts on ${onDay(dates.startDay)}. It ${reason}.` };
}

export function float(asked: Asked): Reply {
  const { scene } = asked;
  const schedule = scene.schedule();
  const node = scopeOf(asked);
  const dates = schedule.of(node.id);
  if (!dates || !schedule.hasWork) return undated(node, schedule);
  if (node.timing?.actualFinish) return { text: `${quoted(node)} has finished.` };
  if (node.parent !== null) {
    return { text: `${quoted(node)} ${floatWords(dates)}. It is scheduled for ${spanOf(dates)}.` };
  }
  const daysOf = (id: NodeId): number => schedule.of(id)?.floatDays ?? 0;
  const free = schedule.tasks().filter((id) => daysOf(id) > 0 && !schedule.of(id)?.isCritical);
  if (free.length === 0) return { text: 'No row can slip without delaying the finish.' };
  const rows = rowsOf(
    scene,
    free.sort((a, b) => daysOf(a) - daysOf(b)),
  );
  const heading = `${counted(rows.length, 'row')} can slip without delaying the finish, the tightest first`;
  return listing(heading, rows, ({ id }) => `${daysText(daysOf(id))} of float`);
}

export function critical(asked: Asked): Reply {
  const { scene } = asked;
  const schedule = scene.schedule();
  const scope = scopeOf(asked);
  if (!schedule.hasWork) return { text: NO_SCHEDULE };
  if (scope.parent !== null && schedule.of(scope.id)?.kind !== 'branch') return float(asked);
  const isPlan = scope.parent === null;
  const ids = schedule.criticalPath().filter((id) => isPlan || isWithin(scene.tree, id, scope.id));
  const rows = rowsOf(scene, ids);
  const where = isPlan ? '' : ` under ${quoted(scope)}`;
  const end = `The plan finishes on ${onDay(schedule.finishDay)}.`;
  if (rows.length === 0) return { text: `No unfinished row${where} is critical. ${end}` };
  const heading = `The critical path has ${counted(rows.length, 'row')}${where}`;
  return {
    text: sentences(
      `${heading}, in this order: ${named(rows, 3 * MOST_LISTED)}.`,
      end,
      isPlan && cautions(scene),
    ),
    nodes: listed(rows, ({ id }) => spanOf(schedule.of(id))),
    offers: [{ label: 'Show only these rows', command: 'critical_path' }],
  };
}

function lateness(scene: Scene, node: TreeNode, dates: RowDates): string {
  const missed = deadlineWords(node, dates, String);
  if (missed) return `${subject(node)} is scheduled for ${spanOf(dates)}, so it ${missed}.`;
  const due = fieldOf(node, 'pmDueDate');
  const when = `${subject(node)} is scheduled for ${spanOf(dates)}`;
  if (due) return `${when}, and meets its Due date, ${due}.`;
  const missing = node.parent === null && deadlines(scene);
  return missing ? `${when}. ${missing}` : `${when}, and has no Due date to miss.`;
}

export function why(asked: Asked): Reply {
  const { scene } = asked;
  const { tree, today } = scene;
  const schedule = scene.schedule();
  const node = scopeOf(asked);
  const dates = schedule.of(node.id);
  if (!dates) return undated(node, schedule);
  const chain = rowsOf(scene, schedule.driversBehind(node.id)).filter(
    ({ id }) => schedule.of(id)?.driver.kind !== 'children',
  );
  const reasons = chain.map((row, at) => {
    const own = schedule.of(row.id) ?? dates;
    const takes = fieldOf(row, DURATION.key);
    const name = at === 0 && row !== node ? `It ends with ${quoted(row)}, which` : quoted(row);
    const lasts = takes && own.kind === 'task' ? `lasts ${takes}, and ` : '';
    return `${name} ${lasts}${reasonFor(tree, row, own, String)}.`;
  });
  // The end of the chain is the cause of it all, so it is never left out.
  const skipped = reasons.length - MOST_REASONS;
  if (skipped > 1)
    reasons.splice(MOST_REASONS - 2, skipped, `${counted(skipped, 'more row')} come before it.`);
  const [order] = ordersOf(tree, schedule, today, [node.id]).filter(isLate);
  return {
    text: [
      lateness(scene, node, dates),
      ...reasons,
      order && `Its last day to order, ${order.orderBy}, has passed.`,
    ]
      .filter(Boolean)
      .join('\n'),
    nodes: listed(chain, ({ id }) => spanOf(schedule.of(id))),
  };
}

/** What will be late, beside the rows that already are. */
export function lateBySchedule(asked: Asked, overdue: readonly TreeNode[]): string {
  const { scene } = asked;
  const told = new Set(overdue);
  const isInScope = ({ id }: TreeNode): boolean => isWithin(scene.tree, id, scopeOf(asked).id);
  const missing = missingDeadlines(scene).filter((node) => !told.has(node) && isInScope(node));
  const unordered = ordersOf(scene.tree, scene.schedule(), scene.today)
    .flatMap((order) => (isLate(order) ? order.node : []))
    .filter(isInScope);
  return sentences(
    missing.length > 0 && `Scheduled to finish after the Due date: ${named(missing, MOST_LISTED)}.`,
    unordered.length > 0 && `Past the last day to order: ${named(unordered, MOST_LISTED)}.`,
  );
}

const ANSWERS_BY_FIELD = new Map([
  [START_KEY, start],
  ['pmDueDate', finish],
  [LEAD_TIME.key, finish],
  [DURATION.key, finish],
]);

/** "When does it start?" is first read as being about a field, but the schedule may know better. */
export function withDates(asked: Asked, key: string, typed: Reply): Reply {
  const { scene, nodes } = asked;
  const [node, another] = nodes;
  const answer = ANSWERS_BY_FIELD.get(key);
  if (!answer || !node || another || !mayHaveWork(scene.tree)) return typed;
  if (!scene.schedule().hasWork || !scene.schedule().of(node.id)) return typed;
  const isTyped = fieldOf(node, key) !== undefined;
  if (isTyped && (key === LEAD_TIME.key || key === DURATION.key)) return typed;
  const lacks = key === LEAD_TIME.key && node.parent !== null;
  const { text } = answer(asked);
  return { text: isTyped || lacks ? sentences(typed.text, text) : text };
}
