import type { App } from '../../app/app';
import { download, fileNameFor } from '../../app/download';
import type { Project } from '../../app/project/project';
import type { Point } from '../../common/numbers';
import { eachOf, runSteps, type Steps } from '../../common/steps';
import { grouped } from '../../common/text';
import { nameOf } from '../../tree/node';
import { palette } from '../../ui/spatial/palette';
import { READABLE_SCALE } from './camera';
import { type Box, grown } from './card';
import { drawCard, nameLines } from './draw-card';
import { WIDEST_SWING } from './draw-lines';
import { drawBackdrop } from './draw-scene';
import { drawHandles } from './handles';
import { type Pen, penOn } from './pen';
import { buildScene, type Scene } from './scene';
import type { Stage } from './stage';
import { SvgPen } from './svg-pen';

type PictureFormat = 'png' | 'svg';

const MOST_CARDS = 5000;
/** What browsers can be relied on to encode. */
const PNG_LIMITS = { side: 16_384, pixels: 32_000_000 };
const SHARPEST_PNG = 2;
const WAY_OUT = 'Fold some branches or zoom into one';

function frameOf({ bounds }: Scene): Box {
  return grown(bounds, WIDEST_SWING);
}

function* paint(pen: Pen, project: Project, scene: Scene): Steps {
  const { x, y, ...size } = frameOf(scene);
  const colors = palette.peek();
  const camera = { x: -x, y: -y, scaleX: 1, scaleY: 1 };
  const drawing = { pen, project, scene, camera, size, colors, selected: new Set<string>() };
  pen.box({ x: 0, y: 0, ...size }, 0, { fill: colors.surface });
  drawBackdrop(drawing);
  yield* eachOf(scene.cards, (card) => {
    drawCard(drawing, card);
    drawHandles(drawing, card, false);
  });
}

/** The picture, or the reason why there is none. */
type Outcome = Promise<Blob | null> | Blob | string;

function* drawPng(project: Project, scene: Scene): Steps<Outcome> {
  const { width, height } = frameOf(scene);
  const ratio = Math.min(
    SHARPEST_PNG,
    PNG_LIMITS.side / Math.max(width, height),
    Math.sqrt(PNG_LIMITS.pixels / (width * height)),
  );
  const canvas = document.createElement('canvas');
  const pen =
    ratio >= READABLE_SCALE && penOn(canvas, { width, height, ratio }, palette.peek().font);
  if (!pen) return `The plan is too large for a readable PNG. ${WAY_OUT}, or export an SVG.`;
  yield* paint(pen, project, scene);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

function* draw(project: Project, format: PictureFormat, origin: Point): Steps<Outcome> {
  const { count } = project.rows.peek();
  if (count > MOST_CARDS) {
    return `A picture holds up to ${grouped(MOST_CARDS)} cards, and ${grouped(count)} are showing. ${WAY_OUT}.`;
  }
  const scene = yield* buildScene(project, null, nameLines, origin);
  if (format === 'png') return yield* drawPng(project, scene);
  const pen = new SvgPen();
  yield* paint(pen, project, scene);
  return pen.toBlob(nameOf(scene.top.node), frameOf(scene), palette.peek().font);
}

/** Downloads every card that folding, zoom and the filter leave, in the present theme. */
export async function exportPicture(app: App, stage: Stage, format: PictureFormat): Promise<void> {
  const { project } = stage;
  project.flush();
  const name = fileNameFor(app, project.tree.get(project.zoom.value)?.name ?? '', format);
  const changed = new AbortController();
  const unsubscribe = project.tree.subscribe(() => changed.abort());
  let outcome: Outcome = 'The plan changed while its picture was drawn. Export it again.';
  await runSteps(draw(project, format, stage.origin), changed.signal, (result) => {
    outcome = result;
  }).finally(unsubscribe);
  const picture = await (outcome as Outcome);
  if (picture instanceof Blob) download(picture, name);
  else
    app.toasts.show(picture ?? `The browser could not make the PNG. ${WAY_OUT}.`, {
      tone: 'error',
    });
}
