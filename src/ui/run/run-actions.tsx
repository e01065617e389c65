import { Play, RotateCw } from 'lucide-preact';
import type { VNode } from 'preact';
import { offerOfRun } from '../../app/review/offer';
import { lacksKey } from '../../app/runs/availability';
import { isInBackground, openResults, sendToBackground } from '../../app/runs/background';
import { cancelRun, resumeRun, retryRun } from '../../app/runs/control';
import { runsElsewhere } from '../../app/runs/restore';
import { researchMore } from '../../app/runs/start';
import { hasAccountTrouble } from '../../app/runs/ways-out';
import type { Run } from '../../research/run';
import { Button } from '../kit';
import { AcceptButton } from '../review/offer-review';
import { WORKFLOW_VIEWS } from '../workflow-views';

function WhileRunning({ run }: { run: Run }): VNode {
  return (
    <>
      {!isInBackground(run) && (
        <Button onClick={() => sendToBackground(run.id)}>Run in Background</Button>
      )}
      <Button variant="ghost" onClick={() => cancelRun(run.id)}>
        Cancel
      </Button>
    </>
  );
}

function WhenInterrupted({ run }: { run: Run }): VNode | null {
  if (runsElsewhere.value.has(run.id)) return null;
  return (
    <>
      <Button variant="primary" icon={Play} onClick={() => resumeRun(run.id)}>
        Resume
      </Button>
      <Button variant="ghost" onClick={() => cancelRun(run.id)}>
        Cancel
      </Button>
    </>
  );
}

function WhenFinished({ run, compact }: RunActionsProps): VNode {
  const offer = offerOfRun(run);
  const status = run.report?.status;
  const hasFindings = run.report?.sections.some(({ findings }) => findings.length > 0);
  const tellsOfFailure = run.report?.message && run.steps.some((step) => step.status === 'failed');
  const hadSetback = tellsOfFailure || run.steps.some(({ setback }) => setback);
  const OwnActions = WORKFLOW_VIEWS[run.workflow]?.CardActions;
  return (
    <>
      {offer && (
        <AcceptButton offer={offer} onNeedsReview={() => compact && openResults(run)}>
          Add findings to tree
        </AcceptButton>
      )}
      {(status !== 'complete' || hadSetback) && !(lacksKey(run) && hasAccountTrouble(run)) && (
        <Button icon={RotateCw} onClick={() => retryRun(run.id)}>
          Retry
        </Button>
      )}
      {(hasFindings || status === 'complete') && (
        <Button onClick={() => researchMore(run, '')}>Research more</Button>
      )}
      {OwnActions && <OwnActions run={run} />}
    </>
  );
}

interface RunActionsProps {
  run: Run;
  /** The suggestions are not on show beside the buttons. */
  compact?: boolean;
}

export function RunActions({ run, compact }: RunActionsProps): VNode {
  return (
    <div class="run-actions">
      {run.state === 'running' && <WhileRunning run={run} />}
      {run.state === 'interrupted' && <WhenInterrupted run={run} />}
      {run.state === 'finished' && <WhenFinished run={run} compact={compact} />}
      {compact && run.report && run.report.sections.length > 0 && (
        <Button variant="ghost" onClick={() => openResults(run)}>
          Open report
        </Button>
      )}
    </div>
  );
}
