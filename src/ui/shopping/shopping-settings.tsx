import { Plus, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { shoppingSettings } from '../../app/shopping/settings';
import type { ListedVendor } from '../../workflows/shopping/settings';
import { Button, Field, IconButton, Select, TextInput } from '../kit';
import { SettingsGroup } from '../settings/group';
import './shopping.css';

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
  const { vendors } = shoppingSettings.value;
  const edit = (changes: Partial<ListedVendor>): void =>
    shoppingSettings.update({ vendors: vendors.with(index, { ...vendor, ...changes }) });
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
        onClick={() => shoppingSettings.update({ vendors: vendors.toSpliced(index, 1) })}
      />
    </div>
  );
}

export function ShoppingSettings(): VNode {
  const { market, vendorCount, vendors } = shoppingSettings.value;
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
              onChange={(chosen) => shoppingSettings.update({ market: chosen })}
            />
          </Field>
          <Field label="Vendors to visit">
            <Select
              value={String(vendorCount)}
              options={VENDOR_COUNTS}
              onChange={(count) => shoppingSettings.update({ vendorCount: Number(count) })}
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
              shoppingSettings.update({ vendors: [...vendors, { name: '', searchUrl: '' }] })
            }
          >
            Add a vendor
          </Button>
          <Button variant="ghost" onClick={() => shoppingSettings.reset()}>
            Reset shopping settings
          </Button>
        </div>
      </SettingsGroup>
    </>
  );
}
