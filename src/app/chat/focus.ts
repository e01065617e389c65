import type { Edit } from '../../assistant/edits/preview';
import type { Focus } from '../../assistant/edits/turn';
import { oncePer } from '../../common/remembered';
import type { NodeId } from '../../tree/node';
import type { Project } from '../project/project';

interface Memory {
  focus?: Focus;
  /** The selection when the focus was set. Each act of selecting makes a new list. */
  selection?: readonly NodeId[];
  /** The last message's edits and their undo step, for "no, the other one". */
  last?: { readonly edits: readonly Edit[]; readonly step: string };
}

export const memoryOf = oncePer((_: Project): Memory => ({}));

/** "It" is what the conversation last touched, unless the user has selected something since. */
export function focusOf(project: Project): Focus {
  const { focus, selection } = memoryOf(project);
  const now = project.selection.peek();
  return focus && (now === selection || now.length === 0) ? focus : { nodes: now };
}

export function setFocus(project: Project, focus: Focus): void {
  Object.assign(memoryOf(project), { focus, selection: project.selection.peek() });
}

/** After an answer that touched no node for certain, "it" may mean something in that answer. */
export function blurFocus(project: Project): void {
  setFocus(project, { ...focusOf(project), isUnsure: true });
}
