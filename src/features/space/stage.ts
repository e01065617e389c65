import { type Signal, signal } from '@preact/signals';
import type { Project } from '../../app/project/project';
import type { Point } from '../../common/numbers';
import { afterPaint, pause } from '../../common/pause';
import type { NodeId } from '../../tree/node';
import { Frames } from '../../ui/spatial/frames';
import { palette } from '../../ui/spatial/palette';
import type { ScreenBox } from '../../ui/spatial/rename-overlay';
import { type SurfaceSize, watchSize } from '../../ui/spatial/watch-size';
import type { CameraRig } from './camera-rig';
import { LabelLayer } from './label-layer';
import { buildModel, type SpaceModel } from './model';
import { Morph } from './morph';
import { Projection } from './projection';
import type { SpaceScene } from './scene';

export interface StageElements {
  readonly surface: HTMLElement;
  readonly labels: HTMLElement;
  /** Floats over the surface, so labels keep out from under it. */
  readonly toolbar: HTMLElement;
}

export interface Hit {
  readonly id: NodeId;
  readonly onLabel: boolean;
}

interface Shown {
  readonly model: SpaceModel;
  readonly morph: Morph;
  readonly points: Projection;
}

/** How many pixels a mouse may miss a node by. */
const SLACK = 6;

/** Keeps the scene and the labels in step with a project, drawing only when something changes. */
export class Stage {
  readonly model: Signal<SpaceModel | null> = signal(null);
  readonly renameBox: Signal<ScreenBox | null> = signal(null);
  readonly #project: Project;
  readonly #scene: SpaceScene;
  readonly #elements: StageElements;
  readonly #labels: LabelLayer;
  readonly #frames = new Frames((now) => this.#draw(now));
  #shown: Shown | null = null;
  #size: SurfaceSize | null = null;
  #obstacles: ScreenBox[] = [];
  #pointer: Point | null = null;
  #hovered = -1;
  /** A hover changes the labels alone, and leaves this false. */
  #sceneChanged = false;
  #isBuilding = false;
  readonly #compiled: Promise<void>;
  /** It is drawn out of sight, a step in each frame. While it is 'waiting', nothing is drawn. */
  #firstPicture: 'waiting' | 'due' | 'drawn' | 'shown' = 'waiting';
  #lastReveal: object | null;
  #lastFilter: object | null = null;

