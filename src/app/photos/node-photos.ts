import { messageOf } from '../../common/text';
import { type NodeId, nameOf, newId, type Photo } from '../../tree/node';
import type { App } from '../app';
import type { Project } from '../project/project';
import { downscale } from './downscale';

const MOST_PHOTOS = 12;
const TOO_MANY = `A node holds at most ${MOST_PHOTOS} photos. Remove one first.`;
/** Enough to read a label or a barcode. */
const LONGEST_SIDE = 1280;

export function photosOf(app: App, nodeId: NodeId): readonly Photo[] {
  const tree = app.project.value.liveTree;
  return tree.get(nodeId)?.photos ?? [];
}

function attach(app: App, target: Project, nodeId: NodeId, dataUrl: string, step: object): void {
  const node = target.tree.get(nodeId);
  if (app.project.peek() !== target || !node)
    throw new Error('The photo was not added, because its node is no longer open.');
  const { photos = [] } = node;
  if (photos.some((photo) => photo.dataUrl === dataUrl))
    throw new Error(`“${nameOf(node)}” already has that photo.`);
  if (photos.length >= MOST_PHOTOS) throw new Error(TOO_MANY);
  const content = { photos: [...photos, { id: newId(), dataUrl }] };
  target.edit('Add photos', (draft) => draft.update(nodeId, content), step);
}

/** Adds the files that are pictures, as one undo step, and says why any other was refused. */
export async function addPhotos(app: App, nodeId: NodeId, files: readonly File[]): Promise<void> {
  const target = app.project.peek();
  const step = {};
  if (files.length > MOST_PHOTOS) app.toasts.show(TOO_MANY, { tone: 'error' });
  for (const file of files.slice(0, MOST_PHOTOS)) {
    try {
      attach(app, target, nodeId, await downscale(file, LONGEST_SIDE), step);
    } catch (error) {
      app.toasts.show(messageOf(error), { tone: 'error' });
    }
  }
}

export function removePhoto(app: App, nodeId: NodeId, photo: Photo): void {
  const photos = photosOf(app, nodeId).filter((other) => other !== photo);
  app.project
    .peek()
    .edit('Remove photo', (draft) =>
      draft.update(nodeId, { photos: photos.length > 0 ? photos : undefined }),
    );
}
