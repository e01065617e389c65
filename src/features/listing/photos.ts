import type { RunContext } from '../../research/context';
import type { Photo } from '../../tree/node';
import type { Item } from './item';

// A run is saved after every call, so it names its photos instead of holding them.
const held = new WeakMap<Item, readonly Photo[]>();

/** For as long as the run is in memory, whatever becomes of the node or its project. */
export function holdPhotos(item: Item, photos: readonly Photo[]): void {
  held.set(item, photos);
}

/** A run that was read back from storage finds its photos in the plan. */
export function imagesOf(item: Item, context: RunContext): string[] {
  const photos = held.get(item) ?? (item.nodeId ? context.photosOf(item.nodeId) : []);
  const own = photos.filter(({ id }) => item.photoIds.includes(id)).slice(0, item.photoIds.length);
  held.set(item, own);
  return own.map(({ dataUrl }) => dataUrl);
}

/** Only some browsers have it, and TypeScript's library does not know it. */
declare const BarcodeDetector:
  | (new (options: {
      formats: string[];
    }) => { detect(image: ImageBitmap): Promise<{ rawValue: string }[]> })
  | undefined;

async function scan(dataUrl: string): Promise<string[]> {
  if (typeof BarcodeDetector === 'undefined') return [];
  const detector = new BarcodeDetector({ formats: ['upc_a', 'ean_13', 'ean_8'] });
  const encoded = atob(dataUrl.slice(dataUrl.indexOf(',') + 1));
  const bytes = Uint8Array.from(encoded, (byte) => byte.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const found = await detector.detect(image).finally(() => image.close());
  return found.map(({ rawValue }) => rawValue);
}

/** Read on this device. Where that fails, the vision model still reads the digits. */
export async function scanBarcodes(images: readonly string[]): Promise<string[]> {
  const scans = await Promise.allSettled(images.map(scan));
  return scans.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
}
