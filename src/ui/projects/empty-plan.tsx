import { FolderOpen, LayoutTemplate, Plus, Sparkles, Sprout } from 'lucide-preact';
import type { VNode } from 'preact';
import { openRunOf } from '../../app/review/offer';
import { runOffersSample } from '../../app/runs/fallbacks';
import { Button, EmptyState } from '../kit';
import { focusChat } from '../shell/pane-focus';
import { Slot } from '../shell/slot';
import { useApp } from '../use-app';
import defer * as underWay from './draft-under-way';
import { SentenceBox } from './sentence-box';

export function EmptyPlan(): VNode {
  const app = useApp();
  const drafting = app.workflowFor('draft');
  const draft = openRunOf(app, drafting?.id);
  if (draft) return <underWay.DraftUnderWay run={draft} />;
  function trySample(): void {
    app.commands.run('sample_story');
    focusChat();
  }
  const actions = (
    <>
      <Button icon={Plus} onClick={() => app.commands.run('add_child')}>
        Type the first item
      </Button>
      <Button icon={FolderOpen} onClick={() => app.commands.run('open_file')}>
        Open a file
      </Button>
      <Button icon={LayoutTemplate} onClick={() => app.commands.run('new_project')}>
        New from a pattern
      </Button>
      {!runOffersSample(app).value && (
        <Button icon={Sparkles} onClick={trySample}>
          Try a sample
        </Button>
      )}
    </>
  );
  return (
    <>
      <EmptyState icon={Sprout} title="Start your plan" actions={actions}>
        {drafting && <SentenceBox command={drafting.id} />}
        You can also paste an outline, or drop a sheet, a schedule or an outline file here. Your
        work is saved in this browser as you go.
      </EmptyState>
      <Slot name="empty-plan" />
    </>
  );
}
