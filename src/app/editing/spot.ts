import type { NodeId } from '../../tree/node';
import type { Project, Renaming } from '../project/project';

/** Where the user was at some moment, to tell later whether they have moved on. */
export interface Spot {
  readonly selection: readonly NodeId[];
  readonly renaming: Renaming | null;
  readonly revision: number;
}

export function spotOf({ selection, renaming, revision }: Project): Spot {
  return { selection: selection.peek(), renaming: renaming.peek(), revision: revision.peek() };
}

export function isAt(project: Project, { selection, renaming, revision }: Spot): boolean {
  const now = spotOf(project);
  return now.selection === selection && now.renaming === renaming && now.revision === revision;
}
