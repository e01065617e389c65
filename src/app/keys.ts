import { computed } from '@preact/signals';
import { keyRemover } from '../research/without-keys';
import { researchSettings } from './settings';

// Going through text keeps the remover, and all that it remembers, while other settings change.
const keysAsText = computed(() => JSON.stringify(Object.values(researchSettings.value.keys)));
const remover = computed(() => keyRemover(JSON.parse(keysAsText.value)));

/** Text or plain data without the API keys that were pasted into it. */
export function hidingKeys<Value>(value: Value): Value {
  return remover.value(value);
}
