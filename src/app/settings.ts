import { batch, computed, type ReadonlySignal, signal } from '@preact/signals';
import * as v from 'valibot';
import { isRecord } from '../common/records';
import { oncePer } from '../common/remembered';
import { SourcePolicy } from '../evidence/source-policy';
import { type ResearchSettings, researchSettingsSchema } from '../research/settings';
import { keyRemover } from '../research/without-keys';
import { type Entries, LocalDocument } from '../storage/local-document';
import type { App } from './app';

interface SettingsSection<Value> {
  /** Reading it in a component or an effect follows changes, those of other tabs too. */
  readonly value: Value;
  update(partial: Partial<Value>): void;
  reset(): void;
}

const entriesOf = (value: unknown): Entries => (isRecord(value) ? value : {});

/** A bad value falls back to its default without taking its neighbours along. */
function parseLeniently<Value>(schema: v.GenericSchema<unknown, Value>, stored: Entries): Value {
  const whole = v.safeParse(schema, stored);
  if (whole.success) return whole.output;
  const badKeys = new Set(whole.issues.map((issue) => issue.path?.[0].key));
  const good = Object.fromEntries(Object.entries(stored).filter(([key]) => !badKeys.has(key)));
  const rest = v.safeParse(schema, good);
  return rest.success ? rest.output : v.parse(schema, {});
}

/** True on `file://`, where every local page can read what this one stores. */
export const keysNeedOptIn: boolean = globalThis.location?.protocol === 'file:';

type DeepPartial<Value> = { [Key in keyof Value]?: DeepPartial<Value[Key]> };

export type ResearchUpdate = DeepPartial<ResearchSettings>;

function mergeDeep(stored: unknown, update: Entries): Entries {
  const merged = new Map(Object.entries(entriesOf(stored)));
  for (const [key, value] of Object.entries(update)) {
    if (value === undefined) continue;
    merged.set(key, isRecord(value) ? mergeDeep(merged.get(key), value) : value);
  }
  return Object.fromEntries(merged);
}

const privacySchema = v.object({ rememberKeys: v.optional(v.boolean(), !keysNeedOptIn) });

export class Settings {
  readonly #document = new LocalDocument('settings');
  readonly #storedKeys = new LocalDocument('keys');
  readonly #keysInMemory = signal<Entries>({});
  readonly #privacy = this.section('privacy', privacySchema);
  readonly #research = this.section('research', researchSettingsSchema);
  readonly #keys = computed(() => ({
    ...(this.rememberKeys ? this.#storedKeys.entries.value : {}),
    ...this.#keysInMemory.value,
  }));
  // Going through text keeps the remover, and all that it remembers, while other settings change.
  readonly #keysAsText = computed(() => JSON.stringify(Object.values(this.research.value.keys)));
  readonly #keyRemover = computed(() => keyRemover(JSON.parse(this.#keysAsText.value)));

  /** Set when changes to the settings last only until the page closes. */
  readonly problem: ReadonlySignal<'newer' | 'unavailable' | null> = this.#document.problem;
  readonly sourcePolicy: SettingsSection<SourcePolicy> = this.section('sourcePolicy', SourcePolicy);
  readonly research: ReadonlySignal<ResearchSettings> = computed(() => ({
    ...this.#research.value,
    keys: v.parse(researchSettingsSchema.entries.keys, this.#keys.value),
  }));

  /** A section as it is stored, unchecked: `{}` when nothing is. */
  stored(name: string): unknown {
    return this.#document.entries.value[name] ?? {};
  }

  /** The schema must give a default for every key. `update` replaces the keys that it names. */
  section<Value extends object>(
    name: string,
    schema: v.GenericSchema<unknown, Value>,
  ): SettingsSection<Value> {
    // Going through text keeps the value's identity while other sections change.
    const text = computed(() => JSON.stringify(entriesOf(this.stored(name))));
    const parsed = computed(() => parseLeniently(schema, JSON.parse(text.value)));
    return {
      get value(): Value {
        return parsed.value;
      },
      update: (partial) =>
        this.#document.change((all) => ({
          ...all,
          [name]: { ...entriesOf(all[name]), ...partial },
        })),
      reset: () => this.#document.change((all) => ({ ...all, [name]: {} })),
    };
  }

  /** Merges at every depth, so one new key leaves the others alone. */
  configure({ keys, ...rest }: ResearchUpdate): void {
    batch(() => {
      if (keys) this.#keepKeys(mergeDeep(this.#keysInMemory.peek(), keys));
      this.#document.change((all) => ({ ...all, research: mergeDeep(all.research, rest) }));
    });
  }

  /** Whether API keys are stored. Otherwise they last until the page closes. */
  get rememberKeys(): boolean {
    return this.#privacy.value.rememberKeys;
  }

  setRememberKeys(remember: boolean): void {
    const current = this.#keys.peek();
    batch(() => {
      this.#storedKeys.change(() => (remember ? current : {}));
      this.#keysInMemory.value = remember ? {} : current;
      this.#privacy.update({ rememberKeys: remember });
    });
  }

  /** Text or plain data without the API keys that were pasted into it. */
  hidingKeys<Value>(value: Value): Value {
    return this.#keyRemover.value(value);
  }

  #keepKeys(keys: Entries): void {
    if (this.rememberKeys) this.#storedKeys.change((stored) => mergeDeep(stored, keys));
    this.#keysInMemory.value = this.rememberKeys ? {} : keys;
  }
}

/** Declares a feature's own section of the settings. */
export function settingsSection<Value extends object>(
  name: string,
  schema: v.GenericSchema<unknown, Value>,
): (app: App) => SettingsSection<Value> {
  return oncePer((app: App) => app.settings.section(name, schema));
}
