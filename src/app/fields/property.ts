import type { ReadingOptions } from '../../fields/kind';
import { isMoney } from '../../fields/money';
import type { FieldValue } from '../../fields/values';
import { formatValue, isBlank, readValue, sameValue } from '../../fields/values';
import defer * as calendar from '../../text/calendar';
import type { Draft } from '../../tree/draft';
import { fieldOf, type NodeId, type ProjectInfo, type TreeNode } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';

/** Anything on a node that the user types: a field, or with `part` one of its own texts. */
export interface Property extends FieldDefinition {
  readonly part?: 'name' | 'description' | 'notes';
}

// The colon keeps these apart from a file's field called "name" or "notes".
export const NAME: Property = { key: ':name', label: 'Name', type: 'text', part: 'name' };
export const NOTES: Property = { key: ':notes', label: 'Notes', type: 'textarea', part: 'notes' };
export const DESCRIPTION: Property = {
  key: ':description',
  label: 'Description',
  type: 'textarea',
  part: 'description',
};

export type Reading =
  | { readonly value: FieldValue | undefined; readonly guess?: string }
  | { readonly problem: string };

/** `undefined` when it is blank. */
export function valueIn(node: TreeNode, { key, part }: Property): FieldValue | undefined {
  if (part) return node[part] || undefined;
  const value = fieldOf(node, key);
  return isBlank(value) ? undefined : value;
}

/** Passes over a node that has been deleted since the typing began. */
export function writeValue(
  draft: Draft,
  id: NodeId,
  property: Property,
  value: FieldValue | undefined,
): void {
  const node = draft.get(id);
  if (!node || sameValue(valueIn(node, property), value)) return;
  if (property.part) draft.update(id, { [property.part]: formatValue(value) });
  else draft.setField(id, property.key, value);
}

/** Reads what the user types or pastes now. */
export function readText(text: string, property: Property, options: ReadingOptions): Reading {
  if (property.part === 'name') return { value: text.replace(/[\r\n]+/g, ' ') || undefined };
  if (property.part) return { value: text || undefined };
  if (text.trim() === '') return { value: undefined };
  const reading = readValue(text, property, { ...options, today: calendar.today() });
  return 'value' in reading && isBlank(reading.value) ? { value: undefined } : reading;
}

/** Text that reads back as the same value: in a Canadian project, "$5" is not 5 USD. */
export function editableText(
  value: FieldValue | undefined,
  property: Property,
  info: ProjectInfo,
): string {
  const usual = formatValue(value);
  if (typeof value !== 'number' && !isMoney(value)) return usual;
  const readsBack = (text: string): boolean => {
    const reading = readText(text, property, info);
    return 'value' in reading && sameValue(reading.value, value);
  };
  const amount = isMoney(value) ? value.amount : value;
  const unit = isMoney(value) ? ` ${value.currency}${value.per ? `/${value.per}` : ''}` : '';
  // A fourth decimal tells 1.125 from a thousand and more.
  return [usual, `${amount}${unit}`, `${amount.toFixed(4)}${unit}`].find(readsBack) ?? usual;
}
