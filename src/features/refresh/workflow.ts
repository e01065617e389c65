import * as v from 'valibot';
import { counted } from '../../common/text';
import { kindOf, sameValue } from '../../fields/values';
import {
  type Cell,
  type CellPlan,
  cellOf,
  MOST_CELLS,
  nodesInScope,
  TOO_MANY_CELLS,
} from '../../research/cells/cell';
import { confirmCells, runCells, tickedCells } from '../../research/cells/run-cells';
import { isStale, REFRESH_SECTION, refreshSettingsSchema } from '../../research/cells/staleness';
import { type PlanContext, planContextOf } from '../../research/steps/plan-context';
import type { Workflow, WorkflowRequest } from '../../research/workflow';
import type { FieldEvidence, NodeId } from '../../tree/node';
import { fieldsOf, PATTERNS } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';
import { refreshReport } from './report';

interface RefreshInput {
  readonly selection: readonly NodeId[];
  readonly cells: readonly Cell[];
  /** By cell id: the values that the user has changed since they were researched. */
  readonly edited: readonly string[];
  readonly plan: CellPlan;
  readonly context: PlanContext;
}

interface Researched {
  readonly cell: Cell;
  readonly evidence: FieldEvidence;
  readonly isEdited: boolean;
}

function researchedValues(request: WorkflowRequest): Researched[] {
  const known = [...fieldsOf(projectOf(request.tree)), ...PATTERNS.flatMap(({ fields }) => fields)];
  return nodesInScope(request).flatMap((node) =>
    Object.entries(node.evidence ?? {}).flatMap(([key, evidence]) => {
      const field = known.find((candidate) => candidate.key === key);
      // Prose comes back in other words each time, which is no change.
      if (!field || kindOf(field).isProse) return [];
      const cell = cellOf(
        request,
        node,
        field,
        evidence.question || `${field.label} of ${node.name}`,
      );
      const { value, source, researched } = evidence;
      const isEdited = !sameValue(value, cell.present ?? undefined);
      return [{ cell: { ...cell, earlier: { value, source, researched } }, evidence, isEdited }];
    }),
  );
}

/** Ticks the stale values or, when none is, all of them. Never one that the user has edited. */
function planFor(values: readonly Researched[], request: WorkflowRequest): CellPlan {
  const { staleAfterDays } = v.parse(
    refreshSettingsSchema,
    request.settings(REFRESH_SECTION) ?? {},
  );
  const isDue = ({ evidence, isEdited }: Researched): boolean =>
    !isEdited && isStale(evidence, request.today, staleAfterDays);
  const anyDue = values.some(isDue);
  const rows = values.map((value) => {
    const { cell, evidence, isEdited } = value;
    const age = isDue(value)
      ? `Stale since research on ${evidence.researched}`
      : `Researched ${evidence.researched}`;
    return {
      id: cell.id,
      label: `${cell.field.label} of ${cell.name}`,
      remark: isEdited ? 'Edited by you' : age,
      ticked: anyDue ? isDue(value) : !isEdited,
    };
  });
  return { rows };
}

export const refreshWorkflow: Workflow<RefreshInput> = {
  id: 'refresh_research',

  prepare(request) {
    const values = researchedValues(request);
    if (values.length === 0) {
      return {
        refusal:
          'Nothing here holds a researched price, lead time, date or other figure. Select another branch, or research a column first.',
      };
    }
    if (values.length > MOST_CELLS) return { refusal: TOO_MANY_CELLS };
    const input = {
      selection: request.selection,
      cells: values.map(({ cell }) => cell),
      edited: values.filter(({ isEdited }) => isEdited).map(({ cell }) => cell.id),
      plan: planFor(values, request),
      context: planContextOf(request),
    };
    return { title: `Refresh of ${counted(values.length, 'researched value')}`, input };
  },

  more: ({ selection }) => ({ text: '', selection }),

  async run(input, context) {
    const plan = confirmCells(context, 'One search for each ticked value.', input.plan);
    return runCells(context, tickedCells(input.cells, plan), input.context, (results) =>
      refreshReport(results, { edited: input.edited, today: input.context.today }),
    );
  },
};
