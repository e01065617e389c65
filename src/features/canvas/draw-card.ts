import { isDone, optionState } from '../../app/editing/marks';
import type { Box } from '../../common/numbers';
import { isDraft } from '../../tree/drafted';
import { nameOf } from '../../tree/node';
import { mainValueOf, ownValueOf } from '../../ui/spatial/main-value';
import { branchColor } from '../../ui/spatial/palette';
import type { Font } from '../../ui/spatial/pen';
import { fits, shortened, widthOf, wrapped } from '../../ui/spatial/text';
import { toScreen } from './camera';
import { CARD_PADDING, CARD_WIDTH, type Card, grown, LINE_HEIGHT } from './card';
import type { Drawing } from './drawing';

const RADIUS = 8;
const INSET = 11;
const MARK_GAP = 4;
const TEXT_WIDTH = CARD_WIDTH - 2 * INSET;
const NAME: Font = { size: 13, weight: 400 };
const HEADING: Font = { size: 13, weight: 600 };
const FACT: Font = { size: 11.5, weight: 400 };
const MARK: Font = { size: 11, weight: 600 };
/** An open book, 12 pixels wide, about its left middle. */
const BOOK = 'M6 -3Q4 -5 0.5 -4.5V3.5Q4 3 6 5Q8 3 11.5 3.5V-4.5Q8 -5 6 -3V5';
const OPTION_MARKS = { open: 'Option', chosen: '✓ Chosen', 'passed-over': 'Not chosen' };

const nameFont = (card: Card): Font => (card.depth <= 1 ? HEADING : NAME);

export const nameLines = (card: Card): 1 | 2 =>
  fits(card.node.name, nameFont(card), TEXT_WIDTH) ? 1 : 2;

const isFilled = (card: Card): boolean => card.depth === 0;

function isSetAside({ project }: Drawing, { node, ghost }: Card): boolean {
  return ghost ? !ghost.ticked : isDone(node) || optionState(project.tree, node) === 'passed-over';
}

function inkOf(drawing: Drawing, card: Card): string {
  if (isFilled(card)) return drawing.colors.onAccent;
  return isSetAside(drawing, card) ? drawing.colors.muted : drawing.colors.text;
}

function drawBody({ pen, colors, selected }: Drawing, card: Card, box: Box, radius: number): void {
  const color = branchColor(colors, card.branch);
  if (isFilled(card)) pen.box(box, radius, { fill: colors.accent });
  else if (card.ghost) {
    const { ticked } = card.ghost;
    const fill = ticked ? colors.accentSoft : colors.surface;
    pen.box(box, radius, { fill, stroke: ticked ? colors.accent : colors.muted, dashed: true });
  } else {
    const isHeading = card.depth === 1;
    pen.box(box, radius, { fill: colors.raised });
    pen.box(box, radius, { fill: color, opacity: isHeading ? 0.16 : 0.04 });
    pen.box(grown(box, -0.5), radius, { stroke: color, opacity: isHeading ? 0.9 : 0.45 });
  }
  const ring = { stroke: colors.accent, strokeWidth: 2 };
  if (selected.has(card.id)) pen.box(grown(box, isFilled(card) ? 3 : 1), radius + 1, ring);
  if (!card.hasSuggestion) return;
  pen.box(grown(box, 4), radius + 3, { ...ring, strokeWidth: 1.25, dashed: true });
}

function standingOf({ project }: Drawing, { node, ghost, hasSuggestion }: Card): string {
  if (ghost) return ghost.ticked ? 'Suggested' : 'Not ticked';
  if (hasSuggestion) return 'To review';
  const option = optionState(project.tree, node);
  if (option) return OPTION_MARKS[option];
  if (!node.alternatives) return '';
  return node.alternatives.chosen ? 'One of' : 'Choose one';
}

/** A draft's mark is a pencil where the word would cut the value short. */
function markOf(drawing: Drawing, card: Card, room: number): string {
  const standing = standingOf(drawing, card);
  if (card.ghost || !isDraft(card.node)) return standing;
  const inFull = standing ? `Draft · ${standing}` : 'Draft';
  return fits(inFull, MARK, room) ? inFull : `✎ ${standing}`.trim();
}

