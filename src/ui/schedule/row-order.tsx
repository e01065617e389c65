import { PackageCheck } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { setOrder } from '../../app/schedule/edits';
import type { OrderDates } from '../../schedule/dates';
import { dayOf } from '../../schedule/instants';
import { fromToday } from '../../schedule/order-list';
import { daysBetween, shortDay, today } from '../../text/calendar';
import { dependenciesOf } from '../../tree/dependencies';
import { fieldOf, shortNameOf } from '../../tree/node';
import { ORDERED_ON } from '../../tree/patterns';
import { nodeAt } from '../../tree/tree';
import { NodePicker } from '../details/node-picker';
import type { NodeProps } from '../details/section';
import { Badge } from '../kit';
import { Fact, PickedFact } from './row-parts';

/** When a row's order goes out and arrives, and the last day for it. */
export function RowOrder({ project, node, order }: NodeProps & { order: OrderDates }): VNode {
  const { tree } = project;
  const [isPicking, setPicking] = useState(false);
  const day = fieldOf(node, ORDERED_ON.key);
  const link = dependenciesOf(tree, node).find(({ isForOrder }) => isForOrder);
  const daysLeft = daysBetween(today(), order.orderBy);
  const options = [
    { value: 'start', label: 'At the project’s start' },
    { value: 'day', label: day ? `On ${day}` : 'On a date' },
    ...(link && !day
      ? [{ value: 'link', label: `After ${shortNameOf(nodeAt(tree, link.on))}` }]
      : []),
    { value: 'pick', label: link && !day ? 'After another row…' : 'After a row…' },
  ];

  function choose(choice: string): void {
    if (choice === 'pick') setPicking(true);
    else if (choice !== 'link')
      setOrder(project, node.id, choice === 'day' ? { day: today() } : {});
  }

  const usual = link ? 'link' : 'start';
  return (
    <>
      <PickedFact
        label="Order goes out"
        value={isPicking ? 'pick' : day ? 'day' : usual}
        options={options}
        onChange={choose}
      />
      <Fact label="Arrives">{shortDay(dayOf(order.arrives))}</Fact>
      {!order.isPlaced && (
        <Fact label="Order by">
          {shortDay(order.orderBy)}
          <Badge tone={daysLeft < 0 ? 'danger' : 'neutral'}>{fromToday(daysLeft)}</Badge>
        </Fact>
      )}
      {isPicking && (
        <NodePicker
          tree={tree}
          title="Order after"
          icon={PackageCheck}
          placeholder={`${shortNameOf(node)} is ordered after…`}
          empty="Type the name of the row that must finish before the order goes out."
          likely={tree.get(node.parent ?? '')?.children ?? []}
          taken={[node.id]}
          take={(after) => setOrder(project, node.id, { after })}
          onClose={() => setPicking(false)}
        />
      )}
    </>
  );
}
