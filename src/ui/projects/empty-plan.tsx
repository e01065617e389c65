import { FolderOpen, LayoutTemplate, Plus, Sparkles, Sprout } from 'lucide-preact';
import type { VNode } from 'preact';
import { runCommand } from '../../app/commands';
import { runOffersSample } from '../../app/runs/ways-out';
import { Button, EmptyState } from '../kit';

export function EmptyPlan(): VNode {
  const actions = (
    <>
      <Button variant="primary" icon={Plus} onClick={() => runCommand('add_child')}>
        Type the first item
      </Button>
      <Button icon={FolderOpen} onClick={() => runCommand('open_file')}>
        Open a file
      </Button>
      <Button icon={LayoutTemplate} onClick={() => runCommand('new_project')}>
        New from a pattern
      </Button>
      {!runOffersSample.value && (
        <Button icon={Sparkles} onClick={() => runCommand('try_sample')}>
          Try a sample
        </Button>
      )}
    </>
  );
  return (
    <EmptyState icon={Sprout} title="Start your plan" actions={actions}>
      Type it, paste an outline, or drop a TreeListy, OPML, Markdown, CSV, Excel or FreeMind file
      here. Your work is saved in this browser as you go.
    </EmptyState>
  );
}
