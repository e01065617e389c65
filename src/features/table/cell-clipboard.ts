import type { App } from '../../app/app';
import type { ViewClipboard } from '../../app/editing/clipboard';
import { activeId } from '../../app/editing/selection';
import { editableText, NAME, type Property, valueIn } from '../../app/fields/property';
import { editInTurn } from '../../app/project/one-revision';
import type { Project } from '../../app/project/project';
import { eachOf, inRanges, type Steps } from '../../common/steps';
import { counted } from '../../common/text';
import { type FieldValue, formatValue, valueText } from '../../fields/values';
import type { Row } from '../../formats/table/sheet';
import { dateWarning } from '../../tree/date-order';
import type { NodeId } from '../../tree/node';
import { nodeAt, projectOf } from '../../tree/tree';
import {
  guessesIn,
  holdRefused,
  type PastedCell,
  type PlacedCell,
  parseBlock,
  pastLastColumn,
  quoted,
  readBlock,
} from './cell-block';
import { computedIn, isReadOnly, shownValue, showsTotal, WBS } from './cell-value';
import { COMPUTED_HINT, isDateColumn } from './date-columns';
import type { Grid } from './grid';
import { pasteRows } from './paste-rows';
import { isVarianceColumn, VARIANCE_HINT } from './variance-columns';
import { clearCells, type DraftedCells, draftCells, writeCells } from './write-cells';

/** In the order in which they show, without those that are folded or filtered away. */
export function selectedRows(project: Project): NodeId[] {
  const rows = project.rows.value;
  const selection = project.selection.value;
  if (selection.length === 1) return selection.filter((id) => rows.indexOf(id) >= 0);
  const ordered: NodeId[] = [];
  const pending = [rows.top];
  for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
    if (project.selected.value.has(id)) ordered.push(id);
    for (const child of rows.childrenOf(id).toReversed()) pending.push(child);
  }
  return ordered;
}

/** Writes values so that they read back. Checking that is slow, so it is done once for each form. */
function valueWriter(project: Project, property: Property): (value?: FieldValue) => string {
  const info = projectOf(project.tree);
  const safeForms = new Set<string>();
  return (value) => {
    const usual = formatValue(value);
    if (value === undefined || typeof value === 'string') return usual;
    const form = `${usual} ${valueText(value)}`.replace(/\d/g, '1');
    if (safeForms.has(form)) return usual;
    const text = editableText(value, property, info);
    if (text === usual) safeForms.add(form);
    return text;
  };
}

/** One line for each selected row. */
function copyCells(project: Project, ids: readonly NodeId[], property: Property): string {
  const write = valueWriter(project, property);
  const lines = ids.map((id) => quoted(write(shownValue(project, id, property))));
  // A blank last cell needs its line end, or it would not be there.
  return lines.join('\n') + (lines.at(-1) === '' ? '\n' : '');
}

/** Totals and computed costs stay: they are nothing to take away, and no paste brings a line back. */
function cutCells(app: App, project: Project, ids: readonly NodeId[], property: Property): void {
  const own = ids.filter((id) => !showsTotal(project, id, property));
  const typed = own.filter((id) => !computedIn(project, nodeAt(project.tree, id), property));
  clearCells(project, typed, property);
  const kept = own.length - typed.length;
  if (kept > 0) app.toasts.show(`Copied, and not cut: ${counted(kept, 'computed cost')}.`);
}

/** A file may have left text in a cell that would now be refused, or read in another way. */
function placed(project: Project, id: NodeId, cell: PastedCell): PlacedCell {
  const node = project.tree.get(id);
  const isHeld = node && valueIn(node, cell.property) === cell.text;
  return { ...cell, id, ...(isHeld && { reading: { value: cell.text } }) };
}

/**
 * A block repeats over a selection that it fits, and stays within one that skips rows. Otherwise
 * it goes down from the first row.
 */
function* targetRows(project: Project, selected: NodeId[], lines: number): Steps<NodeId[]> {
  if (selected.length % lines === 0) return selected;
  const rows = project.rows.value;
  const first = rows.indexOf(selected[0] ?? '');
  const skipsRows = rows.indexOf(selected.at(-1) ?? '') - first >= selected.length;
  if (skipsRows) return selected.slice(0, lines);
  const ids: NodeId[] = [];
  yield* inRanges(first < 0 ? 0 : lines, (from, to) => {
    for (const { node } of rows.slice(first + from, first + to)) ids.push(node.id);
  });
  return ids;
}

/** Pastes a block on the rows that show, and across `properties`. */
async function pasteCells(
  app: App,
  project: Project,
  properties: readonly Property[],
  text: string,
): Promise<void> {
  const selected = selectedRows(project);
  function* draft(): Steps<DraftedCells & { block: readonly Row[]; rowCount: number }> {
    const block = yield* parseBlock(project, text, properties);
    const ids = yield* targetRows(project, selected, block.length);
    if (ids.length === 0) throw new Error('Select a cell that is in view first.');
    const lines = yield* readBlock(project, block.slice(0, ids.length), properties);
    const cells: PlacedCell[] = [];
    yield* eachOf(ids.entries(), ([at, id]) => {
      for (const cell of lines[at % lines.length] ?? []) cells.push(placed(project, id, cell));
    });
    return { ...(yield* draftCells(project, cells)), block, rowCount: ids.length };
  }
  await editInTurn(project, draft, ({ block, rowCount, ...drafted }) => {
    const pastEnd = block.slice(rowCount).filter((row) => row.join('').trim() !== '').length;
    const { cells: written, ...told } = writeCells(project, drafted);
    const problems = [
      holdRefused(project, written),
      ...told.problems,
      pastEnd > 0 && `Left out past the last row in view or selected: ${counted(pastEnd, 'row')}.`,
      pastLastColumn(block, properties.length),
    ].filter(Boolean);
    const warningOf = ({ id, property }: PlacedCell): string | undefined => {
      const node = project.tree.get(id);
      return node && dateWarning(node, property.key);
    };
    const notes = [
      ...problems,
      ...told.notes,
      guessesIn(written),
      written.map(warningOf).find(Boolean),
    ];
    const said = notes.filter(Boolean).join(' ');
    if (said) app.toasts.show(said, { tone: problems.length > 0 ? 'error' : undefined });
  });
}

/** On a field the clipboard carries values. On a name it carries nodes, as in every view. */
export function tableClipboard(app: App, { project, columns, active }: Grid): ViewClipboard {
  const propertiesFrom = (index: number): Property[] =>
    columns
      .slice(index)
      .flatMap(({ property, isProposed }) => (isProposed || property === WBS ? [] : property));
  const isOnField = (): boolean => active.property !== NAME && activeId(project) !== undefined;
  return {
    clip(action) {
      if (!isOnField()) return null;
      const ids = selectedRows(project);
      const text = copyCells(project, ids, active.property);
      if (action === 'cut' && !isReadOnly(active.property))
        cutCells(app, project, ids, active.property);
      return text;
    },
    async paste(text) {
      if (active.isProposed) throw new Error('This column is only proposed. Accept a value first.');
      if (active.property === WBS) throw new Error('WBS numbers follow the plan’s order.');
      if (isDateColumn(active.property)) throw new Error(COMPUTED_HINT);
      if (isVarianceColumn(active.property)) throw new Error(VARIANCE_HINT);
      if (isOnField()) await pasteCells(app, project, propertiesFrom(active.index), text);
      else await pasteRows(app, project, propertiesFrom(0), text);
    },
  };
}
