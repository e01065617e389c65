import type { FieldKind } from './kind';

export const text: FieldKind = {
  parse: (value) => ({ value }),
  isProse: true,
  rollsUp: false,
  stored: 'as-written',
  wordsWanted: () => 'the words that state it',
  inProse: 'words',
  input: 'wrapping-line',
  width: 150,
  offeredAs: 'Text',
};
