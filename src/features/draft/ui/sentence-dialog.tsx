import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PanelProps } from '../../../app/layout';
import { newProject } from '../../../app/workspace/manage';
import { Field, FormDialog, TextInput } from '../../../ui/kit';
import { EXAMPLE_SENTENCE } from '../../../ui/projects/sentence-box';
import { focusChat } from '../../../ui/shell/pane-focus';
import { useApp } from '../../../ui/use-app';

export function SentenceDialog({ onClose }: PanelProps): VNode {
  const app = useApp();
  const [sentence, setSentence] = useState('');
  const hasRows = app.project.value.tree.size > 1;

  function start(): void {
    if (!sentence.trim()) return;
    onClose();
    if (hasRows) newProject(app, '', 'generic');
    app.commands.run('draft_plan', sentence);
    focusChat();
  }

  return (
    <FormDialog
      title="Start from a sentence"
      submitLabel="Draft a plan"
      onSubmit={start}
      onClose={onClose}
    >
      <Field
        label="What are you planning?"
        hint={`Say what, where and by when. You see the draft before anything is added${hasRows ? ', in a new project' : ''}.`}
      >
        <TextInput
          autofocus
          required
          dir="auto"
          placeholder={EXAMPLE_SENTENCE}
          value={sentence}
          onInput={(event) => setSentence(event.currentTarget.value)}
        />
      </Field>
    </FormDialog>
  );
}
