import type { VNode } from 'preact';
import { backgroundRuns, openResults } from '../../app/runs/background';
import { cancelRun } from '../../app/runs/control';
import { progressOf } from '../../app/runs/describe';
import { projects } from '../../app/workspace/workspace';
import type { Run } from '../../research/run';
import { Button, Popover, useOpener } from '../kit';
import { StatusIcon } from './status-icon';
import './tray.css';

function TrayRow({ run, onOpen }: { run: Run; onOpen: () => void }): VNode {
  const projectName = projects.value.find(({ id }) => id === run.projectId)?.name;
  function open(): void {
    onOpen();
    void openResults(run);
  }
  return (
    <li>
      <button type="button" class="tray-run" onClick={open}>
        <span class="truncate">{run.title}</span>
        <span class="truncate fine-print">
          {[projectName, progressOf(run)].filter(Boolean).join(' · ')}
        </span>
      </button>
      <Button small variant="ghost" onClick={() => cancelRun(run.id)}>
        Cancel
      </Button>
    </li>
  );
}

function Tray({ runs }: { runs: readonly Run[] }): VNode {
  const { anchor, trigger, close } = useOpener();
  return (
    <>
      <Button small variant="ghost" aria-label={`${runs.length} running`} {...trigger}>
        <StatusIcon status="running" />
        {runs.length}
        <span class="tray-word">running</span>
      </Button>
      {anchor && (
        <Popover anchor={anchor} label="Background research" align="end" onClose={close}>
          <ul class="tray">
            {runs.map((run) => (
              <TrayRow key={run.id} run={run} onOpen={close} />
            ))}
          </ul>
        </Popover>
      )}
    </>
  );
}

/** The runs that are going in the background, in every project. */
export function RunTray(): VNode | null {
  const runs = backgroundRuns.value;
  return runs.length > 0 ? <Tray runs={runs} /> : null;
}
