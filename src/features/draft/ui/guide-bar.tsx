import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { descriptorOf } from '../../../providers/catalogue';
import type { Run } from '../../../research/run';
import { Badge, Button, IconButton } from '../../../ui/kit';
import { focusChat } from '../../../ui/shell/pane-focus';
import { useApp } from '../../../ui/use-app';
import { guidanceOf, passSteps, stepsOf } from '../guide';
import './guide-bar.css';

const WAITING: Record<Run['state'], string> = {
  asking: 'Check the rows in the chat, then press “Start research”.',
  running: 'The searches are under way.',
  interrupted: 'It was cut off. Resume it in the chat.',
  finished: 'Look over what was found, then press “Add findings to tree”.',
};

/** One step at a time, from an accepted draft to the pack. */
export function GuideBar({ draft }: { draft: Run }): VNode | null {
  const app = useApp();
  const guidance = guidanceOf(app, draft);
  const shown = stepsOf(app).filter(({ isShown }) => isShown?.(app));
  useEffect(() => passSteps(app, draft, shown));
  if (!guidance) return null;
  const { step, number, count, openRun } = guidance;
  const isThere = openRun && app.layout.activePane.value === 'chat';
  function go(): void {
    if (openRun) app.layout.showChat();
    else app.commands.run(step.command);
    if (step.workflow) focusChat();
  }
  return (
    <section class="guide unprinted" aria-label="Next step" data-pane-stop>
      {descriptorOf(draft.options.provider).isFiction && (
        <Badge tone="info">Fictional sample</Badge>
      )}
      <p role="status">
        <strong>
          Step {number} of {count}:
        </strong>{' '}
        <span class="muted">{openRun ? WAITING[openRun.state] : step.hint}</span>
      </p>
      <div class="guide-actions">
        {!isThere && (
          <Button small class="guide-go" variant={openRun ? 'secondary' : 'primary'} onClick={go}>
            {openRun ? 'Go to the chat' : step.label}
          </Button>
        )}
        <Button small variant="ghost" onClick={() => passSteps(app, draft, [step])}>
          Skip
        </Button>
        <IconButton
          small
          icon={X}
          label="Close the guide"
          onClick={() => passSteps(app, draft, stepsOf(app))}
        />
      </div>
    </section>
  );
}
