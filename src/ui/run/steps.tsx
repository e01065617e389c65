import { RotateCw, X } from 'lucide-preact';
import { Fragment, type VNode } from 'preact';
import { groupBy } from '../../common/records';
import { percent } from '../../common/text';
import type { Run, Step } from '../../research/run';
import { Button, IconButton, useCapped } from '../kit';
import { useApp } from '../use-app';
import { Arrivals, Stage } from './progress';
import { StatusIcon } from './status-icon';

const STATUS_NAMES: Record<Step['status'], string> = {
  pending: 'Pending',
  running: 'In progress',
  completed: 'Completed',
  failed: 'Failed',
  skipped: 'Skipped',
};
const FIRST_STEPS = 40;

interface StepRowProps {
  runId: string;
  step: Step;
  /** Whether its run is going in this tab. */
  live: boolean;
  streaming: boolean;
}

function StepRow({ runId, step, live, streaming }: StepRowProps): VNode {
  const app = useApp();
  const { id, title, status, message, setback, confidence, progress } = step;
  return (
    <li class="step">
      <StatusIcon status={status} label={STATUS_NAMES[status]} />
      <div class="step-text">
        <p dir="auto">
          {title}
          {confidence !== undefined && <span class="muted"> {percent(confidence)}</span>}
        </p>
        {message && <p class="muted">{message}</p>}
        {setback && <p class="muted">Not analysed. {setback.message}</p>}
        {status === 'running' && progress && <Stage progress={progress} />}
        {status === 'running' && progress && streaming && <Arrivals progress={progress} />}
      </div>
      {(status === 'failed' || setback) && (
        <Button
          small
          icon={RotateCw}
          aria-label={`Retry step: ${title}`}
          onClick={() => app.runs.get(runId)?.retry(id)}
        >
          Retry
        </Button>
      )}
      {live && (status === 'running' || status === 'pending') && (
        <IconButton
          small
          icon={X}
          label={`Stop step: ${title}`}
          tooltip="Cancel this step"
          onClick={() => app.runs.get(runId)?.cancel(id)}
        />
      )}
    </li>
  );
}

interface StepsProps {
  run: Run;
  steps?: readonly Step[];
  /** Shows each running step's queries and text. */
  streaming?: boolean;
}

export function Steps({ run, steps = run.steps, streaming = false }: StepsProps): VNode {
  const [shown, more] = useCapped(steps, FIRST_STEPS);
  const groups = groupBy(shown, ({ group }) => group);
  const shared = { runId: run.id, live: run.state === 'running', streaming };
  return (
    <div class="steps">
      {[...groups].map(([group, members]) => (
        <Fragment key={group}>
          {group && <p class="steps-group">{group}</p>}
          <ul aria-label={group ?? 'Steps'}>
            {members.map((step) => (
              <StepRow key={step.id} step={step} {...shared} />
            ))}
          </ul>
        </Fragment>
      ))}
      {more}
    </div>
  );
}
