import { batch, computed, type ReadonlySignal, signal } from '@preact/signals';
import * as v from 'valibot';
import { isRecord } from '../common/records';
import { type ResearchSettings, researchSettingsSchema } from '../research/settings';
import { type Entries, LocalDocument } from '../storage/local-document';

export interface SettingsSection<Value, Update = Partial<Value>> {
  /** Reading it in a component or an effect follows changes, those of other tabs too. */
  readonly value: Value;
  update(partial: Update): void;
  reset(): void;
}

const settings = new LocalDocument('settings');
const storedKeys = new LocalDocument('keys');

/** Set when changes to the settings last only until the page closes. */
export const settingsProblem: ReadonlySignal<'newer' | 'unavailable' | null> = settings.problem;

const entriesOf = (value: unknown): Entries => (isRecord(value) ? value : {});

/** A section as it is stored, unchecked: `{}` when nothing is. */
export function storedSection(name: string): unknown {
  return settings.entries.value[name] ?? {};
}

/** A bad value falls back to its default without taking its neighbours along. */
function parseLeniently<Value>(schema: v.GenericSchema<unknown, Value>, stored: Entries): Value {
  const whole = v.safeParse(schema, stored);
  if (whole.success) return whole.output;
  const badKeys = new Set(whole.issues.map((issue) => issue.path?.[0].key));
  const good = Object.fromEntries(Object.entries(stored).filter(([key]) => !badKeys.has(key)));
  const rest = v.safeParse(schema, good);
  return rest.success ? rest.output : v.parse(schema, {});
}

/** The schema must give a default for every key. `update` replaces the keys that it names. */
export function settingsSection<Value extends object>(
  name: string,
  schema: v.GenericSchema<unknown, Value>,
): SettingsSection<Value> {
  // Going through text keeps the value's identity while other sections change.
  const text = computed(() => JSON.stringify(entriesOf(storedSection(name))));
  const parsed = computed(() => parseLeniently(schema, JSON.parse(text.value)));
  return {
    get value(): Value {
      return parsed.value;
    },
    update(partial: Partial<Value>): void {
      settings.change((all) => ({ ...all, [name]: { ...entriesOf(all[name]), ...partial } }));
    },
    reset(): void {
      settings.change((all) => ({ ...all, [name]: {} }));
    },
  };
}

/** True on `file://`, where every local page can read what this one stores. */
export const keysNeedOptIn: boolean = globalThis.location?.protocol === 'file:';

const privacy = settingsSection(
  'privacy',
  v.object({ rememberKeys: v.optional(v.boolean(), !keysNeedOptIn) }),
);
const keysInMemory = signal<Entries>({});

/** Whether API keys are stored. Otherwise they last until the page closes. */
export const rememberKeys: ReadonlySignal<boolean> = computed(() => privacy.value.rememberKeys);

const keys = computed(() => ({
  ...(rememberKeys.value ? storedKeys.entries.value : {}),
  ...keysInMemory.value,
}));

export function setRememberKeys(remember: boolean): void {
  const current = keys.peek();
  batch(() => {
    storedKeys.change(() => (remember ? current : {}));
    keysInMemory.value = remember ? {} : current;
    privacy.update({ rememberKeys: remember });
  });
}

type DeepPartial<Value> = { [Key in keyof Value]?: DeepPartial<Value[Key]> };

function mergeDeep(stored: unknown, update: Entries): Entries {
  const merged = new Map(Object.entries(entriesOf(stored)));
  for (const [key, value] of Object.entries(update)) {
    if (value === undefined) continue;
    merged.set(key, isRecord(value) ? mergeDeep(merged.get(key), value) : value);
  }
  return Object.fromEntries(merged);
}

function updateKeys(update: Entries): void {
  const merged = mergeDeep(keysInMemory.peek(), update);
  if (rememberKeys.peek()) storedKeys.change((stored) => mergeDeep(stored, merged));
  keysInMemory.value = rememberKeys.peek() ? {} : merged;
}

const research = settingsSection('research', researchSettingsSchema);
const researchWithKeys = computed(() => ({
  ...research.value,
  keys: v.parse(researchSettingsSchema.entries.keys, keys.value),
}));

/** `update` merges at every depth, so `{ keys: { gemini } }` leaves the other keys alone. */
export const researchSettings: SettingsSection<ResearchSettings, DeepPartial<ResearchSettings>> = {
  get value(): ResearchSettings {
    return researchWithKeys.value;
  },
  update({ keys: newKeys, ...rest }: DeepPartial<ResearchSettings>): void {
    batch(() => {
      if (newKeys) updateKeys(newKeys);
      settings.change((all) => ({ ...all, research: mergeDeep(all.research, rest) }));
    });
  },
  /** Forgets the keys too. */
  reset(): void {
    batch(() => {
      keysInMemory.value = {};
      storedKeys.change(() => ({}));
      research.reset();
    });
  },
};
