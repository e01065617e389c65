import { batch } from '@preact/signals';
import type { App } from '../../app/app';
import type { ViewClipboard } from '../../app/editing/clipboard';
import { activeId } from '../../app/editing/selection';
import { setRefusal, setValue } from '../../app/fields/field-edit';
import { editableText, NAME, type Property, valueIn, writeTyped } from '../../app/fields/property';
import type { Project } from '../../app/project/project';
import { counted } from '../../common/text';
import { formatTotal } from '../../estimate/total';
import { isMoney } from '../../fields/money';
import { type FieldValue, formatValue, kindOf, valueText } from '../../fields/values';
import { dateWarning } from '../../tree/date-order';
import type { Draft } from '../../tree/draft';
import { type NodeId, nameOf, type TreeNode } from '../../tree/node';
import { nodeAt, projectOf } from '../../tree/tree';
import { pathTo } from '../../tree/walk';
import {
  guessesIn,
  holdRefused,
  type PlacedCell,
  parseBlock,
  pastLastColumn,
  quoted,
  readBlock,
} from './cell-block';
import type { Grid } from './grid';
import { pasteRows } from './paste-rows';

/** In the order in which they show, without those that are folded or filtered away. */
export function selectedRows(project: Project): NodeId[] {
  const rows = project.rows.value;
  const ordered: NodeId[] = [];
  const pending = [rows.top];
  for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
    if (project.selected.value.has(id)) ordered.push(id);
    for (const child of rows.childrenOf(id).toReversed()) pending.push(child);
  }
  return ordered;
}

const addsUp = (node: TreeNode | undefined, property: Property): boolean =>
  kindOf(property).rollsUp === 'amounts' && (node?.children.length ?? 0) > 0;

