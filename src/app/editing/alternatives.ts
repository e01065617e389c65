import { batch } from '@preact/signals';
import { counted } from '../../common/text';
import { formatTotal } from '../../estimate/total';
import { type NodeId, nameOf, shortNameOf } from '../../tree/node';
import { nodeAt } from '../../tree/tree';
import type { Project } from '../project/project';
import { optionState, toggleAlternatives } from './marks';
import { placeBefore } from './places';
import { selectedBranches } from './selection';

const LONGEST_NAME = 60;

/** "Gas, Induction or Wood", where that is short enough. */
function groupName(names: readonly string[]): string {
  const listed = `${names.slice(0, -1).join(', ')} or ${names.at(-1)}`;
  return listed.length <= LONGEST_NAME ? listed : 'Alternatives';
}

/** Puts the branches under a new node, where the first of them stood. */
function group(project: Project, ids: readonly NodeId[]): void {
  const name = groupName(ids.map((id) => nameOf(nodeAt(project.tree, id))));
  const { parent, index } = placeBefore(project.tree, ids[0] as NodeId);
  batch(() => {
    const made = project.edit('Group as alternatives', (draft) => {
      const id = draft.add(parent, { name, alternatives: { chosen: null } }, index);
      draft.moveAll(ids, id);
      return id;
    });
    project.select(made);
  });
}

const planTotal = (project: Project): string => formatTotal(project.totalOf(project.tree.rootId));

function effectOnTotal(before: string, after: string): string | undefined {
  return before === after ? undefined : `The plan’s total goes from ${before} to ${after}.`;
}

/** Several rows become the options of a new group. For one row, its children are the options. */
export function markAlternatives(project: Project, active: NodeId): string | undefined {
  project.flush();
  const ids = selectedBranches(project);
  const before = planTotal(project);
  if (ids.length < 2) {
    toggleAlternatives(project, ids[0] ?? active);
    return effectOnTotal(before, planTotal(project));
  }
  const [parent, another] = new Set(ids.map((id) => nodeAt(project.tree, id).parent));
  const holder = another === undefined ? project.tree.get(parent ?? '') : undefined;
  if (holder?.alternatives) return `They are already alternatives under "${shortNameOf(holder)}".`;
  group(project, ids);
  const effect = effectOnTotal(before, planTotal(project)) ?? 'The plan’s total is unchanged.';
  return `Grouped ${counted(ids.length, 'row')} as alternatives, of which one counts. ${effect}`;
}

/** Makes a move, and says so if that takes a chosen option out of its group. */
export function tellingOfChoice(
  project: Project,
  ids: readonly NodeId[],
  move: () => void,
): string | undefined {
  const { tree } = project;
  const chosen = ids
    .map((id) => nodeAt(tree, id))
    .filter((node) => optionState(tree, node) === 'chosen');
  move();
  const left = chosen.find(({ id, parent }) => tree.get(id)?.parent !== parent);
  const from = tree.get(left?.parent ?? '');
  return (
    left &&
    from &&
    `"${shortNameOf(left)}" left "${shortNameOf(from)}", where nothing is chosen now.`
  );
}
