import { computed } from '@preact/signals';
import { Telescope } from 'lucide-preact';
import type { VNode } from 'preact';
import type { App } from '../../app/app';
import { selectResearchProvider } from '../../app/runs/availability';
import { oncePer } from '../../common/remembered';
import { USUAL_VENDORS } from '../../providers/catalogue';
import { Button, EmptyState } from '../kit';
import { SettingsLink } from '../settings/parts';
import { useApp } from '../use-app';

const EXAMPLES = [
  'Research competitors to Notion',
  'Who makes three-phase transformers?',
  'What is the total cost?',
];

/** An empty plan offers the sample itself. */
const hasPlan = oncePer((app: App) => computed(() => app.project.value.liveTree.size > 1));

export function Welcome(): VNode {
  const app = useApp();
  return (
    <div class="welcome">
      <EmptyState icon={Telescope} title="Research straight into your plan">
        Ask a question and get cited findings, ready to add as nodes. Nothing changes until you
        accept.
      </EmptyState>
      <ul class="welcome-examples" aria-label="Examples">
        {EXAMPLES.map((example) => (
          <li key={example}>
            <button type="button" onClick={() => app.chat.focus(example)}>
              {example}
            </button>
          </li>
        ))}
      </ul>
      {selectResearchProvider(app) === null && (
        <>
          <p class="fine-print">
            Web research uses your own {USUAL_VENDORS} key: <SettingsLink>add a key</SettingsLink>.
            Without one, you can search Wikipedia and scholarly papers.
          </p>
          {hasPlan(app).value && (
            <Button onClick={() => app.commands.run('sample_story')}>Try a sample</Button>
          )}
        </>
      )}
    </div>
  );
}
