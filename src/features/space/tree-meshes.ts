import {
  BufferAttribute,
  Color,
  DataTexture,
  DoubleSide,
  FloatType,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  LinearSRGBColorSpace,
  Mesh,
  type PerspectiveCamera,
  RedFormat,
  RGBAFormat,
  ShaderMaterial,
  Vector2,
} from 'three';
import { clamp } from '../../common/numbers';
import type { Palette } from '../../ui/spatial/palette';
import type { SurfaceSize } from '../../ui/spatial/watch-size';
import { type DrawRequest, listLines, listNodes } from './draw-list';
import type { SpaceModel } from './model';
import { BATCH, DISC_SHADERS, FLAGS, LINE_SHADERS, NODE_SHADERS, TEXTURE_WIDTH } from './shaders';

type Layer = Mesh<InstancedBufferGeometry, ShaderMaterial>;

type ListUniforms = { list: { value: DataTexture }; count: { value: number } };

const MOST_DISCS = 300;
/** More lines from one node would be a solid wall, so an even sample stands for them. */
const MOST_LINES_FROM_A_NODE = 200;

/** The shaders mix colours as CSS does, so three.js must not convert them. */
const rawColor = (css: string): Color => new Color().setStyle(css, LinearSRGBColorSpace);

/** Squares from -1 to 1, each with its number as z. */
function squares(count: number): InstancedBufferGeometry {
  const numbers = Array.from({ length: count }, (_, at) => at);
  const corners = numbers.flatMap((at) => [-1, -1, at, 1, -1, at, 1, 1, at, -1, 1, at]);
  const geometry = new InstancedBufferGeometry();
  geometry.setAttribute('position', new BufferAttribute(new Float32Array(corners), 3));
  geometry.setIndex(numbers.flatMap((at) => [0, 1, 2, 0, 2, 3].map((corner) => at * 4 + corner)));
  geometry.instanceCount = 0;
  return geometry;
}

function nodeTexture(rows: number): DataTexture {
  const data = new Float32Array(TEXTURE_WIDTH * rows * 4);
  return new DataTexture(data, TEXTURE_WIDTH, rows, RGBAFormat, FloatType);
}

function listTexture(rows: number): DataTexture {
  const data = new Float32Array(TEXTURE_WIDTH * rows);
  return new DataTexture(data, TEXTURE_WIDTH, rows, RedFormat, FloatType);
}

function fillList({ material, geometry }: Layer, fill: (list: Float32Array) => number): void {
  const { list, count } = material.uniforms as ListUniforms;
  count.value = fill(list.value.image.data as Float32Array);
  list.value.needsUpdate = true;
  geometry.instanceCount = Math.ceil(count.value / BATCH);
}

function lineOpacity(node: number, siblings: number): number {
  if (node % Math.ceil(siblings / MOST_LINES_FROM_A_NODE) !== 0) return 0;
  return clamp(1.8 / Math.sqrt(siblings), 0.09, 0.6);
}

