import { batch } from '@preact/signals';
import type { App } from '../../app/app';
import { setRefusal } from '../../app/fields/field-edit';
import {
  editableText,
  type Property,
  readText,
  valueIn,
  writeValue,
} from '../../app/fields/property';
import type { Project } from '../../app/project/project';
import { counted } from '../../common/text';
import { parseCsv } from '../../formats/table/csv';
import { textOf } from '../../formats/table/sheet';
import type { NodeId } from '../../tree/node';
import { nodeAt, projectOf } from '../../tree/tree';

const MOST_REFUSALS_KEPT = 500;

/** In the order in which they show. */
function selectedRows(project: Project): NodeId[] {
  const rows = project.rows.value;
  const ordered: NodeId[] = [];
  const pending = [rows.top];
  for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
    if (project.selected.value.has(id)) ordered.push(id);
    for (const child of rows.childrenOf(id).toReversed()) pending.push(child);
  }
  return ordered;
}

/** One line for each selected row, quoted as spreadsheets expect. */
export function copyCells(project: Project, property: Property): string {
  const { tree } = project;
  const lines = selectedRows(project).map((id) => {
    const text = editableText(valueIn(nodeAt(tree, id), property), property, projectOf(tree));
    return /^"|[\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  });
  return lines.join('\n');
}

/**
 * Pastes a block from a spreadsheet, down from the first selected row and across `properties`.
 * A single value fills every selected row. Text that is no value waits in its cell.
 */
export async function pasteCells(
  app: App,
  project: Project,
  properties: readonly Property[],
  text: string,
): Promise<void> {
  const { rows: block } = await parseCsv(text.replace(/\r\n?/g, '\n').replace(/\n$/, ''), '\t');
  const selected = selectedRows(project);
  const rows = project.rows.value;
  const first = rows.indexOf(selected[0] ?? '');
  if (first < 0) return;
  const fills = block.length === 1;
  const ids = fills ? selected : rows.slice(first, first + block.length).map(({ node }) => node.id);
  const info = projectOf(project.tree);
  const problems: string[] = [];
  batch(() =>
    project.edit('Paste', (draft) => {
      ids.forEach((id, line) => {
        const cells = block[fills ? 0 : line] ?? [];
        for (const [index, property] of properties.slice(0, cells.length).entries()) {
          const typed = textOf(cells[index]);
          const reading = readText(typed, property, info);
          if ('value' in reading) writeValue(draft, id, property, reading.value);
          else if (problems.push(reading.problem) <= MOST_REFUSALS_KEPT) {
            setRefusal(project, id, property, { text: typed, problem: reading.problem });
          }
        }
      });
    }),
  );
  const overflows =
    block.length > ids.length || block.some((row) => row.length > properties.length);
  const notes = [
    problems.length > 0 && `${counted(problems.length, 'cell')} not taken: ${problems[0]}`,
    overflows && 'What reached past the last row or column was left out.',
  ].filter(Boolean);
  if (notes.length > 0) app.toasts.show(notes.join(' '), { tone: 'error' });
}
