import { Play, RotateCw } from 'lucide-preact';
import type { VNode } from 'preact';
import { offerOfRun } from '../../app/review/offer';
import { lacksKey } from '../../app/runs/availability';
import { isInBackground, openResults, sendToBackground } from '../../app/runs/background';
import { hasAccountTrouble, partsOf } from '../../app/runs/fallbacks';
import { researchMore } from '../../app/runs/start';
import type { Run } from '../../research/run';
import { Button } from '../kit';
import defer * as reviewing from '../review/offer-review';
import { useApp } from '../use-app';

function WhileRunning({ run }: { run: Run }): VNode {
  const app = useApp();
  return (
    <>
      {!isInBackground(app, run) && (
        <Button onClick={() => sendToBackground(app, run.id)}>Run in Background</Button>
      )}
      <Button variant="ghost" onClick={() => app.runs.get(run.id)?.cancel()}>
        Cancel
      </Button>
    </>
  );
}

function WhenInterrupted({ run }: { run: Run }): VNode | null {
  const app = useApp();
  if (app.runs.get(run.id)?.isElsewhere.value) return null;
  return (
    <>
      <Button variant="primary" icon={Play} onClick={() => app.runs.get(run.id)?.resume()}>
        Resume
      </Button>
      <Button variant="ghost" onClick={() => app.runs.get(run.id)?.cancel()}>
        Cancel
      </Button>
    </>
  );
}

function WhenFinished({ run, compact }: RunActionsProps): VNode {
  const app = useApp();
  const offer = offerOfRun(run);
  const status = run.report?.status;
  const hasFindings = run.report?.sections.some(({ findings }) => findings.length > 0);
  const tellsOfFailure = run.report?.message && run.steps.some((step) => step.status === 'failed');
  const hadSetback = tellsOfFailure || run.steps.some(({ setback }) => setback);
  const OwnActions = partsOf(app, run).CardActions;
  const isSearch = app.workflow(run.workflow)?.role === 'search';
  const searchActions = isSearch ? app.features.flatMap((one) => one.searchActions?.() ?? []) : [];
  return (
    <>
      {offer && (
        <reviewing.AcceptButton
          offer={offer}
          onNeedsReview={compact ? () => openResults(app, run) : undefined}
        >
          Add findings to tree
        </reviewing.AcceptButton>
      )}
      {(status !== 'complete' || hadSetback) &&
        !(lacksKey(app, run) && hasAccountTrouble(app, run)) && (
          <Button icon={RotateCw} onClick={() => app.runs.get(run.id)?.retry()}>
            Retry
          </Button>
        )}
      {(hasFindings || status === 'complete') && !run.options.neverSearches && (
        <Button onClick={() => researchMore(app, run, '')}>Research more</Button>
      )}
      {OwnActions && <OwnActions run={run} />}
      {searchActions.map((Actions, at) => (
        <Actions key={at} run={run} />
      ))}
    </>
  );
}

interface RunActionsProps {
  run: Run;
  /** The suggestions are not on show beside the buttons. */
  compact?: boolean;
}

function focusActions({ currentTarget }: Event): void {
  const around = (currentTarget as HTMLElement).parentElement;
  const find = (selector: string): HTMLElement | null | undefined =>
    around?.querySelector<HTMLElement>(`.run-actions > ${selector}:enabled`);
  (find('.button-primary') ?? find('.button'))?.focus();
}

/** Takes the keyboard past a run's list, each row of which is a stop or two. */
export function JumpToActions(): VNode {
  return (
    <Button small class="run-jump unprinted" onClick={focusActions}>
      Jump to the buttons
    </Button>
  );
}

export function RunActions({ run, compact }: RunActionsProps): VNode {
  const app = useApp();
  return (
    <div class="run-actions">
      {run.state === 'running' && <WhileRunning run={run} />}
      {run.state === 'interrupted' && <WhenInterrupted run={run} />}
      {run.state === 'finished' && <WhenFinished run={run} compact={compact} />}
      {compact && run.report && run.report.sections.length > 0 && (
        <Button variant="ghost" class="run-open" onClick={() => openResults(app, run)}>
          Open report
        </Button>
      )}
    </div>
  );
}
