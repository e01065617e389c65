import type { LineValues } from '../../estimate/entry';
import defer * as entry from '../../estimate/entry';
import { costKeyOf, isOfLine } from '../../estimate/totals';
import type { ReadingOptions } from '../../fields/kind';
import { isMoney } from '../../fields/money';
import type { FieldValue } from '../../fields/values';
import {
  amountText,
  formatValue,
  isBlank,
  readValue,
  sameValue,
  shownValueIn,
  valueText,
} from '../../fields/values';
import defer * as calendar from '../../text/calendar';
import type { Draft } from '../../tree/draft';
import { fieldOf, type NodeId, type ProjectInfo, type TreeNode } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { DURATION, LIKELIHOOD } from '../../tree/patterns';
import { followTyped, isTimed } from '../../tree/timed';
import { projectOf } from '../../tree/tree';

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

/** It stands for the row's links, which `app/schedule/typed-links.ts` reads and writes. */
export const DEPENDS_ON: Property = { key: ':dependsOn', label: 'Depends on', type: 'text' };

export interface Typed {
  readonly value: FieldValue | undefined;
  readonly guess?: string;
  /** All the fields that the text fills, where it is a line such as "3 x $1,250" or "10%". */
  readonly line?: LineValues;
}

export type Reading = Typed | { readonly problem: string };

/** `undefined` when it is blank. */
export function valueIn(node: TreeNode, { key, part }: Property): FieldValue | undefined {
  if (part) return node[part] || undefined;
  const value = fieldOf(node, key);
  return isBlank(value) ? undefined : value;
}

/**
 * Passes over a node that has been deleted since the typing began. Returns a sentence for the user
 * where the value changes how the row's cost or dates are worked out.
 */
export function writeTyped(
  draft: Draft,
  id: NodeId,
  property: Property,
  { value, line }: Typed,
): string | undefined {
  const node = draft.get(id);
  if (node && isOfLine(property, projectOf(draft))) {
    return entry.writeLine(draft, id, line ?? { [property.key]: value });
  }
  if (node?.parent === null && property.key === LIKELIHOOD.key && value !== undefined) {
    return 'The whole plan cannot be a risk. Give the Likelihood to a row in it.';
  }
  if (!node || sameValue(valueIn(node, property), value)) return undefined;
  if (property.part) draft.update(id, { [property.part]: formatValue(value) });
  else draft.setField(id, property.key, value);
  return isTimed(property) ? followTyped(draft, id, property.key) : undefined;
}

/** Reads what the user types or pastes now. */
export function readText(
  text: string,
  property: Property,
  notation: ReadingOptions & Pick<ProjectInfo, 'pattern'>,
): Reading {
  if (property.part === 'name') return { value: text.replace(/[\r\n]+/g, ' ') || undefined };
  if (property.part) return { value: text || undefined };
  if (text.trim() === '') return { value: undefined };
  // Work is counted in days. A lead time is as often in weeks, so it needs its unit.
  if (property.key === DURATION.key && /^\s*\d+(?:\.\d+)?\s*$/.test(text)) {
    return { value: `${text.trim()} ${Number(text) === 1 ? 'day' : 'days'}` };
  }
  const options = { ...notation, today: calendar.today() };
  const line =
    isOfLine(property, notation) && entry.readLine(text, property, costKeyOf(notation), options);
  if (line)
    return 'problem' in line ? line : { value: line.values[property.key], line: line.values };
  const reading = readValue(text, property, options);
  return 'value' in reading && isBlank(reading.value) ? { value: undefined } : reading;
}

/** Text that reads back as the same value: in a Canadian project, "$5" is not 5 USD. */
export function editableText(
  value: FieldValue | undefined,
  property: Property,
  info: ProjectInfo,
): string {
  const usual = formatValue(value);
  const shown = shownValueIn(value, info.currency);
  // A fraction reads back with more digits than a converted span keeps, which moves no cent.
  if (typeof value !== 'number' && !isMoney(value))
    return property.type === 'quantity' ? shown : usual;
  const readsBack = (text: string): boolean => {
    const reading = readText(text, property, info);
    return 'value' in reading && sameValue(reading.value, value);
  };
  return [shown, valueText(value), amountText(value)].find(readsBack) ?? usual;
}
