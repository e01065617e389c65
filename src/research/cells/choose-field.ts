import { capitalised } from '../../common/text';
import type { FieldType } from '../../fields/values';
import type { FieldDefinition } from '../../tree/pattern';
import { termsOf } from '../steps/terms';

const SYNONYMS: readonly (readonly [RegExp, string])[] = [
  [/^(unit )?(prices?|pricing|quotes?)$/i, 'cost'],
  [/^(suppliers?|manufacturers?|makers?|sellers?)$/i, 'vendor'],
  [/^(delivery|shipping) times?$/i, 'leadTime'],
];

const TYPE_CUES: readonly (readonly [RegExp, FieldType])[] = [
  [/^(is|are|does|do|can|has|have|will|was)\b/i, 'select'],
  [/\b(prices?|costs?|fees?|how much)\b/i, 'money'],
  [/\b(times?|duration|how long)\b/i, 'duration'],
  [/\b(dates?|when|deadlines?)\b/i, 'date'],
  [/\b(how many|number of)\b/i, 'number'],
  [/^(?!wh|how)[^?]*\?$/i, 'select'],
];

const YES_OR_NO = ['Yes', 'No'];

const wordsOf = (text: string): string =>
  [...termsOf(text.replace(/(?<=\p{Ll})\p{Lu}/gu, ' $&'))]
    .filter((word) => word !== 'the')
    .join(' ');

/** The project's field that the user means by "lead times", "leadTime" or "prices". */
export function findField(
  text: string,
  fields: readonly FieldDefinition[],
): FieldDefinition | undefined {
  const key = SYNONYMS.find(([words]) => words.test(text))?.[1] ?? text;
  const words = wordsOf(text);
  return (
    fields.find((field) => field.key === key) ??
    fields.find((field) => field.label.toLowerCase() === text.toLowerCase()) ??
    fields.find((field) => words !== '' && [field.label, field.key].map(wordsOf).includes(words))
  );
}

export function withType(column: FieldDefinition, type: FieldType): FieldDefinition {
  const { options: _options, ...rest } = column;
  return { ...rest, type, ...(type === 'select' && { options: YES_OR_NO }) };
}

/** A column for a question that the plan has no field for. The user can correct its type. */
export function newColumn(text: string): FieldDefinition {
  const label = capitalised(text);
  const key = `column-${
    text
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? 'question'
  }`;
  const type = TYPE_CUES.find(([cue]) => cue.test(text))?.[1] ?? 'text';
  return withType({ key, label, type, question: label }, type);
}
