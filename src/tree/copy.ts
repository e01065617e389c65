import { CalendarAdoption } from './calendars';
import type { Draft } from './draft';
import { type NodeId, newId, type ProjectInfo, type TreeNode } from './node';
import { projectOf } from './tree';

interface CopyOptions {
  /** For branches that were cut, so that whatever depends on them finds them again. */
  readonly keepIds?: boolean;
  /** In another project, the id of a node that was not copied would name some other node. */
  readonly dropOutsideLinks?: boolean;
  /** The id for the copy of the first node. */
  readonly firstId?: NodeId;
}

/** Whole branches, ready for `Draft.graft` under `parent`. Links among them follow the copies. */
export function copyBranches(
  nodes: readonly TreeNode[],
  parent: NodeId,
  { keepIds, dropOutsideLinks, firstId }: CopyOptions = {},
): TreeNode[] {
  const ids = new Map<NodeId, NodeId>();
  for (const { id } of nodes) ids.set(id, keepIds ? id : newId());
  if (firstId && nodes[0]) ids.set(nodes[0].id, firstId);
  const copyOf = (id: NodeId): NodeId => ids.get(id) ?? id;
  const isKept = (id: NodeId): boolean => !dropOutsideLinks || ids.has(id);
  return nodes.map((node) => {
    const { project: _project, documents: _documents, pin, fileKey, ...content } = node;
    // Written in place, since spreading it again doubles the time for a large branch.
    const copy: { -readonly [Key in keyof TreeNode]: TreeNode[Key] } = content;
    const { dependencies, percentOf, alternatives } = node;
    copy.id = copyOf(node.id);
    copy.parent = (node.parent !== null && ids.get(node.parent)) || parent;
    if (node.children.length > 0) copy.children = node.children.map(copyOf);
    if (dependencies) {
      copy.dependencies = dependencies
        .filter(({ on }) => isKept(on))
        .map((dependency) => ({ ...dependency, on: copyOf(dependency.on) }));
    }
    if (percentOf) copy.percentOf = percentOf.filter(isKept).map(copyOf);
    if (alternatives?.chosen) copy.alternatives = { chosen: copyOf(alternatives.chosen) };
    // A pin would put the copy right on top of its original, and a file has only one such row.
    if (keepIds && pin) copy.pin = pin;
    if (keepIds && fileKey !== undefined) copy.fileKey = fileKey;
    return Object.freeze(copy);
  });
}

/** For nodes from another project: adds the calendars that they work by to this one. */
export function adoptCalendars(
  draft: Draft,
  nodes: readonly TreeNode[],
  from: ProjectInfo,
): TreeNode[] {
  const info = projectOf(draft);
  const adoption = new CalendarAdoption(info.schedule, { settings: from.schedule, tag: '' });
  const adopted = nodes.map((node) => Object.freeze(adoption.adopted(node)));
  const schedule = adoption.settings;
  if (schedule !== info.schedule) draft.update(draft.rootId, { project: { ...info, schedule } });
  return adopted;
}
