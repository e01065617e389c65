import { PackageCheck } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { showUndoToast } from '../../app/editing/undo-toast';
import { setValue } from '../../app/fields/field-edit';
import type { PanelProps } from '../../app/layout';
import type { Project } from '../../app/project/project';
import { setOrder } from '../../app/schedule/edits';
import { grouped } from '../../common/text';
import { isQuote } from '../../evidence/quotes';
import { dayOf } from '../../schedule/instants';
import { fromToday, isLate, leadTimeOf, type Order, ordersOf } from '../../schedule/order-list';
import { daysBetween, shortDay, today } from '../../text/calendar';
import { fieldOf, fieldText, shortNameOf } from '../../tree/node';
import { ORDERED_ON } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';
import { FieldEditor } from '../fields/field-editor';
import { Provenance } from '../fields/provenance';
import { Badge, Button, EmptyState, Notice, PaneHeader, useCapped } from '../kit';
import { useApp } from '../use-app';
import './schedule.css';

const FIRST_ORDERS = 25;
const SOON_DAYS = 14;

export function OrdersPane({ onClose }: PanelProps): VNode {
  const app = useApp();
  const project = app.project.value;
  const body = useRef<HTMLDivElement>(null);
  const orders = useMemo(
    () => ordersOf(project.tree, project.schedule(), today()),
    [project, project.revision.value],
  );
  const late = orders.filter(isLate);
  const next = orders.filter((order) => !order.isPlaced && !isLate(order));
  const placed = orders.filter(({ isPlaced }) => isPlaced).sort((a, b) => a.arrives - b.arrives);
  // The pressed button goes to another list, and the keyboard must not be left nowhere.
  const list = { project, onMoved: (): void => body.current?.focus({ preventScroll: true }) };
  return (
    <>
      <PaneHeader title="What to order" onClose={onClose} closeLabel="Close orders" />
      <div class="pane-body orders" key={project.id} ref={body} tabIndex={-1}>
        {orders.length === 0 ? <NoOrders /> : <Basis project={project} hasLate={late.length > 0} />}
        <OrderList {...list} title="Already late" orders={late} />
        <OrderList {...list} title="To order next" orders={next} />
        <OrderList {...list} title="Ordered" orders={placed} />
      </div>
    </>
  );
}

function NoOrders(): VNode {
  return (
    <EmptyState icon={PackageCheck} title="Nothing to order yet">
      Give a row a Lead time, or ask “fill in the lead times” to have them researched. The last day
      to order each then shows here.
    </EmptyState>
  );
}

function Basis({ project, hasLate }: { project: Project; hasLate: boolean }): VNode {
  const app = useApp();
  const { finishDay } = project.liveSchedule;
  const setStart = (
    <Button small onClick={() => app.commands.run('schedule_settings')}>
      Set the start
    </Button>
  );
  return (
    <>
      <p class="muted">
        Each date is the last day to order without delaying the finish, {shortDay(finishDay)}.
        {hasLate && ' That finish holds only if the late orders have in fact gone out in time.'}
      </p>
      {!projectOf(project.tree).schedule?.start && (
        <Notice actions={setStart}>No start is set, so the dates move on with today.</Notice>
      )}
    </>
  );
}

interface ListProps {
  project: Project;
  onMoved: () => void;
}

function OrderList(props: ListProps & { title: string; orders: Order[] }): VNode | null {
  const { title, orders, ...list } = props;
  const [shown, more] = useCapped(orders, FIRST_ORDERS);
  if (orders.length === 0) return null;
  return (
    <section>
      <h3>
        {title} <span class="muted">{grouped(orders.length)}</span>
      </h3>
      <ul aria-label={title}>
        {shown.map((order) => (
          <OrderCard key={order.node.id} {...list} order={order} />
        ))}
      </ul>
      {more}
    </section>
  );
}

function OrderCard({ project, order, onMoved }: ListProps & { order: Order }): VNode {
  const app = useApp();
  const { node, dates, daysLeft, isPlaced } = order;
  const name = shortNameOf(node);
  const { text: leadTime, evidence } = leadTimeOf(project.tree, node);
  const vendor = fieldText(node, 'vendor');
  const hasDay = fieldOf(node, ORDERED_ON.key) !== undefined;
  const origin = evidence
    ? `${isQuote(evidence.source) ? 'from a quote read' : 'researched'} ${fromToday(daysBetween(today(), evidence.researched))}`
    : 'with no source';
  const facts = [
    `Lead time ${leadTime}, ${origin}`,
    vendor,
    isPlaced
      ? `Arrives ${shortDay(dayOf(order.arrives))}`
      : dates.isCritical && 'On the critical path',
  ];

  function markAsOrdered(): void {
    const before = project.schedule().finishDay;
    setOrder(project, node.id, { day: today() });
    const after = project.schedule().finishDay;
    const moves =
      before === after ? '' : ` The finish moves from ${shortDay(before)} to ${shortDay(after)}.`;
    showUndoToast(app, project, `“${name}” is marked as ordered today.${moves}`);
    onMoved();
  }

  function unmark(): void {
    setValue(project, [node.id], ORDERED_ON, undefined);
    onMoved();
  }

  const urgency = daysLeft <= SOON_DAYS ? 'warning' : 'neutral';
  return (
    <li class="order">
      <div class="order-head">
        <button type="button" class="order-name" dir="auto" onClick={() => project.select(node.id)}>
          {name}
        </button>
        {!isPlaced && (
          <span class="order-day">
            Order by <strong>{shortDay(order.orderBy)}</strong>
            <Badge tone={daysLeft < 0 ? 'danger' : urgency}>{fromToday(daysLeft)}</Badge>
          </span>
        )}
        {hasDay && (
          <span class="order-day">
            Ordered on
            <span>
              <FieldEditor
                project={project}
                ids={[node.id]}
                property={ORDERED_ON}
                label={`Day on which ${name} was ordered`}
              />
            </span>
          </span>
        )}
      </div>
      <p class="muted" dir="auto">
        {facts.filter(Boolean).join(' · ')}
      </p>
      {evidence && <Provenance evidence={evidence} />}
      {!isPlaced && (
        <Button small aria-label={`Mark as ordered: ${name}`} onClick={markAsOrdered}>
          Mark as ordered
        </Button>
      )}
      {hasDay && (
        <Button small variant="ghost" aria-label={`Not ordered yet: ${name}`} onClick={unmark}>
          Not ordered yet
        </Button>
      )}
    </li>
  );
}
