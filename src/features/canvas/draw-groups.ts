import type { Box } from '../../common/numbers';
import { addTo } from '../../common/records';
import { nameOf } from '../../tree/node';
import { branchColor, type Palette } from '../../ui/spatial/palette';
import type { Font } from '../../ui/spatial/pen';
import { shortened, widthOf } from '../../ui/spatial/text';
import { toScreen, viewOf } from './camera';
import { boundsOf, CARD_WIDTH, type Card, grown, LABEL_HEIGHT, overlaps } from './card';
import type { Drawing } from './drawing';
import type { GroupRun } from './links';

const LABEL: Font = { size: 10.5, weight: 600 };
const DOT = 6;
const PADDING = 3.5;
const MOST_LABELS = 3;
const HEX_COLOR = /^#([\da-f]{3}|[\da-f]{6})$/i;

/** The colour comes from a file, and must not bring anything else into an export. */
export function colorOf(
  colors: Palette,
  { group, index }: Pick<GroupRun, 'group' | 'index'>,
): string {
  return group.color && HEX_COLOR.test(group.color) ? group.color : branchColor(colors, index);
}

function drawOutline({ pen, camera, colors }: Drawing, run: GroupRun): void {
  const { first, last, group } = run;
  // Where groups share a card, each later outline lies a little further out.
  const lane = Math.min(first.groups.indexOf(group), MOST_LABELS);
  const side = PADDING + 3 * lane;
  const top = first.y - LABEL_HEIGHT + PADDING;
  const height = last.y + last.height + PADDING - top;
  const box = toScreen(camera, { x: first.x - side, y: top, width: CARD_WIDTH + 2 * side, height });
  const color = colorOf(colors, run);
  const radius = Math.min(11 * camera.scaleY, box.height / 2);
  pen.box(box, radius, { fill: color, opacity: 0.13 });
  pen.box(box, radius, { stroke: color, opacity: 0.4 });
}

/** Labels that begin at one card share the line above it. */
function drawLabels({ pen, camera, colors }: Drawing, card: Card, runs: GroupRun[]): void {
  const shown = runs.slice(0, MOST_LABELS);
  pen.within(toScreen(camera, card), camera.scaleY, () => {
    const y = -(LABEL_HEIGHT - PADDING) / 2;
    let x = 7;
    for (const [index, run] of shown.entries()) {
      const room = (CARD_WIDTH - x) / (shown.length - index) - DOT - 8;
      const label = shortened(nameOf(run.group), LABEL, room);
      pen.box({ x, y: y - DOT / 2, width: DOT, height: DOT }, 3, { fill: colorOf(colors, run) });
      pen.text(label, { x: x + DOT + 4, y }, LABEL, colors.muted);
      x += DOT + 11 + widthOf(label, LABEL);
    }
  });
}

/** Each run of a group has its own outline and label, so no hull sweeps over other cards. */
export function drawGroups(drawing: Drawing): void {
  const { scene, camera, size } = drawing;
  const view = grown(viewOf(camera, size), LABEL_HEIGHT);
  const labelled = new Map<Card, GroupRun[]>();
  for (const run of scene.runs) {
    if (!overlaps(boundsOf([run.first, run.last]), view)) continue;
    drawOutline(drawing, run);
    addTo(labelled, run.first, run);
  }
  for (const [card, runs] of labelled) drawLabels(drawing, card, runs);
}

/** From afar, a member wears a dot for each of its groups, which the legend names. */
export function drawGroupDots({ pen, colors, scene }: Drawing, card: Card, box: Box): void {
  for (const [index, group] of card.groups.slice(0, MOST_LABELS).entries()) {
    const run = scene.runs.find((candidate) => candidate.group === group);
    const dot = { x: box.x + box.width - 5 - 7 * index, y: box.y - 2, width: 8, height: 8 };
    if (run) pen.box(dot, 4, { fill: colorOf(colors, run), stroke: colors.surface });
  }
}
