import type { App } from '../../app/app';
import { insertNodes, pasteAsNodes } from '../../app/editing/clipboard';
import { showUndoToast } from '../../app/editing/undo-toast';
import type { Property } from '../../app/fields/property';
import { editInTurn } from '../../app/project/one-revision';
import type { Project } from '../../app/project/project';
import { eachOf, runAtOnce, type Steps } from '../../common/steps';
import { counted } from '../../common/text';
import { isOfLine } from '../../estimate/totals';
import { formatValue } from '../../fields/values';
import { totalnessOf } from '../../formats/budget/words';
import { detectLineFormat } from '../../formats/read';
import { findHeader, headerScore } from '../../formats/table/header';
import { isFigure, isFilled, type Row, textOf } from '../../formats/table/sheet';
import { dateWarning } from '../../tree/date-order';
import { createNode, type ProjectInfo, type TreeNode } from '../../tree/node';
import { DURATION } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';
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
import { isFieldless } from './date-columns';
import { draftCells, writeCells } from './write-cells';

function hasHeader(rows: readonly Row[]): boolean {
  const at = findHeader(rows, true);
  return at >= 0 && at < rows.length - 1 && headerScore(rows[at] ?? []) > 0;
}

/** The name is not in the first cell: a number of the row comes first, or its level's gap. */
function startsBeforeName(row: Row): boolean {
  const first = row.find(isFilled) ?? '';
  return isFilled(row[0]) ? isFigure(first) : !isFigure(first);
}

/** An indented name makes a branch, and a total must not count again. */
function mayBeNoItem([name]: Row): boolean {
  return /^\s|^$/.test(String(name)) || totalnessOf(textOf(name)) > 0;
}

function nodeOf(cells: readonly PastedCell[]): TreeNode {
  const values = cells.flatMap(({ property, reading }) =>
    'value' in reading && reading.value !== undefined ? { ...property, value: reading.value } : [],
  );
  const texts = values.flatMap(({ part, value }) => (part ? [[part, formatValue(value)]] : []));
  const fields = values.flatMap(({ part, key, value }) => (part ? [] : [[key, value]]));
  const content = { ...Object.fromEntries(texts), fields: Object.fromEntries(fields) };
  return createNode({ ...content, parent: null, children: [] });
}

/** These cells are written once their rows are in the plan. */
function isLate({ property }: PastedCell, info: ProjectInfo): boolean {
  return isOfLine(property, info) || isFieldless(property) || property.key === DURATION.key;
}

interface NewRows {
  readonly block: readonly Row[];
  /** Of the columns that the block fills. */
  readonly labels: readonly string[];
  readonly lines: readonly PastedCell[][];
  readonly nodes: readonly TreeNode[];
}

/** Gives text where it has headers or levels of its own, and so is to be read as a file is. */
function* readRows(
  project: Project,
  properties: readonly Property[],
  text: string,
): Steps<NewRows | string> {
  if (detectLineFormat(text) === 'markdown') return text;
  const block = (yield* parseBlock(project, text, properties)).filter((row) => row.some(isFilled));
  const hasCells = block.some((row) => row.filter(isFilled).length > 1);
  if (!hasCells || hasHeader(block) || block.some(startsBeforeName)) return text;
  const width = block.reduce((widest, row) => Math.max(widest, row.findLastIndex(isFilled) + 1), 0);
  const labels = properties.slice(0, width).map(({ label }) => label);
  if (block.length > 1 && block.some(mayBeNoItem)) {
    return [labels, ...block].map((row) => row.map(String).map(quoted).join('\t')).join('\n');
  }

  const lines = yield* readBlock(project, block, properties);
  const nodes: TreeNode[] = [];
  const info = projectOf(project.tree);
  yield* eachOf(lines, (cells) => nodes.push(nodeOf(cells.filter((cell) => !isLate(cell, info)))));
  return { block, labels, lines, nodes };
}

function addRows(app: App, project: Project, rows: NewRows, columns: number): void {
  const { block, labels, lines, nodes } = rows;
  const info = projectOf(project.tree);
  const step = {};
  const ids = insertNodes(project, { nodes, info }, { step });
  const cells = ids.flatMap((id, at): PlacedCell[] =>
    (lines[at] ?? []).map((cell) => ({ ...cell, id })),
  );
  const late = cells.filter((cell) => isLate(cell, info));
  const written = writeCells(project, runAtOnce(draftCells(project, late)), step);
  const notes = [
    `Added ${counted(ids.length, 'row')}, filling ${labels.join(', ')}.`,
    holdRefused(project, [...written.cells, ...cells.filter((cell) => !isLate(cell, info))]),
    ...written.problems,
    ...written.notes,
    pastLastColumn(block, columns),
    guessesIn(cells),
    nodes.map((node) => dateWarning(node)).find(Boolean),
  ];
  showUndoToast(app, project, notes.filter(Boolean).join(' '));
}

/** Rows pasted on the Name column are new rows, whose cells go to the columns on its right. */
export async function pasteRows(
  app: App,
  project: Project,
  properties: readonly Property[],
  text: string,
): Promise<void> {
  await editInTurn(
    project,
    () => readRows(project, properties, text),
    (rows) =>
      typeof rows === 'string'
        ? pasteAsNodes(app, project, rows)
        : addRows(app, project, rows, properties.length),
  );
}
