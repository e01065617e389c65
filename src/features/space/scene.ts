import { LinearSRGBColorSpace, Scene, WebGLRenderer } from 'three';
import { pause } from '../../common/pause';
import type { SurfaceSize } from '../../ui/spatial/watch-size';
import { CameraRig } from './camera-rig';
import type { DrawRequest } from './draw-list';
import { TreeMeshes } from './tree-meshes';

const POLL_MS = 4;

export class SpaceScene {
  readonly rig: CameraRig;
  readonly meshes = new TreeMeshes();
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();

  /** `surface` takes the gestures, and `onMove` hears when the camera needs a new frame. */
  constructor(context: WebGL2RenderingContext, surface: HTMLElement, onMove: () => void) {
    this.#renderer = new WebGLRenderer({ canvas: context.canvas, context });
    this.#renderer.outputColorSpace = LinearSRGBColorSpace;
    this.#renderer.sortObjects = false;
    this.#scene.add(...this.meshes.layers);
    this.rig = new CameraRig(surface, onMove);
  }

  setSize(size: SurfaceSize): void {
    this.#renderer.setDrawingBufferSize(size.width, size.height, size.ratio);
    this.meshes.setSize(size);
    this.rig.setSize(size);
  }

  draw(request: DrawRequest): void {
    this.meshes.cull(request);
    this.meshes.setCamera(this.rig.camera, this.rig.distance);
    this.#renderer.setClearColor(this.meshes.background);
    this.#renderer.render(this.#scene, this.rig.camera);
  }

  /** Has the shaders compiled, which the first `draw` would otherwise wait for. */
  async compile(): Promise<void> {
    this.#renderer.compile(this.#scene, this.rig.camera);
    await this.caughtUp();
    for (const program of this.#renderer.info.programs ?? []) program.getUniforms();
    await pause();
  }

  /** A canvas in sight makes each frame wait for its picture, and the first picture is slow. */
  uncover(): void {
    this.#renderer.domElement.hidden = false;
  }

  /** Waits for the graphics card without holding the page. A lost context has nothing to wait for. */
  async caughtUp(): Promise<void> {
    const gl = this.#renderer.getContext() as WebGL2RenderingContext;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    gl.deleteSync(fence);
  }

  dispose(): void {
    this.rig.dispose();
    this.meshes.dispose();
    this.#renderer.dispose();
  }
}
