import type { Draft } from '../../tree/draft';
import { followCaret, mergePieces } from '../../tree/merge-text';
import { type NodeId, newId, type TextPart, type TreeNode } from '../../tree/node';
import {
  contentFor,
  type Piece,
  type Pieces,
  piecesOf,
  sharedText,
  slice,
  textOf,
} from '../../tree/pieces';
import { sameData } from '../../tree/three-way';
import type { Project } from '../project/project';

export type TextRange = readonly [start: number, end: number];

export interface Place {
  readonly selected: TextRange;
  readonly caret: number;
}

/** The most characters that a control is given at once. */
export const LONGEST_SHOWN = 10_000;

/** In a longer text, what is typed after such a pause is another undo step. */
const PAUSE_MS = 1000;
/** In characters, since each step keeps a copy of the text. */
const MOST_KEPT_FOR_UNDO = 50_000_000;

const STEP_NAMES = { name: 'Rename', description: 'Edit Description', notes: 'Edit Notes' };

/** A control holds no carriage return. A name's breaks show as spaces, so that words stay apart. */
function asShown({ origin, start, text }: Piece, part: TextPart): Piece[] {
  if (part === 'name') return [{ origin, start, text: text.replace(/[\r\n]/g, ' ') }];
  // A piece for each of so many lines would slow every key, so it counts as a text set whole.
  if (text.length > LONGEST_SHOWN && text.includes('\r')) {
    return [{ origin: `#${origin}+${start}`, start: 0, text: text.replace(/\r\n?/g, '\n') }];
  }
  const stretches = text.matchAll(/(?:[^\r]|\r(?!\n))[^\r]*/g);
  return Array.from(stretches, ({ 0: stretch, index }) => ({
    origin,
    start: start + index,
    text: stretch.replace('\r', '\n'),
  }));
}

/** How much of the text a change left alone, at its start and at its end. */
function untouchedEnds(before: string, after: string, place?: Place): [number, number] {
  if (!place) return sharedText(before, after);
  const [start, end] = place.selected;
  const head = Math.min(start, place.caret);
  const tail = after.length - place.caret;
  const isAtSelection =
    head + tail <= before.length &&
    before.length - tail >= end &&
    before.startsWith(after.slice(0, head)) &&
    before.endsWith(after.slice(place.caret));
  // A correction, a drop or the control's own undo happens elsewhere.
  return isAtSelection ? [head, tail] : sharedText(before, after);
}

/**
 * What one control shows of a node's name, description or notes, and the typing in it. It writes
 * only the characters that were typed or deleted, so other tabs may type there at the same time.
 */
export class TextTyping {
  /** Set once a change from elsewhere has been shown. */
  isShared = false;
  readonly #project: Project;
  readonly #id: NodeId;
  readonly #part: TextPart;
  readonly #origin = newId();
  #typedCount = 0;
  #step: object;
  /** The record that was last caught up with. */
  #node: TreeNode | undefined;
  /** The text without the typing that has yet to be written. */
  #base: Pieces = [];
  #shown: Pieces = [];
  #text = '';
  /** The text as it would be without this step's typing. */
  #untyped: Pieces = [];
  #isWaiting = false;
  #lastTypedAt = Number.POSITIVE_INFINITY;
  #keptForUndo = 0;

  constructor(project: Project, id: NodeId, part: TextPart, step: object = {}) {
    this.#project = project;
    this.#id = id;
    this.#part = part;
    this.#step = step;
    this.catchUp([]);
    this.isShared = false;
  }

  get text(): string {
    return this.#text;
  }

  /**
   * Takes the control's new text. Its selection before the change and its caret after it tell
   * which of several like characters was meant.
   */
  type(text: string, place?: Place): void {
    const before = this.text;
    this.#endStepAfterPause();
    const after = this.#part === 'name' ? text.replace(/[\r\n]/g, ' ') : text;
    const [head, tail] = untouchedEnds(before, after, place);
    const typed = after.slice(head, after.length - tail);
    const added = typed ? [{ origin: this.#origin, start: this.#typedCount, text: typed }] : [];
    this.#typedCount += typed.length;
    this.#show([
      ...slice(this.#shown, 0, head),
      ...added,
      ...slice(this.#shown, before.length - tail),
    ]);
  }

  /** Takes in changes from elsewhere, unless typing is waiting. Gives where each place is now. */
  catchUp<Places extends number[] | []>(places: Places): Places {
    const node = this.#project.tree.get(this.#id);
    if (!node || node === this.#node || this.#isWaiting) return places;
    const [before, textBefore] = [this.#shown, this.text];
    const pieces = piecesOf(node, this.#part);
    this.#untyped = mergePieces(this.#base, this.#untyped, pieces);
    this.#node = node;
    this.#base = pieces;
    this.#shown = pieces;
    if (node[this.#part] === textBefore) return places;
    this.#shown = pieces.flatMap((piece) => asShown(piece, this.#part));
    this.#text = textOf(this.#shown);
    if (this.text === textBefore) return places;
    this.isShared = true;
    return places.map((place) => followCaret(before, this.#shown, place)) as Places;
  }

  /** What is typed from now on is another undo step. */
  finish(): void {
    this.#project.flush();
    this.#step = {};
    this.#untyped = this.#base;
  }

  /** Takes back this step's typing, and nobody else's. */
  cancel(): void {
    this.#show(this.#untyped);
    this.#project.flush();
  }

  /** A control undoes a short text by itself. A long one has only the plan's steps. */
  #endStepAfterPause(): void {
    const now = performance.now();
    const hasPaused = now - this.#lastTypedAt > PAUSE_MS;
    this.#lastTypedAt = now;
    const { length } = this.text;
    if (!hasPaused || length <= LONGEST_SHOWN || this.#keptForUndo > MOST_KEPT_FOR_UNDO) return;
    this.#project.flush();
    this.#step = {};
    this.#keptForUndo += length;
  }

  #show(pieces: Pieces): void {
    this.#shown = pieces;
    this.#text = textOf(pieces);
    this.#isWaiting = true;
    this.#project.editSoon(STEP_NAMES[this.#part], (draft) => this.#write(draft), this.#step);
  }

  #write(draft: Draft): void {
    const [base, part] = [this.#base, this.#part];
    this.#base = this.#shown;
    this.#isWaiting = false;
    this.#node = undefined;
    const node = draft.get(this.#id);
    if (!node) return;
    const content = contentFor(node, part, mergePieces(base, this.#shown, piecesOf(node, part)));
    if (content[part] !== node[part] || !sameData(content.typed, node.typed))
      draft.update(this.#id, content);
  }
}
