import { openDetails } from '../../app/layout';
import { addPhotos } from '../../app/photos/node-photos';
import { project } from '../../app/project';
import { showToast } from '../../app/toasts';

function take(event: Event, data: DataTransfer | null, rowId?: string): void {
  const files = [...(data?.files ?? [])];
  const arePictures = files.length > 0 && files.every(({ type }) => type.startsWith('image/'));
  if (event.defaultPrevented || !arePictures || document.querySelector('dialog[open]')) return;
  event.preventDefault();
  const nodeId = rowId ?? project.peek().selection.peek().at(-1);
  if (nodeId === undefined) {
    showToast('Select a node first, to add a photo to it.');
    return;
  }
  project.peek().select(nodeId);
  openDetails();
  void addPhotos(nodeId, files);
}

function onDrop(event: DragEvent): void {
  const { target } = event;
  const row = target instanceof Element ? target.closest<HTMLElement>('[data-node-id]') : null;
  take(event, event.dataTransfer, row?.dataset.nodeId);
}

/** Spreadsheets put a picture of the copied cells beside their text, and the text is what is meant. */
function onPaste(event: ClipboardEvent): void {
  if (!event.clipboardData?.getData('text/plain')) take(event, event.clipboardData);
}

/** A picture goes to the row that it is dropped on, or else to the selected node. */
export function listenForPictures(signal: AbortSignal): void {
  document.addEventListener('drop', onDrop, { signal });
  document.addEventListener('paste', onPaste, { signal });
}
