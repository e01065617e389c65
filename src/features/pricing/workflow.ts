import { lineOf } from '../../estimate/line';
import { costKeyOf } from '../../estimate/totals';
import { ROW_SLOT } from '../../research/cells/cell';
import { type ColumnInput, planColumn, rowsOf, runColumn } from '../../research/cells/column';
import type { Workflow } from '../../research/workflow';
import { nameOf } from '../../tree/node';
import { fieldsOf, PATTERNS, VENDOR_KEY } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';

const QUESTION = `Price, vendor and lead time of ${ROW_SLOT}`;

export const pricingWorkflow: Workflow<ColumnInput> = {
  id: 'price_branch',

  prepare(request) {
    const { tree, selection } = request;
    const project = projectOf(tree);
    const costKey = costKeyOf(project);
    const known = [...fieldsOf(project), ...PATTERNS.flatMap(({ fields }) => fields)];
    const [field, ...along] = [costKey, VENDOR_KEY, 'leadTime'].flatMap(
      (key) => known.find((one) => one.key === key) ?? [],
    );
    const all = rowsOf(request);
    const rows = all.filter((node) => lineOf(tree, node, costKey)?.kind !== 'percent');
    if (!field || (all.length > 0 && rows.length === 0))
      return { refusal: 'A percentage has no price to find. Select other rows, then ask again.' };
    const input = planColumn(request, rows, { field, question: QUESTION, along });
    const top = selection.length === 1 ? tree.get(selection[0] ?? '') : undefined;
    return 'refusal' in input
      ? input
      : { title: top ? `Prices for ${nameOf(top)}` : 'Prices', input };
  },

  more: ({ selection }) => ({ text: '', selection }),

  run: runColumn,
};
