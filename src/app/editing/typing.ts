import { batch } from '@preact/signals';
import { nodeAt } from '../../tree/tree';
import type { App } from '../app';
import type { Renaming } from '../project/project';
import { joinWithRowAbove } from './join';
import { placeBefore, placeBelow } from './places';
import { addAndName, startRenaming, stopRenaming } from './renaming';
import { outdent } from './structure';

/** The text in the name's field, and the selection within it. */
interface Caret {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

function isLastInInnerBranch({ project, id }: Renaming): boolean {
  const row = project.rows.value.rowOf(id);
  return row !== undefined && row.depth > 1 && row.position === row.siblings - 1;
}

/** The details and children stay with the text before the caret. */
function split({ project, id }: Renaming, { text, start, end }: Caret): void {
  const step = {};
  const { parent, index } = placeBelow(project, id);
  const added = project.edit(
    'Split row',
    (draft) => {
      draft.update(id, { name: text.slice(0, start) });
      return draft.add(parent, { name: text.slice(end) }, index);
    },
    step,
  );
  startRenaming(project, added, 0, { step });
}

function addAbove({ project, id }: Renaming): void {
  const { parent, index } = placeBefore(project.tree, id);
  project.edit('Add node', (draft) => draft.add(parent, {}, index));
  startRenaming(project, id, 0);
}

function pressEnter(current: Renaming, caret: Caret): void {
  const { project, id } = current;
  const { text, start, end } = caret;
  const isTop = id === project.zoom.value;
  const confirmsRename = current.caret === 'all' && (text !== current.nameBefore || start !== end);
  if (confirmsRename) stopRenaming(project);
  else if (text === '' && isLastInInnerBranch(current)) outdent(project, [id]);
  else if (text === '' && !isTop) stopRenaming(project);
  else if (start === text.length || isTop) addAndName(project, placeBelow(project, id));
  else if (start === 0) addAbove(current);
  else split(current, caret);
}

function pressEscape({ project, caret, typing }: Renaming): void {
  if (caret === 'all') typing.cancel();
  stopRenaming(project);
}

function goToRow({ project, id }: Renaming, steps: number, caret: number | 'end'): void {
  const rows = project.rows.value;
  const next = rows.at(rows.indexOf(id) + steps)?.node;
  if (!next) return;
  stopRenaming(project);
  const { length } = nodeAt(project.tree, next.id).name;
  startRenaming(project, next.id, caret === 'end' ? length : Math.min(caret, length));
}

/** 'back' and 'forward' are the arrows along the text, which swap in right-to-left names. */
function actionFor(
  app: App,
  current: Renaming,
  key: string,
  caret: Caret,
): (() => void) | undefined {
  const { project, id } = current;
  const atStart = caret.end === 0;
  const atEnd = caret.start === caret.text.length;
  const join = (offset: number): void =>
    joinWithRowAbove(app, project, project.rows.value.indexOf(id) + offset);
  if (key === 'Enter') return () => pressEnter(current, caret);
  if (key === 'Escape') return () => pressEscape(current);
  if (key === 'ArrowUp') return () => goToRow(current, -1, atEnd ? 'end' : caret.start);
  if (key === 'ArrowDown') return () => goToRow(current, 1, atEnd ? 'end' : caret.start);
  if (key === 'back' && atStart) return () => goToRow(current, -1, 'end');
  if (key === 'forward' && atEnd) return () => goToRow(current, 1, 0);
  if (key === 'Backspace' && atStart) return () => join(0);
  if (key === 'Delete' && atEnd) return () => join(1);
  return undefined;
}

/** Lets typing flow from row to row. Returns false for keys that only edit the text. */
export function pressKeyInName(app: App, current: Renaming, key: string, caret: Caret): boolean {
  const action = actionFor(app, current, key, caret);
  if (!action) return false;
  batch(() => {
    current.project.flush();
    action();
  });
  return true;
}
