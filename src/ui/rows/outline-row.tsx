import type { ComponentChildren, VNode } from 'preact';
import { isDone, type OptionState, optionState } from '../../app/editing/marks';
import type { Project } from '../../app/project/project';
import type { Row } from '../../app/project/visible-rows';
import { isRetracted } from '../../evidence/doi';
import { isDraft } from '../../tree/drafted';
import { nameOf } from '../../tree/node';
import { DraftMark } from '../fields/draft-mark';
import { NameEditor } from './name-editor';
import { rowDrag } from './row-drag';

/** No row is wide enough for more, and laying out a whole essay would be slow. */
const LONGEST_TEXT = 400;

const OPTION_HINTS: Record<OptionState, string> = {
  open: 'Choose this option',
  chosen: 'Chosen. Click to clear the choice',
  'passed-over': 'Choose this option instead',
};

interface OutlineRowProps {
  project: Project;
  row: Row;
  /** Only for a row outside the window. The others flow, so that an edit restyles none of them. */
  top?: number;
  /** In levels. It is less than the depth when everything on screen is deep. */
  indent: number;
  tabbable: boolean;
  /** What the view shows after the name. */
  children: ComponentChildren;
}

/** The parts that take clicks carry `data-part`; the tree handles them, and the keys, for all rows. */
export function OutlineRow(props: OutlineRowProps): VNode {
  const { project, row, top, indent, tabbable, children } = props;
  const { node, depth, expanded } = row;
  const editing = project.renaming.value?.id === node.id ? project.renaming.value : null;
  const option = depth > 0 ? optionState(project.tree, node) : null;
  const drag = rowDrag(project).value;
  const drop = drag?.drop?.over === node.id ? drag.drop : null;
  return (
    <div
      role="treeitem"
      class="row"
      style={`--indent: ${indent};${top === undefined ? '' : `position: absolute; top: ${top}px`}`}
      tabIndex={tabbable ? 0 : -1}
      aria-level={depth + 1}
      aria-posinset={row.position + 1}
      aria-setsize={row.siblings}
      aria-expanded={expanded}
      aria-selected={project.selected.value.has(node.id)}
      data-editing={editing !== null || undefined}
      data-node-id={node.id}
      data-option={option ?? undefined}
      data-done={isDone(node) || undefined}
      data-dragged={drag?.ids.has(node.id) || undefined}
      data-drop={drop?.side}
      data-drop-within={drop?.place.parent === node.id || undefined}
    >
      {depth > 0 && <RowHandles foldable={expanded !== undefined} option={option} />}
      {isRetracted(node) && <span class="row-retracted">Retracted</span>}
      {editing ? (
        <NameEditor current={editing} />
      ) : (
        <>
          <span class="row-name truncate" data-part="name" data-blank={!node.name} dir="auto">
            {node.name.slice(0, LONGEST_TEXT) || nameOf(node)}
          </span>
          {isDraft(node) && <DraftMark />}
          <span class="row-description truncate">{node.description.slice(0, LONGEST_TEXT)}</span>
        </>
      )}
      {option === 'chosen' && <span class="visually-hidden">chosen option</span>}
      {children}
      <span class="row-menu" data-part="menu" aria-hidden />
    </div>
  );
}

function RowHandles(props: { foldable: boolean; option: OptionState | null }): VNode {
  const { foldable, option } = props;
  return (
    <>
      <span class="row-fold" data-part={foldable ? 'fold' : undefined} aria-hidden />
      <span
        class="row-bullet"
        data-part={option ? 'option' : 'bullet'}
        data-tooltip={option ? OPTION_HINTS[option] : 'Click to zoom in, drag to move'}
        aria-hidden
      />
    </>
  );
}
