import { Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import type { App } from '../../app/app';
import { editPrices, prices, resetPrices } from '../../app/runs/prices';
import { VENDORS, WITH_FREE_SEARCHES } from '../../providers/catalogue';
import { AddForm, Button, DataTable, Field, IconButton, TextInput } from '../kit';
import { useApp } from '../use-app';
import { SettingsGroup } from './parts';

interface DollarsProps {
  label?: string;
  value: number;
  onChange: (value: number) => void;
}

/** Anything that is not a price puts the last one back. */
function Dollars({ label, value, onChange }: DollarsProps): VNode {
  function commit({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    if (input.valueAsNumber >= 0) onChange(input.valueAsNumber);
    else input.value = String(value);
  }
  return (
    <TextInput
      type="number"
      min={0}
      step="any"
      aria-label={label}
      value={value}
      onChange={commit}
    />
  );
}

function ModelRow({
  model,
  price,
}: {
  model: string;
  price: Record<'input' | 'output', number>;
}): VNode {
  const app = useApp();
  const { models } = prices(app).value;
  const others = Object.entries(models).filter(([name]) => name !== model);
  return (
    <tr>
      <th scope="row">{model}</th>
      {(['input', 'output'] as const).map((side) => (
        <td key={side}>
          <Dollars
            label={`${model} ${side} price`}
            value={price[side]}
            onChange={(amount) =>
              editPrices(app, { models: { ...models, [model]: { ...price, [side]: amount } } })
            }
          />
        </td>
      ))}
      <td>
        <IconButton
          small
          icon={Trash2}
          label={`Remove ${model}`}
          onClick={() => editPrices(app, { models: Object.fromEntries(others) })}
        />
      </td>
    </tr>
  );
}

function addModel(app: App, model: string): string | null {
  const { models } = prices(app).value;
  if (Object.hasOwn(models, model)) return `${model} is listed already.`;
  editPrices(app, { models: { ...models, [model]: { input: 0, output: 0 } } });
  return null;
}

export function PriceSettings(): VNode {
  const app = useApp();
  const { asOf, models, perThousandSearches } = prices(app).value;
  const rows = Object.entries(models).sort(([a], [b]) => (a < b ? -1 : 1));
  return (
    <>
      <SettingsGroup
        title="Dollars per million tokens"
        hint={`As of ${asOf}. They only estimate what a run cost. A model that is not listed shows tokens alone. Add “model from YYYY-MM-DD” for a price that starts on that day.`}
      >
        <DataTable class="price-table" headings={['Model', 'Input', 'Output', '']}>
          <tbody>
            {rows.map(([model, price]) => (
              <ModelRow key={model} model={model} price={price} />
            ))}
          </tbody>
        </DataTable>
        <AddForm
          box={{ 'aria-label': 'Another model', placeholder: 'Another model’s id' }}
          onAdd={(model) => addModel(app, model)}
        />
      </SettingsGroup>
      <SettingsGroup
        title="Dollars per thousand searches"
        hint={`${WITH_FREE_SEARCHES}’s fee is at most this: paid keys get a monthly allowance of free searches.`}
      >
        <div class="settings-pair">
          {VENDORS.map(({ id, name, account }) => (
            <Field key={id} label={name}>
              <Dollars
                value={perThousandSearches[id] ?? account.perThousandSearches}
                onChange={(amount) =>
                  editPrices(app, { perThousandSearches: { ...perThousandSearches, [id]: amount } })
                }
              />
            </Field>
          ))}
        </div>
        <Button class="show-more" onClick={() => resetPrices(app)}>
          Reset prices
        </Button>
      </SettingsGroup>
    </>
  );
}
