/** Safari ends the composition before it sends the key that confirmed it, but keeps this code. */
const INPUT_METHOD_KEY_CODE = 229;

/** True when a key belongs to an input method, and so must not send, indent or close anything. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === INPUT_METHOD_KEY_CODE;
}

const TEXT_CONTROLS =
  'textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=range])';

/** True when the event comes from a control that takes text. */
export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.matches(TEXT_CONTROLS);
}
