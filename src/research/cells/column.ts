// One search for each row under the selection, to fill a field: its plan, its run and its report.
import { clip, counted } from '../../common/text';
import { formulaOf, lineOf } from '../../estimate/line';
import { costKeyOf } from '../../estimate/totals';
import { formatValue, kindOf } from '../../fields/values';
import type { NodeId, TreeNode } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { fieldsOf, UNIT_PRICE } from '../../tree/patterns';
import { projectOf, type Tree } from '../../tree/tree';
import type { RunContext } from '../context';
import type { Report } from '../report';
import { type PlanContext, planContextOf } from '../steps/plan-context';
import type { WorkflowRequest } from '../workflow';
import {
  type Cell,
  type CellPlan,
  cellOf,
  MOST_CELLS,
  nodesInScope,
  ROW_SLOT,
  TOO_MANY_CELLS,
} from './cell';
import { withType } from './choose-field';
import type { CellResult } from './research-cell';
import {
  cellFinding,
  cellSuggestions,
  confirmCells,
  isFound,
  runCells,
  tickedCells,
} from './run-cells';

export interface ColumnInput {
  readonly field: FieldDefinition;
  /** The project has no such field yet. */
  readonly isNew: boolean;
  readonly selection: readonly NodeId[];
  readonly cells: readonly Cell[];
  readonly plan: CellPlan;
  readonly context: PlanContext;
}

export interface ColumnWish {
  readonly field: FieldDefinition;
  /** With `ROW_SLOT` where each row's name goes. */
  readonly question: string;
  /** More fields to fill from the offer that gives the price. */
  readonly along?: readonly FieldDefinition[];
}

export const LONGEST_QUESTION = 200;

/** The rows under the selection. A selected branch, like a phase, only holds them. */
export function rowsOf(request: WorkflowRequest): TreeNode[] {
  const { tree, selection } = request;
  const onlyHolds = (node: TreeNode): boolean =>
    node.children.length > 0 && (selection.includes(node.id) || node.parent === tree.rootId);
  return nodesInScope(request).filter(
    (node) => node.parent !== null && node.name.trim() !== '' && !onlyHolds(node),
  );
}

/** Why a row starts unticked, or ''. */
function remarkOn(tree: Tree, node: TreeNode, { field, present, held }: Cell): string {
  const line = held && lineOf(tree, node, costKeyOf(projectOf(tree)));
  if (line)
    return `Has ${formulaOf(line) || formatValue('price' in line ? line.price : undefined)}`;
  if (present !== null) return `Has ${formatValue(present)}`;
  if (node.alternatives) return 'Holds alternatives';
  // A price on a branch would be counted on top of its children's.
  const isAmount = kindOf(field).rollsUp === 'amounts' || field.key === UNIT_PRICE.key;
  return isAmount && node.children.length > 0 ? 'Adds up its children' : '';
}

function questionFor(question: string, name: string): string {
  const asked = question.trim();
  return asked.includes(ROW_SLOT) ? asked.split(ROW_SLOT).join(name) : `${name}: ${asked}`;
}

export function planColumn(
  request: WorkflowRequest,
  nodes: readonly TreeNode[],
  { field, question, along }: ColumnWish,
): ColumnInput | { refusal: string } {
  if (nodes.length === 0)
    return { refusal: 'There are no rows here yet. Add some, then ask again.' };
  if (nodes.length > MOST_CELLS) return { refusal: TOO_MANY_CELLS };
  const { tree, selection } = request;
  const rows = nodes.map((node) => {
    const name = clip(node.name.trim(), LONGEST_QUESTION);
    const own = cellOf(request, node, field, questionFor(question, name));
    // They share its search, and so its step.
    const others = along?.map((other) => ({
      ...cellOf(request, node, other, `${other.label} of ${name}`),
      id: own.id,
      background: '',
    }));
    const remark = remarkOn(tree, node, own);
    const row = { id: own.id, label: own.name, remark, ticked: remark === '' };
    return { cell: { ...own, ...(others && { along: others }) }, row };
  });
  const isNew = !fieldsOf(projectOf(tree)).some(({ key }) => key === field.key);
  const plan = {
    question,
    rows: rows.map(({ row }) => row),
    ...(isNew && field.question && { newColumnType: field.type }),
  };
  const cells = rows.map(({ cell }) => cell);
  return { field, isNew, selection, cells, plan, context: planContextOf(request) };
}

function present(
  field: FieldDefinition,
  input: ColumnInput,
  total: number,
  results: readonly CellResult[],
): Pick<Report, 'summary' | 'counts' | 'sections' | 'proposal'> {
  const found = results.filter(isFound);
  const fields = [field, ...(input.cells[0]?.along ?? []).map((cell) => cell.field)];
  const foundIn = ({ key }: FieldDefinition): typeof found =>
    found.filter(({ cell }) => cell.field.key === key);
  const filled = fields.filter((one) => foundIn(one).length > 0);
  const proposal = {
    label: `Fill ${field.label}`,
    destination: null,
    researched: input.context.today,
    columns: filled.filter((one) => input.isNew || one !== field),
    ...(fields.length > 1 && { withPrice: fields.slice(1).map(({ key }) => key) }),
    suggestions: cellSuggestions(found),
  };
  const rows = foundIn(field).length;
  return {
    summary: `A cited value was found for ${rows} of ${counted(total, 'row')}.`,
    counts: [`${rows}/${total} found`],
    sections: filled.map((one) => ({
      title: one.label,
      findings: foundIn(one).map((result) =>
        cellFinding(`${result.cell.name}: ${formatValue(result.evidence.value)}`, result),
      ),
    })),
    proposal: found.length > 0 ? proposal : undefined,
  };
}

export async function runColumn(input: ColumnInput, context: RunContext): Promise<Report> {
  const { label } = input.field;
  const others = (input.cells[0]?.along ?? []).map(({ field }) => `"${field.label}"`);
  const beside = others.length > 0 ? `, with ${others.join(' and ')} from the same offer` : '';
  const text = input.plan.rows.some((row) => row.ticked)
    ? `One search for each ticked row, to fill "${label}"${beside}.`
    : `No row lacks "${label}". Tick the ones to research anyway.`;
  const plan = confirmCells(context, text, input.plan);
  const field = plan.newColumnType ? withType(input.field, plan.newColumnType) : input.field;
  const edited = plan.question !== input.plan.question && plan.question?.trim();
  const cells = tickedCells(input.cells, plan).map((cell) => ({
    ...cell,
    field,
    question: edited ? questionFor(edited, cell.name) : cell.question,
  }));
  return runCells(context, cells, input.context, (results) =>
    present(field, input, cells.length, results),
  );
}
