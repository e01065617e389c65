import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { type ImportPreview, importPreview } from '../../app/files/import-preview';
import type { ImportReport } from '../../formats/budget/reading';
import type { PlanFile } from '../../formats/plan-file';
import { shortNameOf } from '../../tree/node';
import { nodeAt, rootOf } from '../../tree/tree';
import { Badge, Button, Dialog, Notice, Segmented } from '../kit';
import { useApp } from '../use-app';
import { ImportGrid } from './import-grid';
import { EncodingChoice, SheetList, SheetSettings } from './import-settings';
import { WarningList } from './warning-list';
import './import-dialog.css';

const SAMPLE_NAMES = 12;

function Totals({ report, isBusy }: { report: ImportReport; isBusy: boolean }): VNode {
  const { planTotal, sheetTotal, verdict } = report;
  return (
    <div class="import-totals" role="status" aria-busy={isBusy}>
      <span>
        <span class="muted">The plan’s total</span> <strong>{planTotal ?? 'None'}</strong>
      </span>
      <span>
        <span class="muted">The sheet’s {report.isOfSubtotals ? 'subtotals' : 'total'}</span>{' '}
        <strong>{sheetTotal ?? 'None found'}</strong>
      </span>
      {verdict === 'matches' && <Badge tone="accent">Total matches the sheet</Badge>}
      {verdict === 'subtotals' && <Badge tone="accent">Subtotals match the sheet</Badge>}
      {verdict === 'check' && <Badge tone="warning">Check the total</Badge>}
    </div>
  );
}

/** Of a file that is no sheet, enough to judge its encoding by. */
function Names({ plan: { tree } }: { plan: PlanFile }): VNode {
  const ids = [tree.rootId, ...rootOf(tree).children.slice(0, SAMPLE_NAMES)];
  return (
    <ul aria-label="The first rows">
      {ids.map((id) => (
        <li key={id} class="truncate" dir="auto">
          {shortNameOf(nodeAt(tree, id))}
        </li>
      ))}
    </ul>
  );
}

function Sheets({ preview, report }: { preview: ImportPreview; report: ImportReport }): VNode {
  const { sheets, readings } = report;
  const [asked, setAsked] = useState('');
  const indexes = readings.map(({ sheet }) => String(sheets.indexOf(sheet)));
  const shown = indexes.includes(asked) ? asked : (indexes[0] ?? '');
  const reading = readings[indexes.indexOf(shown)];
  const tabs = indexes.map((value) => ({ value, label: sheets[Number(value)]?.name ?? '' }));
  const sheet = reading && { preview, reading, index: Number(shown) };
  return (
    <>
      {sheets.length > 1 && <SheetList preview={preview} report={report} />}
      {tabs.length > 1 && (
        <Segmented label="Sheet to show" value={shown} options={tabs} onChange={setAsked} />
      )}
      {sheet && <SheetSettings {...sheet} />}
      {sheet && <ImportGrid key={shown} {...sheet} />}
    </>
  );
}

function Preview({ preview }: { preview: ImportPreview }): VNode {
  const { file, note, options } = preview.request;
  const [remembers, setRemembers] = useState(true);
  const [plan, problem, isBusy] = [
    preview.plan.value,
    preview.problem.value,
    preview.isReading.value,
  ];
  const { report, warnings = [] } = plan ?? {};
  useLayoutEffect(() => () => preview.cancel(), []);
  const footer = (
    <>
      {report && <Totals report={report} isBusy={isBusy} />}
      <Button onClick={() => preview.cancel()}>Cancel</Button>
      <Button
        variant="primary"
        disabled={isBusy || problem !== null}
        onClick={() => preview.accept(remembers)}
      >
        {options.base ? 'Continue' : 'Open plan'}
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Import “${file.name}”`}
      size="large"
      class="import-dialog"
      footer={footer}
      onClose={() => preview.cancel()}
    >
      {problem && (
        <Notice tone="danger" role="alert">
          {problem}
        </Notice>
      )}
      {note && <Notice>{note}</Notice>}
      {report ? (
        <Sheets preview={preview} report={report} />
      ) : (
        <>
          {preview.offersEncoding && <EncodingChoice preview={preview} />}
          {plan && <Names plan={plan} />}
        </>
      )}
      {warnings.length > 0 && (
        <Notice tone="warning">
          <WarningList warnings={warnings} />
        </Notice>
      )}
      {report && (
        <div class="import-memory">
          <label>
            <input
              type="checkbox"
              checked={remembers}
              onChange={(event) => setRemembers(event.currentTarget.checked)}
            />
            Remember for files with these headers
          </label>
          <Button
            small
            variant="ghost"
            disabled={Object.keys(preview.choices.value).length === 0}
            onClick={() => preview.choose({})}
          >
            Undo my choices
          </Button>
        </div>
      )}
    </Dialog>
  );
}

export function ImportDialog(): VNode | null {
  const preview = importPreview(useApp()).value;
  return preview && <Preview key={preview} preview={preview} />;
}
