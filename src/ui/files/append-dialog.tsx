import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { App } from '../../app/app';
import { fileToAppend } from '../../app/files/append-file';
import { reviewUpdate } from '../../app/files/update-file';
import type { PanelProps } from '../../app/layout';
import { acceptProposal } from '../../app/review/accept';
import { withChoices } from '../../app/review/offer';
import type { Choices } from '../../merge/proposal';
import { Button, Dialog, Notice } from '../kit';
import { ProposalReview } from '../review/proposal-review';
import { useApp } from '../use-app';
import { WarningList } from './warning-list';
import './append-dialog.css';

function releaseFile(app: App): void {
  fileToAppend(app).value = null;
}

export function AppendDialog({ onClose }: PanelProps): VNode | null {
  const app = useApp();
  const [choices, setChoices] = useState<Choices>({});
  const [isAppending, setAppending] = useState(false);
  useEffect(() => () => releaseFile(app), []);
  const file = fileToAppend(app).value;
  if (!file) return null;
  const { name, proposal, warnings, revised } = file;
  const place = revised?.place ? `, under “${revised.place}”` : '';

  async function append(): Promise<void> {
    setAppending(true);
    const outcome = await acceptProposal(app, proposal, choices).finally(() => setAppending(false));
    if (outcome) onClose();
  }

  const footer = (
    <>
      <Button disabled={isAppending} onClick={onClose}>
        Cancel
      </Button>
      <Button variant="primary" autofocus disabled={isAppending} onClick={append}>
        Append to plan
      </Button>
    </>
  );
  return (
    <Dialog title={`Append “${name}”`} class="append-dialog" footer={footer} onClose={onClose}>
      {revised && (
        <Notice
          actions={
            <Button small onClick={() => reviewUpdate(app, revised.file)}>
              Update from it instead
            </Button>
          }
        >
          {revised.isAnother
            ? `An earlier file has lines of the same names${place}. This one is taken for another file, so its lines count as well.`
            : `The plan has most of this file already${place}. Appending moves and removes nothing.`}
        </Notice>
      )}
      {warnings.length > 0 && (
        <Notice tone="warning">
          About this file:
          <WarningList warnings={warnings} />
        </Notice>
      )}
      <ProposalReview
        proposal={proposal}
        choices={choices}
        onChoose={(changes) => setChoices(withChoices(choices, changes))}
      />
    </Dialog>
  );
}
