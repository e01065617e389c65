import { eachOf, type Steps } from '../../common/steps';
import { counted } from '../../common/text';
import { fieldText, nameOf, type TreeNode } from '../../tree/node';
import { DURATION, LEAD_TIME } from '../../tree/patterns';
import { projectOf, type Tree } from '../../tree/tree';
import { dependencyText } from '../dependency-text';
import type { Placed } from '../slices';
import { dayToOrder, type PlanTable, shownFloat } from '../table/plan-rows';
import {
  dateCell,
  outlineTone,
  type SheetContent,
  type SheetRow,
  withoutEmptyColumns,
} from './cells';
import { SHEET_NAMES } from './names';

const SHOWN_PROBLEMS = 10;

function predecessorsOf(tree: Tree, { dependencies = [] }: TreeNode): string {
  const texts = dependencies.flatMap((link) => {
    const on = tree.get(link.on);
    return on ? dependencyText(nameOf(on), link, projectOf(tree).schedule) : [];
  });
  return texts.join('; ');
}

function scheduleRow({ tree, schedule }: PlanTable, { node, depth }: Placed): SheetRow {
  const dates = schedule.of(node.id);
  const text = (key: string): string => fieldText(node, key);
  const percentComplete = node.timing?.percentComplete;
  const isBranch = dates?.kind === 'branch';
  const cells = [
    nameOf(node),
    text(DURATION.key),
    dateCell(dates?.startDay),
    dateCell(dates?.finishDay),
    schedule.hasWork ? shownFloat(dates) : '',
    schedule.hasWork && dates?.isCritical && !isBranch ? 'Yes' : '',
    predecessorsOf(tree, node),
    text(LEAD_TIME.key),
    dateCell(dayToOrder(dates)),
    dateCell(text('pmDueDate')),
    dates?.daysLate,
    percentComplete === undefined ? '' : { value: percentComplete / 100, format: '0%' },
    text('pmStatus'),
    text('pmAssignee'),
  ];
  return { cells, depth, tone: outlineTone(depth, isBranch) };
}

/** The dates are values: no formula knows the plan's calendars. */
export function* scheduleSheet(table: PlanTable): Steps<SheetContent> {
  const { schedule, placed } = table;
  const dated: Placed[] = [];
  yield* eachOf(schedule.isEmpty ? [] : placed, (row) => {
    if (schedule.of(row.node.id)) dated.push(row);
  });
  const problems = dated.length > 0 ? schedule.problems : [];
  const more = problems.length - SHOWN_PROBLEMS;
  return yield* withoutEmptyColumns({
    name: SHEET_NAMES.schedule,
    columns: [
      { header: 'Task', holds: 'names' },
      ...['Duration', 'Start', 'Finish', 'Float in days', 'Critical'].map((header) => ({ header })),
      { header: 'Waits for', holds: 'prose' },
      ...['Lead time', 'Order by', 'Due', 'Days late', 'Complete', 'Status', 'Owner'].map(
        (header) => ({ header }),
      ),
    ],
    rowCount: dated.length,
    rowAt: (index) => scheduleRow(table, dated[index] as Placed),
    notes: [
      'These dates are as exported. To move them, change the first sheet and open it in Treebeard.',
      ...problems.slice(0, SHOWN_PROBLEMS).map(({ message }) => message),
      ...(more > 0 ? [`The schedule has ${counted(more, 'more problem')}.`] : []),
    ],
  });
}
