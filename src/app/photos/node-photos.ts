import { messageOf } from '../../common/text';
import { type NodeId, nameOf, newId, type Photo } from '../../tree/node';
import { type Project, project } from '../project';
import { showToast } from '../toasts';
import { downscale } from './downscale';

const MOST_PHOTOS = 12;
const TOO_MANY = `A node holds at most ${MOST_PHOTOS} photos. Remove one first.`;
/** Enough to read a label or a barcode. */
const LONGEST_SIDE = 1280;

export function photosOf(nodeId: NodeId): readonly Photo[] {
  const { tree, revision } = project.value;
  revision.value;
  return tree.get(nodeId)?.photos ?? [];
}

function attach(target: Project, nodeId: NodeId, dataUrl: string, step: object): void {
  const node = target.tree.get(nodeId);
  if (project.peek() !== target || !node)
    throw new Error('The photo was not added, because its node is no longer open.');
  const { photos = [] } = node;
  if (photos.some((photo) => photo.dataUrl === dataUrl))
    throw new Error(`“${nameOf(node)}” already has that photo.`);
  if (photos.length >= MOST_PHOTOS) throw new Error(TOO_MANY);
  const content = { photos: [...photos, { id: newId(), dataUrl }] };
  target.edit('Add photos', (draft) => draft.update(nodeId, content), step);
}

/** Adds the files that are pictures, as one undo step, and says why any other was refused. */
export async function addPhotos(nodeId: NodeId, files: readonly File[]): Promise<void> {
  const target = project.peek();
  const step = {};
  if (files.length > MOST_PHOTOS) showToast(TOO_MANY, { tone: 'error' });
  for (const file of files.slice(0, MOST_PHOTOS)) {
    try {
      attach(target, nodeId, await downscale(file, LONGEST_SIDE), step);
    } catch (error) {
      showToast(messageOf(error), { tone: 'error' });
    }
  }
}

export function removePhoto(nodeId: NodeId, photo: Photo): void {
  const photos = photosOf(nodeId).filter((other) => other !== photo);
  project
    .peek()
    .edit('Remove photo', (draft) =>
      draft.update(nodeId, { photos: photos.length > 0 ? photos : undefined }),
    );
}
