import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PanelProps } from '../../app/layout';
import { settingsProblem } from '../../app/settings';
import { Dialog, Notice } from '../kit';
import { SETTINGS_SECTIONS } from './sections';
import './settings.css';

const PROBLEMS = {
  newer: 'A newer version stored these settings, so changes last only until this page closes.',
  unavailable: 'The browser cannot store settings, so changes last only until this page closes.',
};

export function SettingsDialog({ id, onClose }: PanelProps): VNode {
  const [chosen, setChosen] = useState(id);
  const section = SETTINGS_SECTIONS.find((one) => one.id === chosen) ?? SETTINGS_SECTIONS[0];
  const problem = settingsProblem.value;
  return (
    <Dialog title="Settings" size="large" class="settings" onClose={onClose}>
      <nav aria-label="Sections">
        {SETTINGS_SECTIONS.map((one) => (
          <button
            key={one.id}
            type="button"
            aria-current={one === section}
            onClick={() => setChosen(one.id)}
          >
            {one.title}
          </button>
        ))}
      </nav>
      <div key={section?.id} class="settings-page">
        {problem && <Notice tone="warning">{PROBLEMS[problem]}</Notice>}
        {section && <section.Content />}
      </div>
    </Dialog>
  );
}
