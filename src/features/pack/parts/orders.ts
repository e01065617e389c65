import { optionState } from '../../../app/editing/marks';
import type { Citing, PackedPlan, PackPart, PackSection } from '../../../app/pack-part';
import { eachOf, type Steps } from '../../../common/steps';
import { counted } from '../../../common/text';
import { detail, figureCell, leadIn, rowLabel, table } from '../../../formats/html/blocks';
import { type Html, html } from '../../../formats/html/markup';
import { leadTimeKeys } from '../../../schedule/basis';
import { fromToday, isLate, leadTimeOf, type Order, ordersOf } from '../../../schedule/order-list';
import { longDay, shortDay } from '../../../text/calendar';
import { fieldOf, fieldText, nameOf } from '../../../tree/node';
import { projectOf } from '../../../tree/tree';
import { pathTo } from '../../../tree/walk';

const COLUMNS = [
  { heading: 'Item' },
  { heading: 'Lead time', isFigure: true },
  { heading: 'Order by', isFigure: true },
];

function orderRow({ tree, numbering }: PackedPlan, cite: Citing, order: Order): Html {
  const { node, dates, orderBy, daysLeft } = order;
  const vendor = [fieldText(node, 'vendor'), cite.values(node, ['vendor'])];
  const isUndecided = pathTo(tree, node.id).some((one) => optionState(tree, one) === 'open');
  const facts = detail(
    vendor,
    dates.isCritical && 'On the critical path',
    isUndecided && 'An option that is not chosen yet',
  );
  const key = leadTimeKeys(projectOf(tree)).find((each) => fieldOf(node, each)) ?? '';
  const leadTime = [leadTimeOf(tree, node).text, cite.values(node, [key])];
  const day = html`<span class="whole">${isLate(order) && html`<span class="tag">late</span> `}${shortDay(orderBy)}</span>${detail(fromToday(daysLeft))}`;
  return html`<tr><td>${rowLabel(numbering.of(node.id), node, 0, facts)}</td>${figureCell(leadTime)}${figureCell(day)}</tr>`;
}

function* write(plan: PackedPlan, cite: Citing): Steps<PackSection> {
  const { tree, schedule, today } = plan;
  const orders = ordersOf(tree, schedule, today);
  const open = orders.filter(({ isPlaced }) => !isPlaced);
  const rows: Html[] = [];
  yield* eachOf(open, (order) => rows.push(orderRow(plan, cite, order)));
  const placed = orders.length - open.length;
  const basis = leadIn(
    `Each date is the last day to order without delaying the finish, ${longDay(schedule.finishDay)}.`,
    open.some(isLate) && 'That finish holds only if the late orders have in fact gone out in time.',
    !projectOf(tree).schedule?.start && 'No start is set, so the dates are counted from today.',
    placed > 0 && `${counted(placed, 'order has', 'orders have')} already gone out.`,
  );
  const next = open.find((order) => !isLate(order));
  return {
    body: [basis].concat(table(COLUMNS, rows)),
    words: next && `The next order, “${nameOf(next.node)}”, is due by ${longDay(next.orderBy)}.`,
  };
}

export const ORDERS: PackPart = {
  id: 'orders',
  title: 'What to order next',
  hint: 'The last day to order each thing that has a lead time.',
  place: 40,
  hasContent: ({ schedule }) =>
    schedule.orders().some((id) => schedule.of(id)?.order?.isPlaced === false),
  write,
};
