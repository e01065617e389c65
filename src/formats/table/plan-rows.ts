import { eachOf, runSliced, type Steps, someOf } from '../../common/steps';
import { countedRows } from '../../estimate/counted';
import { riskText } from '../../estimate/risk-words';
import { countedLine, formatTotal } from '../../estimate/total';
import type { Totals } from '../../estimate/totals';
import { totalsInSteps } from '../../estimate/totals-in-steps';
import type { Money } from '../../fields/money';
import { isMoney } from '../../fields/money';
import { quantityOf } from '../../fields/quantity';
import { isBlank, plainValue } from '../../fields/values';
import type { RowDates } from '../../schedule/dates';
import { Schedule } from '../../schedule/schedule';
import { today } from '../../text/calendar';
import { evidenceOf, fieldOf, type NodeId, type ProjectInfo, type TreeNode } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { isLineField } from '../../tree/patterns';
import {
  DEFAULT_PROJECT,
  nodeAt,
  projectOf,
  rootOf,
  type Tree,
  type TreeReader,
} from '../../tree/tree';
import { inOutlineOrder } from '../../tree/walk';
import { evidenceLines } from '../citations';
import { fieldsInUse } from '../columns';
import { dependencyText } from '../dependency-text';
import { draftText } from '../draft-text';
import { ALL_GONE, hasLine, settingsOf, usesEstimate, workingText } from '../estimate-text';
import { eachInSlices, type Placed } from '../slices';
import { scheduleSettingsOf, timingText } from '../timing-text';
import type { TableCell } from './csv';
import {
  ALTERNATIVE_WORDS,
  COMPANIONS,
  type Companion,
  HEADERS,
  LINES_SETTING,
  RANGE_COMPANIONS,
  RISKS_SETTING,
} from './header';
import { COST_RATE, withComputedCost } from './lines';
import { sourceLine } from './source-cells';

export interface PlanColumn {
  readonly header: string;
  readonly cell: (node: TreeNode, depth: number) => TableCell;
  /** The field whose value it holds, or with `part` some part of that. */
  readonly field?: FieldDefinition;
  readonly part?: Companion;
  /** It is left out unless some row fills it. */
  readonly isOptional?: boolean;
}

/** A plan as the rows and columns of a table. */
export interface PlanTable {
  readonly tree: Tree;
  readonly placed: readonly Placed[];
  /** In the same order, as their rows show them: with the costs that were worked out. */
  readonly nodes: readonly TreeNode[];
  readonly columns: readonly PlanColumn[];
  readonly totals: Totals;
  readonly schedule: Schedule;
}

const always = (header: string, cell: PlanColumn['cell']): PlanColumn => ({ header, cell });

const ifUsed = (header: string, cell: PlanColumn['cell']): PlanColumn => ({
  header,
  cell,
  isOptional: true,
});

function companion(field: FieldDefinition, part: Companion, cell: PlanColumn['cell']): PlanColumn {
  return { ...ifUsed(`${field.label} ${part}`, cell), field, part };
}

function quantityColumns(field: FieldDefinition): PlanColumn[] {
  const { key, label } = field;
  const count = (node: TreeNode): TableCell =>
    quantityOf(fieldOf(node, key))?.count ?? plainValue(fieldOf(node, key) ?? '');
  return [
    { header: label, cell: count, field },
    companion(field, 'unit', (node) => quantityOf(fieldOf(node, key))?.unit),
  ];
}

/**
 * A currency without an amount, on the project's row, tells the reader that a 0 below is an amount:
 * version 1 wrote unfilled costs so too. Where that row has a value, a 0 is spelled "0 USD" instead.
 */
function* valueColumns(
  field: FieldDefinition,
  tree: Tree,
  nodes: readonly TreeNode[],
): Steps<PlanColumn[]> {
  const { key, label, type } = field;
  if (type === 'quantity') return quantityColumns(field);
  const money = (node: TreeNode): Money | undefined => {
    const value = fieldOf(node, key);
    return isMoney(value) ? value : undefined;
  };
  const [root = rootOf(tree)] = nodes;
  const hasMoney = yield* someOf(nodes, money);
  const namesCurrency = isBlank(fieldOf(root, key)) && hasMoney;
  const currency = (node: TreeNode): TableCell =>
    namesCurrency && node === root ? projectOf(tree).currency : money(node)?.currency;
  const companions = [
    companion(field, 'currency', currency),
    ...(['per', ...RANGE_COMPANIONS] as const).map((part) =>
      companion(field, part, (node) => money(node)?.[part]),
    ),
  ];
  const value = (node: TreeNode): TableCell => {
    const isSpelled = !namesCurrency && money(node)?.amount === 0;
    return isSpelled ? `0 ${currency(node)}` : plainValue(fieldOf(node, key) ?? '');
  };
  return [{ header: label, cell: value, field }, ...(hasMoney ? companions : [])];
}

