import { Download } from 'lucide-preact';
import type { VNode } from 'preact';
import type { PanelProps } from '../../app/layout';
import { downloadReport } from '../../app/runs/exports';
import { partsOf } from '../../app/runs/fallbacks';
import type { Run } from '../../research/run';
import { MenuButton } from '../kit';
import { Headline, RunFacts } from '../run/run-card';
import { RunView } from '../run/run-view';
import { useApp } from '../use-app';
import { graderFor } from './citation';
import { RunPane } from './run-pane';
import './print.css';

function ExportMenu({ run }: { run: Run }): VNode {
  const app = useApp();
  const { exports: own = [] } = partsOf(app, run);
  const items = [
    { label: 'Markdown', run: () => downloadReport(app, run, graderFor(app, run)) },
    // The menu has to close before the page is laid out for paper.
    { label: 'Print or save as PDF', run: () => setTimeout(print) },
    ...own.map(({ label, save }) => ({ label, run: () => save(app, run) })),
  ];
  return (
    <MenuButton small variant="ghost" label="Export" icon={Download} items={items} align="end">
      Export
    </MenuButton>
  );
}

export function ReportPane(props: PanelProps): VNode {
  return (
    <RunPane {...props} title="Report" actions={(run) => run.report && <ExportMenu run={run} />}>
      {(run) => (
        <article class="report printable" aria-label={`Report: ${run.title}`}>
          <div class="run-header">
            <Headline run={run} />
            <h3 class="report-title" dir="auto">
              {run.title}
            </h3>
            <RunFacts run={run} />
          </div>
          {run.state === 'asking' ? <p>Answer it in the chat to go on.</p> : <RunView run={run} />}
        </article>
      )}
    </RunPane>
  );
}
