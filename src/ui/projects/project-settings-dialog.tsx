import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { PanelProps } from '../../app/layout';
import { currencyChoices, openProjectInfo, PATTERN_CHOICES } from '../../app/workspace/choices';
import { changeProject } from '../../app/workspace/manage';
import type { Level, LevelNames } from '../../tree/pattern';
import { patternFor } from '../../tree/patterns';
import { Disclosure, Field, FormDialog, Select, TextInput } from '../kit';
import { useApp } from '../use-app';
import './project-dialogs.css';

const PATTERN_OPTIONS = PATTERN_CHOICES.map(({ key, name }) => ({ value: key, label: name }));

const LEVEL_LABELS: [Level, string][] = [
  ['root', 'Top'],
  ['phase', 'Level 1'],
  ['item', 'Level 2'],
  ['subtask', 'Deeper levels'],
];

type Changes = Parameters<typeof changeProject>[1];

export function ProjectSettingsDialog({ onClose }: PanelProps): VNode {
  const app = useApp();
  const [changes, setChanges] = useState<Changes>({});
  const change = (more: Changes): void => setChanges({ ...changes, ...more });
  const current = openProjectInfo(app);
  const { name, pattern, currency, levelNames } = { ...current, ...changes };
  const currencies = useMemo(() => currencyChoices(current.currency), [current.currency]);

  function save(): void {
    changeProject(app, changes);
    onClose();
  }

  return (
    <FormDialog
      title="This project"
      size="small"
      submitLabel="Save"
      onSubmit={save}
      onClose={onClose}
    >
      <Field label="Name">
        <TextInput
          autofocus
          value={name}
          onInput={(event) => change({ name: event.currentTarget.value })}
        />
      </Field>
      <Field
        label="Pattern"
        hint={`${patternFor(pattern).description} A change keeps every field’s value.`}
      >
        <Select
          value={patternFor(pattern).key}
          options={PATTERN_OPTIONS}
          onChange={(pattern) => change({ pattern })}
        />
      </Field>
      <Field
        label="Currency"
        hint="Of the total, and of amounts that you type without one. Rows keep their own."
      >
        <Select
          value={currency}
          options={currencies}
          onChange={(currency) => change({ currency })}
        />
      </Field>
      <LevelFields
        names={levelNames}
        defaults={patternFor(pattern).levels}
        onChange={(levelNames) => change({ levelNames })}
      />
    </FormDialog>
  );
}

interface LevelFieldsProps {
  names: Partial<LevelNames> | undefined;
  defaults: LevelNames;
  onChange: (names: Partial<LevelNames>) => void;
}

function LevelFields({ names, defaults, onChange }: LevelFieldsProps): VNode {
  function rename(level: Level, name: string): void {
    const entries = Object.entries({ ...names, [level]: name });
    onChange(Object.fromEntries(entries.filter(([, text]) => text.trim() !== '')));
  }
  return (
    <Disclosure summary="Level names">
      <div class="level-names">
        {LEVEL_LABELS.map(([level, label]) => (
          <Field key={level} label={label}>
            <TextInput
              value={names?.[level] ?? ''}
              placeholder={defaults[level]}
              onInput={(event) => rename(level, event.currentTarget.value)}
            />
          </Field>
        ))}
      </div>
    </Disclosure>
  );
}
