import { type UnzipFileInfo, type Unzipped, unzip, unzipSync } from 'fflate';
import { checkSize, FileError } from './plan-file';

const damaged = (): FileError =>
  new FileError('The file is damaged or cut short: its ZIP archive cannot be unpacked.');

/** Inflates nothing. The sizes are binding, since fflate fills no more than an entry declares. */
export function listEntries(bytes: Uint8Array): string[] {
  const entries: UnzipFileInfo[] = [];
  try {
    unzipSync(bytes, { filter: (entry) => entries.push(entry) < 0 });
  } catch {
    throw damaged();
  }
  const unpacked = entries.reduce((sum, { originalSize }) => sum + originalSize, 0);
  checkSize(unpacked, 'unpacked');
  return entries.map(({ name }) => name);
}

export function unpack(bytes: Uint8Array, isWanted: (name: string) => boolean): Promise<Unzipped> {
  return new Promise<Unzipped>((resolve, reject) => {
    unzip(bytes, { filter: ({ name }) => isWanted(name) }, (error, files) =>
      error ? reject(error) : resolve(files),
    );
  }).catch(() => Promise.reject(damaged()));
}
