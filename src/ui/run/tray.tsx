import type { ComponentChildren, VNode } from 'preact';
import { backgroundRuns, markSeen, openResults } from '../../app/runs/background';
import { progressOf } from '../../app/runs/describe';
import type { Ending } from '../../app/runs/unseen';
import type { Run } from '../../research/run';
import { Button, Popover, useOpener } from '../kit';
import { useApp } from '../use-app';
import { StatusIcon } from './status-icon';
import './tray.css';

interface TrayRowProps {
  run: Run | Ending;
  status: Ending['status'] | 'running';
  remark: string;
  onOpen: () => void;
  children: ComponentChildren;
}

function TrayRow({ run, status, remark, onOpen, children }: TrayRowProps): VNode {
  const app = useApp();
  const projectName = app.workspace.projects.value.find(({ id }) => id === run.projectId)?.name;
  function open(): void {
    onOpen();
    void openResults(app, run);
  }
  return (
    <li>
      <StatusIcon status={status} />
      <button type="button" class="tray-run" onClick={open}>
        <span class="truncate">{run.title}</span>
        <span class="truncate fine-print">{[remark, projectName].filter(Boolean).join(' · ')}</span>
      </button>
      {children}
    </li>
  );
}

function Tray({ running, ended }: { running: readonly Run[]; ended: readonly Ending[] }): VNode {
  const app = useApp();
  const { anchor, trigger, close } = useOpener();
  const trouble = ended.find(({ status }) => status !== 'complete');
  const counts = [
    { count: running.length, word: 'running', status: 'running' as const },
    { count: ended.length, word: 'to review', status: trouble?.status ?? 'complete' },
  ].filter(({ count }) => count > 0);
  const label = counts.map(({ count, word }) => `${count} ${word}`).join(' ');
  return (
    <>
      <Button small variant="ghost" aria-label={label} {...trigger}>
        {counts.map(({ count, word, status }) => (
          <span key={word} class="tray-count">
            <StatusIcon status={status} />
            {count} <span class="tray-word">{word} </span>
          </span>
        ))}
      </Button>
      {anchor && (
        <Popover anchor={anchor} label="Background research" align="end" onClose={close}>
          <ul class="tray">
            {running.map((run) => (
              <TrayRow
                key={run.id}
                run={run}
                status="running"
                remark={progressOf(run)}
                onOpen={close}
              >
                <Button small variant="ghost" onClick={() => app.runs.get(run.id)?.cancel()}>
                  Cancel
                </Button>
              </TrayRow>
            ))}
            {ended.map((run) => (
              <TrayRow
                key={run.id}
                run={run}
                status={run.status}
                remark={run.headline}
                onOpen={close}
              >
                <Button small variant="ghost" onClick={() => markSeen(app, run.id)}>
                  Dismiss
                </Button>
              </TrayRow>
            ))}
          </ul>
        </Popover>
      )}
    </>
  );
}

/** The background runs of every project: those that are going, and those not seen since they ended. */
export function RunTray(): VNode | null {
  const app = useApp();
  const running = backgroundRuns(app).value;
  const ended = app.runs.unseen.all.value;
  return running.length + ended.length > 0 ? <Tray running={running} ended={ended} /> : null;
}
