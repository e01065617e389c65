// What MS Project has no field for goes into a task's notes, and the user is told.

import { eachOf, type Steps } from '../../common/steps';
import { counted } from '../../common/text';
import { riskText } from '../../estimate/risk-words';
import { formatTotal } from '../../estimate/total';
import type { Totals } from '../../estimate/totals';
import { isMoney } from '../../fields/money';
import { isBlank, valueText } from '../../fields/values';
import { dayOf } from '../../schedule/instants';
import { isDraft } from '../../tree/drafted';
import { evidenceOf, nameOf, type TreeNode } from '../../tree/node';
import { DONE_STATUS, DURATION, fieldsOf } from '../../tree/patterns';
import { CONSTRAINT_LABELS } from '../../tree/timing';
import { projectOf, type Tree } from '../../tree/tree';
import { dependencyText } from '../dependency-text';
import { draftLine } from '../draft-text';
import { sourceLine } from '../table/source-cells';
import { TO_DO_STATUS } from '../value-text';
import { type DateLimit, isSummary, type Task } from './export-tasks';

/** MS Project's own limit, which is below the schema's. */
export const LONGEST_NAME = 255;

const FIRST_DAY = '1984-01-01';
const LAST_DAY = '2149-12-31';
const PLAIN_STATUSES: readonly unknown[] = [DONE_STATUS, TO_DO_STATUS, 'In Progress'];

const limitText = ({ type, at }: DateLimit): string =>
  CONSTRAINT_LABELS[type] + (type === 'asLateAsPossible' ? '' : ` ${dayOf(at)}`);

/** Whether the task's own elements say all that the field does. */
function isWritten(key: string, task: Task, totals: Totals): boolean {
  const { node, activity } = task;
  const value = node.fields[key];
  if (evidenceOf(node, key) || task.isRisk) return false;
  switch (key) {
    case DURATION.key:
      return (
        !isSummary(task) &&
        activity?.duration !== undefined &&
        activity.duration.low === activity.duration.high
      );
    case 'pmStartDate':
      return activity?.typedStart !== undefined;
    case 'pmDueDate':
      return activity?.due !== undefined;
    case 'pmStatus':
      return activity !== undefined && PLAIN_STATUSES.includes(value);
    case totals.field:
      return isMoney(value) && totals.isPlain(node);
    default:
      // Nobody can be assigned to the project’s own summary.
      return key === 'pmAssignee' && task.parent !== undefined;
  }
}

export function notesWriter(tree: Tree, totals: Totals): (task: Task) => string {
  const project = projectOf(tree);
  const labels = new Map(fieldsOf(project).map(({ key, label }) => [key, label]));

  function fieldLines(task: Task): string[] {
    return Object.entries(task.node.fields).flatMap(([key, value]) => {
      if (isBlank(value) || isWritten(key, task, totals)) return [];
      const evidence = evidenceOf(task.node, key);
      const source = evidence ? `, from ${sourceLine(evidence.source)}` : '';
      return `${labels.get(key) ?? key}: ${valueText(value)}${source}`;
    });
  }

  function linkLines({ otherLinks }: Task): string[] {
    return otherLinks.flatMap((link) => {
      const other = tree.get(link.on);
      return other
        ? `Also depends on: ${dependencyText(nameOf(other), link, project.schedule)}`
        : [];
    });
  }

  function optionLine(option: TreeNode): string {
    const total = formatTotal(totals.of(option.id));
    return `Other option: ${nameOf(option)}${total && ` (${total})`}`;
  }

  return (task) => {
    const { node, dates } = task;
    const worker = task.children[0]?.isStandIn ? task.children[0] : task;
    const problem = totals.ownOf(node).problem;
    const ofRow = [
      node.name.length > LONGEST_NAME && `Full name: ${node.name}`,
      ...fieldLines(worker),
      problem && `Not counted: ${problem}`,
      riskText(totals, node),
      draftLine(node, project),
      ...task.otherOptions.map(optionLine),
      ...node.sources.map((source) => `Source: ${sourceLine(source)}`),
    ];
    const ofWork = [
      dates?.order && !dates.order.isPlaced && `Order by: ${dates.order.orderBy}`,
      ...linkLines(task),
      ...task.otherLimits.map((limit) => `Also: ${limitText(limit)}`),
      task.isPinned && 'Its constraint keeps the dates that it had in Treebeard.',
    ];
    const facts = (task.isStandIn ? ofWork : [...ofRow, ...ofWork]).filter(Boolean).join('\n');
    const texts = task.isStandIn ? [] : [node.description, node.notes];
    return [...texts, facts].filter(Boolean).join('\n\n');
  };
}

/** For the user: where the file is not simply the plan. */
export function* exportRemarks(
  tasks: readonly Task[],
  tree: Tree,
  totals: Totals,
): Steps<string[]> {
  const remarks: string[] = [];
  function* tell(applies: (task: Task) => unknown, words: string): Steps {
    let count = 0;
    yield* eachOf(tasks, (task) => applies(task) && count++);
    if (count > 0) remarks.push(`${words} (${counted(count, 'task')}).`);
  }
  yield* tell(({ dates }) => dates?.order, 'Lead times became constraints or lags');
  yield* tell(
    ({ isRisk }) => isRisk,
    'Risks take no time or money there, and their figures are in the notes',
  );
  yield* tell(
    ({ node, isStandIn }) => !isStandIn && isDraft(node),
    'What is still a model’s draft is named in the notes',
  );
  yield* tell(({ isPinned }) => isPinned, 'A constraint was added to keep the dates');
  yield* tell(
    ({ otherLinks, otherLimits }) =>
      otherLimits.length > 0 || otherLinks.some(({ on }) => tree.get(on)),
    'Links and constraints that MS Project cannot hold are in the notes',
  );
  yield* tell(
    ({ otherOptions }) => otherOptions.length > 0,
    'Options that do not count are only named in the notes',
  );
  yield* tell(
    ({ node, isStandIn }) => !isStandIn && totals.ownOf(node).problem,
    'Amounts that do not count yet are in the notes',
  );
  yield* tell(
    ({ dates }) => dates && (dates.startDay < FIRST_DAY || dates.finishDay > LAST_DAY),
    'MS Project takes no dates before 1984 or after 2149',
  );
  return remarks;
}
