import { Download, Upload } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { pickFiles } from '../../../app/files/open-file';
import { sumOf } from '../../../common/numbers';
import { counted, percent } from '../../../common/text';
import { Button, Field, Notice, Slider, Switch } from '../../../ui/kit';
import { SettingsGroup } from '../../../ui/settings/parts';
import { useApp } from '../../../ui/use-app';
import { QUEUE_NAMES } from '../draft';
import { QUEUE_TONES } from './listing-card';
import {
  exportListingSettings,
  importListingSettings,
  listingSettings,
  queueCounts,
  setThreshold,
} from './settings';
import './listing.css';

interface PercentProps {
  label: string;
  share: number;
  onChange: (share: number) => void;
}

function Percent({ label, share, onChange }: PercentProps): VNode {
  const value = Math.round(share * 100);
  return (
    <Field label={label}>
      <Slider label={label} value={value} min={0} max={100} onChange={(to) => onChange(to / 100)} />
    </Field>
  );
}

function QueuePreview(): VNode {
  const app = useApp();
  const counts = queueCounts(app);
  const total = sumOf(counts, ({ count }) => count);
  if (total === 0)
    return <p class="field-hint">Research a listing, and this shows the share in each queue.</p>;
  return (
    <div class="queue-preview" role="status" aria-label="Share of items in each queue">
      <p class="field-hint">Of this project’s {counted(total, 'researched item')}:</p>
      <div class="queue-preview-bar">
        {counts.map(({ queue, count }) => (
          <span key={queue} class={`tone-${QUEUE_TONES[queue]}`} style={{ flexGrow: count }} />
        ))}
      </div>
      <ul>
        {counts.map(({ queue, count }) => (
          <li key={queue} class={`tone-${QUEUE_TONES[queue]}`}>
            {QUEUE_NAMES[queue]} {percent(count / total)}
          </li>
        ))}
      </ul>
    </div>
  );
}

function Sharing(): VNode {
  const app = useApp();
  const [outcome, setOutcome] = useState<{ refusal: string | null }>();
  async function pick(): Promise<void> {
    const [file] = await pickFiles({ multiple: false });
    if (file) setOutcome({ refusal: await importListingSettings(app, file) });
  }
  return (
    <SettingsGroup title="Share with a team" hint="The file holds these settings and no keys.">
      <div class="button-row">
        <Button icon={Download} onClick={() => exportListingSettings(app)}>
          Export settings
        </Button>
        <Button icon={Upload} onClick={pick}>
          Import settings
        </Button>
        <Button variant="ghost" onClick={() => listingSettings(app).reset()}>
          Reset
        </Button>
      </div>
      {outcome && (
        <Notice tone={outcome.refusal ? 'danger' : 'accent'} role="alert">
          {outcome.refusal ?? 'The settings were imported.'}
        </Notice>
      )}
    </SettingsGroup>
  );
}

export function ListingSettings(): VNode {
  const app = useApp();
  const settings = listingSettings(app).value;
  return (
    <>
      <SettingsGroup title="Review" hint="A draft’s overall confidence decides its queue.">
        <Percent
          label="No review from (%)"
          share={settings.noReviewFrom}
          onChange={(share) => setThreshold(app, 'noReviewFrom', share)}
        />
        <Percent
          label="Spot check from (%)"
          share={settings.spotCheckFrom}
          onChange={(share) => setThreshold(app, 'spotCheckFrom', share)}
        />
        <QueuePreview />
        <Percent
          label="Flag a field below (%)"
          share={settings.flagBelow}
          onChange={(flagBelow) => listingSettings(app).update({ flagBelow })}
        />
      </SettingsGroup>
      <SettingsGroup title="Pricing">
        <Field label="Least comparables for a price">
          <Slider
            label="Least comparables for a price"
            value={settings.leastComparables}
            min={1}
            max={10}
            onChange={(leastComparables) => listingSettings(app).update({ leastComparables })}
          />
        </Field>
        <Switch
          label="Show low-confidence prices"
          hint="Those that rest on fewer than five validated comparables."
          checked={settings.showLowConfidencePrices}
          onChange={(show) => listingSettings(app).update({ showLowConfidencePrices: show })}
        />
      </SettingsGroup>
      <Sharing />
    </>
  );
}
