import { capitalised, counted, sentences } from '../../common/text';
import { dayOf } from '../../schedule/instants';
import { fromToday, isLate, leadTimeOf, type Order, ordersOf } from '../../schedule/order-list';
import { MONTH_NAMES, WEEKDAY_NAMES } from '../../text/calendar';
import { spanMeant } from '../../text/day-spans';
import { isWithin } from '../../tree/walk';
import { type Asked, listed, MOST_LISTED, quoted, type Reply, type Scene } from './reply';
import { onDay } from './schedule';
import { scopeOf, under } from './scope';

const OFFERS = [{ label: 'Open the order list', command: 'orders' }];

/** The question's words are in lower case. */
const withCapitals = (days: string): string =>
  days.replace(/[a-z]+/g, (word) =>
    MONTH_NAMES.includes(word) || WEEKDAY_NAMES.includes(word) ? capitalised(word) : word,
  );

function byDay(orders: readonly Order[]): string {
  const some = orders
    .slice(0, MOST_LISTED)
    .map(({ node, orderBy }) => `${quoted(node)} by ${orderBy}`);
  const more = orders.length - some.length;
  return some.join(', ') + (more > 0 ? ` and ${counted(more, 'more', 'more')}` : '');
}

function oneOrder({ tree }: Scene, order: Order): string {
  const { node, orderBy, daysLeft } = order;
  const lead = `Its lead time is ${leadTimeOf(tree, node).text}.`;
  if (order.isPlaced) {
    return `${quoted(node)} has been ordered, and arrives on ${dayOf(order.arrives)}. ${lead}`;
  }
  const when = `${onDay(orderBy)}, ${fromToday(daysLeft)}`;
  return isLate(order)
    ? `${quoted(node)} had to be ordered by ${when}, and is not marked as ordered. ${lead}`
    : `Order ${quoted(node)} by ${when}, or the plan finishes late. ${lead}`;
}

/** What is already late is always told, whichever days are asked about. */
export function orders(asked: Asked): Reply {
  const { scene, request } = asked;
  const { tree, today } = scene;
  const scope = scopeOf(asked);
  const all = ordersOf(tree, scene.schedule(), today).filter(
    ({ node }) => scope.parent === null || isWithin(tree, node.id, scope.id),
  );
  const [only, another] = all;
  if (!only) {
    const what = scope.parent === null ? 'No row has a' : `${quoted(scope)} has no`;
    return { text: `${what} Lead time that counts, so there is no day by which to order.` };
  }
  if (only.node === scope && !another) return { text: oneOrder(scene, only), offers: OFFERS };

  const isOverdue = request.value === 'overdue';
  const [from, to] = spanMeant(request.value ?? '', today) ?? ['', '9999'];
  const late = all.filter(isLate);
  const open = all.filter((order) => !order.isPlaced && !isLate(order));
  const due = open.filter(({ orderBy }) => orderBy >= from && orderBy <= to);
  const earlier = open.filter(({ orderBy }) => orderBy < from);
  const next = open.find(({ orderBy }) => orderBy > to);
  const when = sentences(
    !isOverdue && request.value && withCapitals(request.value),
    under(asked).trim(),
  );
  const nothing = isOverdue
    ? late.length === 0 && 'No order is late.'
    : `${sentences(`Nothing${late.length > 0 ? ' else' : ''} must be ordered`, when)}.`;
  return {
    text: sentences(
      late.length > 0 && `Already late: ${byDay(late)}.`,
      due.length > 0 ? `${sentences('To order', when)}: ${byDay(due)}.` : nothing,
      earlier.length > 0 && `Before then: ${byDay(earlier)}.`,
      due.length === 0 && next && `The next to order is ${byDay([next])}.`,
    ),
    nodes: listed(
      [...late, ...due].map((order) => ({ ...order.node, order })),
      ({ order }) => `Order by ${order.orderBy}, ${fromToday(order.daysLeft)}`,
    ),
    offers: OFFERS,
  };
}
