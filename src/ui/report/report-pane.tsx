import { Download } from 'lucide-preact';
import type { VNode } from 'preact';
import type { PanelProps } from '../../app/layout';
import { downloadReport } from '../../app/runs/exports';
import { runs } from '../../app/runs/store';
import type { Run } from '../../research/run';
import { MenuButton, PaneHeader } from '../kit';
import { Headline, RunFacts } from '../run/run-card';
import { RunView } from '../run/run-view';
import { WORKFLOW_VIEWS } from '../workflow-views';
import { graderFor } from './citation';
import { useCloseWhenGone, useOpeningFocus } from './run-pane';
import './print.css';

function ExportMenu({ run }: { run: Run }): VNode {
  const { exports: own = [], gradeOf } = WORKFLOW_VIEWS[run.workflow] ?? {};
  const items = [
    { label: 'Markdown', run: () => downloadReport(run, graderFor(run, gradeOf)) },
    // The menu has to close before the page is laid out for paper.
    { label: 'Print or save as PDF', run: () => setTimeout(print) },
    ...own.map(({ label, save }) => ({ label, run: () => save(run) })),
  ];
  return (
    <MenuButton small variant="ghost" label="Export" icon={Download} items={items} align="end">
      Export
    </MenuButton>
  );
}

export function ReportPane({ id = '', onClose }: PanelProps): VNode | null {
  const run = runs.value.get(id);
  const scroller = useOpeningFocus();
  useCloseWhenGone(run, onClose);
  if (!run) return null;
  return (
    <>
      <PaneHeader title="Report" onClose={onClose} closeLabel="Close the report">
        {run.report && <ExportMenu run={run} />}
      </PaneHeader>
      <div ref={scroller} class="report-scroll" tabIndex={-1}>
        <article class="report" aria-label={`Report: ${run.title}`}>
          <div class="run-header">
            <Headline run={run} />
            <h3 class="report-title" dir="auto">
              {run.title}
            </h3>
            <RunFacts run={run} />
          </div>
          {run.state === 'asking' ? <p>Answer it in the chat to go on.</p> : <RunView run={run} />}
        </article>
      </div>
    </>
  );
}
