import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { renaming } from '../../app/editing/renaming';
import { activeId } from '../../app/editing/selection';
import { dialog } from '../../app/layout';
import { project as openProject, type Project } from '../../app/project';
import { rowDrag } from '../rows/row-drag';
import {
  clickRow,
  doubleClickRow,
  keepFocusFromHandles,
  pressRow,
  selectFocusedRow,
  showRowMenu,
} from '../rows/row-pointer';
import { RowsEnd } from '../rows/rows-end';
import { indentation, useShownRows } from '../rows/shown-rows';
import { OutlineRow } from './outline-row';
import './outline.css';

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

export function Outline(): VNode {
  const project = openProject.value;
  const scroller = useRef<HTMLDivElement>(null);
  const tree = useRef<HTMLDivElement>(null);
  const { rows, inWindow, tabStop, start, height, topOf } = useShownRows(project, scroller);
  const indentAt = indentation(inWindow, scroller.current?.clientWidth || innerWidth / 2);
  // When the typing of a name ends, its row takes the focus back.
  renaming.value;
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
        {rows.map((row) => (
          <OutlineRow
            key={row.node.id}
            project={project}
            row={row}
            top={inWindow.includes(row) ? undefined : topOf(row.index)}
            indent={indentAt(row.depth)}
            tabbable={row === tabStop}
          />
        ))}
      </div>
      <RowsEnd project={project} />
    </div>
  );
}
