import { groupBy } from '../../common/records';
import type { Suggestion } from '../../merge/proposal';
import type { RunContext } from '../context';
import type { Finding, Report } from '../report';
import { uniqueSources } from '../steps/findings';
import type { PlanContext } from '../steps/plan-context';
import { overallVerdict } from '../steps/verdict';
import type { Cell, CellPlan } from './cell';
import { type CellResult, researchCell } from './research-cell';

export type FoundCell = CellResult & Required<Pick<CellResult, 'evidence'>>;

export const isFound = (result: CellResult): result is FoundCell => result.evidence !== undefined;

/** Shows the rows with the number of searches, and returns the plan as the user left it. */
export function confirmCells(context: RunContext, text: string, plan: CellPlan): CellPlan {
  const items = plan.rows.filter((row) => row.ticked).map((row) => row.label);
  return context.ask('plan', { kind: 'plan', text, searches: items.length, items, data: plan });
}

export function tickedCells(cells: readonly Cell[], plan: CellPlan): Cell[] {
  const ticked = new Set(plan.rows.filter((row) => row.ticked).map((row) => row.id));
  return cells.filter((cell) => ticked.has(cell.id));
}

export function cellFinding(topic: string, { cell, evidence, doubt }: FoundCell): Finding {
  const { quote, source, passage, conditions } = evidence;
  const confirmed = passage ? { url: source.url, passage } : undefined;
  return { topic, detail: quote, conditions, sources: [source], confirmed, doubt, stepId: cell.id };
}

/** One suggestion for each node, holding the values that were found for it. */
export function cellSuggestions(found: readonly FoundCell[]): Suggestion[] {
  return [...groupBy(found, ({ cell }) => cell.nodeId)].map(([target, results]) => {
    const byField = <Value>(pick: (result: FoundCell) => Value): Record<string, Value> =>
      Object.fromEntries(results.map((result) => [result.cell.field.key, pick(result)]));
    const remarks = results.flatMap(({ remark }) => remark ?? []);
    return {
      key: results[0]?.cell.id ?? target,
      name: results[0]?.cell.name ?? '',
      target,
      seen: {
        ...Object.fromEntries(results.flatMap(({ cell }) => cell.held ?? [])),
        ...byField(({ cell }) => cell.present),
      },
      fields: byField(({ evidence }) => evidence.value),
      evidence: byField(({ evidence }) => evidence),
      fieldDoubts: Object.fromEntries(
        results.flatMap(({ cell, doubt }) => (doubt ? [[cell.field.key, doubt]] : [])),
      ),
      ...(results.some(({ isForAll }) => isForAll) && { isPricedForAll: true }),
      ...(remarks.length > 0 && { omissions: remarks }),
      sources: uniqueSources(results.map(({ evidence }) => evidence.source)),
    };
  });
}

/** Researches cells side by side, and publishes the report after each. */
export async function runCells(
  context: RunContext,
  cells: readonly Cell[],
  plan: PlanContext,
  present: (
    results: readonly CellResult[],
  ) => Pick<Report, 'summary' | 'counts' | 'sections' | 'proposal'>,
): Promise<Report> {
  const results = new Map<Cell, CellResult>();
  const report = (): Report => {
    const soFar = cells.flatMap((cell) => results.get(cell) ?? []);
    const missing = soFar.filter(({ status }) => status === 'empty');
    const values = soFar.flatMap((result) => [
      result,
      ...(result.along ?? []).map((value) => ({ ...value, status: result.status })),
    ]);
    const notEntered = values.flatMap((result) => result.notEntered ?? []);
    const own = present(values);
    return {
      ...overallVerdict(soFar, context.cancelled),
      ...own,
      sections: [
        ...own.sections,
        ...(notEntered.length > 0
          ? [{ title: 'Stated, but not entered', findings: notEntered }]
          : []),
      ],
      counts: [
        ...(own.counts ?? []),
        ...(notEntered.length > 0 ? [`${notEntered.length} not entered`] : []),
      ],
      gaps: missing.map(({ cell }) => `Not found: ${cell.question}`),
      sources: uniqueSources(values.filter(isFound).map(({ evidence }) => evidence.source)),
    };
  };
  const planOf = (cell: Cell): { id: string; title: string } => ({
    id: cell.id,
    title: cell.question,
  });
  await Promise.all(
    cells.map(async (cell) => {
      results.set(cell, await context.step(planOf(cell), (step) => researchCell(step, cell, plan)));
      context.publish(report());
    }),
  );
  return report();
}
