import * as v from 'valibot';
import { counted } from '../../common/text';
import { isQuote } from '../../evidence/quotes';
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
import { shortDay } from '../../text/calendar';
import type { FieldEvidence, NodeId } from '../../tree/node';
import { fieldsOf, PATTERNS } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';
import { type DueRates, dueRates, fetchAgain, withRates } from './rates';
import { refreshReport } from './report';

interface RefreshInput {
  readonly selection: readonly NodeId[];
  readonly cells: readonly Cell[];
  /** By cell id: the values that the user has changed since they were researched. */
  readonly edited: readonly string[];
  readonly plan: CellPlan;
  readonly rates?: DueRates;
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
      if (isQuote(evidence.source)) return [];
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
      ? `Stale since research on ${shortDay(evidence.researched)}`
      : `Researched ${shortDay(evidence.researched)}`;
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
    const rates = dueRates(request);
    const count = values.length + (rates?.rates.length ?? 0);
    if (count === 0) {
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
      rates,
      context: planContextOf(request),
    };
    return { title: `Refresh of ${counted(count, 'researched value')}`, input };
  },

  more: ({ selection }) => ({ text: '', selection }),

  async run(input, context) {
    const { rates: due, edited } = input;
    const also = due ? ` Frankfurter is asked for ${counted(due.rates.length, 'rate')} too.` : '';
    const plan =
      input.cells.length > 0
        ? confirmCells(context, `One search for each ticked value.${also}`, input.plan)
        : input.plan;
    const fetched =
      due &&
      (await context.step({ id: 'rates', title: 'Exchange rates' }, (step) =>
        fetchAgain(step, due),
      ));
    const reporting = {
      edited,
      today: input.context.today,
      rates: fetched?.renewals ?? [],
      rootId: due?.target ?? '',
    };
    const cells = tickedCells(input.cells, plan);
    const report = await runCells(context, cells, input.context, (results) =>
      refreshReport(results, reporting),
    );
    return fetched ? withRates(report, fetched, cells.length > 0) : report;
  },
};
