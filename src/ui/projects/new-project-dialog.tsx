import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { PATTERN_CHOICES } from '../../app/workspace/choices';
import { newProject } from '../../app/workspace/manage';
import { UNTITLED } from '../../app/workspace/workspace';
import { Button, Dialog, Field, TextInput } from '../kit';
import './project-dialogs.css';

export function NewProjectDialog({ onClose }: { onClose: () => void }): VNode {
  const [name, setName] = useState('');
  const [pattern, setPattern] = useState('generic');

  function create(event: Event): void {
    event.preventDefault();
    onClose();
    newProject(name, pattern);
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form="new-project">
        Create project
      </Button>
    </>
  );
  return (
    <Dialog title="New project" size="large" footer={footer} onClose={onClose}>
      <form id="new-project" class="project-form" onSubmit={create}>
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
      </form>
    </Dialog>
  );
}
