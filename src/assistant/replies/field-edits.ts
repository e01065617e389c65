import type { Reading } from '../../fields/kind';
import type { FieldValue } from '../../fields/values';
import { formatValue, readValue } from '../../fields/values';
import { dayAfter } from '../../text/days-ahead';
import { Draft } from '../../tree/draft';
import { fieldOf, type NodeId } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { fieldsOf } from '../../tree/patterns';
import { projectOf, type Tree } from '../../tree/tree';
import { findField, spokenName } from '../field-finder';
import { foldInPlace, unquote } from '../wording/words';
import {
  type Asked,
  named,
  quoted,
  type Reply,
  type Scene,
  SELECT_FIRST,
  targetsOf,
} from './reply';

export function valueMeant(words: string, field: FieldDefinition, { tree, today }: Scene): Reading {
  return readValue(unquote(words), field, { ...projectOf(tree), today });
}

export function noSuchField(words: string, tree: Tree): Reply {
  const labels = fieldsOf(projectOf(tree)).map(({ label }) => label);
  return {
    text: `This plan has no field “${words}”. It has Description, Notes, ${labels.join(', ')}.`,
  };
}

/** `undefined` clears it. Description and notes count as fields here. */
export function writeField(
  draft: Draft,
  id: NodeId,
  { key }: FieldDefinition,
  value: FieldValue | undefined,
): void {
  if (key === 'description' || key === 'notes') draft.update(id, { [key]: formatValue(value) });
  else draft.setField(id, key, value);
}

export function setField(asked: Asked): Reply {
  const { request, scene } = asked;
  const project = projectOf(scene.tree);
  const field = findField(request.field ?? '', project);
  if (!field) return noSuchField(request.field ?? '', scene.tree);
  const nodes = targetsOf(asked);
  if (nodes.length === 0) return SELECT_FIRST;
  const reading = request.value ? valueMeant(request.value, field, scene) : undefined;
  if (reading && 'problem' in reading) return { text: `Nothing changed. ${reading.problem}` };

  const draft = new Draft(scene.tree);
  for (const { id } of nodes) writeField(draft, id, field, reading?.value);
  const what = `the ${spokenName(field)} of ${named(nodes)}`;
  return {
    text: reading ? `Set ${what} to ${formatValue(reading.value)}.` : `Cleared ${what}.`,
    patch: draft.toPatch(`${reading ? 'Set' : 'Clear'} ${field.label.toLowerCase()}`),
    reveal: nodes.slice(0, 1).map(({ id }) => id),
  };
}

const DATES = ['pmStartDate', 'pmDueDate'];

export function postpone({ request, scene, nodes }: Asked): Reply {
  const delay = foldInPlace(request.value ?? '');
  const draft = new Draft(scene.tree);
  for (const node of nodes) {
    const dates = DATES.map((key) => ({ key, day: formatValue(fieldOf(node, key)).slice(0, 10) }));
    const known = dates.filter(({ day }) => !Number.isNaN(Date.parse(day)));
    if (known.length === 0) return { text: `Nothing changed. ${quoted(node)} has no dates yet.` };
    for (const { key, day } of known) draft.setField(node.id, key, dayAfter(day, delay));
  }
  return { text: `Postponed ${named(nodes)} by ${delay}.`, patch: draft.toPatch('Postpone') };
}

/** Adds a line to the notes or description, keeping what is there. */
export function note({ request, scene, nodes }: Asked): Reply {
  const key = request.field === 'description' ? 'description' : 'notes';
  const draft = new Draft(scene.tree);
  for (const node of nodes) {
    const lines = [node[key], unquote(request.value ?? '')];
    draft.update(node.id, { [key]: lines.filter(Boolean).join('\n') });
  }
  return { text: `Added that to the ${key} of ${named(nodes)}.`, patch: draft.toPatch('Add note') };
}