function sourceColumn(field: FieldDefinition): PlanColumn {
  return companion(field, 'source', (node) => {
    const evidence = evidenceOf(node, field.key);
    return evidence && [sourceLine(evidence.source), ...evidenceLines(evidence)].join('\n');
  });
}

function* inUse(columns: readonly PlanColumn[], nodes: readonly TreeNode[]): Steps<PlanColumn[]> {
  const used: PlanColumn[] = [];
  for (const column of columns) {
    const fills = (node: TreeNode): boolean => (column.cell(node, 0) ?? '') !== '';
    if (!column.isOptional || (yield* someOf(nodes, fills))) used.push(column);
  }
  return used;
}

/** Those that name other rows, by a number that each row gets. */
function* linkColumns(nodes: readonly TreeNode[], { schedule }: ProjectInfo): Steps<PlanColumn[]> {
  if (!(yield* someOf(nodes, (node) => node.dependencies?.length || node.percentOf))) return [];
  const numbers = new Map<NodeId, number>();
  yield* eachOf(nodes, ({ id }) => numbers.set(id, numbers.size + 1));
  const predecessors = ({ dependencies = [] }: TreeNode): string =>
    dependencies
      .filter(({ on }) => numbers.has(on))
      .map((link) => dependencyText(String(numbers.get(link.on)), link, schedule))
      .join('; ');
  const picked = ({ percentOf }: TreeNode): TableCell =>
    percentOf && (percentOf.flatMap((id) => numbers.get(id) ?? []).join('; ') || ALL_GONE);
  return [
    always(HEADERS.id, ({ id }) => numbers.get(id)),
    ifUsed(HEADERS.dependencies, predecessors),
    ifUsed(HEADERS.percentOf, picked),
  ];
}

export const shownFloat = (dates: RowDates | undefined): number | undefined =>
  dates && Number(dates.floatDays.toFixed(2));

/** Unless the order has gone out. */
export const dayToOrder = (dates: RowDates | undefined): string | undefined =>
  dates?.order?.isPlaced ? undefined : dates?.order?.orderBy;

function computedColumns(schedule: Schedule): PlanColumn[] {
  if (!schedule.hasWork) return [];
  return [
    always(HEADERS.computedStart, ({ id }) => schedule.of(id)?.startDay),
    always(HEADERS.computedFinish, ({ id }) => schedule.of(id)?.finishDay),
    always(HEADERS.computedFloat, ({ id }) => shownFloat(schedule.of(id))),
    ifUsed(HEADERS.computedOrderBy, ({ id }) => dayToOrder(schedule.of(id))),
  ];
}

/** A number where it is one figure in the project's currency. */
function branchTotalCell(totals: Totals, { id, children }: TreeNode): TableCell {
  if (children.length === 0) return '';
  const total = totals.of(id);
  const line = total.length === 1 ? countedLine(total, totals.currency) : undefined;
  return line && line.min === line.max ? line.max : formatTotal(total);
}

/** Whether the sheet's amounts do not tell all about the project. */
function* needsSettings(
  nodes: readonly TreeNode[],
  project: ProjectInfo,
  costKey: string,
): Steps<boolean> {
  const currencies = new Set<string>();
  yield* eachOf(nodes, (node) => {
    const cost = fieldOf(node, costKey);
    if (isMoney(cost)) currencies.add(cost.currency);
  });
  if (currencies.size === 0) currencies.add(DEFAULT_PROJECT.currency);
  if (currencies.size > 1 || !currencies.has(project.currency)) return true;
  return yield* someOf(nodes, (node) => usesEstimate([node], project));
}

/** Under labels that the reader takes for no other column. */
function* sheetFields(
  all: readonly TreeNode[],
  project: ProjectInfo,
  hasSettings: boolean,
): Steps<FieldDefinition[]> {
  const firstUsers = new Map<string, TreeNode>();
  yield* eachOf(all, (node) => {
    for (const key in node.fields) if (!firstUsers.has(key)) firstUsers.set(key, node);
  });
  const nodes = new Set(firstUsers.values());
  const headers = Object.values(HEADERS);
  const fields = fieldsInUse(nodes, project, headers);
  if (!hasSettings) return fields;
  const parts = [...COMPANIONS, ...RANGE_COMPANIONS, 'unit'];
  const companions = [...fields, COST_RATE]
    .filter(({ type }) => ['money', 'price', 'quantity'].includes(type))
    .flatMap(({ label }) => parts.map((part) => `${label} ${part}`));
  return fieldsInUse(nodes, project, [...headers, ...companions, COST_RATE.label]).map((field) =>
    field.key === COST_RATE.key ? COST_RATE : field,
  );
}

