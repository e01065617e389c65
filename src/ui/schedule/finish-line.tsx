import { Flag, PackageX, TriangleAlert } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Project } from '../../app/project/project';
import { counted } from '../../common/text';
import { isLate, ordersOf } from '../../schedule/order-list';
import { missedDeadlines } from '../../schedule/reasons';
import { dayInWords, shortDay, today } from '../../text/calendar';
import type { NodeId } from '../../tree/node';
import { RowsButton } from '../budget/rows-button';
import { Button, Popover, useOpener } from '../kit';
import { useApp } from '../use-app';
import { Problems } from './problems';
import './schedule.css';

/** Going through more orders than this after each edit would be felt. The list still has them. */
const MOST_ORDERS_WATCHED = 1000;

const FILTER_LABEL = 'Misses its Due date';

function lateOrders(project: Project): number {
  const schedule = project.schedule();
  const ids = schedule.orders();
  if (ids.length > MOST_ORDERS_WATCHED) return 0;
  return ordersOf(project.tree, schedule, today(), ids).filter(isLate).length;
}

/** The whole project's last day, beside its total, and what is wrong with its schedule. */
export function FinishLine({ project }: { project: Project }): VNode {
  const app = useApp();
  const { anchor, trigger, close } = useOpener();
  const schedule = project.liveSchedule;
  const late = useMemo(() => lateOrders(project), [project, schedule.version]);
  const { startDay, finishDay, problems } = schedule;
  const missed = useMemo(() => missedDeadlines(schedule), [project, schedule.version]);
  const warnings = [missed.length, late, problems.length].filter(Boolean).length;
  return (
    // biome-ignore lint/a11y/useSemanticElements: these are no fields of a form
    <div class="headline finish-line" role="group" aria-label="Project finish">
      <Button
        small
        variant="ghost"
        class="headline-total"
        data-tooltip={`${dayInWords(startDay)} to ${dayInWords(finishDay)}`}
        onClick={() => app.commands.run('schedule_settings')}
      >
        <span class="headline-label">Finish</span> <strong>{shortDay(finishDay)}</strong>
      </Button>
      <div class="headline-notes" data-notes={warnings && Math.min(warnings + 1, 3)}>
        {missed.length > 0 && <Missed ids={missed} />}
        {late > 0 && (
          <Button
            small
            variant="ghost"
            icon={PackageX}
            class="headline-left-out"
            onClick={() => app.commands.run('orders')}
          >
            {counted(late, 'order is', 'orders are')} late
          </Button>
        )}
        {problems.length > 0 && (
          <Button small variant="ghost" icon={TriangleAlert} class="headline-left-out" {...trigger}>
            {counted(problems.length, 'schedule problem')}
          </Button>
        )}
        {anchor && problems.length > 0 && (
          <Popover
            anchor={anchor}
            align="end"
            label="Schedule problems"
            class="schedule-problems"
            onClose={close}
          >
            <Problems project={project} problems={problems} canSelect onSelect={close} />
          </Popover>
        )}
      </div>
    </div>
  );
}

function Missed({ ids }: { ids: readonly NodeId[] }): VNode {
  return (
    <RowsButton
      icon={Flag}
      label={FILTER_LABEL}
      tooltip="Show the rows that finish after their Due date"
      rows={ids}
    >
      {counted(ids.length, 'deadline is', 'deadlines are')} missed
    </RowsButton>
  );
}
