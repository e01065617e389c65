import { ListTree, Plus } from 'lucide-preact';
import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { runCommand } from '../../app/commands';
import { addAndName, renaming } from '../../app/editing/renaming';
import { activeId } from '../../app/editing/selection';
import { levelName, pathTo, projectOf } from '../../app/editing/tree-values';
import type { Row } from '../../app/editing/visible-rows';
import { dialog } from '../../app/layout';
import { project as openProject, type Project } from '../../app/project';
import { Button, EmptyState } from '../kit';
import { EmptyPlan } from '../projects/empty-plan';
import { OutlineRow } from './outline-row';
import { rowDrag } from './row-drag';
import {
  clickRow,
  doubleClickRow,
  hitOf,
  keepFocusFromHandles,
  pressRow,
  showRowMenu,
} from './row-pointer';
import { useRowWindow } from './use-row-window';
import './outline.css';

/** Each level of indentation needs this much of the width, which leaves most of it for the text. */
const WIDTH_PER_LEVEL = 50;

export const readRowHeight = (): number =>
  Number.parseFloat(getComputedStyle(document.documentElement).getPropertyValue('--row-height'));

/** Deep in a tree, the levels that all rows on screen share are left out; the rest are squeezed. */
export function indentation(rows: readonly Row[], width: number): (depth: number) => number {
  const most = Math.max(4, Math.floor(width / WIDTH_PER_LEVEL));
  const depths = rows.map((row) => Math.max(0, row.depth - 1));
  const deepest = Math.max(0, ...depths);
  const skipped = Math.max(0, Math.min(deepest - most, ...depths));
  const squeeze = Math.min(1, most / (deepest - skipped || 1));
  return (depth) => Math.min(most, Math.max(0, depth - 1 - skipped) * squeeze);
}

/** The focus follows the selection, unless the user is at work somewhere else. */
function useFocusOnActiveRow(tree: RefObject<HTMLElement | null>, project: Project): void {
  const revealed = project.revealed.value;
  const active = activeId(project);
  // A dialog that closes may have nowhere to give the focus back to.
  dialog.value;
  const followed = useRef<unknown[]>([]);
  useLayoutEffect(() => {
    const focused = document.activeElement;
    const moved = followed.current[0] !== active || followed.current[1] !== revealed;
    followed.current = [active, revealed];
    if (renaming.peek() || active === undefined) return;
    if (focused === document.body || (moved && tree.current?.contains(focused))) {
      tree.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
    }
  });
}

/** A key acts on the row that has the focus, however the focus got there. */
function selectFocusedRow(project: Project, event: KeyboardEvent): void {
  const id = hitOf(event)?.id;
  const isPassing = ['Tab', 'Escape', 'Shift', 'Control', 'Meta', 'Alt', 'F6'].includes(event.key);
  if (id !== undefined && !isPassing && !project.selected.value.has(id)) project.select(id);
}

export function Outline(): VNode {
  const project = openProject.value;
  const scroller = useRef<HTMLDivElement>(null);
  const tree = useRef<HTMLDivElement>(null);
  const rowHeight = useMemo(readRowHeight, []);
  const rows = project.rows.value;
  const { start, end, height, width, topOf, scrollTo } = useRowWindow(
    scroller,
    rows.count,
    rowHeight,
  );
  const shown = rows.slice(start, end);
  const indentAt = indentation(shown, width);

  // The active row stays in the page when it scrolls away, so that it keeps the focus.
  const active = activeId(project);
  const inWindow = shown.find((row) => row.node.id === active);
  const activeRow = inWindow ?? (active === undefined ? undefined : rows.rowOf(active));
  if (activeRow && !inWindow)
    shown.splice(activeRow.index < start ? 0 : shown.length, 0, activeRow);

  const revealed = project.revealed.value;
  renaming.value;
  useLayoutEffect(() => {
    if (revealed) scrollTo(rows.indexOf(revealed.id));
  }, [revealed]);
  useFocusOnActiveRow(tree, project);

  return (
    <div ref={scroller} class="outline" data-dragging={rowDrag.value !== null}>
      <div
        ref={tree}
        role="tree"
        aria-label="Plan outline"
        aria-multiselectable
        data-plan-keys
        style={{ height: `${height}px` }}
        onPointerDown={(event) => scroller.current && pressRow(project, event, scroller.current)}
        onMouseDown={keepFocusFromHandles}
        onClick={(event) => clickRow(project, event)}
        onDblClick={(event) => doubleClickRow(project, event)}
        onContextMenu={(event) => showRowMenu(project, event)}
        onKeyDown={(event) => selectFocusedRow(project, event)}
      >
        <div style={{ marginTop: `${topOf(start)}px` }} />
        {shown.map((row) => (
          <OutlineRow
            key={row.node.id}
            project={project}
            row={row}
            top={row === activeRow && !inWindow ? topOf(row.index) : undefined}
            indent={indentAt(row.depth)}
            tabbable={row === (activeRow ?? shown[0])}
          />
        ))}
      </div>
      <OutlineEnd project={project} />
    </div>
  );
}

export function OutlineEnd({ project }: { project: Project }): VNode {
  const { top, count } = project.rows.value;
  if (project.filter.value && count === 1) {
    const showAll = <Button onClick={() => runCommand('clear_filter')}>Show everything</Button>;
    return <EmptyState icon={ListTree} title="Nothing here passes the filter" actions={showAll} />;
  }
  const level = levelName(projectOf(project.tree), pathTo(project.tree, top).length);
  return (
    <>
      <Button
        variant="ghost"
        class="outline-add"
        icon={Plus}
        onClick={() => addAndName(project, { parent: top })}
      >
        Add {level.toLowerCase()}
      </Button>
      {project.tree.size === 1 && <EmptyPlan />}
    </>
  );
}
