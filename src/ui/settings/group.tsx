import type { ComponentChildren, VNode } from 'preact';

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
