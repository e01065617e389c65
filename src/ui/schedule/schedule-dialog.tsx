import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { PanelProps } from '../../app/layout';
import type { Project } from '../../app/project/project';
import { typeDayLength, typeProjectDay } from '../../app/schedule/settings';
import { shortDay } from '../../text/calendar';
import { projectOf } from '../../tree/tree';
import { Button, Dialog } from '../kit';
import { useApp } from '../use-app';
import { Calendars } from './calendars';
import { HeldRows } from './held-rows';
import { DaySetting, TextSetting } from './setting';
import '../budget/budget-dialog.css';
import './schedule.css';

/** Its `id` is the calendar to show first. A change is made at once, as one undo step. */
export function ScheduleDialog({ id, onClose }: PanelProps): VNode {
  const project = useApp().project.value;
  const { start, statusDate, minutesPerDay } = projectOf(project.liveTree).schedule ?? {};
  const flush = useRef<(() => boolean) | null>(null);

  /** A holiday that is refused stays in its box, with the cause. */
  function finish(): void {
    if (flush.current?.() !== false) onClose();
  }

  function close(): void {
    flush.current?.();
    onClose();
  }

  const footer = (
    <>
      <Outcome project={project} />
      <Button variant="primary" onClick={finish}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog title="Start date and calendars" footer={footer} onClose={close}>
      <div key={project.id} class="dialog-form">
        <div class="budget-fields">
          <DaySetting
            label="Project start"
            hint="Work begins, and orders go out, on this day."
            placeholder="Today"
            saved={start}
            take={(text) => typeProjectDay(project, 'start', text)}
          />
          <DaySetting
            label="Status date"
            hint="Unstarted work begins no earlier."
            placeholder="None"
            saved={statusDate}
            take={(text) => typeProjectDay(project, 'statusDate', text)}
          />
          <TextSetting
            label="Hours in “1 day”"
            hint="For durations, lags and float."
            placeholder="As the calendar says"
            saved={minutesPerDay ? String(Number((minutesPerDay / 60).toFixed(2))) : ''}
            take={(text) => typeDayLength(project, text)}
          />
        </div>
        <HeldRows project={project} />
        <Calendars project={project} first={id} flush={flush} />
      </div>
    </Dialog>
  );
}

/** The dialog covers the finish date. */
function Outcome({ project }: { project: Project }): VNode {
  const { hasWork, startDay, finishDay } = project.liveSchedule;
  return (
    <p class="budget-outcome" role="status">
      {!hasWork
        ? 'Give a row a Duration to get dates.'
        : `Start ${shortDay(startDay)} · Finish ${shortDay(finishDay)}`}
    </p>
  );
}
