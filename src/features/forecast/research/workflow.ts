// Column research on the few values that hold most of the forecast's doubt.
import type { App } from '../../../app/app';
import { sumOf } from '../../../common/numbers';
import { clip, counted, grouped } from '../../../common/text';
import { costKeyOf } from '../../../estimate/totals';
import { formatValue, sameValue } from '../../../fields/values';
import { amountKeysOf } from '../../../merge/merge-rule';
import { type Cell, type CellPlan, cellOf } from '../../../research/cells/cell';
import { LONGEST_QUESTION } from '../../../research/cells/column';
import type { CellResult } from '../../../research/cells/research-cell';
import {
  cellFinding,
  cellSuggestions,
  confirmCells,
  isFound,
  runCells,
  tickedCells,
} from '../../../research/cells/run-cells';
import type { Report } from '../../../research/report';
import { type PlanContext, planContextOf } from '../../../research/steps/plan-context';
import type { Workflow, WorkflowRequest } from '../../../research/workflow';
import { leadTimeKeys } from '../../../schedule/basis';
import { DURATION, fieldsOf, LEAD_TIME } from '../../../tree/patterns';
import { nodeAt, projectOf, type Tree } from '../../../tree/tree';
import { type Forecast, sharesByRow } from '../result';
import { currentForecast } from '../run-forecast';
import { shareWords } from '../wording';
import { type Figures, figuresOf, NOTHING_TO_FORECAST } from './figures';
import { fewThatMatter, type Lead, leadsOf, type Side } from './leads';

export interface MattersInput {
  /** What the user is asked to agree to. */
  readonly text: string;
  readonly cells: readonly Cell[];
  /** The cells whose value has a source already. */
  readonly stale: readonly string[];
  readonly plan: CellPlan;
  readonly context: PlanContext;
  /** The forecast when the run began. */
  readonly before: Figures;
}

const ID = 'research_what_matters';
const MOST_LISTED = 24;
const LONGEST_NAME = 60;

/** What `prepare` needs as its extras. */
export async function gather(app: App): Promise<{ forecast: Forecast }> {
  const project = app.project.peek();
  let isTold = false;
  const onProgress = ({ runs, progress }: Forecast): void => {
    const isSlow = runs > 100 && progress < 1 / 4;
    if (isSlow && !isTold) app.toasts.show('Running the forecast, to see what matters…');
    isTold ||= isSlow;
  };
  return { forecast: await currentForecast(app, project, { onProgress }) };
}

/** A price is asked for as a cost, and the review decides whether it is one for each unit. */
function cellFor(request: WorkflowRequest, { node, key, side }: Lead): Cell {
  const project = projectOf(request.tree);
  const wanted = side === 'cost' ? costKeyOf(project) : key;
  const field = fieldsOf(project).find((one) => one.key === wanted) ?? LEAD_TIME;
  const name = clip(node.name.trim(), LONGEST_QUESTION);
  if (side === 'cost') return cellOf(request, node, field, `Price of ${name}`);
  const what = key === DURATION.key ? 'Typical duration' : 'Lead time';
  return cellOf(request, node, { ...field, type: 'duration' }, `${what} of ${name}`);
}

const remarkOn = ({ weight, isStale }: Lead): string =>
  `${shareWords(weight)}, ${isStale ? 'stale' : 'unsourced'}`;

/** The rows that have an amount or take time. */
function countRows(tree: Tree): number {
  const project = projectOf(tree);
  const keys = [...amountKeysOf(costKeyOf(project)), DURATION.key, ...leadTimeKeys(project)];
  let rows = 0;
  for (const { fields } of tree.nodes()) if (keys.some((key) => fields[key] !== undefined)) rows++;
  return rows;
}

/** The doubt of whether risks happen and which options are taken, where a share of rows would hide it. */
function unsettledWords(few: readonly Lead[], tree: Tree, { cost, finish }: Forecast): string {
  const sides = [cost, finish].flatMap((side) => (side?.drivers.length ? [side.drivers] : []));
  const forks = sides.flat().filter(({ key }) => !key);
  const share = sumOf(forks, (fork) => fork.share) / sides.length;
  const ids = new Set(few.map(({ node }) => node.id));
  const leadsASide = sides.some(
    (drivers) => sumOf(drivers, (one) => (one.key ? 0 : one.share)) > 1 / 2,
  );
  if (!leadsASide && !forks.some(({ id }) => ids.has(id))) return '';
  const largest = nodeAt(tree, sharesByRow(forks)[0]?.id ?? tree.rootId);
  return `Risks and open choices, above all “${clip(largest.name.trim(), LONGEST_NAME)}”, hold ${shareWords(share)} of the uncertainty, and no search can say how they turn out.`;
}

