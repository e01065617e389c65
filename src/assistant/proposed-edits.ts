import { counted } from '../common/text';
import { formatValue, isBlank, readValue } from '../fields/values';
import { Draft } from '../tree/draft';
import type { NodeId, TreeNode } from '../tree/node';
import type { Patch } from '../tree/patch';
import { projectOf, type Tree } from '../tree/tree';
import { branchOf, isWithin } from '../tree/walk';
import type { ProposedEdit } from './ask/workflow';
import { findField } from './field-finder';
import { writeField } from './replies/field-edits';
import { named, quoted } from './replies/reply';
import { valueIn } from './replies/scope';

/** A model's edits, held against the tree as it is now. */
interface EditPreview {
  /** One line for each edit that can be made. */
  readonly lines: readonly string[];
  /** How many name no node, or could not be made. */
  readonly dropped: number;
  readonly patch: Patch;
}

interface Subjects {
  readonly node?: TreeNode;
  readonly parent?: TreeNode;
  readonly name?: string;
}

/** Makes one edit on the draft and describes it, or does nothing. */
type Maker = (draft: Draft, subjects: Subjects, edit: ProposedEdit) => string | undefined;

const MAKERS: Readonly<Record<ProposedEdit['action'], Maker>> = {
  add(draft, { parent, name }, { children = [] }) {
    if (!parent || !name) return undefined;
    const id = draft.add(parent.id, { name });
    const inside = children.filter((child) => child.trim()).map((child) => ({ name: child }));
    for (const child of inside) draft.add(id, child);
    const along = inside.length > 0 ? `, holding ${named(inside, inside.length)}` : '';
    return `Add ${quoted({ name })} under ${quoted(parent)}${along}`;
  },
  update(draft, { node }, { field: label = '', value = '' }) {
    const project = projectOf(draft);
    const field = findField(label, project);
    const reading = field && readValue(value, field, project);
    if (!node || !field || !reading || 'problem' in reading) return undefined;
    const before = valueIn(node, field.key);
    writeField(draft, node.id, field, reading.value);
    const was = isBlank(before) ? '' : ` (was ${formatValue(before)})`;
    return `Set the ${field.label.toLowerCase()} of ${quoted(node)} to ${formatValue(reading.value)}${was}`;
  },
  rename(draft, { node, name }) {
    if (!node || !name) return undefined;
    draft.update(node.id, { name });
    return `Rename ${quoted(node)} to ${quoted({ name })}`;
  },
  move(draft, { node, parent }) {
    if (!node || !parent || isWithin(draft, parent.id, node.id)) return undefined;
    draft.move(node.id, parent.id);
    return `Move ${quoted(node)} under ${quoted(parent)}`;
  },
  delete(draft, { node }) {
    if (!node || node.parent === null) return undefined;
    const below = branchOf(draft, node.id).length - 1;
    draft.remove(node.id);
    return `Delete ${quoted(node)}${below > 0 ? `, with ${counted(below, 'node')} inside` : ''}`;
  },
};

export function previewEdits(edits: readonly ProposedEdit[], tree: Tree): EditPreview {
  const draft = new Draft(tree);
  const nodeFor = (id?: NodeId): TreeNode | undefined => (id ? draft.get(id) : undefined);
  const lines = edits.flatMap((edit) => {
    const name = edit.name?.replace(/\s+/g, ' ').trim();
    const subjects = { node: nodeFor(edit.node), parent: nodeFor(edit.parent), name };
    return MAKERS[edit.action](draft, subjects, edit) ?? [];
  });
  return { lines, dropped: edits.length - lines.length, patch: draft.toPatch('Apply changes') };
}
