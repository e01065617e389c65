import { computed } from '@preact/signals';
import type { App } from '../../app/app';
import type { Project } from '../../app/project/project';
import { startWorkflow } from '../../app/runs/start';
import { oncePer } from '../../common/remembered';
import type { Cell } from '../../research/cells/cell';
import type { Run } from '../../research/run';
import type { NodeId } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { cellKey } from './proposed';

/** How the search for a cell stands, when it has no value to offer. */
export type CellState = 'waiting' | 'searching' | 'not-found' | 'failed';

export interface ColumnRun {
  readonly id: string;
  readonly field: FieldDefinition;
  readonly isRunning: boolean;
  readonly isAccepted: boolean;
  readonly searches: number;
  readonly states: readonly (readonly [cell: string, state: CellState])[];
}

function statesOf(run: Run, cells: readonly Cell[]): ColumnRun['states'] {
  const steps = new Map(run.steps.map((step) => [step.id, step]));
  const gaps = run.report?.gaps ?? [];
  const found = new Set(run.report?.proposal?.suggestions.map(({ target }) => target));
  const stateOf = ({ id, nodeId }: Cell): CellState | null => {
    const { status, title = '' } = steps.get(id) ?? {};
    if (!status || found.has(nodeId)) return null;
    if (status === 'pending') return run.state === 'running' ? 'waiting' : null;
    if (status === 'running') return run.state === 'running' ? 'searching' : null;
    if (gaps.some((gap) => gap.endsWith(title))) return 'not-found';
    return status === 'failed' ? 'failed' : null;
  };
  return cells.flatMap((cell) => {
    const state = stateOf(cell);
    return state ? [[cellKey(cell.nodeId, cell.field.key), state] as const] : [];
  });
}

// Going through text keeps the value's identity while a run only streams.
const described = oncePer((app: App) =>
  computed(() => {
    const newest = new Map<string, ColumnRun>();
    for (const run of app.runs.ofProject.value) {
      if (app.workflow(run.workflow)?.role !== 'column' || run.steps.length === 0) continue;
      const { field, cells } = run.input as { field: FieldDefinition; cells: readonly Cell[] };
      newest.delete(field.key);
      if (run.review?.dismissed) continue;
      newest.set(field.key, {
        id: run.id,
        field: run.report?.proposal?.columns?.find(({ key }) => key === field.key) ?? field,
        isRunning: run.state === 'running',
        isAccepted: run.review?.accepted !== undefined,
        searches: run.steps.length,
        states: statesOf(run, cells),
      });
    }
    return JSON.stringify([...newest.values()]);
  }),
);

/** The newest research on each column, unless the user has dismissed it. */
export const columnRuns = oncePer((app: App) =>
  computed((): readonly ColumnRun[] => JSON.parse(described(app).value)),
);

const cellStates = oncePer((app: App) =>
  computed(() => new Map(columnRuns(app).value.flatMap(({ states }) => states))),
);

export function stateAt(app: App, id: NodeId, field: string): CellState | undefined {
  return cellStates(app).value.get(cellKey(id, field));
}

/** The cursor always rests on some row, so one row without children does not narrow the scope. */
export function researchScope({ tree, selection, zoom }: Project): readonly NodeId[] {
  const ids = selection.value;
  const narrows = ids.length > 1 || ids.some((id) => tree.get(id)?.children.length);
  return narrows ? ids : [zoom.value];
}

export function researchColumn(app: App, project: Project, key: string): void {
  void startWorkflow(app, app.workflowFor('column'), {
    text: key,
    selection: researchScope(project),
  });
}
