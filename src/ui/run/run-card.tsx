import { PanelLeftOpen } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { offerOfRun } from '../../app/review/offer';
import { isInBackground, openResults } from '../../app/runs/background';
import { countsOf, formatDuration, headlineOf, modelOf, progressOf } from '../../app/runs/describe';
import { isLong, partsOf } from '../../app/runs/fallbacks';
import type { Run } from '../../research/run';
import { dayAndTime } from '../../text/calendar';
import { useApp } from '../use-app';
import { Stage } from './progress';
import { JumpToActions, RunActions } from './run-actions';
import { RunNotices } from './run-notices';
import { RunView } from './run-view';
import { StatusIcon, statusOf } from './status-icon';
import { Steps } from './steps';
import './run.css';

const STEPS_ON_CARD = 4;

/** Counts, time and model, in one line. */
export function RunFacts({ run }: { run: Run }): VNode | null {
  const app = useApp();
  const facts =
    run.state === 'finished'
      ? [...countsOf(run), modelOf(run) && formatDuration(run.activeMs), modelOf(run)]
      : [progressOf(run)];
  const asked = partsOf(app, run).showsTime && dayAndTime(new Date(run.createdAt));
  const line = [...facts, asked].filter(Boolean).join(' · ');
  return line ? <p class="run-facts">{line}</p> : null;
}

export function Headline({ run, children }: { run: Run; children?: ComponentChildren }): VNode {
  return (
    <p class="run-headline" role="status">
      <StatusIcon status={statusOf(run)} />
      {children ?? headlineOf(run)}
    </p>
  );
}

function CardHeader({ run, headline }: { run: Run; headline?: string }): VNode {
  const app = useApp();
  return (
    <div class="run-header">
      <Headline run={run}>{headline}</Headline>
      <h3 dir="auto">
        {run.state === 'asking' ? (
          run.title
        ) : (
          <button
            type="button"
            data-tooltip="Open the report"
            onClick={() => openResults(app, run)}
          >
            {run.title}
            <PanelLeftOpen size={15} aria-hidden />
          </button>
        )}
      </h3>
      <RunFacts run={run} />
    </div>
  );
}

/** The steps that need the user's eye: those under way, and those that failed. */
function Highlights({ run }: { run: Run }): VNode | null {
  const [first, second] = run.steps;
  if (!second)
    return run.state === 'running' ? (
      <Stage progress={first?.progress} searching={first ? undefined : 'Preparing'} />
    ) : null;
  const steps = ['running', 'failed'].flatMap((status) =>
    run.steps.filter((step) => step.status === status).slice(0, STEPS_ON_CARD),
  );
  return steps.length > 0 ? <Steps run={run} steps={steps} /> : null;
}

function CardContent({ run, recent }: RunCardProps): VNode {
  const app = useApp();
  const pane = app.layout.sidePane.value;
  const isAsking = run.state === 'asking';
  // The pane has the words and the buttons then, and a page should have each only once.
  if (!isAsking && pane?.name === 'report' && pane.id === run.id) {
    return <CardHeader run={run} headline="Shown in the report" />;
  }
  if (run.state === 'running' && isInBackground(app, run)) {
    return (
      <>
        <CardHeader run={run} headline="Running in the background" />
        <RunActions run={run} compact />
      </>
    );
  }
  const isOld = run.state === 'finished' && !recent;
  if (isOld) {
    const isSettled = !offerOfRun(run) || run.review?.accepted || run.review?.dismissed;
    return (
      <>
        <CardHeader run={run} />
        {!isSettled && <RunActions run={run} compact />}
      </>
    );
  }
  if (isAsking || !isLong(app, run)) {
    return (
      <>
        <CardHeader run={run} />
        <RunView run={run} />
      </>
    );
  }
  const Gist = partsOf(app, run).CardGist;
  return (
    <>
      <CardHeader run={run} />
      <JumpToActions />
      <RunNotices run={run} />
      {Gist && <Gist run={run} />}
      <Highlights run={run} />
      <RunActions run={run} compact />
    </>
  );
}

interface RunCardProps {
  run: Run;
  /** Older results shrink to their heading, which keeps a long thread light. */
  recent: boolean;
}

export function RunCard({ run, recent }: RunCardProps): VNode {
  return (
    <article
      class="run-card"
      aria-label={run.title}
      aria-live="off"
      tabIndex={-1}
      data-state={run.state}
    >
      <CardContent run={run} recent={recent} />
    </article>
  );
}
