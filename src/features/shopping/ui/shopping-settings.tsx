import { Plus, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { Button, Field, IconButton, Select, TextInput } from '../../../ui/kit';
import { SettingsGroup } from '../../../ui/settings/parts';
import { useApp } from '../../../ui/use-app';
import type { ListedVendor } from '../settings';
import './shopping.css';
import { settingsSection } from '../../../app/settings';
import { SHOPPING_SECTION, shoppingSettingsSchema } from '../settings';

const shoppingSettings = settingsSection(SHOPPING_SECTION, shoppingSettingsSchema);

const REGIONS =
  'AE AR AT AU BE BR CA CH CN CZ DE DK ES FI FR GB HK IE IL IN IT JP KR MX NL NO NZ PL PT SE SG TR US ZA'.split(
    ' ',
  );
const VENDOR_COUNTS = ['1', '2', '3', '4', '5', '6', '7', '8'];

function marketOptions(): { value: string; label: string }[] {
  const names = new Intl.DisplayNames('en', { type: 'region' });
  const regions = REGIONS.map((value) => ({ value, label: names.of(value) ?? value }));
  return [
    { value: '', label: 'As in my browser' },
    ...regions.sort((a, b) => a.label.localeCompare(b.label)),
  ];
}

function VendorRow({ vendor, index }: { vendor: ListedVendor; index: number }): VNode {
  const app = useApp();
  const { vendors } = shoppingSettings(app).value;
  const edit = (changes: Partial<ListedVendor>): void =>
    shoppingSettings(app).update({ vendors: vendors.with(index, { ...vendor, ...changes }) });
  return (
    <div class="vendor-row">
      <TextInput
        aria-label={`Name of vendor ${index + 1}`}
        placeholder="Name"
        value={vendor.name}
        onInput={(event) => edit({ name: event.currentTarget.value })}
      />
      <TextInput
        aria-label={`Search address of vendor ${index + 1}`}
        placeholder="https://shop.example/search?q="
        value={vendor.searchUrl}
        onInput={(event) => edit({ searchUrl: event.currentTarget.value })}
      />
      <IconButton
        icon={Trash2}
        label={`Remove vendor ${index + 1}`}
        onClick={() => shoppingSettings(app).update({ vendors: vendors.toSpliced(index, 1) })}
      />
    </div>
  );
}

export function ShoppingSettings(): VNode {
  const app = useApp();
  const { market, vendorCount, vendors } = shoppingSettings(app).value;
  return (
    <>
      <SettingsGroup
        title="Shopping"
        hint="The market decides the currency, and which of a vendor’s sites is visited."
      >
        <div class="settings-pair">
          <Field label="Market">
            <Select
              value={market}
              options={marketOptions()}
              onChange={(chosen) => shoppingSettings(app).update({ market: chosen })}
            />
          </Field>
          <Field label="Vendors to visit">
            <Select
              value={String(vendorCount)}
              options={VENDOR_COUNTS}
              onChange={(count) => shoppingSettings(app).update({ vendorCount: Number(count) })}
            />
          </Field>
        </div>
      </SettingsGroup>
      <SettingsGroup
        title="Vendors"
        hint="The search terms are added to the end of the address. Vendors that you name in a request come first."
      >
        {vendors.map((vendor, index) => (
          <VendorRow key={index} vendor={vendor} index={index} />
        ))}
        <div class="button-row">
          <Button
            icon={Plus}
            onClick={() =>
              shoppingSettings(app).update({ vendors: [...vendors, { name: '', searchUrl: '' }] })
            }
          >
            Add a vendor
          </Button>
          <Button variant="ghost" onClick={() => shoppingSettings(app).reset()}>
            Reset shopping settings
          </Button>
        </div>
      </SettingsGroup>
    </>
  );
}
