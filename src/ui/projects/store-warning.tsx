import type { VNode } from 'preact';
import { runCommand } from '../../app/commands';
import { project } from '../../app/project';
import { notice } from '../../app/workspace/notice';
import { downloadUnsaved, retrySaving } from '../../app/workspace/status';
import { saveProblem } from '../../app/workspace/workspace';
import { FileDrop } from '../files/file-drop';
import { WarningList } from '../files/warning-list';
import { Button, Notice } from '../kit';
import './store-warning.css';

/** What stays on screen about storage and files, above the panes. */
export function StoreWarning(): VNode {
  return (
    <>
      <SaveFailure />
      <WorkspaceNotice />
      <FileDrop />
    </>
  );
}

function SaveFailure(): VNode | null {
  const error = saveProblem.value;
  if (!error) return null;
  const actions = (
    <>
      <Button small variant="primary" onClick={downloadUnsaved}>
        Download a copy
      </Button>
      {error.problem === 'full' && (
        <Button small onClick={() => runCommand('switch_project')}>
          Delete old projects…
        </Button>
      )}
      {error.problem !== 'newer' && (
        <Button small onClick={retrySaving}>
          Try again
        </Button>
      )}
    </>
  );
  return (
    <Notice tone="danger" role="alert" actions={actions}>
      {error.message} Download a copy before you close this page.
    </Notice>
  );
}

function WorkspaceNotice(): VNode | null {
  if (!notice.value) return null;
  const { text, details, projectId } = notice.value;
  if (projectId !== undefined && projectId !== project.value.id) return null;
  const dismiss = (): void => {
    notice.value = null;
  };
  const actions = (
    <Button small onClick={dismiss}>
      Dismiss
    </Button>
  );
  return (
    <Notice tone="warning" role="status" actions={actions}>
      {text}
      {details && <WarningList warnings={details} />}
    </Notice>
  );
}
