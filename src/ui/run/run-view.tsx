import type { VNode } from 'preact';
import { offerOfRun } from '../../app/review/offer';
import { progressOf } from '../../app/runs/describe';
import { partsOf } from '../../app/runs/fallbacks';
import { numberedSources } from '../../app/runs/report-markdown';
import { descriptorOf } from '../../providers/catalogue';
import type { Run } from '../../research/run';
import { Disclosure } from '../kit';
import { Answers } from '../report/answers';
import { ShownRun } from '../report/citation';
import { CostSummary } from '../report/cost';
import { ReportBody } from '../report/report-body';
import { Sources } from '../report/sources';
import { OfferReview } from '../review/offer-review';
import { useApp } from '../use-app';
import { Arrivals, Stage } from './progress';
import { OpenQuestion } from './question';
import { RunActions } from './run-actions';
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
  const app = useApp();
  const { Detail } = partsOf(app, run);
  const offer = run.state === 'finished' ? offerOfRun(run) : null;
  return (
    <ShownRun.Provider value={run}>
      <RunNotices run={run} />
      {run.state === 'asking' ? <OpenQuestion run={run} /> : <Activity run={run} />}
      {run.report && (
        <ReportBody runId={run.id} report={run.report} growing={run.state === 'running'}>
          {Detail && <Detail run={run} />}
        </ReportBody>
      )}
      {offer && <OfferReview offer={offer} folded={!app.settings.research.value.autoSuggest} />}
      {run.report && (
        <div class="run-evidence">
          <Sources sources={numberedSources(run.report)} />
          <Answers run={run} />
          <CostSummary run={run} />
        </div>
      )}
      <RunActions run={run} />
    </ShownRun.Provider>
  );
}
