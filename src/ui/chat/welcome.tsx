import { computed } from '@preact/signals';
import { Telescope } from 'lucide-preact';
import type { VNode } from 'preact';
import { focusChat } from '../../app/chat/composer';
import { project } from '../../app/project';
import { selectResearchProvider } from '../../app/runs/availability';
import { trySample } from '../../app/runs/sample';
import { Button, EmptyState } from '../kit';
import { SettingsLink } from '../settings/settings-link';

const EXAMPLES = [
  'Research competitors to Notion',
  'Who makes three-phase transformers?',
  'What is the total cost?',
];

/** An empty plan offers the sample itself. */
const hasPlan = computed(() => {
  const { tree, revision } = project.value;
  revision.value;
  return tree.size > 1;
});

export function Welcome(): VNode {
  return (
    <div class="welcome">
      <EmptyState icon={Telescope} title="Research straight into your plan">
        Ask a question and get cited findings, ready to add as nodes. Nothing changes until you
        accept.
      </EmptyState>
      <ul class="welcome-examples" aria-label="Examples">
        {EXAMPLES.map((example) => (
          <li key={example}>
            <button type="button" onClick={() => focusChat(example)}>
              {example}
            </button>
          </li>
        ))}
      </ul>
      {selectResearchProvider() === null && (
        <>
          <p class="fine-print">
            Web research uses your own Gemini or ChatGPT key: <SettingsLink>add a key</SettingsLink>
            . Without one, you can search Wikipedia.
          </p>
          {hasPlan.value && <Button onClick={trySample}>Try a sample</Button>}
        </>
      )}
    </div>
  );
}
