import { batch } from '@preact/signals';
import type { App } from '../../app/app';
import { insertNodes, pasteAsNodes } from '../../app/editing/clipboard';
import { showUndoToast } from '../../app/editing/undo-toast';
import type { Property } from '../../app/fields/property';
import type { Project } from '../../app/project/project';
import { runAtOnce, runSliced } from '../../common/steps';
import { counted } from '../../common/text';
import { isOfLine } from '../../estimate/totals';
import { formatValue } from '../../fields/values';
import { totalnessOf } from '../../formats/budget/words';
import { detectLineFormat } from '../../formats/read';
import { eachInSlices } from '../../formats/slices';
import { findHeader, headerScore } from '../../formats/table/header';
import { isFigure, isFilled, type Row, textOf } from '../../formats/table/sheet';
import { dateWarning } from '../../tree/date-order';
import { createNode, type TreeNode } from '../../tree/node';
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

/**
 * Rows pasted on the Name column are new rows, whose cells go to the columns on its right.
 * Text with headers or levels of its own is read as a file is.
 */
export async function pasteRows(
  app: App,
  project: Project,
  properties: readonly Property[],
  text: string,
): Promise<void> {
  const isList = detectLineFormat(text) === 'markdown';
  const parsed = isList ? [] : await runSliced(parseBlock(project, text, properties));
  const block = parsed.filter((row) => row.some(isFilled));
  const hasCells = block.some((row) => row.filter(isFilled).length > 1);
  if (!hasCells || hasHeader(block) || block.some(startsBeforeName)) {
    return pasteAsNodes(app, project, text);
  }
  const width = block.reduce((widest, row) => Math.max(widest, row.findLastIndex(isFilled) + 1), 0);
  const labels = properties.slice(0, width).map(({ label }) => label);
  if (block.length > 1 && block.some(mayBeNoItem)) {
    const lines = [labels, ...block].map((row) => row.map(String).map(quoted).join('\t'));
    return pasteAsNodes(app, project, lines.join('\n'));
  }

  const lines = await runSliced(readBlock(project, block, properties));
  const nodes: TreeNode[] = [];
  const info = projectOf(project.tree);
  // These cells are written once their rows are in the plan.
  const isLate = ({ property }: PastedCell): boolean =>
    isOfLine(property, info) || isFieldless(property) || property.key === DURATION.key;
  await eachInSlices(lines, (cells) => nodes.push(nodeOf(cells.filter((cell) => !isLate(cell)))));
  batch(() => {
    const step = {};
    const ids = insertNodes(project, { nodes, info }, step);
    const cells = ids.flatMap((id, at): PlacedCell[] =>
      (lines[at] ?? []).map((cell) => ({ ...cell, id })),
    );
    const written = writeCells(project, runAtOnce(draftCells(project, cells.filter(isLate))), step);
    const notes = [
      `Added ${counted(ids.length, 'row')}, filling ${labels.join(', ')}.`,
      holdRefused(project, [...written.cells, ...cells.filter((cell) => !isLate(cell))]),
      ...written.problems,
      ...written.notes,
      pastLastColumn(block, properties.length),
      guessesIn(cells),
      nodes.map((node) => dateWarning(node)).find(Boolean),
    ];
    showUndoToast(app, project, notes.filter(Boolean).join(' '));
  });
}
