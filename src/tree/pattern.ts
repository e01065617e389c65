import * as v from 'valibot';
import { FIELD_TYPES } from '../fields/values';

const text = v.pipe(v.string(), v.nonEmpty());

export const fieldDefinitionSchema = v.strictObject({
  key: text,
  label: text,
  type: v.picklist(FIELD_TYPES),
  options: v.optional(v.array(text)),
  min: v.optional(v.number()),
  max: v.optional(v.number()),
  /** For a column that is a question to research, such as "Ships to Canada?". */
  question: v.optional(text),
});

const levelNamesSchema = v.strictObject({ root: text, phase: text, item: text, subtask: text });

export const patternSchema = v.strictObject({
  key: text,
  name: text,
  description: text,
  levels: levelNamesSchema,
  itemTypes: v.array(text),
  fields: v.array(fieldDefinitionSchema),
  /** The money field that rows add up. A file that names none gets `cost`. */
  totalField: text,
  /** The field that a card shows beside the name when there is no total. */
  mainField: v.optional(text),
  research: v.strictObject({
    /** What a search should look for, one concern an entry. */
    focus: v.pipe(v.array(text), v.nonEmpty()),
    /** The fields that research may fill, beside cost and vendor. */
    fields: v.array(text),
  }),
});

export type FieldDefinition = v.InferOutput<typeof fieldDefinitionSchema>;
export type LevelNames = v.InferOutput<typeof levelNamesSchema>;
export type Level = keyof LevelNames;
export type Pattern = v.InferOutput<typeof patternSchema>;
