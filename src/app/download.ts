import type { App } from './app';

/** The browser reads the address some time after the click. */
const KEEP_ADDRESS_MS = 60_000;
const LONGEST_NAME = 100;

/** A file name that every system accepts, from any title. */
export function fileNameFor(app: App, title: string, extension: string): string {
  const words = app.settings.hidingKeys(title).replace(/[\\/:*?"<>|\p{Cc}\s]+/gu, ' ');
  const name = [...words]
    .slice(0, LONGEST_NAME)
    .join('')
    .replace(/^[. ]+|[. ]+$/g, '');
  return `${name || 'plan'}.${extension}`;
}

export function download(blob: Blob, name: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_ADDRESS_MS);
}

export function downloadJson(data: unknown, name: string): void {
  download(new Blob([JSON.stringify(data, null, 2)], { type: 'application/json' }), name);
}
