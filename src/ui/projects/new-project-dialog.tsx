import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PanelProps } from '../../app/layout';
import { PATTERN_CHOICES } from '../../app/workspace/choices';
import { newProject } from '../../app/workspace/manage';
import { UNTITLED } from '../../app/workspace/workspace';
import { Field, FormDialog, TextInput } from '../kit';
import { useApp } from '../use-app';
import './project-dialogs.css';

export function NewProjectDialog({ onClose }: PanelProps): VNode {
  const app = useApp();
  const [name, setName] = useState('');
  const [pattern, setPattern] = useState('generic');

  function create(): void {
    onClose();
    newProject(app, name, pattern);
  }

  return (
    <FormDialog
      title="New project"
      size="large"
      submitLabel="Create project"
      onSubmit={create}
      onClose={onClose}
    >
      <Field label="Name">
        <TextInput
          autofocus
          value={name}
          placeholder={UNTITLED}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </Field>
      <fieldset class="pattern-chooser">
        <legend>
          <span class="field-label">Pattern</span>
          <span class="field-hint">
            It names the levels, sets the fields and steers research. You can change it later.
          </span>
        </legend>
        {PATTERN_CHOICES.map((choice) => (
          <label key={choice.key} class="pattern-card">
            <input
              type="radio"
              name="pattern"
              checked={choice.key === pattern}
              onChange={() => setPattern(choice.key)}
            />
            <strong>{choice.name}</strong>
            <span class="muted">{choice.description}</span>
          </label>
        ))}
      </fieldset>
    </FormDialog>
  );
}
