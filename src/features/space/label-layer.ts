import { isDone, optionState } from '../../app/editing/marks';
import type { Project } from '../../app/project/project';
import type { Point } from '../../common/numbers';
import { grouped } from '../../common/text';
import { isDraft } from '../../tree/drafted';
import type { NodeId } from '../../tree/node';
import { nameOf } from '../../tree/node';
import { mainValueOf } from '../../ui/spatial/main-value';
import { branchColor, palette } from '../../ui/spatial/palette';
import type { ScreenBox } from '../../ui/spatial/rename-overlay';
import type { SurfaceSize } from '../../ui/spatial/watch-size';
import type { SpaceModel } from './model';
import { type Label, overlaps, placeLabels } from './place-labels';
import type { Projection } from './projection';

interface Caption {
  readonly name: string;
  /** Whether it is a model's draft, and how many children a fold hides. */
  readonly marks: string;
  /** The total, or else the main field. */
  readonly value: string;
  readonly isParent: boolean;
  readonly isSetAside: boolean;
  /** In pixels and uncut, without the value and with it. */
  readonly shortWidth: number;
  readonly fullWidth: number;
}

interface LabelFrame {
  readonly model: SpaceModel;
  readonly points: Projection;
  readonly size: SurfaceSize;
  /** Node numbers, or -1. */
  readonly active: number;
  readonly hovered: number;
  readonly obstacles: readonly ScreenBox[];
}

/** These match `.space-label` in space.css. */
const FONT_SIZE = 12;
const PADDING = 12;
const NOTE_GAP = 6;

const WIDEST = { leaf: 185, parent: 230, required: 380 };
const LONGEST_NAME = 120;
const LONGEST_VALUE = 24;
const MOST_SELECTED = 20;
const MOST_CAPTIONS = 2000;

const BLANK = { name: '', marks: '', value: '', isParent: false, isSetAside: false };

/** The names beside the nodes. They are elements, so text is sharp and runs in its own direction. */
export class LabelLayer {
  readonly #project: Project;
  readonly #host: HTMLElement;
  readonly #ruler = new OffscreenCanvas(1, 1).getContext('2d');
  readonly #captions = new Map<NodeId, Caption>();
  #elements = new Map<Caption, HTMLElement>();
  #labels: readonly Label[] = [];

  constructor(project: Project, host: HTMLElement) {
    this.#project = project;
    this.#host = host;
  }

  /** Call when the model changes, since names and node numbers may have changed with it. */
  forget(renumbered: (node: number) => number): void {
    this.#captions.clear();
    this.#labels = this.#labels
      .map((label) => ({ ...label, node: renumbered(label.node) }))
      .filter(({ node }) => node >= 0);
  }

  /** The node whose label is under a point, or -1. */
  pick(point: Point): number {
    const spot = { ...point, width: 0, height: 0 };
    return this.#labels.find((label) => overlaps(label, spot))?.node ?? -1;
  }

  boxOf(node: number): ScreenBox | null {
    return this.#labels.find((label) => label.node === node) ?? null;
  }

  draw({ model, points, size, active, hovered, obstacles }: LabelFrame): void {
    if (this.#captions.size > MOST_CAPTIONS) this.#captions.clear();
    const alsoSelected = this.#project.selection
      .peek()
      .slice(-MOST_SELECTED)
      .map((id) => model.indexOf.get(id) ?? -1)
      .filter((node) => points.scale[node]);
    const required = [...new Set([active, hovered, ...alsoSelected])].filter((node) => node >= 0);
    const widthOf = (node: number): number => {
      const { shortWidth, fullWidth, isParent } = this.#captionOf(model, node);
      if (required.includes(node)) return Math.min(fullWidth, WIDEST.required, size.width - 16);
      const widest = Math.min(isParent ? WIDEST.parent : WIDEST.leaf, size.width * 0.33);
      return fullWidth <= widest ? fullWidth : Math.min(shortWidth, widest);
    };
    const previous = this.#labels;
    this.#labels = placeLabels({
      ...size,
      model,
      points,
      active,
      required,
      previous,
      obstacles,
      widthOf,
    });

    const colors = palette.peek();
    const selected = this.#project.selected.peek();
    const elements = new Map<Caption, HTMLElement>();
    for (const { node, x, y, width } of this.#labels) {
      const caption = this.#captionOf(model, node);
      const element = this.#elements.get(caption) ?? this.#host.appendChild(elementFor(caption));
      element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
      element.style.width = `${width}px`;
      element.style.setProperty('--branch', branchColor(colors, model.branches[node] as number));
      element.toggleAttribute('data-selected', selected.has(model.ids[node] as NodeId));
      element.toggleAttribute('data-short', width < caption.fullWidth && !required.includes(node));
      element.toggleAttribute('data-hovered', node === hovered);
      element.toggleAttribute('data-away', points.scale[node] === 0);
      elements.set(caption, element);
    }
    for (const [caption, element] of this.#elements) if (!elements.has(caption)) element.remove();
    this.#elements = elements;
  }

  #captionOf(model: SpaceModel, index: number): Caption {
    const id = model.ids[index] as NodeId;
    const caption = this.#captions.get(id) ?? this.#write(id, model.folded[index] === 1);
    this.#captions.set(id, caption);
    return caption;
  }

  #write(id: NodeId, isFolded: boolean): Caption {
    const node = this.#project.tree.get(id);
    // A large model is rebuilt in slices, so it can outlast a deleted node for a moment.
    if (!node) return { ...BLANK, shortWidth: 0, fullWidth: 0 };
    const isParent = node.children.length > 0;
    const isSetAside = isDone(node) || optionState(this.#project.tree, node) === 'passed-over';
    const name = nameOf(node).slice(0, LONGEST_NAME).replace(/\s+/g, ' ');
    const hidden = isFolded ? `+${grouped(node.children.length)}` : '';
    const marks = [isDraft(node) && 'draft', hidden].filter(Boolean).join(' ');
    const mainValue = mainValueOf(this.#project, node);
    // A bare number says nothing without its field's name.
    const isTelling = mainValue.length <= LONGEST_VALUE && !/^\d{1,3}$/.test(mainValue);
    const value = isTelling ? mainValue : '';
    const noteWidth = (note: string): number => (note ? NOTE_GAP + this.#measure(note, 400) : 0);
    const shortWidth = PADDING + this.#measure(name, isParent ? 600 : 400) + noteWidth(marks);
    const fullWidth = shortWidth + noteWidth(value);
    return { name, marks, value, isParent, isSetAside, shortWidth, fullWidth };
  }

  #measure(text: string, weight: number): number {
    if (!this.#ruler) return text.length * FONT_SIZE;
    this.#ruler.font = `${weight} ${FONT_SIZE}px ${palette.peek().font}`;
    return Math.ceil(this.#ruler.measureText(text).width) + 1;
  }
}

function elementFor({ name, marks, value, isParent, isSetAside }: Caption): HTMLElement {
  const span = (className: string, textContent: string): HTMLElement =>
    Object.assign(document.createElement('span'), { className, textContent, dir: 'auto' });
  const element = document.createElement('div');
  element.className = 'space-label';
  element.toggleAttribute('data-parent', isParent);
  element.toggleAttribute('data-set-aside', isSetAside);
  element.append(span('space-name truncate', name));
  if (marks) element.append(span('space-note', marks));
  if (value) element.append(span('space-note space-value', value));
  return element;
}
