import { BookOpen, ChevronRight, Circle, CircleCheck, Ellipsis, Split } from 'lucide-preact';
import type { VNode } from 'preact';
import { isDone, optionState } from '../../app/editing/marks';
import { NAME } from '../../app/fields/property';
import type { Row } from '../../app/project/visible-rows';
import { isDraft } from '../../tree/drafted';
import { nameOf } from '../../tree/node';
import { DraftMark } from '../../ui/fields/draft-mark';
import { NameEditor } from '../../ui/rows/name-editor';
import { rowDrag } from '../../ui/rows/row-drag';
import type { Column } from './columns';
import { FieldCell, LONGEST_TEXT } from './field-cell';
import { type Grid, nameColumn } from './grid';

interface TableRowProps {
  grid: Grid;
  row: Row;
  /** The columns that are on screen. */
  shown: readonly Column[];
  top: number;
  indent: number;
  hasCursor: boolean;
}

export function TableRow({ grid, row, shown, top, indent, hasCursor }: TableRowProps): VNode {
  const { project, active } = grid;
  const { node, depth, expanded } = row;
  const drag = rowDrag(project).value;
  return (
    // biome-ignore lint/a11y: the grid is windowed, so it is no <table>, and its cells take the focus
    <div
      role="row"
      class="table-row"
      style={{ top: `${top}px`, '--indent': indent }}
      aria-rowindex={row.index + 2}
      aria-level={depth + 1}
      aria-posinset={row.position + 1}
      aria-setsize={row.siblings}
      aria-expanded={expanded}
      aria-selected={project.selected.value.has(node.id)}
      data-node-id={node.id}
      data-option={(depth > 0 && optionState(project.tree, node)) || undefined}
      data-done={isDone(node) || undefined}
      data-dragged={drag?.ids.has(node.id) || undefined}
      data-drop={drag?.drop?.over === node.id ? drag.drop.side : undefined}
    >
      {shown.map((column) => {
        const { key } = column.property;
        const isOn = hasCursor && column === active;
        if (key === NAME.key) return <NameCell key={key} grid={grid} row={row} hasCursor={isOn} />;
        const cursor = isOn ? grid : undefined;
        return (
          <FieldCell key={key} project={project} node={node} column={column} cursor={cursor} />
        );
      })}
    </div>
  );
}

function NameCell(props: Pick<TableRowProps, 'grid' | 'row' | 'hasCursor'>): VNode {
  const { node, depth, expanded } = props.row;
  const { project } = props.grid;
  const editing = project.renaming.value?.id === node.id ? project.renaming.value : null;
  const option = depth > 0 ? optionState(project.tree, node) : null;
  const OptionIcon = option === 'chosen' ? CircleCheck : Circle;
  const sources = node.sources.length;
  return (
    // biome-ignore lint/a11y/useSemanticElements: the grid is windowed, so it is no <table>
    <div
      role="gridcell"
      class="cell cell-name"
      aria-colindex={nameColumn(props.grid.columns).index + 1}
      tabIndex={props.hasCursor ? 0 : -1}
    >
      {depth > 0 && (
        <span class="cell-fold" data-part={expanded === undefined ? undefined : 'fold'} aria-hidden>
          {expanded !== undefined && <ChevronRight size={13} />}
        </span>
      )}
      {option && (
        <span class="cell-option" data-part="option" data-tooltip="Choose this option" aria-hidden>
          <OptionIcon size={13} />
        </span>
      )}
      {editing ? (
        <NameEditor current={editing} />
      ) : (
        <span class="row-name truncate" data-part="name" data-blank={!node.name} dir="auto">
          {node.name.slice(0, LONGEST_TEXT) || nameOf(node)}
        </span>
      )}
      {isDraft(node) && <DraftMark />}
      {option === 'chosen' && <span class="visually-hidden">chosen option</span>}
      {node.alternatives && (
        <span class="row-fact" data-tooltip="Alternatives: only the chosen option counts">
          <Split size={12} role="img" aria-label="alternatives" />
        </span>
      )}
      {sources > 0 && !editing && (
        <span class="row-fact cell-sources" data-tooltip="Sources" aria-hidden>
          <BookOpen size={12} />
          {sources}
        </span>
      )}
      {props.hasCursor && !editing && (
        <span class="cell-menu" data-part="menu" aria-hidden>
          <Ellipsis size={15} />
        </span>
      )}
    </div>
  );
}
