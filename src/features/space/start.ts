import type { Project } from '../../app/project/project';
import { pause } from '../../common/pause';
import { listenForPointer } from './pointer';
import { Stage, type StageElements } from './stage';

export type Trouble = 'no-webgl' | 'lost' | 'failed';

/**
 * Draws a project until `stop` aborts, and then gives the graphics context back at once:
 * a browser keeps only a few, and would not collect this one in time for the next.
 */
export async function startStage(
  project: Project,
  elements: StageElements,
  onTrouble: (trouble: Trouble | null) => void,
  stop: AbortSignal,
): Promise<Stage | null> {
  const { SpaceScene } = await import('./scene');
  await pause();
  if (stop.aborted) return null;
  const canvas = document.createElement('canvas');
  canvas.hidden = true;
  // The shaders smooth their own edges.
  const context = canvas.getContext('webgl2', { alpha: false, antialias: false });
  if (!context) {
    onTrouble('no-webgl');
    return null;
  }
  const release = (): void => {
    context.getExtension('WEBGL_lose_context')?.loseContext();
    canvas.remove();
  };
  await pause();
  if (stop.aborted) {
    release();
    return null;
  }
  elements.surface.prepend(canvas);
  try {
    const stage = new Stage(
      project,
      (onMove) => new SpaceScene(context, elements.surface, onMove),
      elements,
      stop,
    );
    const resume = (): void => {
      onTrouble(null);
      stage.redraw();
    };
    canvas.addEventListener('webglcontextlost', () => onTrouble('lost'), { signal: stop });
    canvas.addEventListener('webglcontextrestored', resume, { signal: stop });
    listenForPointer(project, stage, elements.surface, stop);
    return stage;
  } finally {
    stop.addEventListener('abort', release);
  }
}
