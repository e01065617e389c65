import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { settingsSection } from '../../app/settings';
import { getOwn } from '../../common/records';
import { FOCUS_SECTION, focusSettingsSchema, LONGEST_FOCUS } from '../../research/steps/focus';
import { PATTERNS, patternFor } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';
import { Button, Field, Select, TextArea } from '../kit';
import { useApp } from '../use-app';
import { SettingsGroup } from './parts';

const focusSettings = settingsSection(FOCUS_SECTION, focusSettingsSchema);

export function FocusSettings(): VNode {
  const app = useApp();
  const [key, setKey] = useState(patternFor(projectOf(app.project.peek().tree).pattern).key);
  const { byPattern } = focusSettings(app).value;
  const own = getOwn(byPattern, key);
  const { [key]: _, ...others } = byPattern;
  const store = (text?: string): void =>
    focusSettings(app).update({
      byPattern: text === undefined ? others : { ...others, [key]: text },
    });
  return (
    <SettingsGroup
      title="Research focus"
      hint="What questions, enrichment and deep research look for in plans of each pattern."
    >
      <div class="settings-inline">
        <Field label="Pattern">
          <Select
            value={key}
            options={PATTERNS.map((pattern) => ({ value: pattern.key, label: pattern.name }))}
            onChange={setKey}
          />
        </Field>
      </div>
      <Field label="Focus" hint="One concern on each line. When empty, the pattern’s own apply.">
        <TextArea
          maxLength={LONGEST_FOCUS}
          value={own ?? patternFor(key).research.focus.join('\n')}
          onInput={(event) => store(event.currentTarget.value)}
        />
      </Field>
      <div class="button-row">
        <Button small disabled={own === undefined} onClick={() => store()}>
          Reset focus
        </Button>
      </div>
    </SettingsGroup>
  );
}
