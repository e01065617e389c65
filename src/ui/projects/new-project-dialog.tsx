import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PanelProps } from '../../app/layout';
import { PATTERN_CHOICES } from '../../app/workspace/choices';
import { newProject } from '../../app/workspace/manage';
import { UNTITLED } from '../../app/workspace/workspace';
import type { Pattern } from '../../tree/pattern';
import { guideFor } from '../../tree/pattern-guides';
import { Button, Disclosure, Field, FormDialog, Switch, TextInput } from '../kit';
import { useApp } from '../use-app';
import './project-dialogs.css';

const hasStarterRows = ({ key }: Pattern): boolean => guideFor(key).starterRows.length > 0;

export function NewProjectDialog({ onClose }: PanelProps): VNode {
  const app = useApp();
  const [name, setName] = useState('');
  const [pattern, setPattern] = useState('generic');
  const [withRows, setWithRows] = useState(true);
  const { starterRows } = guideFor(pattern);

  const drafting = app.workflowFor('draft');

  function create(): void {
    onClose();
    newProject(app, name, pattern, withRows);
  }

  const cardsOf = (choices: readonly Pattern[]): VNode => (
    <div class="pattern-cards">
      {choices.map((choice) => (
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
    </div>
  );
  const others = PATTERN_CHOICES.filter((choice) => !hasStarterRows(choice));
  const other = others.find(({ key }) => key === pattern);

  return (
    <FormDialog
      title="New project"
      size="large"
      submitLabel="Create project"
      onSubmit={create}
      otherAction={
        drafting && (
          <>
            <Button variant="ghost" onClick={() => app.commands.run(drafting.id)}>
              {drafting.title}…
            </Button>
            <Button onClick={onClose}>Cancel</Button>
          </>
        )
      }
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
        {cardsOf(PATTERN_CHOICES.filter(hasStarterRows))}
        <Disclosure summary={other ? `More: ${other.name}` : 'More'}>{cardsOf(others)}</Disclosure>
      </fieldset>
      {starterRows.length > 0 && (
        <Switch
          label="Add starter rows"
          hint={
            withRows ? starterRows.map((row) => row.name).join(' · ') : 'The plan starts empty.'
          }
          checked={withRows}
          onChange={setWithRows}
        />
      )}
    </FormDialog>
  );
}