/** The value at the left; at the right, how it stands among alternatives, and its sources. */
function drawFacts(drawing: Drawing, card: Card): void {
  const { pen, colors, project } = drawing;
  const y = card.height - CARD_PADDING - LINE_HEIGHT / 2 + 1.5;
  const quiet = isFilled(card) ? colors.onAccent : colors.muted;
  const strong = isFilled(card) || isSetAside(drawing, card) ? quiet : colors.accent;
  let right = CARD_WIDTH - INSET;
  if (card.node.sources.length > 0) {
    const count = String(card.node.sources.length);
    right -= widthOf(count, FACT);
    pen.text(count, { x: right, y }, FACT, strong);
    right -= 16;
    pen.within({ x: right, y }, 1, () => pen.path(BOOK, { stroke: strong, strokeWidth: 1.1 }));
    right -= 8;
  }
  const value = (card.ghost ? ownValueOf : mainValueOf)(project, card.node);
  const mark = markOf(drawing, card, right - INSET - MARK_GAP - widthOf(value, FACT));
  if (mark) {
    right -= widthOf(mark, MARK);
    pen.text(mark, { x: value ? right : INSET, y }, MARK, strong);
    right -= MARK_GAP;
  }
  if (value) pen.text(shortened(value, FACT, right - INSET), { x: INSET, y }, FACT, quiet);
}

function drawName(drawing: Drawing, card: Card): void {
  const font = nameFont(card);
  const ink = inkOf(drawing, card);
  const lines = wrapped(nameOf(card.node), font, TEXT_WIDTH).slice(0, card.nameLines);
  for (const [index, line] of lines.entries()) {
    const y = CARD_PADDING + LINE_HEIGHT * (index + 0.5);
    drawing.pen.text(line, { x: INSET, y }, font, ink);
    if (isDone(card.node))
      drawing.pen.path(`M${INSET} ${y}h${widthOf(line, font)}`, { stroke: ink });
  }
}

export function drawCard(drawing: Drawing, card: Card): void {
  const { pen, camera } = drawing;
  const { x, y } = toScreen(camera, card);
  pen.within({ x: Math.round(x), y: Math.round(y) }, camera.scaleY, () => {
    drawBody(drawing, card, { x: 0, y: 0, width: CARD_WIDTH, height: card.height }, RADIUS);
    drawName(drawing, card);
    if (card.hasFacts) drawFacts(drawing, card);
    if (!card.node.pin) return;
    const head = { x: CARD_WIDTH - 10, y: 5, width: 5, height: 5 };
    pen.box(head, 2.5, { fill: inkOf(drawing, card), opacity: 0.4 });
  });
}

export const TWO_LINE_CHIP = 26;

function chipType(card: Card, box: Box): { font: Font; inset: number; room: number } {
  const inset = Math.min(7, box.width / 20);
  const size = box.height < 20 || box.width < 110 ? 10 : 11;
  return { font: { ...nameFont(card), size }, inset, room: box.width - 2 * inset };
}

export function fitsChip(card: Card, box: Box): boolean {
  const { font, room } = chipType(card, box);
  return fits(card.node.name, font, room);
}

/** A card seen from afar: its name alone, in type that does not shrink with it. */
export function drawChip(drawing: Drawing, card: Card, box: Box): void {
  const { font, inset, room } = chipType(card, box);
  const name = nameOf(card.node);
  const lines =
    box.height >= TWO_LINE_CHIP - 2 ? wrapped(name, font, room) : [shortened(name, font, room)];
  drawBody(drawing, card, box, 4);
  for (const [index, line] of lines.entries()) {
    const y = box.y + box.height / 2 + (index - (lines.length - 1) / 2) * (font.size + 0.5);
    drawing.pen.text(line, { x: box.x + inset, y }, font, inkOf(drawing, card));
  }
}
