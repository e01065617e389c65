// Which of a row's values are a model's draft, in words, for the files that people read.
import { oncePer } from '../common/remembered';
import { clip, oneLine } from '../common/text';
import { type FieldValue, valueText } from '../fields/values';
import {
  DRAFTED_BUDGET,
  DRAFTED_CURRENCY,
  DRAFTED_PLACE,
  DRAFTED_START,
  draftedKeys,
  valueAt,
} from '../tree/drafted';
import type { NodeContent, ProjectInfo } from '../tree/node';
import { fieldsOf } from '../tree/patterns';

export const DRAFT_LABEL = 'Model’s draft';

const LONGEST_VALUE = 120;
const OTHER_PARTS = new Map([
  ['name', 'name'],
  ['description', 'description'],
  [DRAFTED_PLACE, 'place'],
  [DRAFTED_CURRENCY, 'currency'],
  [DRAFTED_BUDGET, 'budget'],
  [DRAFTED_START, 'project start'],
]);

const labelsIn = oncePer((project: ProjectInfo) => {
  const ofFields = fieldsOf(project).map(({ key, label }) => [key, label.toLowerCase()] as const);
  return new Map([...ofFields, ...OTHER_PARTS]);
});

function partText(key: string, value: FieldValue | undefined, project: ProjectInfo): string {
  const text = oneLine(clip(valueText(value ?? ''), LONGEST_VALUE));
  return `${labelsIn(project).get(key) ?? key} “${text}”`;
}

/** As in: name “Floor”, quantity “300 m²”. It is '' for a row that is all the user's. */
export function draftText(node: NodeContent, project: ProjectInfo): string {
  if (!node.drafted) return '';
  return draftedKeys(node)
    .map((key) => partText(key, valueAt(node, key), project))
    .join(', ');
}

/** For a note. */
export function draftLine(node: NodeContent, project: ProjectInfo): string {
  const text = draftText(node, project);
  return text && `${DRAFT_LABEL}: ${text}`;
}

/** The marks that `text` gives a row. A value that was changed in the file is no longer in it. */
export function draftedIn(
  text: string,
  content: NodeContent,
  project: ProjectInfo,
): Pick<NodeContent, 'drafted'> {
  const marks = [...OTHER_PARTS.keys(), ...Object.keys(content.fields)].flatMap((key) => {
    const value = valueAt({ ...content, project }, key);
    const isListed = `, ${text}`.includes(`, ${partText(key, value, project)}`);
    return value !== undefined && isListed ? [[key, value] as const] : [];
  });
  return marks.length > 0 ? { drafted: Object.fromEntries(marks) } : {};
}
