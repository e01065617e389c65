import * as v from 'valibot';
import { counted } from '../../common/text';
import { formatValue, sameValue } from '../../fields/values';
import {
  type Cell,
  type CellPlan,
  cellOf,
  MOST_CELLS,
  nodesInScope,
  TOO_MANY_CELLS,
} from '../../research/cells/cell';
import type { CellResult } from '../../research/cells/research-cell';
import {
  cellFinding,
  cellSuggestions,
  confirmCells,
  type FoundCell,
  isFound,
  runCells,
  tickedCells,
} from '../../research/cells/run-cells';
import { isStale, REFRESH_SECTION, refreshSettingsSchema } from '../../research/cells/staleness';
import type { Finding, Report } from '../../research/report';
import { type PlanContext, planContextOf } from '../../research/steps/plan-context';
import { saysTheSame } from '../../research/steps/says-the-same';
import type { Workflow, WorkflowRequest } from '../../research/workflow';
import type { FieldEvidence, NodeId } from '../../tree/node';
import { fieldsOf, PATTERNS } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';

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
      if (!field) return [];
      const cell = cellOf(
        request,
        node,
        field,
        evidence.question || `${field.label} of ${node.name}`,
      );
      return [{ cell, evidence, isEdited: !sameValue(evidence.value, cell.present ?? undefined) }];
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

function changeFinding(result: FoundCell, input: RefreshInput): Finding {
  const { cell, evidence } = result;
  const before = cell.present === null ? 'empty' : formatValue(cell.present);
  const topic = `${cell.field.label} of ${cell.name}: ${before} → ${formatValue(evidence.value)}`;
  const badges = input.edited.includes(cell.id) ? ['Edited by you'] : [];
  return { ...cellFinding(topic, result), badges };
}

function present(
  input: RefreshInput,
  results: readonly CellResult[],
): Pick<Report, 'summary' | 'counts' | 'sections' | 'proposal'> {
  const found = results.filter(isFound);
  const changed = found.filter(({ cell, evidence }) => !saysTheSame(evidence.value, cell.present));
  const unchanged = found.filter((result) => !changed.includes(result));
  // A reading in doubt must not make an old value look fresh.
  const unsure = unchanged.filter(({ doubt }) => doubt);
  const confirmed = unchanged
    .filter(({ doubt }) => !doubt)
    .map((result) => ({
      ...result,
      evidence: { ...result.evidence, value: result.cell.present ?? result.evidence.value },
    }));
  const suggestions = [
    ...changed.flatMap((result) => {
      const doubt = input.edited.includes(result.cell.id)
        ? 'You edited this value, so it is yours.'
        : undefined;
      return cellSuggestions([result]).map((suggestion) => ({ ...suggestion, doubt }));
    }),
    ...cellSuggestions(confirmed).map((suggestion) => ({ ...suggestion, confirms: true })),
  ];
  const proposal = {
    label: 'Refresh research',
    destination: null,
    renewsResearch: true,
    researched: input.context.today,
    suggestions,
  };
  const sections = [
    { title: 'Changed', findings: changed.map((result) => changeFinding(result, input)) },
    {
      title: 'The same, but not renewed',
      findings: unsure.map((one) =>
        cellFinding(`${one.cell.field.label} of ${one.cell.name}`, one),
      ),
    },
  ];
  const renewal =
    confirmed.length > 0
      ? ` Accepting renews the date of the ${confirmed.length} that did not.`
      : '';
  return {
    summary: `${counted(changed.length, 'value')} changed.${renewal}`,
    counts: [
      `${changed.length} changed`,
      `${confirmed.length} unchanged`,
      ...(unsure.length > 0 ? [`${unsure.length} in doubt`] : []),
    ],
    sections: sections.filter(({ findings }) => findings.length > 0),
    proposal: suggestions.length > 0 ? proposal : undefined,
  };
}

export const refreshWorkflow: Workflow<RefreshInput> = {
  id: 'refresh_research',

  prepare(request) {
    const values = researchedValues(request);
    if (values.length === 0) {
      return {
        refusal:
          'Nothing here holds a researched value yet. Select another branch, or research a column first.',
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
      present(input, results),
    );
  },
};
