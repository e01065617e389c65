import { ChartColumn, SlidersHorizontal, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import {
  brandSettings,
  periodLabelOf,
  removeProfile,
  updateProfile,
} from '../../app/brand/settings';
import { runCommand } from '../../app/commands';
import { dialog } from '../../app/layout';
import type { BrandProfile } from '../../workflows/brand/settings';
import { AddForm, Button, Field, IconButton, Slider, Switch, TextArea, TextInput } from '../kit';
import { SettingsGroup } from '../settings/group';
import { OwnSites } from './own-sites';
import './brand.css';

const DEFAULTS = [
  { key: 'brand', label: 'Brand', placeholder: 'Ask each time' },
  { key: 'market', label: 'Market', placeholder: 'Global' },
  { key: 'category', label: 'Category', placeholder: 'Any' },
  { key: 'period', label: 'Period', placeholder: 'Last year' },
] as const;
const FIRST_THRESHOLD = 6;

function periodHint(words: string): string {
  const label = periodLabelOf(words.trim() || 'last year');
  return label
    ? `Today that is ${label}.`
    : 'Not understood, so last year is used. Try “last quarter”.';
}

function Defaults(): VNode {
  const settings = brandSettings.value;
  return (
    <div class="brand-defaults">
      {DEFAULTS.map(({ key, label, placeholder }) => (
        <Field key={key} label={label} hint={key === 'period' && periodHint(settings.period)}>
          <TextInput
            placeholder={placeholder}
            value={settings[key]}
            onInput={(event) => brandSettings.update({ [key]: event.currentTarget.value })}
          />
        </Field>
      ))}
    </div>
  );
}

function Threshold(): VNode {
  const { leastConfidence } = brandSettings.value;
  const set = (value: number): void => brandSettings.update({ leastConfidence: value });
  return (
    <>
      <Switch
        label="Leave out findings of low confidence"
        hint="When off, every validated hypothesis is reported."
        checked={leastConfidence > 0}
        onChange={(isOn) => set(isOn ? FIRST_THRESHOLD : 0)}
      />
      {leastConfidence > 0 && (
        <Slider label="Least confidence" min={1} max={10} value={leastConfidence} onChange={set} />
      )}
    </>
  );
}

function Profile({ name, statements }: BrandProfile): VNode {
  const [text, setText] = useState(statements.join('\n'));
  function edit(value: string): void {
    setText(value);
    updateProfile(name, { statements: value.split('\n').flatMap((line) => line.trim() || []) });
  }
  return (
    <section class="brand-profile brand-stack" aria-label={name}>
      <header>
        <h4 class="truncate" dir="auto">
          {name}
        </h4>
        <IconButton
          small
          icon={Trash2}
          label={`Remove ${name}`}
          onClick={() => removeProfile(name)}
        />
      </header>
      <Field label="Image statements, one a line">
        <TextArea
          placeholder="Uses the best ingredients"
          value={text}
          onInput={(event) => edit(event.currentTarget.value)}
        />
      </Field>
      <p class="field-label">Own sites. With none, they are detected from the name.</p>
      <OwnSites brand={name} />
    </section>
  );
}

function addProfile(name: string): null {
  updateProfile(name, {});
  return null;
}

function leaveFor(command: string): void {
  dialog.value = null;
  runCommand(command);
}

export function BrandSettings(): VNode {
  return (
    <>
      <SettingsGroup title="Defaults" hint="For what a brand question leaves out.">
        <Defaults />
        <Threshold />
      </SettingsGroup>
      <SettingsGroup title="Your brands" hint="Their own sites and image statements.">
        {brandSettings.value.profiles.map((profile) => (
          <Profile key={profile.name} {...profile} />
        ))}
        <AddForm
          box={{ 'aria-label': 'Another brand', placeholder: 'A brand’s name' }}
          button={{ children: 'Add brand' }}
          onAdd={addProfile}
        />
      </SettingsGroup>
      <SettingsGroup title="Compare and measure">
        <div class="button-row">
          <Button icon={SlidersHorizontal} onClick={() => leaveFor('brand_options')}>
            Run with other options…
          </Button>
          <Button icon={ChartColumn} onClick={() => leaveFor('evaluation')}>
            Open Evaluation
          </Button>
        </div>
      </SettingsGroup>
    </>
  );
}