/** The whole tree in three draw calls. The shaders read the nodes from textures. */
export class TreeMeshes {
  readonly #uniforms = {
    places: { value: nodeTexture(1) },
    traits: { value: nodeTexture(1) },
    viewport: { value: new Vector2(1, 1) },
    pixelRatio: { value: 1 },
    colors: { value: [] as Color[] },
    background: { value: new Color() },
    accent: { value: new Color() },
    focusDistance: { value: 1 },
    near: { value: 1 },
  };
  readonly #rimNodes = new InstancedBufferAttribute(new Float32Array(MOST_DISCS), 1);
  readonly #discs = this.#layer(squares(1).setAttribute('rimNode', this.#rimNodes), DISC_SHADERS);
  readonly #lines = this.#layer(squares(BATCH), LINE_SHADERS);
  readonly #nodes = this.#layer(squares(BATCH), NODE_SHADERS);
  /** From back to front. */
  readonly layers: readonly Layer[] = [this.#discs, this.#lines, this.#nodes];

  #hasLine = new Uint8Array();
  #selected = new Uint8Array();

  get background(): Color {
    return this.#uniforms.background.value;
  }

  setPalette({ surface, accent, branches }: Palette): void {
    this.#uniforms.background.value = rawColor(surface);
    this.#uniforms.accent.value = rawColor(accent);
    this.#uniforms.colors.value = branches.map(rawColor);
  }

  setSize({ width, height, ratio }: SurfaceSize): void {
    this.#uniforms.viewport.value.set(width, height);
    this.#uniforms.pixelRatio.value = ratio;
  }

  setCamera(camera: PerspectiveCamera, focusDistance: number): void {
    this.#uniforms.near.value = camera.near;
    this.#uniforms.focusDistance.value = focusDistance;
  }

  /** Follow it with `setPositions` and `setTraits`. */
  setModel({ ids, firstChild, childCount }: SpaceModel): void {
    const rows = Math.ceil(ids.length / TEXTURE_WIDTH);
    for (const texture of this.#textures()) {
      if (texture.value.image.height === rows) continue;
      texture.value.dispose();
      texture.value = texture.value.format === RedFormat ? listTexture(rows) : nodeTexture(rows);
    }
    let discs = 0;
    for (let node = 0; node < ids.length && discs < MOST_DISCS; node++) {
      const children = childCount[node] as number;
      if (children > 1) this.#rimNodes.setX(discs++, (firstChild[node] as number) + children - 1);
    }
    this.#rimNodes.needsUpdate = true;
    this.#discs.geometry.instanceCount = discs;
  }

  setPositions(positions: Float32Array, sizes: Float32Array): void {
    const texture = this.#uniforms.places.value;
    const data = texture.image.data as Float32Array;
    for (let node = 0; node < sizes.length; node++) {
      data[node * 4] = positions[node * 3] as number;
      data[node * 4 + 1] = positions[node * 3 + 1] as number;
      data[node * 4 + 2] = positions[node * 3 + 2] as number;
      data[node * 4 + 3] = sizes[node] as number;
    }
    texture.needsUpdate = true;
  }

  /** The way from the top to the last selected node is drawn in bold. */
  setTraits(model: SpaceModel, selection: readonly number[]): void {
    const { parents, branches, childCount, researched, folded } = model;
    const flags = researched.map(
      (isResearched, node) =>
        isResearched * FLAGS.researched + (folded[node] as number) * FLAGS.folded,
    );
    this.#selected = new Uint8Array(parents.length);
    for (const node of selection) {
      flags[node] = (flags[node] as number) | FLAGS.selected;
      this.#selected[node] = 1;
    }
    for (let node = selection.at(-1) ?? 0; node > 0; node = parents[node] as number) {
      flags[node] = (flags[node] as number) | FLAGS.onPath;
    }
    const texture = this.#uniforms.traits.value;
    const data = texture.image.data as Float32Array;
    this.#hasLine = new Uint8Array(parents.length);
    for (let node = 0; node < parents.length; node++) {
      const parent = parents[node] as number;
      const opacity = node === 0 ? 0 : lineOpacity(node, childCount[parent] as number);
      this.#hasLine[node] = Number(opacity > 0 || ((flags[node] as number) & FLAGS.onPath) > 0);
      data[node * 4] = parent;
      data[node * 4 + 1] = branches[node] as number;
      data[node * 4 + 2] = flags[node] as number;
      data[node * 4 + 3] = opacity;
    }
    texture.needsUpdate = true;
  }

  /** Chooses what the next frame draws. */
  cull(request: DrawRequest): void {
    fillList(this.#nodes, (list) => listNodes(request, this.#selected, list));
    fillList(this.#lines, (list) => listLines(request, this.#hasLine, list));
  }

  dispose(): void {
    for (const { value } of this.#textures()) value.dispose();
    for (const { geometry, material } of this.layers) {
      geometry.dispose();
      material.dispose();
    }
  }

  #textures(): { value: DataTexture }[] {
    const lists = this.layers.map(({ material }) => (material.uniforms as ListUniforms).list);
    return [this.#uniforms.places, this.#uniforms.traits, ...lists];
  }

  #layer(geometry: InstancedBufferGeometry, shaders: typeof NODE_SHADERS): Layer {
    const material = new ShaderMaterial({
      ...shaders,
      uniforms: { ...this.#uniforms, list: { value: listTexture(1) }, count: { value: 0 } },
      transparent: true,
      depthTest: shaders === NODE_SHADERS,
      side: DoubleSide,
      forceSinglePass: true,
    });
    const mesh = new Mesh(geometry, material);
    mesh.frustumCulled = false;
    return mesh;
  }
}
