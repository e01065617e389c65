import { MathUtils, Matrix4, PerspectiveCamera, Spherical, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { progressOf } from '../../ui/spatial/frames';
import type { SurfaceSize } from '../../ui/spatial/watch-size';

interface Pose {
  readonly target: Vector3;
  /** Where the camera is, seen from the target. */
  readonly orbit: Spherical;
}

/** How far some points stick out of a view from the origin, on each side, and their depths. */
type Overhang = Record<'left' | 'right' | 'top' | 'bottom' | 'front' | 'back', number>;

const FIELD_OF_VIEW = 32;
const FIRST_TILT = MathUtils.degToRad(46);
const FLIGHT_MS = 520;
const CLOSEST = 6;
/** In pixels. The sides leave room for labels. */
const MARGIN = { x: 76, y: 56 };
/** In pixels to the unit: a flight comes close enough to read, and a fit no closer than looks right. */
const READING_SCALE = 28;
const CLOSEST_FIT_SCALE = 60;

const pointAt = (positions: Float32Array, node: number): Vector3 =>
  new Vector3().fromArray(positions, node * 3);

/** The camera, moved by hand through the orbit controls or by flights. */
export class CameraRig {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  /** True from a fit until the camera is sent elsewhere. */
  showsAll = true;
  readonly #controls: OrbitControls;
  readonly #onMove: () => void;
  #size = { width: 1, height: 1 };
  #treeSpan = 1;
  #flight: { from: Pose; to: Pose; start: number } | null = null;
  #isPosing = false;

  constructor(surface: HTMLElement, onMove: () => void) {
    this.#onMove = onMove;
    this.camera.position.setFromSphericalCoords(100, FIRST_TILT, 0);
    this.#controls = new OrbitControls(this.camera, surface);
    this.#controls.zoomToCursor = true;
    this.#controls.zoomSpeed = 2;
    this.#controls.minDistance = CLOSEST;
    this.#controls.addEventListener('change', () => {
      if (this.#isPosing) return;
      this.#flight = null;
      this.showsAll = false;
      onMove();
    });
  }

  get distance(): number {
    return this.#controls.getDistance();
  }

  /** The pixels that one unit covers at a distance of one unit. */
  get focalLength(): number {
    return this.#size.height / 2 / Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
  }

  get viewProjection(): readonly number[] {
    const { projectionMatrix, matrixWorldInverse } = this.camera;
    return new Matrix4().multiplyMatrices(projectionMatrix, matrixWorldInverse).elements;
  }

  setSize(size: SurfaceSize): void {
    this.#size = size;
    this.camera.aspect = size.width / size.height;
  }

  /** Keeps the whole tree within the camera's range, and the camera within sight of the tree. */
  setTreeSpan(span: number): void {
    this.#treeSpan = span;
    this.#controls.maxDistance = Math.max(this.distance, 200, 20 * span);
  }

  /** Shows every node, from the present direction. */
  fit(positions: Float32Array, { atOnce = false }: { atOnce?: boolean } = {}): void {
    const slope = this.#slopes();
    const over = this.#overhang(positions, new Vector3());
    const middle = (over.front - over.back) / 2;
    const eye = Math.max(
      (over.left + over.right) / 2 / slope.x,
      (over.top + over.bottom) / 2 / slope.y,
    );
    const target = new Vector3((over.right - over.left) / 2, (over.top - over.bottom) / 2, middle);
    const { orbit } = this.#pose();
    orbit.radius = Math.max(eye - middle, this.focalLength / CLOSEST_FIT_SCALE);
    this.#flyTo({ target: target.applyQuaternion(this.camera.quaternion), orbit }, atOnce);
    this.showsAll = true;
  }

  /** Centres a node, near enough to read it, or else far enough to see these children. */
  focus(positions: Float32Array, node: number, children: Float32Array): void {
    const target = pointAt(positions, node);
    const slope = this.#slopes();
    const over = this.#overhang(children, target);
    const { orbit } = this.#destination();
    orbit.radius = Math.max(
      Math.min(orbit.radius, this.focalLength / READING_SCALE),
      Math.max(over.left, over.right) / slope.x,
      Math.max(over.top, over.bottom) / slope.y,
    );
    this.#flyTo({ target, orbit });
  }

  zoomBy(factor: number): void {
    const { target, orbit } = this.#destination();
    orbit.radius = MathUtils.clamp(orbit.radius / factor, CLOSEST, this.#controls.maxDistance);
    this.#flyTo({ target, orbit });
  }

  turnBy(around: number, up: number): void {
    const { target, orbit } = this.#destination();
    orbit.theta += around;
    orbit.phi = MathUtils.clamp(orbit.phi - up, 0.05, Math.PI - 0.05);
    this.#flyTo({ target, orbit });
  }

  /** Moves along with a node that a new layout has moved, so that it stays where it is on screen. */
  shiftBy(shift: readonly number[]): void {
    const by = new Vector3().fromArray(shift);
    const pose = this.#pose();
    for (const moved of [pose, this.#flight?.from, this.#flight?.to]) moved?.target.add(by);
    this.#assume(pose);
  }

  /** Brings the camera up to date for a frame. Returns whether a flight goes on. */
  advance(now: number): boolean {
    if (this.#flight) {
      const { from, to, start } = this.#flight;
      const progress = progressOf(start, now, FLIGHT_MS);
      this.#assume(between(from, to, progress));
      if (progress === 1) this.#flight = null;
    }
    this.camera.near = this.distance / 50;
    this.camera.far = this.camera.position.length() + this.distance + 2 * this.#treeSpan;
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
    return this.#flight !== null;
  }

  dispose(): void {
    this.#controls.dispose();
  }

  #pose(): Pose {
    const target = this.#controls.target.clone();
    const orbit = new Spherical().setFromVector3(this.camera.position.clone().sub(target));
    return { target, orbit };
  }

  /** Key presses in quick succession add up, because each starts from where the last would end. */
  #destination(): Pose {
    const { target, orbit } = this.#flight?.to ?? this.#pose();
    return { target: target.clone(), orbit: orbit.clone() };
  }

  #flyTo(to: Pose, atOnce = false): void {
    this.showsAll = false;
    this.#controls.maxDistance = Math.max(this.#controls.maxDistance, to.orbit.radius);
    this.#flight = atOnce ? null : { from: this.#pose(), to, start: performance.now() };
    if (atOnce) this.#assume(to);
    this.#onMove();
  }

  #assume({ target, orbit }: Pose): void {
    this.#isPosing = true;
    this.#controls.target.copy(target);
    this.camera.position.setFromSpherical(orbit).add(target);
    this.#controls.update();
    this.#isPosing = false;
  }

  /** How far the view reaches sideways and upwards per unit of distance, inside the margins. */
  #slopes(): { x: number; y: number } {
    const { width, height } = this.#size;
    return {
      x: Math.max(width / 2 - MARGIN.x, width * 0.4) / this.focalLength,
      y: Math.max(height / 2 - MARGIN.y, height * 0.4) / this.focalLength,
    };
  }

  #overhang(positions: Float32Array, origin: Vector3): Overhang {
    const slope = this.#slopes();
    const toView = this.camera.quaternion.clone().invert();
    const none = Number.NEGATIVE_INFINITY;
    const over = { left: none, right: none, top: none, bottom: none, front: none, back: none };
    const point = new Vector3();
    for (let at = 0; at < positions.length; at += 3) {
      const { x, y, z } = point.fromArray(positions, at).sub(origin).applyQuaternion(toView);
      over.left = Math.max(over.left, z * slope.x - x);
      over.right = Math.max(over.right, z * slope.x + x);
      over.top = Math.max(over.top, z * slope.y + y);
      over.bottom = Math.max(over.bottom, z * slope.y - y);
      over.front = Math.max(over.front, z);
      over.back = Math.max(over.back, -z);
    }
    return over;
  }
}

/** Turns the short way round, and backs off on a long flight so that the way stays in view. */
function between(from: Pose, to: Pose, progress: number): Pose {
  const turn = MathUtils.euclideanModulo(to.orbit.theta - from.orbit.theta + Math.PI, 2 * Math.PI);
  const way = from.target.distanceTo(to.target);
  const backOff = Math.max(0, 2 * way - Math.max(from.orbit.radius, to.orbit.radius));
  const orbit = new Spherical(
    MathUtils.lerp(from.orbit.radius, to.orbit.radius, progress) +
      backOff * 4 * progress * (1 - progress),
    MathUtils.lerp(from.orbit.phi, to.orbit.phi, progress),
    from.orbit.theta + (turn - Math.PI) * progress,
  );
  return { target: from.target.clone().lerp(to.target, progress), orbit };
}
