// The budget's lists of the rows without a price.
import type { PackedPlan } from '../../../app/pack-part';
import { eachOf, type Steps } from '../../../common/steps';
import { measureOf } from '../../../estimate/line';
import { NO_PRICE_YET } from '../../../estimate/unpriced';
import { formatValue } from '../../../fields/values';
import { figureCell, rowLabel, table } from '../../../formats/html/blocks';
import { type Html, html } from '../../../formats/html/markup';
import { isDrafted } from '../../../tree/drafted';
import type { NodeId } from '../../../tree/node';
import { QUANTITY } from '../../../tree/patterns';
import { nodeAt } from '../../../tree/tree';
import { DRAFT_QUANTITY } from '../citations';

/** More would be a schedule's tasks, which the outline lists. */
const MOST_OTHERS_LISTED = 30;

export function* unpricedTables(plan: PackedPlan): Steps<Html[]> {
  const { tree, numbering } = plan;
  const { waiting, others } = plan.unpriced;
  const labelOf = (id: NodeId): Html => {
    const node = nodeAt(tree, id);
    return rowLabel(numbering.of(id), node, 0, isDrafted(node, QUANTITY.key) && DRAFT_QUANTITY);
  };
  let body: Html[] = [];
  if (waiting.length > 0) {
    const rows: Html[] = [];
    yield* eachOf(waiting, (id) => {
      const quantity = formatValue(measureOf(tree, nodeAt(tree, id), QUANTITY.key));
      rows.push(html`<tr><td>${labelOf(id)}</td>${figureCell(quantity)}</tr>`);
    });
    const columns = [{ heading: 'Item' }, { heading: QUANTITY.label, isFigure: true }];
    body = body.concat(html`<h3>${NO_PRICE_YET}</h3>`, table(columns, rows));
  }
  if (others.length > 0 && others.length <= MOST_OTHERS_LISTED) {
    const rows = others.map((id) => html`<tr><td>${labelOf(id)}</td></tr>`);
    body = body.concat(html`<h3>Without an amount</h3>`, table([{ heading: 'Item' }], rows));
  }
  return body;
}
