import { indexForNewRows } from '../estimate/percentages';
import { costKeyOf } from '../estimate/totals';
import { formatValue } from '../fields/values';
import type { Draft } from '../tree/draft';
import { marksAfter } from '../tree/drafted';
import type { NodeId, TreeNode } from '../tree/node';
import { fieldsOf, PERCENT } from '../tree/patterns';
import { nodeAt, projectOf } from '../tree/tree';
import { branchOf, childrenOf, isWithin } from '../tree/walk';
import { addDependencies } from './dependencies';
import { findSemanticDuplicate } from './items';
import { plainName } from './match/profile';
import { appendNotes, contentOf, differences, labelsOf, merged } from './merge-rule';

/** Where the two disagree the kept value stays, and the other goes into the notes. */
function mergeContent(draft: Draft, keep: TreeNode, drop: TreeNode): void {
  const labels = labelsOf(fieldsOf(projectOf(draft)));
  const all = differences(keep, drop, costKeyOf(projectOf(draft)));
  const lines = all
    .filter(({ overwrites }) => overwrites)
    .map(({ field, after }) => `${labels.get(field) ?? field}: ${formatValue(after)}`);
  const isRenamed = plainName(keep.name) !== plainName(drop.name);
  if (isRenamed || lines.length > 0) lines.unshift(`Merged with “${drop.name}”`);
  const fills = all.filter(({ overwrites }) => !overwrites);
  const content = contentOf(merged(keep, drop, fills));
  const notes = lines.length > 0 ? appendNotes(content.notes, lines.join('\n')) : content.notes;
  const { percentOf } = fills.some(({ field }) => field === PERCENT.key) ? drop : keep;
  const drafted = marksAfter(keep, { ...keep, ...content }, drop.drafted);
  draft.update(keep.id, { ...content, notes, percentOf, drafted, pin: keep.pin ?? drop.pin });
}

/** Returns the pairs of children that are duplicates in their turn. */
function moveChildren(draft: Draft, keep: TreeNode, drop: TreeNode): [NodeId, NodeId][] {
  const present = childrenOf(draft, keep.id).filter(({ id }) => !isWithin(draft, drop.id, id));
  const named = present.map(({ id, name, description }) => ({ id, name, description }));
  const twins: [NodeId, NodeId][] = [];
  // Options stay options, without turning the kept node's children into more of them.
  const needsGroup = drop.alternatives && !keep.alternatives && present.length > 0;
  const home = needsGroup ? draft.add(keep.id, { name: drop.name }) : keep.id;
  const children = childrenOf(draft, drop.id);
  for (const { id, name, description, fields } of children) {
    const twin = needsGroup ? null : findSemanticDuplicate(named, { name, description });
    if (twin) twins.push([twin.id, id]);
    draft.move(id, home, PERCENT.key in fields ? undefined : indexForNewRows(draft, home));
  }
  if (drop.alternatives && !nodeAt(draft, home).alternatives?.chosen) {
    draft.update(home, { alternatives: drop.alternatives });
  }
  return twins;
}

/** Points dependencies, percentages and groups at the nodes that were kept. */
function redirect(draft: Draft, keptFor: ReadonlyMap<NodeId, NodeId>): void {
  const current = (id: NodeId): NodeId => keptFor.get(id) ?? id;
  for (const { id, dependencies, percentOf } of branchOf(draft, draft.rootId)) {
    if (percentOf?.some((picked) => keptFor.has(picked))) {
      draft.update(id, { percentOf: [...new Set(percentOf.map(current))] });
    }
    if (!dependencies?.some(({ on }) => keptFor.has(on))) continue;
    const moved = dependencies.filter(({ on }) => keptFor.has(on));
    draft.update(id, { dependencies: dependencies.filter(({ on }) => !keptFor.has(on)) });
    addDependencies(
      draft,
      id,
      moved.map((dependency) => ({ ...dependency, on: current(dependency.on) })),
    );
  }
  const project = projectOf(draft);
  if (!project.groups?.some(({ nodeIds }) => nodeIds.some((id) => keptFor.has(id)))) return;
  const groups = project.groups.map((group) => ({
    ...group,
    nodeIds: [...new Set(group.nodeIds.map(current))],
  }));
  draft.update(draft.rootId, { project: { ...project, groups } });
}

/** Folds one node into another, with its values, sources, children and dependencies. */
export function mergeNodes(draft: Draft, keepId: NodeId, dropId: NodeId): void {
  if (isWithin(draft, keepId, dropId)) {
    throw new Error('A node cannot be merged into itself or into one of its own children.');
  }
  const pairs: [NodeId, NodeId][] = [[keepId, dropId]];
  for (const [keptId, droppedId] of pairs) {
    const [keep, drop] = [nodeAt(draft, keptId), nodeAt(draft, droppedId)];
    mergeContent(draft, keep, drop);
    addDependencies(draft, keep.id, drop.dependencies ?? []);
    for (const twins of moveChildren(draft, keep, drop)) pairs.push(twins);
    if (keep.parent && keep.parent === drop.parent) {
      const wasChosen = nodeAt(draft, keep.parent).alternatives?.chosen === drop.id;
      if (wasChosen) draft.update(keep.parent, { alternatives: { chosen: keep.id } });
    }
    draft.remove(drop.id);
  }
  redirect(draft, new Map(pairs.map(([kept, dropped]) => [dropped, kept])));
}
