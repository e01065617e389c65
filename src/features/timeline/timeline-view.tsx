import type { VNode } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { activeId } from '../../app/editing/selection';
import { projectOf } from '../../tree/tree';
import { Divider } from '../../ui/kit';
import { rowDrag } from '../../ui/rows/row-drag';
import { RowTree } from '../../ui/rows/row-tree';
import { RowsEnd } from '../../ui/rows/rows-end';
import { useShownRows } from '../../ui/rows/shown-rows';
import { type SurfaceSize, watchSize } from '../../ui/spatial/watch-size';
import { useApp } from '../../ui/use-app';
import { AXIS_HEIGHT } from './draw-chart';
import { Legend, TimeScrollBar } from './footer';
import { listenForKeys } from './keys';
import { LinksDialog, NothingTimed, Said, Tip } from './overlays';
import { listenForPointer } from './pointer';
import { RowCells } from './row-cells';
import { LEAST_CHART, LEAST_NAMES, Stage } from './stage';
import { AxisSurface, ChartSurface } from './surfaces';
import { Toolbar } from './toolbar';
import './timeline.css';

/** With less room, the names need all of it. */
const ROOM_FOR_DURATIONS = 220;

export function TimelineView(): VNode {
  const app = useApp();
  const project = app.project.value;
  const stage = useMemo(() => new Stage(app, project), [project]);
  const view = useRef<HTMLDivElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const size = stage.size.value;
  const shown = useShownRows(project, scroller, { headerHeight: AXIS_HEIGHT, areHeavy: true });
  const [namesWidth, chartWidth] = [stage.namesWidth.value, stage.width.value];
  const hasChart = size !== undefined && shown.inWindow.length > 0 && project.liveTree.size > 1;
  const isNarrow = namesWidth < ROOM_FOR_DURATIONS;
  // A life's events have long names and no durations.
  const isLife = projectOf(project.tree).pattern === 'lifetree' && !project.schedule().hasWork;
  const helpId = useId();

  useLayoutEffect(() => {
    if (!view.current || !scroller.current) return;
    const leaving = new AbortController();
    const resize = (seen: SurfaceSize): void => {
      stage.size.value = seen;
    };
    watchSize(scroller.current, resize, leaving.signal);
    listenForPointer(stage, scroller.current, leaving.signal);
    listenForKeys(stage, view.current, leaving.signal);
    return () => leaving.abort();
  }, [stage]);

  const revealed = project.revealed.value;
  useLayoutEffect(() => {
    const id = revealed && !revealed.gently ? activeId(project) : undefined;
    if (id !== undefined && size) stage.reveal(stage.bars.peek().of(id));
  }, [revealed]);

  const lengths = shown.inWindow.map(({ node }) => stage.bars.value.lengthOf(node).length);
  const style = `--letters: ${Math.max(0, ...lengths)}; --names: ${namesWidth}px; --chart: ${hasChart ? chartWidth : 0}px; --axis: ${AXIS_HEIGHT}px`;
  return (
    <div
      ref={view}
      class="timeline"
      style={style}
      data-narrow={isNarrow}
      data-durations={!isNarrow && !isLife}
    >
      <Toolbar stage={stage} />
      <div class="timeline-body">
        <div ref={scroller} class="outline" data-dragging={rowDrag(project).value !== null}>
          <div class="timeline-head" aria-hidden>
            <span>Name</span>
            {hasChart && <span class="timeline-duration">Duration</span>}
            {hasChart && <AxisSurface stage={stage} />}
          </div>
          <RowTree
            project={project}
            label="Plan timeline"
            describedBy={helpId}
            scroller={scroller}
            shown={shown}
            width={namesWidth / 2}
            factsOf={(row) => <RowCells stage={stage} row={row} />}
          />
          <RowsEnd project={project} />
          {hasChart && (
            <ChartSurface stage={stage} shown={shown} leastHeight={size.height - AXIS_HEIGHT} />
          )}
        </div>
        {hasChart && (
          <Divider
            class="timeline-divider"
            label="Width of the names"
            sizes="left"
            size={stage.namesWidth.value}
            least={LEAST_NAMES}
            most={Math.max(LEAST_NAMES, stage.viewWidth.value - LEAST_CHART)}
            onResize={(width) => stage.widenNames(width)}
          />
        )}
        <NothingTimed stage={stage} />
      </div>
      <TimeScrollBar stage={stage} />
      <Legend stage={stage} rows={shown.inWindow} />
      <p id={helpId} hidden>
        Alt with the left or right arrow moves a row by a day, and Shift with them changes its
        length. Alt+D types its duration, and Alt+L edits its links.
      </p>
      <Tip stage={stage} />
      <Said stage={stage} />
      <LinksDialog stage={stage} />
    </div>
  );
}
