import { clip, counted } from '../../common/text';
import { formatValue, kindOf } from '../../fields/values';
import {
  type Cell,
  type CellPlan,
  cellOf,
  MOST_CELLS,
  nodesInScope,
  TOO_MANY_CELLS,
} from '../../research/cells/cell';
import { findField, newColumn, withType } from '../../research/cells/choose-field';
import type { CellResult } from '../../research/cells/research-cell';
import {
  cellFinding,
  cellSuggestions,
  confirmCells,
  isFound,
  runCells,
  tickedCells,
} from '../../research/cells/run-cells';
import type { Report } from '../../research/report';
import { type PlanContext, planContextOf } from '../../research/steps/plan-context';
import type { Workflow, WorkflowRequest } from '../../research/workflow';
import type { NodeId, TreeNode } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { fieldsOf, PATTERNS } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';

interface ColumnInput {
  readonly field: FieldDefinition;
  /** The project has no such field yet. */
  readonly isNew: boolean;
  readonly selection: readonly NodeId[];
  readonly cells: readonly Cell[];
  readonly plan: CellPlan;
  readonly context: PlanContext;
}

const LONGEST_QUESTION = 200;

/** The rows under the selection. A selected branch, like a phase, only holds them. */
function rowsOf(request: WorkflowRequest): TreeNode[] {
  const { tree, selection } = request;
  const onlyHolds = (node: TreeNode): boolean =>
    node.children.length > 0 && (selection.includes(node.id) || node.parent === tree.rootId);
  return nodesInScope(request).filter(
    (node) => node.parent !== null && node.name.trim() !== '' && !onlyHolds(node),
  );
}

function planRow(node: TreeNode, cell: Cell): CellPlan['rows'][number] {
  const row = { id: cell.id, label: cell.name, remark: '', ticked: false };
  if (cell.present !== null) return { ...row, remark: `Has ${formatValue(cell.present)}` };
  if (node.alternatives) return { ...row, remark: 'Holds alternatives' };
  // A price on a branch would be counted on top of its children's.
  if (kindOf(cell.field).rollsUp === 'amounts' && node.children.length > 0)
    return { ...row, remark: 'Adds up its children' };
  return { ...row, ticked: true };
}

function questionFor({ question, label }: FieldDefinition, node: TreeNode): string {
  const name = clip(node.name.trim(), LONGEST_QUESTION);
  return question ? `${name}: ${question}` : `${label} of ${name}`;
}

function present(
  field: FieldDefinition,
  input: ColumnInput,
  total: number,
  results: readonly CellResult[],
): Pick<Report, 'summary' | 'counts' | 'sections' | 'proposal'> {
  const found = results.filter(isFound);
  const findings = found.map((result) =>
    cellFinding(`${result.cell.name}: ${formatValue(result.evidence.value)}`, result),
  );
  const proposal = {
    label: `Fill ${field.label}`,
    destination: null,
    researched: input.context.today,
    columns: input.isNew ? [field] : [],
    suggestions: cellSuggestions(found),
  };
  return {
    summary: `A cited value was found for ${found.length} of ${counted(total, 'row')}.`,
    counts: [`${found.length}/${total} found`],
    sections: found.length > 0 ? [{ title: field.label, findings }] : [],
    proposal: found.length > 0 ? proposal : undefined,
  };
}

export const columnWorkflow: Workflow<ColumnInput> = {
  id: 'research_column',

  prepare(request) {
    const asked = clip(request.text.trim(), LONGEST_QUESTION);
    if (!asked)
      return { refusal: 'Name a field or ask a question, such as "research_column:lead time".' };
    const existing = findField(asked, fieldsOf(projectOf(request.tree)));
    const field =
      existing ??
      findField(
        asked,
        PATTERNS.flatMap((pattern) => pattern.fields),
      ) ??
      newColumn(asked);
    const allRows = rowsOf(request);
    if (allRows.length === 0)
      return { refusal: 'There are no rows here yet. Add some, then ask again.' };
    if (allRows.length > MOST_CELLS) return { refusal: TOO_MANY_CELLS };

    const rows = allRows.map((node) => ({
      node,
      cell: cellOf(request, node, field, questionFor(field, node)),
    }));
    const plan = {
      rows: rows.map(({ node, cell }) => planRow(node, cell)),
      ...(!existing && field.question && { newColumnType: field.type }),
    };
    const cells = rows.map(({ cell }) => cell);
    const { selection } = request;
    const input = {
      field,
      isNew: !existing,
      selection,
      cells,
      plan,
      context: planContextOf(request),
    };
    return { title: field.label, input };
  },

  more: ({ field, selection }) => ({ text: field.label, selection }),

  async run(input, context) {
    const text = input.plan.rows.some((row) => row.ticked)
      ? `One search for each ticked row, to fill "${input.field.label}".`
      : `No row lacks "${input.field.label}". Tick the ones to research anyway.`;
    const plan = confirmCells(context, text, input.plan);
    const field = plan.newColumnType ? withType(input.field, plan.newColumnType) : input.field;
    const cells = tickedCells(input.cells, plan).map((cell) => ({ ...cell, field }));
    return runCells(context, cells, input.context, (results) =>
      present(field, input, cells.length, results),
    );
  },
};
