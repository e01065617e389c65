import { ChartColumn, SlidersHorizontal, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { App } from '../../../app/app';
import {
  AddForm,
  Button,
  Field,
  IconButton,
  Slider,
  Switch,
  TextArea,
  TextInput,
} from '../../../ui/kit';
import { SettingsGroup } from '../../../ui/settings/parts';
import { useApp } from '../../../ui/use-app';
import type { BrandProfile } from '../settings';
import { OwnSites } from './own-sites';
import { brandSettings, periodLabelOf, removeProfile, updateProfile } from './settings';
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
  const app = useApp();
  const settings = brandSettings(app).value;
  return (
    <div class="brand-defaults">
      {DEFAULTS.map(({ key, label, placeholder }) => (
        <Field key={key} label={label} hint={key === 'period' && periodHint(settings.period)}>
          <TextInput
            placeholder={placeholder}
            value={settings[key]}
            onInput={(event) => brandSettings(app).update({ [key]: event.currentTarget.value })}
          />
        </Field>
      ))}
    </div>
  );
}

function Threshold(): VNode {
  const app = useApp();
  const { leastConfidence } = brandSettings(app).value;
  const set = (value: number): void => brandSettings(app).update({ leastConfidence: value });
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
  const app = useApp();
  const [text, setText] = useState(statements.join('\n'));
  function edit(value: string): void {
    setText(value);
    updateProfile(app, name, {
      statements: value.split('\n').flatMap((line) => line.trim() || []),
    });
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
          onClick={() => removeProfile(app, name)}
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

function addProfile(app: App, name: string): null {
  updateProfile(app, name, {});
  return null;
}

function leaveFor(app: App, command: string): void {
  app.layout.dialog.value = null;
  app.commands.run(command);
}

export function BrandSettings(): VNode {
  const app = useApp();
  return (
    <>
      <SettingsGroup title="Defaults" hint="For what a brand question leaves out.">
        <Defaults />
        <Threshold />
      </SettingsGroup>
      <SettingsGroup title="Your brands" hint="Their own sites and image statements.">
        {brandSettings(app).value.profiles.map((profile) => (
          <Profile key={profile.name} {...profile} />
        ))}
        <AddForm
          box={{ 'aria-label': 'Another brand', placeholder: 'A brand’s name' }}
          button={{ children: 'Add brand' }}
          onAdd={(name) => addProfile(app, name)}
        />
      </SettingsGroup>
      <SettingsGroup title="Compare and measure">
        <div class="button-row">
          <Button icon={SlidersHorizontal} onClick={() => leaveFor(app, 'brand_options')}>
            Run with other options…
          </Button>
          <Button icon={ChartColumn} onClick={() => leaveFor(app, 'evaluation')}>
            Open Evaluation
          </Button>
        </div>
      </SettingsGroup>
    </>
  );
}
