import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { SettingsPage } from '../../app/feature';
import type { PanelProps } from '../../app/layout';
import { Dialog, Notice } from '../kit';
import { SourceSettings } from '../source-policy/policy-editor';
import { useApp } from '../use-app';
import { ModelSettings } from './models';
import { OwnModelSettings } from './own-model';
import { PriceSettings } from './prices';
import { ResearchSettings } from './research';
import './settings.css';

const PROBLEMS = {
  newer: 'A newer version stored these settings, so changes last only until this page closes.',
  unavailable: 'The browser cannot store settings, so changes last only until this page closes.',
};

const SHARED_PAGES: readonly SettingsPage[] = [
  { id: 'research', title: 'Research', content: () => ResearchSettings },
  { id: 'models', title: 'Models', content: () => ModelSettings },
  { id: 'own-model', title: 'Your own model', content: () => OwnModelSettings },
  { id: 'prices', title: 'Prices', content: () => PriceSettings },
  { id: 'sources', title: 'Sources', content: () => SourceSettings },
];

export function SettingsDialog({ id, onClose }: PanelProps): VNode {
  const app = useApp();
  const [showsAll, setShowsAll] = useState(false);
  const own = app.features.filter(({ settingsPage }) => settingsPage);
  const usual = useMemo(
    () => own.filter((one) => one.settingsPage?.id === id || (one.isInUse?.(app) ?? true)),
    [],
  );
  const others = own.filter((one) => !usual.includes(one));
  const listed = showsAll ? [...usual, ...others] : usual;
  const pages = [...SHARED_PAGES, ...listed.flatMap(({ settingsPage }) => settingsPage ?? [])];
  const [chosen, setChosen] = useState(id);
  const section = pages.find((one) => one.id === chosen) ?? pages[0];
  const Content = section?.content();
  const problem = app.settings.problem.value;
  return (
    <Dialog title="Settings" size="large" class="settings" onClose={onClose}>
      <nav aria-label="Sections">
        {pages.map((one) => (
          <button
            key={one.id}
            type="button"
            aria-current={one === section}
            onClick={() => setChosen(one.id)}
          >
            {one.title}
          </button>
        ))}
        {others.length > 0 && (
          <button type="button" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Fewer' : 'More…'}
          </button>
        )}
      </nav>
      <div key={section?.id} class="settings-page">
        {problem && <Notice tone="warning">{PROBLEMS[problem]}</Notice>}
        {Content && <Content />}
      </div>
    </Dialog>
  );
}