function proposalInWords(few: readonly Lead[], tree: Tree, forecast: Forecast): string {
  const rowsInPlan = countRows(tree);
  const unsettled = unsettledWords(few, tree, forecast);
  const rows = new Set(few.map(({ node }) => node.id)).size;
  const share = shareWords(sumOf(few, ({ weight }) => weight));
  const subject =
    rows === 1
      ? `One row of ${grouped(rowsInPlan)} holds`
      : `These ${rows} of ${grouped(rowsInPlan)} rows hold`;
  const searches = counted(few.length, 'search', 'searches');
  const offer = unsettled
    ? `${unsettled} Of the whole, ${share} is in ${counted(few.length, 'figure')} that can be looked up: ${searches}.`
    : `${subject} ${share} of the uncertainty: ${searches}.`;
  const shareOf = (side: Side): string =>
    shareWords(sumOf(few, (lead) => (lead.side === side ? lead.share : 0)));
  const hasBoth = forecast.cost?.drivers.length && forecast.finish?.drivers.length;
  const split = `That is ${shareOf('cost')} of the doubt in the cost, and ${shareOf('finish')} of that in the finish.`;
  const first = `First comes ${unsettled && 'the figure for '}“${clip(few[0]?.node.name.trim() ?? '', LONGEST_NAME)}”.`;
  return [offer, hasBoth && split, first].filter(Boolean).join(' ');
}

function whyNothing({ cost, finish }: Forecast): string {
  if (!cost && !finish) return NOTHING_TO_FORECAST;
  if (!cost?.drivers.length && !finish?.drivers.length) {
    return 'Nothing in the forecast varies, so there is no doubt for research to remove. Give a value a range, or turn the default spreads on.';
  }
  return 'A search would not narrow this forecast: its doubt comes from risks, open choices, narrow ranges or values that have a fresh source. Choose among the options, or get firm quotes.';
}

function present(
  input: MattersInput,
  total: number,
  results: readonly CellResult[],
): Pick<Report, 'summary' | 'counts' | 'sections' | 'proposal'> {
  const found = results.filter(isFound);
  const changed = found.filter(
    ({ cell, evidence }) =>
      !input.stale.includes(cell.id) || !sameValue(evidence.value, cell.present ?? undefined),
  );
  const suggestions = cellSuggestions(found).map((suggestion) => ({
    ...suggestion,
    confirms: !changed.some(({ cell }) => cell.nodeId === suggestion.target),
  }));
  const findings = found.map((result) =>
    cellFinding(`${result.cell.name}: ${formatValue(result.evidence.value)}`, result),
  );
  const proposal = {
    label: 'Take researched values',
    destination: null,
    researched: input.context.today,
    suggestions,
  };
  return {
    summary: `A cited figure was found for ${found.length} of ${counted(total, 'value')}.`,
    counts: [`${found.length}/${total} found`],
    sections: found.length > 0 ? [{ title: 'Values found', findings }] : [],
    proposal: found.length > 0 ? proposal : undefined,
  };
}

export const mattersWorkflow: Workflow<MattersInput> = {
  id: ID,

  prepare(request) {
    const { tree, earlier, extras } = request;
    const forecast = extras?.forecast as Forecast;
    const leads = leadsOf(tree, forecast);
    if (leads.length === 0) return { refusal: whyNothing(forecast) };

    const listed = leads
      .slice(0, MOST_LISTED)
      .map((lead) => ({ lead, cell: cellFor(request, lead) }));
    // What no source stated would otherwise head every proposal for good.
    const gaps = new Set(earlier.flatMap((run) => (run.workflow === ID && run.report?.gaps) || []));
    const missed = listed.filter(({ cell }) => gaps.has(`Not found: ${cell.question}`));
    const isMissed = (lead: Lead): boolean => missed.some((one) => one.lead === lead);
    const few = fewThatMatter(leads.filter((lead) => !isMissed(lead))).filter((lead) =>
      listed.some((one) => one.lead === lead),
    );
    const rows = listed.map(({ lead, cell }) => ({
      id: cell.id,
      label: cell.question,
      remark: isMissed(lead) ? 'Not found last time' : remarkOn(lead),
      ticked: few.includes(lead),
    }));
    const text =
      few.length > 0
        ? proposalInWords(few, tree, forecast)
        : 'No source was found last time for the values that matter. Tick any to try again.';
    const input = {
      text,
      cells: listed.map(({ cell }) => cell),
      stale: listed.flatMap(({ lead, cell }) => (lead.isStale ? cell.id : [])),
      plan: { rows },
      context: planContextOf(request),
      before: figuresOf(forecast),
    };
    return { title: 'What matters most', input };
  },

  more: () => ({ text: '' }),

  run(input, context) {
    const cells = tickedCells(input.cells, confirmCells(context, input.text, input.plan));
    return runCells(context, cells, input.context, (results) =>
      present(input, cells.length, results),
    );
  },
};
