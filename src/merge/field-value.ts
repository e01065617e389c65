import { type Reading, readValue } from '../fields/values';
import type { ProjectInfo } from '../tree/node';
import type { FieldDefinition } from '../tree/pattern';

/** Text as a value of the field, in the project's currency where it names none; or the problem. */
export function readFieldValue(
  text: string,
  field: FieldDefinition,
  project: ProjectInfo,
): Reading {
  return readValue(text, field, { currency: project.currency });
}
