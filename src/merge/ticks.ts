// What each control of the review changes, so that ticking one thing ticks no other.
import type { PreviewRow, Pricing, ValueChange } from './preview-types';
import { type Choices, WITH_THE_PRICE } from './proposal';

export type Ticks = NonNullable<Choices['ticks']>;

/** A safe value goes back to its default, so that it unticks if the user then types one. */
function tickOnly(row: PreviewRow, wanted: (change: ValueChange) => boolean): Ticks {
  const values = row.changes.map((change) => {
    const tick = wanted(change);
    const isDefault = tick ? change.isSafe : change.doubt === WITH_THE_PRICE;
    return [change.key, isDefault ? undefined : tick];
  });
  return { ...Object.fromEntries(values), [row.key]: true };
}

/** A value needs its row, but the row's other values stay as they show. */
export function tickValues(
  row: PreviewRow,
  values: readonly ValueChange[],
  ticked: boolean,
): Ticks {
  if (!ticked) return Object.fromEntries(values.map(({ key }) => [key, false]));
  return tickOnly(row, (change) => values.includes(change) || (row.ticked && change.ticked));
}

/** It can be ticked without replacing anything, and without a value that is in doubt. */
export const hasSafePart = ({ status, landsBare, changes }: PreviewRow): boolean =>
  status !== 'present' && (landsBare || changes.some(({ isSafe }) => isSafe));

/** A row comes with its safe values. One that has nothing else to give is its values. */
export function tickRow(row: PreviewRow, ticked: boolean): Ticks {
  if (!ticked) return { [row.key]: false };
  return tickOnly(row, ({ isSafe }) => isSafe || !hasSafePart(row));
}

/** Ticking all never replaces a value. */
export function tickAll(rows: readonly PreviewRow[], ticked: boolean): Ticks {
  const changing = rows.filter((row) => (ticked ? !row.ticked && hasSafePart(row) : true));
  return Object.fromEntries(changing.flatMap((row) => Object.entries(tickRow(row, ticked))));
}

/** Says that a price is for one, for all, or for the reading with that key. */
export function tickChoice(
  { key, readings = [] }: NonNullable<Pricing['choice']>,
  isEach: boolean | undefined,
  readingKey?: string,
): Ticks {
  const ofReadings = readings.map((one) => [one.key, one.key === readingKey || undefined]);
  return { ...Object.fromEntries(ofReadings), [key]: isEach };
}
