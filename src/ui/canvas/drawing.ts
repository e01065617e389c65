import type { Camera, Size } from '../../app/canvas/camera';
import type { Scene } from '../../app/canvas/scene';
import type { Project } from '../../app/project';
import type { NodeId } from '../../tree/node';
import type { Palette } from '../spatial/palette';
import type { Pen } from './pen';

/** One picture of a scene. It is drawn in screen pixels, where far-off cards lose no precision. */
export interface Drawing {
  readonly pen: Pen;
  readonly project: Project;
  readonly scene: Scene;
  readonly camera: Camera;
  readonly size: Size;
  readonly colors: Palette;
  readonly selected: ReadonlySet<NodeId>;
}