/** Whether the cell shows a total of amounts beneath it, and no value of its own. */
function showsTotal(project: Project, id: NodeId, property: Property): boolean {
  const node = project.tree.get(id);
  if (!node || !addsUp(node, property)) return false;
  return node.children.some((child) => project.totalOf(child, property.key).length > 0);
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

function shownValue(project: Project, id: NodeId, property: Property): FieldValue | undefined {
  if (!showsTotal(project, id, property)) return valueIn(nodeAt(project.tree, id), property);
  const total = project.totalOf(id, property.key);
  const [line, another] = total;
  if (!line || another || line.min !== line.max) return formatTotal(total);
  return { amount: line.max, currency: line.currency, per: line.per };
}

/** One line for each selected row. Cutting leaves totals, which are nothing to take away. */
function clipCells(project: Project, property: Property, action: 'copy' | 'cut'): string {
  project.flush();
  const ids = selectedRows(project);
  const write = valueWriter(project, property);
  const lines = ids.map((id) => quoted(write(shownValue(project, id, property))));
  if (action === 'cut') {
    const typed = ids.filter((id) => !showsTotal(project, id, property));
    setValue(project, typed, property, undefined);
  }
  // A blank last cell needs its line end, or it would not be there.
  return lines.join('\n') + (lines.at(-1) === '' ? '\n' : '');
}

function isTheTotal(project: Project, { id, property, text, reading }: PlacedCell): boolean {
  const total = formatTotal(project.totalOf(id, property.key));
  const amount = 'value' in reading && isMoney(reading.value) ? formatValue(reading.value) : text;
  return total !== '' && amount === total;
}

/**
 * Writes the cells as one undo step, and gives back those that it kept off totals: an amount there
 * would be added to the rows beneath, and so count twice. The total itself is passed over.
 */
function writeCells(
  project: Project,
  cells: readonly PlacedCell[],
): Record<'written' | 'keptOff', PlacedCell[]> {
  const step = {};
  const write =
    (some: readonly PlacedCell[]) =>
    (draft: Draft): void => {
      for (const { id, property, reading } of some) {
        if (!('value' in reading)) continue;
        writeTyped(draft, id, property, reading);
        setRefusal(project, id, property);
      }
    };
  const isOnBranch = ({ id, property }: PlacedCell): boolean =>
    addsUp(project.tree.get(id), property);
  const plain = cells.filter((cell) => !isOnBranch(cell));
  const onBranches = cells.filter((cell) => isOnBranch(cell) && !isTheTotal(project, cell));
  project.edit('Paste', write(plain), step);

  const own: PlacedCell[] = [];
  const keptOff: PlacedCell[] = [];
  const aboveOwn = new Set<string>();
  // From the bottom up, since a branch that takes an amount gives those above it a total.
  for (const cell of onBranches.reverse()) {
    const { id, property, text } = cell;
    if (showsTotal(project, id, property) || aboveOwn.has(`${property.key} ${id}`)) {
      if (text !== '') keptOff.push(cell);
      continue;
    }
    own.push(cell);
    if (text === '') continue;
    for (const above of pathTo(project.tree, id)) aboveOwn.add(`${property.key} ${above.id}`);
  }
  project.edit('Paste', write(own), step);
  return {
    written: [...plain, ...own],
    keptOff: keptOff.reverse().filter((cell) => !isTheTotal(project, cell)),
  };
}

function keptOffTotals(project: Project, [first, ...others]: PlacedCell[]): string | undefined {
  if (!first) return undefined;
  const more =
    others.length > 0 ? ` The same goes for ${counted(others.length, 'more cell')}.` : '';
  const name = nameOf(nodeAt(project.tree, first.id));
  return `“${first.text}” was not pasted on ${name}, which shows the total of its rows. Type there to add an amount of its own.${more}`;
}

/** A block repeats over a selection that it fits, and otherwise goes down from the first row. */
function targetRows(project: Project, selected: NodeId[], lines: number): NodeId[] {
  if (selected.length % lines === 0) return selected;
  const rows = project.rows.value;
  const first = rows.indexOf(selected[0] ?? '');
  return first < 0 ? [] : rows.slice(first, first + lines).map(({ node }) => node.id);
}

/** Pastes a block on the rows that show, and across `properties`. */
async function pasteCells(
  app: App,
  project: Project,
  properties: readonly Property[],
  text: string,
): Promise<void> {
  const selected = selectedRows(project);
  const block = await parseBlock(project, text, properties);
  const ids = targetRows(project, selected, block.length);
  if (ids.length === 0) throw new Error('Select a cell that is in view first.');
  const lines = await readBlock(project, block.slice(0, ids.length), properties);
  const cells = ids.flatMap((id, at) =>
    (lines[at % lines.length] ?? []).map((cell) => ({ ...cell, id })),
  );
  const pastEnd = block.slice(ids.length).filter((row) => row.join('').trim() !== '').length;
  project.flush();
  batch(() => {
    const { written, keptOff } = writeCells(project, cells);
    const problems = [
      holdRefused(project, written),
      keptOffTotals(project, keptOff),
      pastEnd > 0 && `Left out past the last row in view: ${counted(pastEnd, 'row')}.`,
      pastLastColumn(block, properties.length),
    ].filter(Boolean);
    const warningOf = ({ id, property }: PlacedCell): string | undefined => {
      const node = project.tree.get(id);
      return node && dateWarning(node, property.key);
    };
    const notes = [...problems, guessesIn(written), written.map(warningOf).find(Boolean)];
    const said = notes.filter(Boolean).join(' ');
    if (said) app.toasts.show(said, { tone: problems.length > 0 ? 'error' : undefined });
  });
}

/** On a field the clipboard carries values. On a name it carries nodes, as in every view. */
export function tableClipboard(app: App, { project, columns, active }: Grid): ViewClipboard {
  const propertiesFrom = (index: number): Property[] =>
    columns.slice(index).flatMap(({ property, isProposed }) => (isProposed ? [] : property));
  const isOnField = (): boolean => active.property !== NAME && activeId(project) !== undefined;
  return {
    clip: (action) => (isOnField() ? clipCells(project, active.property, action) : null),
    async paste(text) {
      if (active.isProposed) throw new Error('This column is only proposed. Accept a value first.');
      if (isOnField()) await pasteCells(app, project, propertiesFrom(active.index), text);
      else await pasteRows(app, project, propertiesFrom(0), text);
    },
  };
}