  /** Runs until `stop` aborts. */
  constructor(
    project: Project,
    createScene: (onMove: () => void) => SpaceScene,
    elements: StageElements,
    stop: AbortSignal,
  ) {
    this.#project = project;
    this.#elements = elements;
    this.#scene = createScene(this.redraw);
    this.#compiled = pause().then(() => (stop.aborted ? undefined : this.#scene.compile()));
    this.#labels = new LabelLayer(project, elements.labels);
    this.#lastReveal = project.revealed.peek();
    watchSize(elements.surface, (size) => this.#resize(size), stop);
    const subscriptions = [
      palette.subscribe((colors) => {
        this.#scene.meshes.setPalette(colors);
        this.redraw();
      }),
      project.rows.subscribe(() => void this.#rebuild(stop)),
      project.selection.subscribe(() => this.#showSelection()),
      // One edit may change the rows as well, and the flight must wait for the new layout.
      project.revealed.subscribe(() => queueMicrotask(() => this.#followReveal())),
      project.renaming.subscribe(this.#frames.request),
    ];
    stop.addEventListener('abort', () => {
      for (const unsubscribe of subscriptions) unsubscribe();
      this.#frames.stop();
      this.#scene.dispose();
      elements.labels.replaceChildren();
    });
  }

  get rig(): CameraRig {
    return this.#scene.rig;
  }

  readonly redraw = (): void => {
    this.#sceneChanged = true;
    this.#frames.request();
  };

  fit(): void {
    if (this.#shown) this.rig.fit(this.#shown.model.positions);
  }

  flyTo(id: NodeId | undefined): void {
    const node = this.#indexOf(id);
    if (!this.#shown || node < 0) return;
    const { positions, firstChild, childCount } = this.#shown.model;
    const start = firstChild[node] as number;
    const children = positions.subarray(start * 3, (start + (childCount[node] as number)) * 3);
    if (node === 0) this.fit();
    else this.rig.focus(positions, node, children);
  }

  hover(pointer: Point | null): void {
    this.#pointer = pointer;
    if (pointer || this.#hovered >= 0) this.#frames.request();
  }

  hitAt(point: Point, slack: number = SLACK): Hit | null {
    const id = this.#shown?.model.ids[this.#pick(point, slack)];
    if (id === undefined || !this.#project.tree.get(id)) return null;
    return { id, onLabel: this.#labels.pick(point) >= 0 };
  }

  #pick(point: Point, slack: number): number {
    const labelled = this.#labels.pick(point);
    return labelled >= 0 ? labelled : (this.#shown?.points.pick(point, slack) ?? -1);
  }

  #indexOf(id: NodeId | undefined): number {
    return id === undefined ? -1 : (this.#shown?.model.indexOf.get(id) ?? -1);
  }

  #activeNode(): number {
    return this.#indexOf(this.#project.selection.peek().at(-1));
  }

  #resize(size: SurfaceSize): void {
    const { offsetLeft: x, offsetTop: y, offsetWidth, offsetHeight } = this.#elements.toolbar;
    this.#obstacles = [{ x, y, width: offsetWidth, height: offsetHeight }];
    this.#size = size;
    this.#scene.setSize(size);
    if (this.#shown && this.rig.showsAll) {
      this.rig.fit(this.#shown.model.positions, { atOnce: true });
    }
    // Resizing clears the canvas, which would show as a flash if drawing waited for a frame.
    this.#sceneChanged = true;
    this.#followReveal();
    this.#draw(performance.now());
  }

  async #rebuild(stop: AbortSignal): Promise<void> {
    this.#isBuilding = true;
    if (!this.#shown) await this.#compiled;
    const model = await buildModel(this.#project, stop);
    if (!model || stop.aborted) return;
    this.#isBuilding = false;
    const isFirst = !this.#shown;
    this.#show(model);
    this.#followReveal();
    if (!isFirst) return;
    // The legend fills meanwhile, which may resize the surface.
    await afterPaint();
    this.#firstPicture = 'due';
    this.#frames.request();
  }

  #show(model: SpaceModel): void {
    const last = this.#shown;
    const morph = new Morph(model);
    this.#shown = { model, morph, points: new Projection(model.sizes) };
    this.#labels.forget((node) => this.#indexOf(last?.model.ids[node]));
    this.#hovered = -1;
    this.rig.setTreeSpan(model.span);

    const revealed = this.#project.revealed.peek();
    // After a gentle reveal the camera stays, also through the edits that follow.
    if (last && revealed !== this.#lastReveal && revealed?.gently) this.rig.showsAll = false;
    if (last) this.rig.shiftBy(morph.continueFrom(last.morph, this.#activeNode()));
    if (this.#isFilterNew() || this.rig.showsAll || last?.model.ids[0] !== model.ids[0]) {
      this.rig.fit(model.positions, { atOnce: !last });
    }
    this.#scene.meshes.setModel(model);
    this.#scene.meshes.setPositions(morph.positions, model.sizes);
    this.#showSelection();
    this.model.value = model;
  }

  #isFilterNew(): boolean {
    const last = this.#lastFilter;
    this.#lastFilter = this.#project.filter.peek();
    return last !== this.#lastFilter;
  }

  #showSelection(): void {
    if (!this.#shown) return;
    const nodes = this.#project.selection.peek().map((id) => this.#indexOf(id));
    this.#scene.meshes.setTraits(
      this.#shown.model,
      nodes.filter((node) => node >= 0),
    );
    this.redraw();
  }

  #followReveal(): void {
    const revealed = this.#project.revealed.peek();
    if (this.#isBuilding || !this.#size || revealed === this.#lastReveal) return;
    this.#lastReveal = revealed;
    if (!revealed || revealed.gently) return;
    const node = this.#indexOf(revealed.id);
    const isInView = (this.#shown?.points.scale[node] ?? 0) > 0;
    const isRenamedInPlace = isInView && this.#project.renaming.peek()?.id === revealed.id;
    if (!isRenamedInPlace) this.flyTo(revealed.id);
  }

  async #awaitFirstPicture(): Promise<void> {
    this.#firstPicture = 'waiting';
    await this.#scene.caughtUp();
    this.#firstPicture = this.#sceneChanged ? 'due' : 'drawn';
    this.#frames.request();
  }

  #draw(now: number): void {
    const size = this.#size;
    if (!this.#shown || !size || this.#firstPicture === 'waiting') return;
    const { model, morph, points } = this.#shown;
    const sceneChanged = this.#sceneChanged;
    if (sceneChanged) {
      this.#sceneChanged = false;
      const isMorphing = morph.advance(now);
      if (isMorphing) this.#scene.meshes.setPositions(morph.positions, model.sizes);
      if (this.rig.advance(now) || isMorphing) this.redraw();
      points.update(morph.positions, this.rig, size.width, size.height);
      this.#scene.draw({ ...size, model, points });
    }
    if (this.#firstPicture === 'due') return void this.#awaitFirstPicture();
    const hovered = this.#pointer ? this.#pick(this.#pointer, SLACK) : -1;
    if (sceneChanged || this.#firstPicture === 'drawn' || hovered !== this.#hovered) {
      const active = this.#activeNode();
      if (this.#firstPicture === 'drawn') this.#scene.uncover();
      this.#firstPicture = 'shown';
      this.#hovered = hovered;
      this.#labels.draw({ model, points, size, active, hovered, obstacles: this.#obstacles });
      this.#elements.surface.toggleAttribute('data-over-node', hovered >= 0);
    }
    this.renameBox.value = this.#labels.boxOf(this.#indexOf(this.#project.renaming.peek()?.id));
  }
}
