import type { VNode } from 'preact';
import { useEffect, useId, useState } from 'preact/hooks';
import { listModels, type ModelListing } from '../../app/runs/accounts';
import { counted } from '../../common/text';
import { isWebUrl } from '../../evidence/links';
import type { Vendor } from '../../providers/catalogue';
import { VENDORS } from '../../providers/catalogue';
import { Field, Slider, TextInput } from '../kit';
import { useApp } from '../use-app';
import { SettingsGroup } from './parts';

const ROLES = [
  ['search', 'search model'],
  ['other', 'model for other calls'],
] as const;

/** It is asked for once: a key must not be sent to each address that is typed on the way. */
function useListing(vendor: Vendor): ModelListing | undefined {
  const app = useApp();
  const [listing, setListing] = useState<ModelListing>();
  useEffect(() => {
    if (app.settings.research.value.keys[vendor.account.id])
      void listModels(app, vendor).then(setListing);
    else setListing({ problem: 'Add a key to list its models.' });
  }, [vendor]);
  return listing;
}

function hintFor(listing: ModelListing | undefined): string {
  if (!listing) return 'Listing its models…';
  if ('problem' in listing) return listing.problem;
  return `${counted(listing.models.length, 'model')} to choose from. Leave a box empty for the default.`;
}

function VendorModels({ vendor }: { vendor: Vendor }): VNode {
  const app = useApp();
  const { name } = vendor;
  const { id: account, defaultModels } = vendor.account;
  const { models, baseUrls } = app.settings.research.value;
  const listId = useId();
  const listing = useListing(vendor);
  const baseUrl = baseUrls[account];
  const isBad = baseUrl !== '' && !isWebUrl(baseUrl);
  return (
    <SettingsGroup title={name} hint={hintFor(listing)}>
      <div class="settings-pair">
        {ROLES.map(([role, label]) => (
          <Field key={role} label={`${name} ${label}`}>
            <TextInput
              list={listId}
              spellcheck={false}
              placeholder={defaultModels[role]}
              value={models[account][role]}
              onInput={({ currentTarget: { value } }) =>
                app.settings.configure({
                  models: { [account]: { ...models[account], [role]: value } },
                })
              }
            />
          </Field>
        ))}
      </div>
      <datalist id={listId}>
        {listing &&
          'models' in listing &&
          listing.models.map((model) => <option key={model} value={model} />)}
      </datalist>
      <Field label={`${name} base URL`} error={isBad ? 'An address starts with https://.' : null}>
        <TextInput
          inputMode="url"
          spellcheck={false}
          placeholder={vendor.account.baseUrl}
          aria-invalid={isBad}
          value={baseUrl}
          onInput={({ currentTarget: { value } }) =>
            app.settings.configure({ baseUrls: { [account]: value.trim() } })
          }
        />
      </Field>
    </SettingsGroup>
  );
}

export function ModelSettings(): VNode {
  const app = useApp();
  return (
    <>
      {VENDORS.map((vendor) => (
        <VendorModels key={vendor.id} vendor={vendor} />
      ))}
      <SettingsGroup title="Steps at a time" hint="How many searches of one run go side by side.">
        <Slider
          label="Steps at a time"
          min={1}
          max={10}
          value={app.settings.research.value.stepsAtOnce}
          onChange={(stepsAtOnce) => app.settings.configure({ stepsAtOnce })}
        />
      </SettingsGroup>
    </>
  );
}
