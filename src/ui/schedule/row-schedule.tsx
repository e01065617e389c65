import { CalendarCheck, Pin, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { changeTiming } from '../../app/schedule/edits';
import { releaseAndTell } from '../../app/schedule/holds';
import { typeActualFinish, typeActualStart, typePercent } from '../../app/schedule/progress';
import { calendarsOf } from '../../app/schedule/settings';
import { counted } from '../../common/text';
import type { RowDates } from '../../schedule/dates';
import { lengthText, unitsOf } from '../../schedule/lengths';
import { constraintText, daysText, deadlineWords, reasonFor } from '../../schedule/reasons';
import { dayInWords, shortDay } from '../../text/calendar';
import type { Hold, Timing } from '../../tree/timing';
import { projectOf } from '../../tree/tree';
import { type NodeProps, Section } from '../details/section';
import { Badge, Button, IconButton, Notice } from '../kit';
import { useApp } from '../use-app';
import { HeldRows } from './held-rows';
import { Problems } from './problems';
import { RowOrder } from './row-order';
import { Fact, PickedFact, TypedFact } from './row-parts';
import { dayOf } from './setting';
import './schedule.css';

const HOLD_REASONS: Record<Hold['reason'], string> = {
  manual: 'It was scheduled by hand in its file, and keeps those dates.',
  differs: 'It keeps the dates of its file, because our rules would give it other days.',
};

const withWeekday = (day: string): string => `${dayInWords(day).slice(0, 3)} ${shortDay(day)}`;

/** A row's dates and what sets them. For the root, those of the whole plan. */
export function RowSchedule({ project, node }: NodeProps): VNode | null {
  const schedule = project.liveSchedule;
  const dates = schedule.of(node.id);
  const isRoot = node.parent === null;
  const problems = schedule.problems.filter(({ id }) => isRoot || id === node.id);
  if (!dates && !node.timing && problems.length === 0) return null;
  const isWork = !isRoot && dates?.kind !== 'branch';
  const untimed = isRoot ? schedule.untimed().length : 0;
  const missed = dates && deadlineWords(node, dates);
  const critical = !isRoot && dates?.isCritical && <Badge tone="danger">Critical</Badge>;
  return (
    <Section title="Schedule" aside={critical}>
      {dates && <Dates project={project} node={node} dates={dates} />}
      <div class="schedule-notices">
        {missed && <Notice tone="danger">It {missed}.</Notice>}
        <Problems project={project} problems={problems} canSelect={isRoot} />
        {untimed > 0 && (
          <Notice tone="neutral">
            {counted(untimed, 'linked row has', 'linked rows have')} no Duration, and so no time in
            the schedule.
          </Notice>
        )}
        {isRoot ? <HeldRows project={project} /> : <Held project={project} node={node} />}
      </div>
      {dates?.order && <RowOrder project={project} node={node} order={dates.order} />}
      <FromFile project={project} node={node} />
      {isWork && <RowCalendar project={project} node={node} />}
      {isWork && <Progress project={project} node={node} />}
      {isRoot && <PlanActions />}
    </Section>
  );
}

function Dates({ project, node, dates }: NodeProps & { dates: RowDates }): VNode {
  const isRoot = node.parent === null;
  const isAdrift = isRoot && !projectOf(project.tree).schedule?.start;
  return (
    <>
      {dates.kind === 'milestone' ? (
        <Fact label="Milestone">{withWeekday(dates.finishDay)}</Fact>
      ) : (
        <>
          <Fact label="Starts">{withWeekday(dates.startDay)}</Fact>
          <Fact label="Finishes">{withWeekday(dates.finishDay)}</Fact>
        </>
      )}
      {!isRoot && !node.timing?.actualFinish && (
        <Fact label="Float">{daysText(dates.floatDays)}</Fact>
      )}
      {!isRoot && !node.timing?.hold && (
        <p class="details-hint">It {reasonFor(project.tree, node, dates)}.</p>
      )}
      {isAdrift && <p class="details-hint">No start is set, so the dates move on with today.</p>}
    </>
  );
}

function Held({ project, node }: NodeProps): VNode | null {
  const app = useApp();
  const hold = node.timing?.hold;
  if (!hold) return null;
  const actions = (
    <>
      <Button small onClick={() => releaseAndTell(app, project, [node.id])}>
        Release
      </Button>
      <Button small variant="ghost" onClick={() => app.commands.run('release_holds')}>
        Release all
      </Button>
    </>
  );
  return (
    <Notice tone="neutral" icon={Pin} actions={actions}>
      {HOLD_REASONS[hold.reason]}
    </Notice>
  );
}

/** Constraints and a levelling delay, which can be taken off but not typed. */
function FromFile({ project, node }: NodeProps): VNode {
  const { constraints = [], levellingDelay } = node.timing ?? {};
  const units = unitsOf(projectOf(project.tree).schedule);
  const remove = (what: string, change: Timing): VNode => (
    <IconButton
      small
      icon={X}
      label={`Remove the ${what}`}
      tooltip="Remove"
      onClick={() => changeTiming(project, node.id, `Remove ${what}`, change)}
    />
  );
  return (
    <>
      {constraints.map((constraint, at) => {
        const others = constraints.toSpliced(at, 1);
        return (
          <Fact key={at} label="Constraint">
            <span>{constraintText(constraint)}</span>
            {remove('constraint', { constraints: others.length > 0 ? others : undefined })}
          </Fact>
        );
      })}
      {levellingDelay ? (
        <Fact label="Levelling delay">
          <span>{lengthText(levellingDelay, units, { isElapsed: true })}</span>
          {remove('levelling delay', { levellingDelay: undefined })}
        </Fact>
      ) : null}
    </>
  );
}

function RowCalendar({ project, node }: NodeProps): VNode {
  const app = useApp();
  const [own, ...others] = calendarsOf(projectOf(project.tree));
  const current = others.find(({ id }) => id === node.timing?.calendar);
  const options = [
    { value: 'own', label: `The project’s (${own.name})` },
    ...others.map(({ id, name }) => ({ value: `id ${id}`, label: name })),
    { value: 'edit', label: 'Edit calendars…' },
  ];

  function choose(choice: string): void {
    const calendar = others.find(({ id }) => `id ${id}` === choice)?.id;
    if (choice === 'edit') app.commands.run('schedule_settings', current?.id);
    else changeTiming(project, node.id, 'Change calendar', { calendar });
  }

  // Drawn again as the dialog opens, so that the list goes back to the row's calendar.
  app.layout.dialog.value;
  const value = current ? `id ${current.id}` : 'own';
  return <PickedFact label="Calendar" value={value} options={options} onChange={choose} />;
}

function Progress({ project, node: { id, timing } }: NodeProps): VNode {
  const { percentComplete, actualStart, actualFinish } = timing ?? {};
  const [isAsked, setAsked] = useState(Boolean(actualStart));
  return (
    <>
      <TypedFact
        label="% complete"
        saved={percentComplete ? `${Number(percentComplete.toFixed(1))}%` : ''}
        take={(text) => typePercent(project, id, text)}
      />
      {isAsked || actualStart || actualFinish ? (
        <>
          <TypedFact
            isDay
            label="Actual start"
            saved={dayOf(actualStart)}
            take={(text) => typeActualStart(project, id, text)}
          />
          <TypedFact
            isDay
            label="Actual finish"
            saved={dayOf(actualFinish)}
            take={(text) => typeActualFinish(project, id, text)}
          />
        </>
      ) : (
        <Button
          small
          variant="ghost"
          icon={CalendarCheck}
          class="details-more"
          onClick={() => setAsked(true)}
        >
          Add actual dates
        </Button>
      )}
    </>
  );
}

function PlanActions(): VNode {
  const app = useApp();
  return (
    <div class="details-actions schedule-actions">
      <Button small onClick={() => app.commands.run('schedule_settings')}>
        Start date and calendars
      </Button>
      <Button small onClick={() => app.commands.run('orders')}>
        What to order
      </Button>
    </div>
  );
}
