import { formatValue, isBlank, sameValue } from '../../fields/values';
import { holdsName, withNamesReplaced } from './codes';
import {
  COPY_FIELDS,
  type Fact,
  type FieldKey,
  labelsOf,
  SOURCE_NAMES,
  STATED_IN_COPY,
} from './fields';
import type { ItemEdits } from './item';
import type { Reading } from './readings';

/** A field that the title and text were written from, and that the user has changed since. */
export interface Correction {
  readonly key: FieldKey;
  readonly from: string;
  readonly to: string;
}

const NAMING: readonly FieldKey[] = ['brand', 'model', 'mpn'];

export function correctionsOf(
  edits: ItemEdits | undefined,
  researched: (key: FieldKey) => Fact['value'],
): Correction[] {
  return STATED_IN_COPY.flatMap((key) => {
    const [from, to] = [researched(key), edits?.fields?.[key]];
    if (to === undefined || sameValue(from, to)) return [];
    return [{ key, from: formatValue(from), to: formatValue(to) }];
  });
}

const renames = ({ key, from }: Correction): boolean => NAMING.includes(key) && from !== '';

/** Another brand or model makes it another product. Another spelling of the same does not. */
export function changesProduct({ key, from, to }: Correction): boolean {
  const isRespelt = holdsName(from, to) && holdsName(to, from);
  return (key === 'brand' || key === 'model') && from !== '' && to !== '' && !isRespelt;
}

/** The title and text take the new names, and whatever rested on the old ones is doubted. */
export function corrected(
  key: FieldKey,
  reading: Reading,
  corrections: readonly Correction[],
): Reading {
  if (isBlank(reading.value) || corrections.length === 0) return reading;
  const changed = (some: readonly Correction[]): string => labelsOf(some.map((one) => one.key));
  if (COPY_FIELDS.includes(key)) {
    const renamed = withNamesReplaced(formatValue(reading.value), corrections.filter(renames));
    const how = renamed === reading.value ? 'Written before' : 'Reworded after';
    const doubt = `${how} you changed: ${changed(corrections)}. Check it.`;
    return {
      ...reading,
      value: renamed,
      origin: SOURCE_NAMES.generated,
      citation: undefined,
      doubt,
    };
  }
  const ofProduct = corrections.filter(changesProduct);
  const wasSearched = reading.citation !== undefined || key.startsWith('price');
  const isOwn = corrections.some((one) => one.key === key);
  if (ofProduct.length === 0 || !wasSearched || isOwn) return reading;
  const doubt = `Found before you changed: ${changed(ofProduct)}. Research more looks it up again.`;
  return { ...reading, doubt };
}

/** The user's own title or text is never reworded, but it may still hold a name that has gone. */
export function staleNameIn(text: string, corrections: readonly Correction[]): string | undefined {
  const stale = corrections
    .filter(renames)
    .find(({ from, to }) => holdsName(text, from) && !holdsName(text, to));
  return stale && `It still says “${stale.from}”.`;
}
