import { sumOf } from '../../common/numbers';
import { counted } from '../../common/text';
import { formatValue } from '../../fields/values';
import { Draft } from '../../tree/draft';
import type { TreeNode } from '../../tree/node';
import { nodeAt, projectOf, type Tree } from '../../tree/tree';
import { branchOf, childrenOf, isWithin, pathTo } from '../../tree/walk';
import { findField, spokenName } from '../field-finder';
import type { EditAction } from '../requests/request';
import { splitList } from '../wording/list';
import { unquote } from '../wording/words';
import { link, unlink } from './dependencies';
import { note, postpone, setField, valueMeant, writeField } from './field-edits';
import {
  type Asked,
  named,
  quoted,
  type Reply,
  type Responder,
  SELECT_FIRST,
  targetsOf,
} from './reply';

function add({ request, scene, parent }: Asked): Reply {
  const { tree, selection, zoom } = scene;
  const names = request.name ? [unquote(request.name)] : splitList(request.names ?? '');
  if (names.length === 0) return { text: 'Give it a name, as in “add Permits under Phase 1”.' };
  const beside = request.place && parent?.parent ? parent : undefined;
  const home = nodeAt(tree, beside?.parent ?? parent?.id ?? selection.at(-1) ?? zoom);
  const first = beside && home.children.indexOf(beside.id) + Number(request.place === 'after');
  const draft = new Draft(tree);
  const newHome = request.newParent && draft.add(tree.rootId, { name: request.newParent });
  const added = names.map((name, index) =>
    draft.add(newHome || home.id, { name }, first === undefined ? first : first + index),
  );
  const field = findField(request.field ?? '', projectOf(tree));
  const reading = field && valueMeant(request.value ?? '', field, scene);
  if (reading && 'problem' in reading) return { text: `Nothing changed. ${reading.problem}` };
  if (field) for (const id of added) writeField(draft, id, field, reading?.value);
  const detail = field ? `, with the ${spokenName(field)} ${formatValue(reading?.value)}` : '';
  const nodes = added.map((id) => nodeAt(draft, id));
  return {
    text: `Added ${named(nodes)} under ${quoted(nodeAt(draft, newHome || home.id))}${detail}.`,
    patch: draft.toPatch('Add'),
    reveal: added,
  };
}

function rename(asked: Asked): Reply {
  const [node, ...others] = targetsOf(asked);
  if (!node) return SELECT_FIRST;
  if (others.length > 0) return { text: 'I can rename one node at a time. Name or select one.' };
  const name = unquote(asked.request.name ?? '').replace(/\s+/g, ' ');
  if (!name) return { text: `Give the new name too, as in “rename ${node.name} to …”.` };
  const draft = new Draft(asked.scene.tree);
  draft.update(node.id, { name });
  const text = `Renamed ${quoted(node)} to ${quoted({ name })}.`;
  return { text, patch: draft.toPatch('Rename'), reveal: [node.id] };
}

/** A node inside another of them goes along with it. */
function outermost(tree: Tree, nodes: readonly TreeNode[]): TreeNode[] {
  const ids = new Set(nodes.map(({ id }) => id));
  const hasAncestorAmongThem = ({ id }: TreeNode): boolean =>
    pathTo(tree, id).some((step) => step.id !== id && ids.has(step.id));
  return nodes.filter((node) => !hasAncestorAmongThem(node));
}

function moveToEnd(tree: Tree, nodes: readonly TreeNode[], end: 'first' | 'last'): Reply {
  const draft = new Draft(tree);
  for (const { id, parent } of end === 'first' ? nodes.toReversed() : nodes) {
    if (parent === null) return { text: 'The plan itself cannot move.' };
    draft.move(id, parent, end === 'first' ? 0 : undefined);
  }
  const text = `Moved ${named(nodes)} to the ${end === 'first' ? 'top' : 'end'} of the branch.`;
  return { text, patch: draft.toPatch('Move'), reveal: nodes.map(({ id }) => id) };
}

function move(asked: Asked): Reply {
  const { request, scene, parent } = asked;
  const nodes = outermost(scene.tree, targetsOf(asked));
  const ids = nodes.map(({ id }) => id);
  if (nodes.length === 0) return SELECT_FIRST;
  if (request.end) return moveToEnd(scene.tree, nodes, request.end);
  if (!parent) {
    const direction = request.value?.toLowerCase();
    const text = `Moved ${named(nodes)} ${direction}.`;
    return { text, select: ids, command: { id: `move_${direction}` } };
  }
  const holder = nodes.find(({ id }) => isWithin(scene.tree, parent.id, id));
  if (holder) return { text: `${quoted(holder)} cannot move into itself.` };

  const draft = new Draft(scene.tree);
  const place = parent.parent === null ? undefined : request.place;
  const home = place && parent.parent !== null ? parent.parent : parent.id;
  for (const id of place === 'after' ? ids.toReversed() : ids) {
    const siblings = place ? nodeAt(draft, home).children.filter((other) => other !== id) : [];
    draft.move(id, home, place && siblings.indexOf(parent.id) + Number(place === 'after'));
  }
  const text = `Moved ${named(nodes)} ${place ?? 'under'} ${quoted(parent)}.`;
  return { text, patch: draft.toPatch('Move'), reveal: ids };
}

function remove(asked: Asked): Reply {
  const { request, scene } = asked;
  const { tree } = scene;
  const targets = outermost(tree, targetsOf(asked));
  if (targets.length === 0) return SELECT_FIRST;
  const isEverything = targets[0]?.id === tree.rootId;
  if (isEverything && tree.size === 1) return { text: 'The plan is already empty.' };
  if (isEverything && !request.picked?.node) {
    const confirmed = { ...request, picked: { node: tree.rootId } };
    return {
      text: `Delete everything in the plan (${counted(tree.size - 1, 'node')})?`,
      choices: [{ label: 'Delete everything', request: confirmed }],
    };
  }
  const nodes = isEverything ? childrenOf(tree, tree.rootId) : targets;
  const below = sumOf(nodes, ({ id }) => branchOf(tree, id).length - 1);
  const draft = new Draft(tree);
  for (const { id } of nodes) draft.remove(id);
  const along = below > 0 ? `, with ${counted(below, 'node')} inside` : '';
  return { text: `Deleted ${named(nodes)}${along}.`, patch: draft.toPatch('Delete') };
}

function duplicate(asked: Asked): Reply {
  const nodes = targetsOf(asked);
  if (nodes.length === 0) return SELECT_FIRST;
  if (nodes.some(({ parent }) => parent === null)) {
    return { text: 'To copy the whole plan, say “duplicate_project”.' };
  }
  const select = nodes.map(({ id }) => id);
  return { text: `Duplicated ${named(nodes)}.`, select, command: { id: 'duplicate' } };
}

export const EDITS: Readonly<Record<EditAction, Responder>> = {
  add,
  rename,
  move,
  delete: remove,
  duplicate,
  set: setField,
  note,
  clear: setField,
  postpone,
  link,
  unlink,
};
