import type { ComponentChildren, VNode } from 'preact';
import { useApp } from '../use-app';

interface SettingsGroupProps {
  title: string;
  hint?: ComponentChildren;
  children: ComponentChildren;
}

export function SettingsGroup({ title, hint, children }: SettingsGroupProps): VNode {
  return (
    <section class="settings-group">
      <div>
        <h3>{title}</h3>
        {hint && <p class="field-hint">{hint}</p>}
      </div>
      {children}
    </section>
  );
}

interface SettingsLinkProps {
  /** The id of the section to start in. */
  section?: string;
  children?: ComponentChildren;
}

export function SettingsLink({ section, children = 'Settings' }: SettingsLinkProps): VNode {
  const app = useApp();
  function open(event: Event): void {
    event.preventDefault();
    app.layout.openDialog('settings', section);
  }
  return (
    // biome-ignore lint/a11y/useValidAnchor: it sits in a sentence, and leads to a place
    <a href="#settings" onClick={open}>
      {children}
    </a>
  );
}
