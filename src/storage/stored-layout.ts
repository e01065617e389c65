import * as v from 'valibot';
import { readLocal, writeLocal } from './local';

const NAME = 'layout';

const pixels = v.optional(v.pipe(v.number(), v.finite()));
const layoutSchema = v.object({
  view: v.optional(v.string()),
  hidesDetails: v.optional(v.boolean()),
  /** The dock's width without and with a side pane, and the height of each pane over the chat. */
  sizes: v.optional(v.object({ narrow: pixels, wide: pixels, details: pixels, side: pixels })),
});

type StoredLayout = v.InferOutput<typeof layoutSchema>;
export type PaneSizes = NonNullable<StoredLayout['sizes']>;

/** It belongs to this device, and is no loss when it cannot be read. */
export function readLayout(): StoredLayout {
  const stored = v.safeParse(layoutSchema, readLocal(NAME));
  return stored.success ? stored.output : {};
}

export function storeLayout(change: StoredLayout): void {
  writeLocal(NAME, { ...readLayout(), ...change });
}
