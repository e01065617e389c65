import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PanelProps } from '../../app/layout';
import type { FieldType } from '../../fields/values';
import { OFFERED_TYPES } from '../../fields/values';
import { newColumn } from '../../research/cells/choose-field';
import { fieldsOf } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';
import { Button, Field, FormDialog, Select, TextInput } from '../../ui/kit';
import { useApp } from '../../ui/use-app';
import { researchColumn } from './cell-runs';
import { setHidden } from './columns';
import { goToColumn } from './grid';
import { addColumn, labelProblem, lineFieldNamed, renameColumn } from './own-columns';

type Kind = FieldType | 'choice';

const KINDS: readonly { value: Kind; label: string }[] = [
  ...OFFERED_TYPES,
  { value: 'choice', label: 'One of several choices' },
];

const LONGEST_LABEL = 200;

function guessKind(label: string): Kind {
  const { type } = newColumn(label);
  return KINDS.find(({ value }) => value === type)?.value ?? 'text';
}

function optionsFor(kind: Kind, typed: string): string[] | undefined {
  if (kind === 'select') return ['Yes', 'No'];
  if (kind !== 'choice') return undefined;
  return [...new Set(typed.split(/[,;，、]/).map((choice) => choice.trim()))].filter(Boolean);
}

/** Adds a column or, given its key as `id`, renames one. */
export function ColumnDialog({ id, onClose }: PanelProps): VNode {
  const app = useApp();
  const project = app.project.value;
  const existing = fieldsOf(projectOf(project.tree)).find(({ key }) => key === id);
  const [text, setText] = useState(existing?.label ?? '');
  const [picked, setPicked] = useState<Kind | null>(null);
  const [choices, setChoices] = useState('');
  const [wasTried, setTried] = useState(false);
  const label = text.trim();
  const kind = picked ?? guessKind(label);
  const builtIn = existing ? undefined : lineFieldNamed(label);
  const options = builtIn ? undefined : optionsFor(kind, choices);
  const problem = builtIn ? null : labelProblem(project, label, id);
  const lacksChoices = options !== undefined && options.length < 2;

  function save({ andResearch = false } = {}): void {
    setTried(true);
    if (problem || lacksChoices) return;
    onClose();
    if (existing) {
      renameColumn(project, existing.key, label);
      return;
    }
    const key =
      builtIn?.key ?? addColumn(project, label, kind === 'choice' ? 'select' : kind, options);
    setHidden(app, project, key, false);
    goToColumn(project, key);
    if (andResearch) researchColumn(app, project, key);
  }

  const addAndResearch = (
    <Button onClick={() => save({ andResearch: true })}>Add and research</Button>
  );
  return (
    <FormDialog
      title={existing ? 'Rename column' : 'Add a column'}
      size="small"
      submitLabel={existing ? 'Rename' : 'Add column'}
      otherAction={!existing && app.workflowFor('column') && addAndResearch}
      onSubmit={save}
      onClose={onClose}
    >
      <Field
        label="Question or name"
        hint={
          builtIn
            ? `${builtIn.label} is built in: costs are worked out from it.`
            : 'Research can ask it for each row, or you can fill it in.'
        }
        error={wasTried ? problem : null}
      >
        <TextInput
          autofocus
          maxLength={LONGEST_LABEL}
          placeholder="Ships to Canada?"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </Field>
      {!existing && !builtIn && (
        <Field label="Type of answer">
          <Select value={kind} options={KINDS} onChange={setPicked} />
        </Field>
      )}
      {kind === 'choice' && !builtIn && (
        <Field
          label="Choices"
          error={wasTried && lacksChoices ? 'Give two or more, with commas between.' : null}
        >
          <TextInput
            placeholder="Low, Medium, High"
            value={choices}
            onInput={(event) => setChoices(event.currentTarget.value)}
          />
        </Field>
      )}
    </FormDialog>
  );
}
