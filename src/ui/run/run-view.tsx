import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { progressOf } from '../../app/runs/describe';
import { descriptorOf } from '../../providers/catalogue';
import type { Run } from '../../research/run';
import { Disclosure } from '../kit';
import { ShownRun } from '../report/citation';
import defer * as result from '../report/run-result';
import { Arrivals, Stage } from './progress';
import { OpenQuestion } from './question';
import { JumpToActions, RunActions } from './run-actions';
import { RunNotices } from './run-notices';
import { Steps } from './steps';

function Activity({ run }: { run: Run }): VNode | null {
  const [first, second] = run.steps;
  if (second) {
    const needsWatching =
      run.state !== 'finished' || run.steps.some(({ status }) => status === 'failed');
    return (
      <div class="unprinted">
        <Disclosure summary={progressOf(run)} defaultOpen={needsWatching}>
          <Steps run={run} streaming />
        </Disclosure>
      </div>
    );
  }
  if (run.state !== 'running') return null;
  const { provider, withoutSearch } = run.options;
  return (
    <>
      <Stage
        progress={first?.progress}
        searching={withoutSearch ? 'Asking without a search' : descriptorOf(provider).activity}
      />
      {first?.progress && <Arrivals progress={first.progress} />}
    </>
  );
}

/** All of a run: its progress, its report, its suggestions and its buttons. */
export function RunView({ run }: { run: Run }): VNode {
  // Unpacked while the run waits, and not in the task that stores and draws its result.
  useEffect(() => void import('../report/run-result'), []);
  return (
    <ShownRun.Provider value={run}>
      <JumpToActions />
      <RunNotices run={run} />
      {run.state === 'asking' ? <OpenQuestion run={run} /> : <Activity run={run} />}
      {run.report && <result.RunResult run={run} report={run.report} />}
      <RunActions run={run} />
    </ShownRun.Provider>
  );
}
