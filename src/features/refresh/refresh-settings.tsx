import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { refreshSettings } from '../../app/fields/evidence';
import { Field, TextInput } from '../../ui/kit';
import { SettingsGroup } from '../../ui/settings/parts';
import { useApp } from '../../ui/use-app';

const isDays = (text: string): boolean => /^\d{1,5}$/.test(text.trim());

export function RefreshSettings(): VNode {
  const app = useApp();
  const { staleAfterDays } = refreshSettings(app).value;
  const [typed, setTyped] = useState<string | null>(null);
  const isRefused = typed !== null && !isDays(typed);
  function type(text: string): void {
    setTyped(text);
    if (isDays(text)) refreshSettings(app).update({ staleAfterDays: Number(text) });
  }
  return (
    <SettingsGroup title="Age of researched values">
      <Field
        label="Days until a value is stale"
        hint="Older values are marked, and Refresh research asks about them first."
        error={isRefused ? `Give a whole number of days. It is still ${staleAfterDays}.` : null}
      >
        <TextInput
          inputMode="numeric"
          aria-invalid={isRefused}
          value={typed ?? String(staleAfterDays)}
          onInput={(event) => type(event.currentTarget.value)}
        />
      </Field>
    </SettingsGroup>
  );
}
