import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { fieldsOf, projectOf } from '../../app/editing/tree-values';
import { project as openProject } from '../../app/project';
import { researchColumn } from '../../app/table/cell-runs';
import { setHidden } from '../../app/table/columns';
import { addColumn, labelProblem, newColumn, renameColumn } from '../../app/table/own-columns';
import { Button, Dialog, Field, Select, TextInput } from '../kit';
import { goToColumn } from './grid';

const KINDS = [
  { value: 'select', label: 'Yes or no' },
  { value: 'text', label: 'Text' },
  { value: 'money', label: 'Amount of money' },
  { value: 'number', label: 'Number' },
  { value: 'duration', label: 'Duration' },
  { value: 'date', label: 'Date' },
  { value: 'choice', label: 'One of several choices' },
] as const;

type Kind = (typeof KINDS)[number]['value'];

const LONGEST_LABEL = 200;

function guessKind(label: string): Kind {
  const { type } = newColumn(label);
  return KINDS.find(({ value }) => value === type)?.value ?? 'text';
}

const choicesIn = (text: string): string[] =>
  [...new Set(text.split(/[,;，、]/).map((choice) => choice.trim()))].filter(Boolean);

/** Adds a column or, given its key as `id`, renames one. */
export function ColumnDialog({ id, onClose }: { id?: string; onClose: () => void }): VNode {
  const project = openProject.value;
  const existing = fieldsOf(projectOf(project.tree)).find(({ key }) => key === id);
  const [text, setText] = useState(existing?.label ?? '');
  const [picked, setPicked] = useState<Kind | null>(null);
  const [choices, setChoices] = useState('');
  const [wasTried, setTried] = useState(false);
  const label = text.trim();
  const kind = picked ?? guessKind(label);
  const options = { select: ['Yes', 'No'], choice: choicesIn(choices) }[kind as string];
  const problem = labelProblem(project, label, id);
  const lacksChoices = options !== undefined && options.length < 2;

  function save(event: Event, andResearch = false): void {
    event.preventDefault();
    setTried(true);
    if (problem || lacksChoices) return;
    onClose();
    if (existing) {
      renameColumn(project, existing.key, label);
      return;
    }
    const key = addColumn(project, label, kind === 'choice' ? 'select' : kind, options);
    setHidden(project, key, false);
    goToColumn(key);
    if (andResearch) researchColumn(project, key);
  }

  const footer = (
    <>
      {!existing && <Button onClick={(event) => save(event, true)}>Add and research</Button>}
      <Button variant="primary" type="submit" form="column-form">
        {existing ? 'Rename' : 'Add column'}
      </Button>
    </>
  );
  return (
    <Dialog
      title={existing ? 'Rename column' : 'Add a column'}
      size="small"
      footer={footer}
      onClose={onClose}
    >
      <form id="column-form" class="column-form" onSubmit={save}>
        <Field
          label="Question or name"
          hint="Research can ask it for each row, or you can fill it in."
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
        {!existing && (
          <Field label="Type of answer">
            <Select value={kind} options={KINDS} onChange={setPicked} />
          </Field>
        )}
        {kind === 'choice' && (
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
      </form>
    </Dialog>
  );
}
