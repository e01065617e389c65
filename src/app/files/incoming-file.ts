// A file that is read to join the open plan, by Append or by Update from file.

import { eachOf, runSliced, type Steps } from '../../common/steps';
import type { Totals } from '../../estimate/totals';
import { totalsInSteps } from '../../estimate/totals-in-steps';
import { isBlank } from '../../fields/values';
import type { PlanFile } from '../../formats/plan-file';
import type { Extras } from '../../merge/extras';
import { inPlanColumns } from '../../merge/revision/columns';
import type { ExchangeRate } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { fieldsOf } from '../../tree/patterns';
import { projectOf, rootOf, type Tree } from '../../tree/tree';
import type { App } from '../app';
import type { Project } from '../project/project';
import { ratesFor } from './append-estimate';
import { readChecked, readFile } from './open-file';

export interface IncomingFile
  extends Pick<PlanFile, 'tree' | 'columns' | 'warnings' | 'exported' | 'isOwnWorkbook'> {
  readonly name: string;
  /** The one that it was read for. */
  readonly project: Project;
  readonly totals: Totals;
  readonly extras: Extras;
  /** The rates that an update offers. Only a workbook of ours changes one that the plan has. */
  readonly offeredRates: Readonly<Record<string, ExchangeRate>>;
  /** Without those about a rate that is offered. */
  readonly updateWarnings: readonly string[];
}

/** The fields that the file fills, so that their values show in a plan of another pattern. */
function* filledFields(tree: Tree): Steps<FieldDefinition[]> {
  const keys = new Set<string>();
  yield* eachOf(tree.nodes(), ({ fields }) => {
    for (const key in fields) if (!isBlank(fields[key])) keys.add(key);
  });
  return fieldsOf(projectOf(tree)).filter(({ key }) => keys.has(key));
}

/**
 * A sheet is read in the plan's currency and with its columns. Shows the cause when it rejects.
 * With `asks`, a sheet in doubt is previewed first, and it rejects if the user cancels.
 */
export async function readIncoming(app: App, file: File, asks = false): Promise<IncomingFile> {
  const project = app.project.peek();
  const base = projectOf(project.tree);
  const opened = await (asks ? readChecked : readFile)(app, file, { base });
  if (!opened) throw new Error('The import was cancelled.');
  const read = { ...opened, ...(await runSliced(inPlanColumns(opened, base))) };
  const info = projectOf(read.tree);
  const totals =
    (read.tree === opened.tree && opened.totals) || (await runSliced(totalsInSteps(read.tree)));
  const columns = await runSliced(filledFields(read.tree));
  const { rates, otherRates, warnings, passedOver } = ratesFor(read.tree, totals, project.tree);
  return {
    ...read,
    name: file.name,
    project,
    totals,
    warnings: [...read.warnings, ...warnings, ...passedOver],
    offeredRates: { ...rates, ...(read.isOwnWorkbook && otherRates) },
    updateWarnings: [...read.warnings, ...warnings, ...(read.isOwnWorkbook ? [] : passedOver)],
    extras: {
      columns,
      rates,
      documents: rootOf(read.tree).documents,
      ...(info.schedule && { schedule: info.schedule }),
    },
  };
}
