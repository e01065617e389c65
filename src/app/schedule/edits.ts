// Edits to what times a row. Each is one undo step, which several calls may share through `step`.
// Those that can be refused change nothing then, and return the reason for the user.
import { sameJson } from '../../common/records';
import { linkProblem } from '../../tree/cycles';
import { addDependency } from '../../tree/dependencies';
import type { Draft } from '../../tree/draft';
import { type Dependency, type NodeId, shortNameOf } from '../../tree/node';
import { DURATION, ORDERED_ON, START_KEY } from '../../tree/patterns';
import { writeTiming } from '../../tree/timed';
import type { Timing } from '../../tree/timing';
import { nodeAt, projectOf } from '../../tree/tree';
import { readText, writeTyped } from '../fields/property';
import type { Project } from '../project/project';

export function changeTiming(project: Project, id: NodeId, label: string, change: Timing): void {
  project.edit(label, (draft) => writeTiming(draft, id, change));
}

export function releaseHolds(project: Project, ids: readonly NodeId[]): void {
  project.edit('Release dates', (draft) => {
    for (const id of ids) writeTiming(draft, id, { hold: undefined });
  });
}

/** `text` is as typed: "3 days". A held row is released, and keeps its first day as its Start. */
export function setDuration(
  project: Project,
  id: NodeId,
  text: string,
  step?: object,
): string | undefined {
  const reading = readText(text, DURATION, projectOf(project.tree));
  if ('problem' in reading) return reading.problem;
  const change = (draft: Draft): string | undefined => {
    const node = nodeAt(draft, id);
    if (node.timing?.actualFinish)
      return `“${shortNameOf(node)}” has finished, so it keeps its dates.`;
    writeTyped(draft, id, DURATION, reading);
    return undefined;
  };
  return project.edit('Edit Duration', change, step);
}

/** The row starts no earlier than `day`, which is YYYY-MM-DD. A held row is released. */
export function setStart(
  project: Project,
  id: NodeId,
  day: string | undefined,
  step?: object,
): string | undefined {
  const change = (draft: Draft): string | undefined => {
    const node = nodeAt(draft, id);
    if (node.timing?.actualStart)
      return `“${shortNameOf(node)}” has started, so it keeps its start.`;
    writeTiming(draft, id, { hold: undefined });
    draft.setField(id, START_KEY, day);
    return undefined;
  };
  return project.edit('Edit Start', change, step);
}

/** Makes a row wait for `link.on`. Of a link that is there, only the keys that are given change. */
export function setLink(
  project: Project,
  id: NodeId,
  link: Dependency,
  step?: object,
): string | undefined {
  return (
    project.edit('Edit dependency', (draft) => addDependency(draft, id, link), step) ?? undefined
  );
}

/** Puts other terms in the place of one link, or with none removes it. A row may have two to one row. */
export function replaceLink(project: Project, id: NodeId, link: Dependency, by?: Dependency): void {
  project.edit(by ? 'Edit dependency' : 'Remove dependency', (draft) => {
    const links = nodeAt(draft, id).dependencies?.flatMap((each) =>
      each === link ? (by ?? []) : each,
    );
    draft.update(id, { dependencies: links?.length ? links : undefined });
  });
}

/** When a row's order goes out: on a day, after a row, or with neither at the project's start. */
export function setOrder(
  project: Project,
  id: NodeId,
  { day, after }: { readonly day?: string; readonly after?: NodeId },
): string | undefined {
  return project.edit(day ? 'Mark as ordered' : 'Edit order', (draft) => {
    const problem = after === undefined ? undefined : linkProblem(draft, id, after);
    if (problem) return problem;
    writeTyped(draft, id, ORDERED_ON, { value: day });
    if (day) return undefined;
    const { dependencies = [] } = nodeAt(draft, id);
    const links = dependencies.filter(({ isForOrder }) => !isForOrder);
    if (after !== undefined) links.push({ on: after, isForOrder: true });
    if (sameJson(links, dependencies)) return undefined;
    draft.update(id, { dependencies: links.length > 0 ? links : undefined });
    return undefined;
  });
}
