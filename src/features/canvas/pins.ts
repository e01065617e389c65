import { batch } from '@preact/signals';
import type { Place } from '../../app/editing/places';
import { moveTo } from '../../app/editing/structure';
import type { Project } from '../../app/project/project';
import type { Point } from '../../common/numbers';
import type { Draft } from '../../tree/draft';
import type { NodeId } from '../../tree/node';
import { walk } from '../../tree/walk';
import type { Card } from './card';

function unpinBranch(project: Project, draft: Draft, top: NodeId): void {
  walk(project.tree, top, ({ id, pin }) => {
    if (pin) draft.update(id, { pin: undefined });
  });
}

/** Clears every pin in the branch that fills the view, in one undo step. */
export function tidy(project: Project): void {
  project.edit('Tidy', (draft) => unpinBranch(project, draft, project.zoom.value));
}

export function unpin(project: Project, ids: readonly NodeId[]): void {
  project.edit('Unpin', (draft) => {
    for (const id of ids) draft.update(id, { pin: undefined });
  });
}

/** Pins each card that far from where it shows. The pins under it go along. */
export function pinMovedBy(project: Project, cards: readonly Card[], by: Point): void {
  const moved = ({ x, y }: Point): Point => ({ x: Math.round(x + by.x), y: Math.round(y + by.y) });
  project.edit('Pin', (draft) => {
    for (const card of cards.filter(({ id }) => project.tree.get(id))) {
      walk(project.tree, card.id, ({ id, pin }) => {
        if (id === card.id) draft.update(id, { pin: moved(card) });
        else if (pin) draft.update(id, { pin: moved(pin) });
      });
    }
  });
}

/** Pinned branches give up their pins, or they would not show at their new place. */
export function reparent(project: Project, ids: readonly NodeId[], place: Place): void {
  if (!ids.some((id) => project.tree.get(id)?.pin)) {
    moveTo(project, ids, place);
    return;
  }
  batch(() => {
    project.edit('Move', (draft) => {
      for (const id of ids) unpinBranch(project, draft, id);
      draft.moveAll(ids, place.parent);
    });
    project.selection.value = ids;
    project.reveal(ids, { gently: true });
  });
}
