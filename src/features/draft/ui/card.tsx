import type { VNode } from 'preact';
import type { RunParts } from '../../../app/feature';
import type { Run } from '../../../research/run';
import { Doubt } from '../../../ui/report/report-body';
import { headerNow } from '../header';
import type { DraftDetail } from '../workflow';

function Notes({ run }: { run: Run }): VNode {
  const { notes = [] } = (run.report?.detail ?? {}) as Partial<DraftDetail>;
  return (
    <div>
      {notes.map((note) => (
        <Doubt key={note}>{note}</Doubt>
      ))}
    </div>
  );
}

export const DRAFT_PARTS: RunParts = {
  Detail: Notes,
  header: (app, report) => headerNow(app.project.value.liveTree, report),
};
