import type { App } from '../../app/app';
import { addPhotos } from '../../app/photos/node-photos';

function take(app: App, event: Event, data: DataTransfer | null, rowId?: string): void {
  const files = [...(data?.files ?? [])];
  const arePictures = files.length > 0 && files.every(({ type }) => type.startsWith('image/'));
  if (event.defaultPrevented || !arePictures || document.querySelector('dialog[open]')) return;
  event.preventDefault();
  const nodeId = rowId ?? app.project.peek().selection.peek().at(-1);
  if (nodeId === undefined) {
    app.toasts.show('Select a node first, to add a photo to it.');
    return;
  }
  app.project.peek().select(nodeId);
  app.layout.openDetails();
  void addPhotos(app, nodeId, files);
}

function onDrop(app: App, event: DragEvent): void {
  const { target } = event;
  const row = target instanceof Element ? target.closest<HTMLElement>('[data-node-id]') : null;
  take(app, event, event.dataTransfer, row?.dataset.nodeId);
}

/** Spreadsheets put a picture of the copied cells beside their text, and the text is what is meant. */
function onPaste(app: App, event: ClipboardEvent): void {
  if (!event.clipboardData?.getData('text/plain')) take(app, event, event.clipboardData);
}

/** A picture goes to the row that it is dropped on, or else to the selected node. */
export function listenForPictures(app: App, signal: AbortSignal): void {
  document.addEventListener('drop', (event) => onDrop(app, event), { signal });
  document.addEventListener('paste', (event) => onPaste(app, event), { signal });
}
