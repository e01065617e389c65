import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { activeId } from '../../app/editing/selection';
import type { Project } from '../../app/project/project';
import { rowDrag } from '../../ui/rows/row-drag';
import {
  clickRow,
  doubleClickRow,
  keepFocusFromHandles,
  pressRow,
  selectFocusedRow,
  showRowMenu,
} from '../../ui/rows/row-pointer';
import { RowsEnd } from '../../ui/rows/rows-end';
import { indentation, useShownRows } from '../../ui/rows/shown-rows';
import { isFocusLost } from '../../ui/shell/pane-focus';
import { useApp } from '../../ui/use-app';
import { OutlineRow } from './outline-row';
import './outline.css';

/** The focus follows the selection, unless the user is at work somewhere else. */
function useFocusOnActiveRow(tree: RefObject<HTMLElement | null>, project: Project): void {
  const app = useApp();
  const revealed = project.revealed.value;
  const active = activeId(project);
  // A dialog that closes may have nowhere to give the focus back to.
  app.layout.dialog.value;
  const followed = useRef<unknown[]>([]);
  useLayoutEffect(() => {
    const focused = document.activeElement;
    const moved = followed.current[0] !== active || followed.current[1] !== revealed;
    followed.current = [active, revealed];
    if (project.renaming.peek() || active === undefined) return;
    if (isFocusLost() || (moved && tree.current?.contains(focused))) {
      tree.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
    }
  });
}

export function Outline(): VNode {
  const app = useApp();
  const project = app.project.value;
  const scroller = useRef<HTMLDivElement>(null);
  const tree = useRef<HTMLDivElement>(null);
  const { rows, inWindow, tabStop, start, height, topOf } = useShownRows(project, scroller);
  const indentAt = indentation(inWindow, scroller.current?.clientWidth || innerWidth / 2);
  // When the typing of a name ends, its row takes the focus back.
  project.renaming.value;
  useFocusOnActiveRow(tree, project);

  return (
    <div ref={scroller} class="outline" data-dragging={rowDrag(project).value !== null}>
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
