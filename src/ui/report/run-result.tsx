import type { VNode } from 'preact';
import { offerOfRun } from '../../app/review/offer';
import { partsOf } from '../../app/runs/fallbacks';
import { numberedSources } from '../../app/runs/report-markdown';
import type { Report } from '../../research/report';
import type { Run } from '../../research/run';
import { OfferReview } from '../review/offer-review';
import { useApp } from '../use-app';
import { Answers } from './answers';
import { CostSummary } from './cost';
import { ReportBody } from './report-body';
import { Sources } from './sources';

/** A run's report, its suggestions, and what they rest on. */
export function RunResult({ run, report }: { run: Run; report: Report }): VNode {
  const app = useApp();
  const { Detail, header } = partsOf(app, run);
  const offer = run.state === 'finished' ? offerOfRun(run) : null;
  return (
    <>
      <ReportBody
        runId={run.id}
        report={report}
        header={header?.(app, report)}
        growing={run.state === 'running'}
      >
        {Detail && <Detail run={run} />}
      </ReportBody>
      {offer && <OfferReview offer={offer} folded={!app.settings.research.value.autoSuggest} />}
      <div class="run-evidence">
        <Sources sources={numberedSources(report)} />
        <Answers run={run} />
        <CostSummary run={run} />
      </div>
    </>
  );
}
