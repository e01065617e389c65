import type { FieldKind } from './kind';
import { text } from './text';

export const textarea: FieldKind = {
  ...text,
  // A part of a statement can say the opposite of the whole.
  inProse: 'sentence',
  input: 'lines',
  width: 240,
  offeredAs: undefined,
};
