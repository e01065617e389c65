import type { Locator, Page } from 'playwright-core';

/** A JPEG data URL of one colour, with a white square in its top left corner. */
export function drawPicture(page: Page, colour: string, width = 320, height = 240) {
  return page.evaluate(
    ({ colour, width, height }) => {
      const canvas = Object.assign(document.createElement('canvas'), { width, height });
      const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
      pen.fillStyle = colour;
      pen.fillRect(0, 0, width, height);
      pen.fillStyle = 'white';
      pen.fillRect(0, 0, width / 4, height / 4);
      return canvas.toDataURL('image/jpeg');
    },
    { colour, width, height },
  );
}

export const bytesOf = (dataUrl: string) => Buffer.from(dataUrl.split(',')[1], 'base64');

export function handOver(target: Locator, how: 'drop' | 'paste', dataUrl: string) {
  return target.evaluate(
    (element, { how, bytes }) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], 'photo.jpg', { type: 'image/jpeg' }));
      const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      element.dispatchEvent(
        how === 'drop' ? new DragEvent(how, options) : new ClipboardEvent(how, options),
      );
    },
    { how, bytes: [...bytesOf(dataUrl)] },
  );
}
