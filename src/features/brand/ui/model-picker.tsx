import type { VNode } from 'preact';
import { useEffect, useId, useState } from 'preact/hooks';
import { listModels } from '../../../app/runs/accounts';
import type { ProviderId } from '../../../providers/catalogue';
import { vendorsWithKeys } from '../../../research/settings';
import { Field, Select, TextInput } from '../../../ui/kit';
import { useApp } from '../../../ui/use-app';
import type { ModelChoice } from '../suite/suite';
import '../../../ui/settings/settings.css';
import type { App } from '../../../app/app';
import { selectResearchProvider } from '../../../app/runs/availability';
import { routeTo } from '../../../research/routes';

interface ModelPickerProps {
  value: ModelChoice;
  onChange: (choice: ModelChoice) => void;
}

/** Among the vendors that have a key. Their models are listed once the box has been entered. */
export function ModelPicker({ value: { provider, model }, onChange }: ModelPickerProps): VNode {
  const app = useApp();
  const vendors = vendorsWithKeys(app.settings.research.value);
  const vendor = vendors.find(({ id }) => id === provider);
  const listId = useId();
  const [isWanted, setWanted] = useState(false);
  const [listed, setListed] = useState<Record<string, readonly string[]>>({});
  useEffect(() => {
    if (!isWanted || !vendor) return;
    void listModels(app, vendor).then((listing) => {
      if ('models' in listing) setListed((all) => ({ ...all, [vendor.id]: listing.models }));
    });
  }, [isWanted, vendor]);
  return (
    <div class="settings-pair">
      <Field label="Provider">
        <Select
          value={provider}
          options={vendors.map(({ id, name }) => ({ value: id, label: name }))}
          onChange={(id) => onChange(usualModelOf(app, id))}
        />
      </Field>
      <Field label="Search model">
        <TextInput
          list={listId}
          spellcheck={false}
          value={model}
          onFocus={() => setWanted(true)}
          onInput={(event) => onChange({ provider, model: event.currentTarget.value.trim() })}
        />
      </Field>
      <datalist id={listId}>
        {listed[provider]?.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </div>
  );
}

/** A vendor's search model as the settings have it. */
function usualModelOf(app: App, provider: ProviderId): ModelChoice {
  return { provider, model: routeTo(provider, app.settings.research.value).searchModel };
}

/** What a run would use unless told otherwise. There is none without a key. */
export function usualModel(app: App): ModelChoice | undefined {
  const provider =
    selectResearchProvider(app) ?? vendorsWithKeys(app.settings.research.value)[0]?.id;
  return provider && usualModelOf(app, provider);
}
