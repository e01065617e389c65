import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { addPhotos, photosOf, removePhoto } from '../../app/photos/node-photos';
import type { NodeId, Photo } from '../../tree/node';
import { Dialog, IconButton } from '../kit';
import { useApp } from '../use-app';
import { PictureDrop } from './picture-drop';

export function NodePhotos({ nodeId }: { nodeId: NodeId }): VNode {
  const app = useApp();
  const photos = photosOf(app, nodeId);
  const [busy, setBusy] = useState(false);
  const [enlarged, setEnlarged] = useState<Photo | null>(null);

  async function add(files: File[]): Promise<void> {
    setBusy(true);
    await addPhotos(app, nodeId, files);
    setBusy(false);
  }

  function remove(photo: Photo, button: HTMLElement): void {
    button.closest('fieldset')?.focus();
    removePhoto(app, nodeId, photo);
  }

  return (
    <PictureDrop label="Add photos" multiple busy={busy} onFiles={add}>
      {photos.length > 0 && (
        <ul class="photos">
          {photos.map((photo, index) => (
            <li key={photo.id}>
              <button type="button" data-tooltip="Enlarge" onClick={() => setEnlarged(photo)}>
                <img src={photo.dataUrl} alt={`View ${index + 1} of ${photos.length}`} />
              </button>
              <IconButton
                small
                icon={X}
                label={`Remove photo ${index + 1}`}
                onClick={(event) => remove(photo, event.currentTarget)}
              />
            </li>
          ))}
        </ul>
      )}
      {enlarged && (
        <Dialog title="Photo" size="large" onClose={() => setEnlarged(null)}>
          <img class="photo-enlarged" src={enlarged.dataUrl} alt="The item, enlarged" />
        </Dialog>
      )}
    </PictureDrop>
  );
}
