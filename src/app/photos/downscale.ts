const LARGEST_FILE_MB = 40;
const JPEG_QUALITY = 0.82;

async function decode(file: File): Promise<ImageBitmap> {
  const name = file.name ? `“${file.name}”` : 'That file';
  if (file.size > LARGEST_FILE_MB * 2 ** 20)
    throw new Error(`${name} is larger than ${LARGEST_FILE_MB} MB. Use a smaller picture.`);
  try {
    return await createImageBitmap(file, { imageOrientation: 'from-image' });
  } catch {
    const cause = file.type.startsWith('image/')
      ? 'is a picture that this browser cannot read'
      : 'is not a picture';
    throw new Error(`${name} ${cause}. Use a JPEG, PNG or WebP file.`);
  }
}

function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve(String(reader.result));
    reader.onerror = (): void => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** An upright JPEG data URL. Only pixels are copied, so location and camera data stay behind. */
export async function downscale(file: File, longestSide: number): Promise<string> {
  const original = await decode(file);
  const scale = Math.min(1, longestSide / Math.max(original.width, original.height));
  const width = Math.max(1, Math.round(original.width * scale));
  const height = Math.max(1, Math.round(original.height * scale));
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext('2d');
  if (!pen) throw new Error('This browser cannot resize pictures.');
  // JPEG would turn transparent parts black.
  pen.fillStyle = 'white';
  pen.fillRect(0, 0, width, height);
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(original, 0, 0, width, height);
  original.close();
  return dataUrlOf(await canvas.convertToBlob({ type: 'image/jpeg', quality: JPEG_QUALITY }));
}