function alternativeCell(tree: TreeReader, node: TreeNode): string {
  const chosen = node.parent === null ? null : tree.get(node.parent)?.alternatives?.chosen;
  const words = [
    chosen && (chosen === node.id ? ALTERNATIVE_WORDS.chosen : ALTERNATIVE_WORDS.passedOver),
    node.alternatives && ALTERNATIVE_WORDS.branch,
  ];
  return words.filter(Boolean).join('; ');
}

/** With the figures before the long texts. The project is level 0. */
export function* planTable(tree: Tree): Steps<PlanTable> {
  const placed: Placed[] = [];
  yield* eachOf(inOutlineOrder(tree), (row) => placed.push(row));
  const project = projectOf(tree);
  const totals = yield* totalsInSteps(tree);
  const schedule = new Schedule(tree, { today: today() });
  yield* schedule.prepare();
  const hasLines = yield* someOf(placed, ({ node }) => hasLine(node));
  const nodes: TreeNode[] = [];
  yield* eachOf(placed, ({ node }) => nodes.push(hasLines ? withComputedCost(totals, node) : node));
  const problems = new Map<NodeId, string | undefined>();
  yield* eachOf(totals.leftOut(tree.rootId) > 0 ? countedRows(totals, tree.rootId) : [], (row) => {
    if (row.own.problem) problems.set(row.node.id, row.own.problem);
  });
  const pattern = project.pattern === DEFAULT_PROJECT.pattern ? '' : project.pattern;
  const ofSchedule = scheduleSettingsOf(project);
  const hasSettings = ofSchedule.length > 0 || (yield* needsSettings(nodes, project, totals.field));
  const settings = [...settingsOf(project), ...ofSchedule].map((setting) => setting.join(': '));
  if (hasLines) settings.push(LINES_SETTING);
  if (totals.risks.size > 0) settings.push(RISKS_SETTING);
  const fields = yield* sheetFields(nodes, project, hasSettings);
  // A line reads from left to right, as in any estimate.
  const line = [
    ...fields.filter((field) => isLineField(field) || field === COST_RATE),
    ...fields.filter(({ key }) => hasLines && key === totals.field),
  ];
  function* columnsOf(some: readonly FieldDefinition[]): Steps<PlanColumn[]> {
    const columns: PlanColumn[] = [];
    for (const field of some) columns.push(...(yield* valueColumns(field, tree, nodes)));
    return columns;
  }
  const working = always(HEADERS.working, ({ id }) => workingText(totals, nodeAt(tree, id)));
  const ofProject = (header: string, text: string): PlanColumn[] =>
    text ? [always(header, (node) => (node.parent === null ? text : ''))] : [];
  const columns = [
    always(HEADERS.level, (_, depth) => depth),
    always(HEADERS.name, (node) => node.name),
    always(HEADERS.branchTotal, (node) => branchTotalCell(totals, node)),
    ifUsed(HEADERS.alternatives, (node) => alternativeCell(tree, node)),
    ...(yield* columnsOf(line)),
    ...(hasLines ? [working] : []),
    ...(yield* columnsOf(fields.filter((field) => !line.includes(field)))),
    ifUsed(HEADERS.draft, ({ id, drafted }) => drafted && draftText(nodeAt(tree, id), project)),
    ifUsed(HEADERS.leftOut, ({ id }) => problems.get(id)),
    ifUsed(HEADERS.risk, (node) => riskText(totals, node)),
    ...(yield* linkColumns(nodes, project)),
    ...computedColumns(schedule),
    ifUsed(HEADERS.timing, ({ timing }) => timingText(timing, project.schedule)),
    always(HEADERS.description, (node) => node.description),
    always(HEADERS.notes, (node) => node.notes),
    ...fields.map(sourceColumn),
    always(HEADERS.sources, (node) => node.sources.map(sourceLine).join('\n')),
    ...ofProject(HEADERS.pattern, pattern),
    ...ofProject(HEADERS.settings, hasSettings ? settings.join('\n') : ''),
  ];
  return { tree, placed, nodes, columns: yield* inUse(columns, nodes), totals, schedule };
}

/** A header, then a row a node. */
export async function planRows(tree: Tree): Promise<TableCell[][]> {
  const { placed, nodes, columns } = await runSliced(planTable(tree));
  const rows: TableCell[][] = [columns.map(({ header }) => header)];
  await eachInSlices(nodes, (node, index) => {
    rows.push(columns.map(({ cell }) => cell(node, placed[index]?.depth ?? 0)));
  });
  return rows;
}
