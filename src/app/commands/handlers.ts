// What the commands' handlers and entries share.

import type { NodeId } from '../../tree/node';
import { activeId, selectedBranches } from '../editing/selection';
import type { Project } from '../project/project';
import type { Command } from './commands';

type Handler = Command['run'];

export const ON_SELECTION = { needsSelection: true } as const;
export const ON_NODE = { needsSelection: true, inMenu: true } as const;

export function opens(dialog: string): Handler {
  return (app, id) => app.layout.openDialog(dialog, id);
}

/** Acts on the selected node, or on the top row when there is none. */
export function onActive(act: (open: Project, id: NodeId, argument?: string) => unknown): Handler {
  return ({ project: { value: open } }, argument) =>
    act(open, activeId(open) ?? open.zoom.value, argument);
}

export function onBranches(act: (open: Project, ids: NodeId[]) => unknown): Handler {
  return ({ project: { value: open } }) => {
    const ids = selectedBranches(open);
    if (ids.length === 0) return 'That does not apply to the top row. Select a node under it.';
    return act(open, ids);
  };
}
