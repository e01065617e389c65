import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { listModels, type ModelListing } from '../../app/runs/accounts';
import { selectResearchProvider } from '../../app/runs/availability';
import { keysNeedOptIn } from '../../app/settings';
import { counted } from '../../common/text';
import type { Vendor } from '../../providers/catalogue';
import { namesOfVendors, VENDORS } from '../../providers/catalogue';
import { vendorsWithKeys } from '../../research/settings';
import { Button, Field, Select, Switch, TextInput } from '../kit';
import { useApp } from '../use-app';
import { FocusSettings } from './focus';
import { SettingsGroup } from './parts';
import { WhatIsSent } from './what-is-sent';

const SWITCHES = [
  ['webResearch', 'Enable web research', 'When off, no search is sent.'],
  ['autoSuggest', 'Auto-suggest adding findings to tree', 'When off, suggestions start folded.'],
  ['showSources', 'Show sources with results', 'When off, the list is folded. Citations stay.'],
] as const;

function verdictOn(listing: ModelListing | 'testing'): VNode {
  if (listing === 'testing') return <span class="muted">Testing…</span>;
  if ('problem' in listing) return <span class="field-error">{listing.problem}</span>;
  return <span class="key-works">The key works: {counted(listing.models.length, 'model')}.</span>;
}

function KeyField({ vendor }: { vendor: Vendor }): VNode {
  const app = useApp();
  const key = app.settings.research.value.keys[vendor.account.id];
  const [test, setTest] = useState<{ key: string; listing: ModelListing | 'testing' }>();
  const { keyPage, keyNote } = vendor.account;
  async function runTest(): Promise<void> {
    setTest({ key, listing: 'testing' });
    setTest({ key, listing: await listModels(app, vendor) });
  }
  return (
    <div class="key-field">
      <Field label={`${vendor.name} API key`}>
        <TextInput
          type="password"
          autocomplete="off"
          autofocus={vendor === VENDORS[0] && selectResearchProvider(app) === null}
          spellcheck={false}
          value={key}
          onInput={(event) =>
            app.settings.configure({
              keys: { [vendor.account.id]: event.currentTarget.value.trim() },
            })
          }
        />
      </Field>
      <Button aria-label={`Test ${vendor.name}`} disabled={!key} onClick={runTest}>
        Test
      </Button>
      <p class="field-hint">
        {keyNote}{' '}
        <a href={keyPage} target="_blank" rel="noopener noreferrer">
          Get a key
        </a>
      </p>
      <p role="status">{test?.key === key && verdictOn(test.listing)}</p>
    </div>
  );
}

export function ResearchSettings(): VNode {
  const app = useApp();
  const settings = app.settings.research.value;
  return (
    <>
      <SettingsGroup title="API keys" hint="One is enough. A key is sent only to its own provider.">
        {VENDORS.map((vendor) => (
          <KeyField key={vendor.id} vendor={vendor} />
        ))}
        <Switch
          label="Remember keys on this device"
          hint={
            keysNeedOptIn
              ? 'When off, a reload forgets them. When on, any other HTML file that you open from disk could read them.'
              : 'When off, they last until this page closes.'
          }
          checked={app.settings.rememberKeys}
          onChange={(value) => app.settings.setRememberKeys(value)}
        />
      </SettingsGroup>
      <SettingsGroup title="Research">
        <div class="settings-inline">
          <Field label="Preferred provider" hint="When it cannot search, the next with a key does.">
            <Select
              value={settings.preferredProvider}
              options={VENDORS.map(({ id, name }) => ({ value: id, label: name }))}
              onChange={(preferredProvider) => app.settings.configure({ preferredProvider })}
            />
          </Field>
        </div>
        {SWITCHES.map(([key, label, hint]) => (
          <Switch
            key={key}
            label={label}
            hint={hint}
            checked={settings[key]}
            onChange={(checked) => app.settings.configure({ [key]: checked })}
          />
        ))}
        {vendorsWithKeys(settings).map(
          ({ name, account: { optIn } }) =>
            optIn && (
              <Switch
                key={name}
                label={`Fall back on ${name}`}
                hint={`Use its web search when ${namesOfVendors((other) => !other.optIn, ' and ')} cannot search.`}
                checked={settings[optIn]}
                onChange={(checked) => app.settings.configure({ [optIn]: checked })}
              />
            ),
        )}
      </SettingsGroup>
      <FocusSettings />
      <WhatIsSent />
    </>
  );
}
